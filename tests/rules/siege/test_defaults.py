"""What spares a question: orders to a unit, like engines together, the last bound again."""

import pytest

from rules.reasons import Refusal
from rules.siege.actions import Assault, Bombard, BuildLines, BuildRamp, Correct, EndGo, Move
from rules.siege.bombardment import weapon_of
from rules.siege.factors import Approach
from rules.siege.likely import in_turn
from rules.siege.routine import routine
from rules.siege.settings import Reading
from rules.siege.state import Zone
from tests.rules.siege.armies import Table

NEXT_BOUND = [EndGo(), EndGo()]


def repeated(table, log):
    return [[it.action for it in each.options] for each in routine(table.state, log)]


def test_an_assault_by_a_unit_sends_whoever_is_there_or_else_a_fresh_element_from_camp():
    table = Table().throw()
    table.do(Move(elements=("blades#5",), zone=Zone.FOOT, site=4))
    strikers = [
        table.do(Assault(attacker="blades", site=site, approach=Approach.LADDER), 3, 3).striker
        for site in (2, 3, 4)
    ]
    assert strikers == ["blades#1", "blades#2", "blades#5"]


def test_a_move_by_a_unit_takes_from_its_reserve_until_there_is_none():
    table = Table()
    for site, count in (2, 6), (4, 4):  # the eleventh is a picket in the lines
        moved = table.do(Move(elements=("blades",) * count, zone=Zone.APPROACH, site=site))
        assert len({each.key for each in moved.placed}) == count
    with pytest.raises(Refusal, match="not so many in reserve"):
        table.do(Move(elements=("blades",), zone=Zone.APPROACH, site=6))


@pytest.mark.parametrize(("damage", "shots"), [(4, 2), (5, 1)])
def test_s11_no_engine_is_asked_for_its_dice_if_the_wall_might_have_fallen_first(damage, shots):
    table = Table(bombardment=Reading.BEATEN).throw()
    table.do(Correct(site=3, damage=damage))
    volley = [Bombard(engine=f"onagers#{n}", site=3) for n in (1, 2)]
    assert len(in_turn(table.state, volley)) == shots


@pytest.mark.parametrize(
    ("built", "pips", "next_run"),
    [((3, 4), 6, (5, 6)), ((3, 4), 1, (5,)), ((3, 2), 6, (1, 8))],
)
def test_s5_a_line_carries_on_from_where_it_left_off_as_far_as_the_pips_go(built, pips, next_run):
    table, lines = Table().throw(), BuildLines(sites=built)
    table.do(lines, override=True)
    assert repeated(table.next_bound(pips), [lines, *NEXT_BOUND]) == [[BuildLines(sites=next_run)]]


def test_a_chore_keeps_its_place_once_done_and_is_dropped_when_the_work_is_finished():
    table, ramp = Table().throw(), BuildRamp(site=3)
    table.do(Correct(site=3, ramp=2))
    assert repeated(table, [ramp, *NEXT_BOUND]) == [[ramp]]
    table.do(ramp)
    assert repeated(table, [ramp, *NEXT_BOUND, ramp]) == [[]]
    assert repeated(table.next_bound(), [ramp, *NEXT_BOUND]) == []


def test_the_other_sides_go_is_not_repeated():
    assert repeated(Table().throw().next_go(), [BuildRamp(site=3), EndGo()]) == []


def test_s11_a_bombardment_is_not_repeated_at_a_wall_that_its_own_side_has_taken():
    table = Table().throw()
    engine = next(
        key for key, it in table.state.elements.items() if weapon_of(table.state.unit(it))
    )
    shot = Bombard(engine=engine, site=3)
    assert routine(table.state, [shot, *NEXT_BOUND])

    table.do(Correct(elements=(table.state.holder(3).key,), zone=Zone.DEAD))
    table.do(Correct(elements=("blades#5",), zone=Zone.WALL, site=3))

    assert routine(table.state, [shot, *NEXT_BOUND]) == []
