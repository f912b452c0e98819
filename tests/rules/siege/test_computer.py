from decimal import Decimal

import pytest

from rules.dice import SeededDice
from rules.results import Ending, Party
from rules.siege.actions import Assault, Bombard, BuildRamp, Move, Surrender
from rules.siege.blockade import Priority, blockade
from rules.siege.factors import Approach
from rules.siege.fortress import KEEP, PRESETS, Ditch
from rules.siege.game import SIEGE
from rules.siege.roster import engines
from rules.siege.settings import Reading
from rules.siege.setup import Purpose
from rules.siege.state import Zone
from rules.siege.works import Frontage, Works
from tests.rules.siege.armies import LEGIONARY, Table, full_siege, ring, small_siege, unit

SEEDS = [f"seed {number}" for number in range(6)]


def played(setup, seed):
    return list(SIEGE.steps(SIEGE.start(setup), SeededDice(seed)))


@pytest.mark.parametrize("seed", SEEDS)
def test_s5_the_computer_closes_the_lines(seed):
    *_, last = played(full_siege(), seed)[-1]
    assert last.result.works.gaps(last.fortress) == ()


def test_s6_the_computer_takes_a_ramp_to_a_held_keep_and_never_ladders():
    ways = {
        events[0].approach
        for seed in SEEDS
        for action, events, _ in played(full_siege(), seed)
        if isinstance(action, Assault) and action.site == KEEP and events[0].kind == "fought"
    }
    assert ways == {Approach.RAMP}


def test_s10_the_computer_wastes_no_shot_on_a_wall_it_cannot_hurt():
    def shots(reading):
        steps = played(full_siege(bombardment=reading), "any")
        return [a for a, _, _ in steps if isinstance(a, Bombard) and a.engine.startswith("onagers")]

    assert shots(Reading.BEATEN)
    assert not shots(Reading.AS_PRINTED)


def test_foot_take_two_bounds_to_reach_the_wall_and_engines_three():
    arrived = {}
    for action, _, state in played(small_siege(attacker_reserve=Decimal(0)), "march"):
        if isinstance(action, Move) and action.zone is Zone.FOOT:
            arrived.setdefault(action.elements[0].split("#")[0], state.bound)
    assert arrived["blades"] >= 2
    assert min(arrived.get("ram", 99), arrived.get("tower", 99)) in range(3, 99)


def test_s18_the_computer_surrenders_a_hopeless_place():
    actions = [action for action, _, _ in played(full_siege("hill-fort"), "hopeless")]
    assert Surrender() in actions


def test_an_army_that_cannot_get_in_gives_up():
    setup = small_siege(attackers=(unit("horse", 30, "LH"),))
    result = SIEGE.play_out(SIEGE.start(setup), SeededDice("vain"))
    assert result.ending is Ending.ABANDONED
    assert not result.tally.must_abandon


def test_the_computer_carries_on_with_the_ramp_that_players_began():
    table = Table(attacker_reserve=Decimal(12)).throw()
    table.do(BuildRamp(site=8))
    assert table.state.weak_point not in (7, 8, 1)
    assert SIEGE.play_out(table.state, SeededDice("on")).works.at(8).ramp == 3


def test_s16_in_a_sally_the_garrison_goes_first_and_opens_the_lines():
    closed = Works(frontages={site: Frontage(line=True) for site in range(1, 9)})
    setup = small_siege(purpose=Purpose.SALLY, works=closed, attackers=(unit("blades", 3, "Ps"),))
    assert SIEGE.start(setup).active is Party.DEFENDER
    results = [SIEGE.play_out(SIEGE.start(setup), SeededDice(seed)) for seed in SEEDS]
    assert any(result.works.gaps(setup.fortress) for result in results)


def test_the_same_seed_plays_the_same_siege():
    assert played(full_siege(), "twice") == played(full_siege(), "twice")


@pytest.mark.parametrize("seed", SEEDS)
def test_c10_a_blockade_builds_only_what_is_asked_and_pays_for_it(seed):
    setup = small_siege(fortress=PRESETS["walled-town"], attacker_reserve=Decimal(100))
    result = blockade(setup, [Priority.LINES], SeededDice(seed))
    built = 14 - len(result.works.gaps(setup.fortress))
    assert 2 <= built <= 12
    assert (result.ending, result.attacker_spent) == (Ending.UNDECIDED, 2 * built)
    assert not any(each.ramp or each.damage for each in result.works.frontages.values())


def test_c10_a_blockade_fills_a_ditch_one_bound_and_builds_on_it_the_next():
    setup = small_siege(
        fortress=ring("wwww", ditch=Ditch.MOAT),
        attackers=(unit("legion", 200, "Bd", traits=LEGIONARY),),
        attacker_reserve=Decimal(6),
    )
    result = blockade(setup, [Priority.RAMPS], SeededDice("dig"))
    assert result.works.at(1) == Frontage(filled=True, ramp=2)


def test_c10_a_blockade_can_bring_down_a_keep_that_a_breach_has_laid_open():
    works = Works(frontages={2: Frontage(collapsed=True), KEEP: Frontage(damage=6)})
    battery = unit("blades", 9, "Bd"), engines("stone-thrower", 6, "onagers")
    setup = small_siege(attackers=battery, works=works, bombardment=Reading.BEATEN)
    assert blockade(setup, [Priority.KEEP], SeededDice("keep")).ending is Ending.STORMED


def test_c10_a_campaign_may_give_its_blockades_more_bounds():
    setup = small_siege(attacker_reserve=Decimal(6))
    works = blockade(setup, [Priority.RAMPS], SeededDice("dig"), bounds=3).works
    assert [each.ramp for each in works.frontages.values()] == [3]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_host_with_no_engines_goes_over_the_walls_that_a_tiny_garrison_cannot_man(preset):
    setup = small_siege(
        fortress=PRESETS[preset],
        attackers=(unit("host", 90, "Wb"),),
        defenders=(unit("watch", 3, "Wb"),),
        flight_through_gaps=True,
    )
    assert SIEGE.play_out(SIEGE.start(setup), SeededDice("host")).winner is Party.ATTACKER
