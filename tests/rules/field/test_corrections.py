"""The table is the authority, and is not asked twice for what it said last turn."""

import random

import pytest

from rules.dice import SeededDice
from rules.field import corrections, facts, shooting
from rules.field.actions import Aspect, Correct, EndTurn, Escape, Measure, Shoot
from rules.field.game import BATTLE
from rules.field.setup import Wing
from rules.field.state import Condition, LeaderStatus, Status, keys
from rules.game import enforce
from rules.reasons import Refusal
from rules.results import Party
from tests.rules.field.table import Table, general, legion, troops, warband
from tests.rules.field.test_random_play import random_battle


@pytest.fixture
def table():
    ours = {"chief": general(), "foot": legion(), "rear": legion(), "bows": troops("Bowmen")}
    return Table(ours, {"band": warband(), "other": warband(), "slings": troops("LI")})


def test_a_pebble_is_mended_in_any_phase_and_stored_as_a_fact(table):
    progress = table.battle.progress
    table.do(Correct(unit="band", dps=4))
    assert (table["band"].dps, table.battle.progress) == (4, progress)
    assert table.events[0] == facts.Corrected(unit="band", dps=(0, 4))
    assert table.told == ["band on the table: 4 DPs, not 0."]


def test_f24_the_last_pebble_shakes_a_unit_and_taking_it_back_restores_its_order(table):
    assert table.do(Correct(unit="foot", dps=7))["foot"].condition is Condition.SHAKEN
    assert table.do(Correct(unit="foot", dps=6))["foot"].condition is Condition.FORMED


def test_f24_a_base_goes_back_to_the_line_that_lost_it(table):
    assert table.do(Correct(unit="foot", bases=6))["foot"].ranks == (3, 3)
    assert table.do(Correct(unit="foot", bases=7))["foot"].ranks == (1, 3, 3)


def test_a_unit_destroyed_in_error_comes_back_and_alarms_nobody(table):
    table.shake("band").put("band", ranks=(1,)).do(Shoot(unit="bows", target="band"), 1)
    assert table.alarms
    table.do(Correct(unit="band", bases=2))
    assert (table["band"].condition, table["band"].bases) == (Condition.SHAKEN, 2)
    assert not table.alarms


def test_a_unit_that_fled_in_error_comes_back_with_its_leader(table):
    table.put("chief", attached="foot").do(Correct(unit="foot", state=Condition.ROUTING))
    assert table.do(Escape(unit="foot"))["chief"].status is LeaderStatus.FLED
    table.do(Correct(unit="foot", state=Condition.FORMED))
    assert (table["foot"].status, table["foot"].dps) == (Status.STANDING, 6)
    assert (table["chief"].status, table["chief"].attached) == (LeaderStatus.PRESENT, "foot")


def test_a_charge_at_the_wrong_enemy_is_turned_on_the_right_one(table):
    table.charge("foot", "band").do(Correct(unit="foot", fighting=("other",)))
    assert table["band"].contact is None
    assert table["foot"].contact.charged
    assert table["foot"].contact.melee == table["other"].contact.melee
    assert table.do(Correct(unit="other", fighting=()))["foot"].contact is None


def test_a_unit_put_into_a_combat_already_fought_does_not_hold_up_the_turn(table):
    table.charge("foot", "band").fight("foot", 1, 1).do(Correct(unit="rear", fighting=("band",)))
    assert table.do(EndTurn()).battle.progress.turn == 2


def test_a_unit_changes_its_place_in_the_line_and_keeps_its_pebbles(table):
    table.put("bows", dps=2).do(Correct(unit="bows", place=1))
    assert keys(table.battle.army(Party.ATTACKER)) == ("bows", "foot", "rear")
    table.do(Correct(unit="bows", wing=Wing.LEFT))
    assert keys(table.battle.army(Party.ATTACKER)) == ("foot", "rear", "bows")
    assert table["bows"].dps == 2


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"dps": 6}, "0 to 5 DPs"),
        ({"bases": -1}, "0 to 4 bases"),
        ({"state": Condition.FORMED}, "always unformed"),
        ({"fighting": ("band",)}, "only the enemy"),
        ({"place": 0}, "places 1 to 3"),
        ({"dps": 0}, "already"),
    ],
)
def test_what_cannot_be_on_a_table_is_refused(table, fields, reason):
    with pytest.raises(Refusal, match=reason):
        table.do(Correct(unit="slings", **fields))


@pytest.mark.parametrize("seed", range(12))
def test_a_battle_can_be_played_out_whatever_is_corrected(seed):
    rng, dice = random.Random(seed), SeededDice(str(seed))
    battle, made = random_battle(rng), 0
    while BATTLE.result(battle) is None:
        unit = rng.choice(list(battle.units.values()))
        field, values = rng.choice(
            [
                ("dps", range(unit.shaken_at + 1)),
                ("bases", range(unit.strength + 1)),
                ("state", corrections.conditions_for(unit)),
                ("fighting", [(), *[(each.key,) for each in battle.line(unit.party.enemy)]]),
                ("wing", list(Wing)),
            ]
        )
        try:
            if made < 25:
                action = Correct(unit=unit.key, **{field: rng.choice(values)})
                battle = BATTLE.fold(battle, BATTLE.decide(battle, action, dice, enforce))
                made += 1
        except Refusal:
            pass
        battle = BATTLE.fold(battle, BATTLE.decide(battle, BATTLE.choose(battle), dice, enforce))
        for each in battle.units.values():
            assert (each.status is Status.DESTROYED) == (not each.bases)
            assert not each.on_table or each.shaken == (each.dps >= each.shaken_at)
    assert made


def test_f15_a_shot_is_remembered_with_its_range_aspect_and_cover(table):
    shot = Shoot(unit="bows", target="band", far=True, aspect=Aspect.REAR, cover=True)
    assert shooting.as_before(table.do(shot, 0).next_turn()["bows"], "band") == shot


@pytest.mark.parametrize(
    ("as_before", "turns", "kept"), [(True, 1, True), (True, 2, False), (False, 1, False)]
)
def test_f19_a_charge_may_renew_last_turns_support_and_ground(table, as_before, turns, kept):
    table.charge("foot", "band").do(Measure(unit="foot", support="rear", against_ground=True))
    table.do(Correct(unit="foot", fighting=()))
    for _ in range(turns):
        table.next_turn()
    contact = table.charge("band", "foot", as_before=as_before)["foot"].contact
    assert (contact.support == "rear", contact.against_ground) == (kept, kept)
