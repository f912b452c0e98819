"""What the rules offer is what they then accept, with the dice and the odds that they gave."""

import random
import typing

import pytest

from rules.dice import AVERAGE_DIE, SeededDice
from rules.field import actions
from rules.field.actions import Action, Charge, ControlTest, EndTurn, Fight, NextPhase, Shoot
from rules.field.game import BATTLE
from rules.field.offers import offer, offered, past_empty_phases
from rules.field.state import Phase, Status
from rules.game import enforce, waive
from rules.offers import Throw
from tests.rules.field.table import Table, general, legion, troops, warband
from tests.rules.field.test_random_play import random_battle
from tests.rules.offers import check_offers

ENDINGS = (actions.Concede, actions.Draw)


def positions(seed):
    """Of a battle that is played partly by the computer, and partly at random from the offers."""
    rng, dice = random.Random(seed), SeededDice(str(seed))
    battle = random_battle(rng)
    while BATTLE.result(battle) is None:
        yield battle
        action = BATTLE.choose(battle)
        if battle.progress.turn < 8 and rng.random() < 0.4:
            open_now = [each.action for each in BATTLE.offers(battle)]
            kind = rng.choice(list(dict.fromkeys(map(type, open_now))))
            if kind not in ENDINGS:
                action = rng.choice([each for each in open_now if type(each) is kind])
        battle = BATTLE.fold(battle, BATTLE.decide(battle, action, dice, enforce))
    yield battle


def test_all_that_is_offered_is_accepted_and_there_is_always_a_way_to_play_on():
    kinds = set()
    for seed in range(6):
        for number, battle in enumerate(list(positions(seed))[::-3]):
            now = {type(each.action) for each in check_offers(BATTLE, battle, str(number))}
            onward = {actions.Initiative, actions.Morale, NextPhase, Fight, EndTurn}
            assert now & onward or BATTLE.result(battle)
            kinds |= now
    table = Table({"horse": troops("HC")}, {"band": warband()}).shake("band")
    table.put("band", status=Status.ROUTING).put("horse", status=Status.PURSUING, formed=False)
    kinds |= {type(each.action) for each in check_offers(BATTLE, table.do(NextPhase()).battle)}
    # These say what is on the table, so they are not chosen from a list.
    assert set(typing.get_args(Action)) - kinds == {actions.Deploy, actions.Correct}


def test_f7_f15_a_shot_gives_its_dice_the_leaders_risk_and_its_odds():
    table = Table({"bows": troops("Bowmen")}, {"chief": general(), "band": warband()})
    table.put("chief", attached="band").do(NextPhase())
    shots = {(it.action.far, it.action.cover): it for it in offered(table.battle, Shoot)}
    assert {key: shot.dice[0].count for key, shot in shots.items()} == {
        (False, False): 8,
        (False, True): 4,
        (True, False): 4,
        (True, True): 2,
    }
    assert shots[True, True].dice == (
        Throw("bows shooting at band", 2, hits_on=6),
        Throw("Risk to chief", on_one=Throw("chief is in danger: roll again")),
    )
    assert shots[True, True].odds == pytest.approx({"0": 25 / 36, "1": 10 / 36, "2": 1 / 36})


def test_f21_a_combat_is_offered_to_each_unit_in_it_with_the_odds_for_its_side():
    table = Table({"one": troops("MI", 2, "D")}, {"two": troops("MI", 2)}).charge("one", "two")
    ours, theirs = offered(table.do(NextPhase()).battle, Fight)
    assert ours.dice == theirs.dice == (Throw("one", 1, hits_on=5), Throw("two", 2, hits_on=5))
    # One die hits, and both of theirs miss.
    assert ours.odds["success"] == theirs.odds["set_back"] == pytest.approx(1 / 3 * 4 / 9)


def test_f9_a_control_test_gives_its_die_and_the_odds_of_each_conduct():
    table = Table({"veterans": legion("A")}, {"band": warband()})
    plain, charging = offered(table.battle, ControlTest, table["veterans"])
    assert plain.dice == (Throw("Control test for veterans", faces=AVERAGE_DIE),)
    assert plain.odds == pytest.approx({"halt": 1 / 6, "free": 4 / 6, "repeat": 1 / 6})
    assert charging.odds == pytest.approx({"halt": 0, "free": 3 / 6, "repeat": 3 / 6})


def test_f5_an_action_is_not_offered_before_its_phase_but_is_still_accepted():
    table = Table({"foot": legion()}, {"band": warband()}).charge("foot", "band")
    table.fight("foot", 1, 1).next_turn()
    assert offer(table.battle, Fight(unit="foot")) is None
    assert offer(table.battle, EndTurn()) is None
    assert table.fight("foot", 1, 1).battle.progress.phase is Phase.COMBAT
    assert offer(table.battle, EndTurn())


def test_f16_what_only_a_rule_forbids_is_offered_to_a_table_that_sets_it_aside():
    table = Table({"bows": troops("Bowmen")}, {"band": warband()}).do(NextPhase(to=Phase.CHARGE))
    assert list(offered(table.battle, Charge, table["bows"])) == []
    (charge,) = offered(table.battle, Charge, table["bows"], waive)
    assert charge.action.targets == ("band",)


def test_f5_phases_with_nothing_in_them_are_passed_over_but_may_still_be_sent():
    table = Table({"foot": legion()}, {"band": warband()}).charge("foot", "band")
    table.fight("foot", 1, 1)
    assert past_empty_phases(table.battle).progress.phase is Phase.AFTER_COMBAT
    assert past_empty_phases(table.next_turn().battle).progress.phase is Phase.COMMAND
    assert past_empty_phases(table.do(NextPhase()).battle).progress.phase is Phase.COMBAT
    assert table.do(NextPhase()).battle.progress.phase is Phase.CHARGE
