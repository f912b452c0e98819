from decimal import Decimal

import pytest

from rules.reasons import Refusal
from rules.results import Party
from rules.siege.actions import (
    Assault,
    Bombard,
    BuildLines,
    BuildRamp,
    BuildTemporaryWall,
    EndGo,
    FillDitch,
    LeaveBreach,
    Move,
    ThrowPips,
)
from rules.siege.bombardment import Target, Weapon, chances, factor
from rules.siege.factors import Approach
from rules.siege.fortress import KEEP, Ditch
from rules.siege.settings import Reading, SiegeSettings
from rules.siege.state import Zone
from rules.siege.works import Frontage, Works
from tests.rules.siege.armies import CINC, LEGIONARY, SUB, Table, ring, unit

ROMANS = (unit("blades", 12, "Bd", traits=LEGIONARY),)
MOATED = ring("GwwwTwgw", ditch=Ditch.MOAT)


def posted(table, site):
    table.do(Move(elements=("blades#1",), zone=Zone.LINES, site=site))
    return table


def on_the_point_of_collapse(**changes):
    works = Works(frontages={3: Frontage(damage=5)})
    return Table(works=works, **changes).throw()


def test_s3_each_command_throws_a_die_and_unspent_pips_are_lost():
    generals = unit("consul", 1, "Cv", role=CINC), unit("legate", 1, "Cv", role=SUB, command=2)
    table = Table(attackers=(*generals, unit("blades", 6, "Bd", command=2)))
    table.do(ThrowPips(), 5, 2)
    assert table.state.pips == {1: 5, 2: 2}
    assert table.next_bound(die=1).state.pips == {1: 1, 2: 1}


def test_s3_nothing_is_built_before_the_throw_or_beyond_it():
    table = Table()
    with pytest.raises(Refusal, match="Throw the PIPs first"):
        table.do(BuildRamp(site=2))
    table.throw(1).do(BuildRamp(site=2))
    with pytest.raises(Refusal, match="no PIPs left") as refused:
        table.do(BuildRamp(site=3))
    assert refused.value.overridable
    table.do(BuildRamp(site=3), override=True)
    assert (table.state.pips, table.state.works.at(3).ramp) == ({1: 0}, 1)


def test_s5_a_frontage_of_line_costs_a_pip_and_two_points():
    table = posted(Table(attacker_reserve=Decimal(10)), 1).throw(4)
    table.do(BuildLines(sites=(1, 8)))
    assert (table.state.pips[1], table.state.reserves[Party.ATTACKER]) == (2, 6)


def test_s5_romans_build_two_frontages_a_pip_even_one_at_a_time():
    table = posted(Table(attackers=ROMANS), 1).throw(2)
    for site, left in (1, 1), (2, 1), (3, 0), (4, 0):
        table.do(BuildLines(sites=(site,)))
        assert table.state.pips[1] == left


def test_s5_lines_start_next_to_a_friendly_element():
    table = Table(attackers=(unit("consul", 1, "Cv", role=CINC),)).throw()
    with pytest.raises(Refusal, match="S5"):
        table.do(BuildLines(sites=(4,)))
    table.do(Move(elements=("consul#1",), zone=Zone.LINES, site=3))
    table.do(BuildLines(sites=(4, 5, 6)))
    assert table.state.works.gaps(table.state.fortress) == (1, 2, 3, 7, 8)


def test_s5_lines_need_a_reserve_unless_the_club_makes_them_free():
    with pytest.raises(Refusal, match="0 in reserve"):
        posted(Table(attacker_reserve=Decimal(0)), 1).throw().do(BuildLines(sites=(1,)))
    table = posted(Table(attacker_reserve=Decimal(0), lines_cost_points=False), 1).throw()
    table.do(BuildLines(sites=(1,)))
    assert table.state.works.at(1).line


def test_s6_each_ramp_grows_one_section_a_bound_and_three_reach_the_wall():
    table = Table(attacker_reserve=Decimal(8)).throw()
    table.do(BuildRamp(site=3))
    table.do(BuildRamp(site=2))
    with pytest.raises(Refusal, match="one PIP a bound"):
        table.do(BuildRamp(site=3))
    table.next_bound().do(BuildRamp(site=3))
    with pytest.raises(Refusal, match="No finished ramp"):
        table.do(Assault(attacker="blades#1", site=3, approach=Approach.RAMP))
    table.next_bound().do(BuildRamp(site=3))
    assert (table.log[-1], table.state.reserves[Party.ATTACKER]) == ("The ramp reached wall 3.", 0)


def test_s6_romans_build_two_sections_and_never_more_than_are_needed():
    table = Table(attackers=ROMANS).throw()
    table.do(BuildRamp(site=3))
    assert table.state.works.at(3).ramp == 2
    assert table.next_bound().do(BuildRamp(site=3)).cost.points == 2


def test_s6_a_ditch_in_the_way_is_filled_first():
    with pytest.raises(Refusal, match="filled first"):
        Table(fortress=MOATED).throw().do(BuildRamp(site=3))


def test_s7_nobody_crosses_a_ditch_until_the_bound_after_it_is_filled():
    table = Table(fortress=MOATED).throw()
    table.do(FillDitch(site=3))
    assert table.state.pips[1] == 5
    with pytest.raises(Refusal, match="Nobody crosses"):
        table.do(Assault(attacker="blades#1", site=3, approach=Approach.LADDER))
    table.next_bound().do(Bombard(engine="ram#1", site=3), 1, 6)
    assert table.place("ram#1") == (Zone.FOOT, 3)


def test_s7_an_open_ditch_stops_war_wagons_but_not_ladders():
    table = Table(fortress=MOATED).throw()
    with pytest.raises(Refusal, match="S7"):
        table.do(Bombard(engine="ram#1", site=3))
    with pytest.raises(Refusal, match="S7"):
        table.do(Assault(attacker="tower#1", site=3, approach=Approach.WAR_WAGON))
    table.do(Assault(attacker="blades#1", site=3, approach=Approach.LADDER), 6, 1)
    assert table.place("blades#1") == (Zone.WALL, 3)


def test_s8_a_wall_is_offered_at_the_collapse_and_paid_for_from_the_next_throw():
    table = on_the_point_of_collapse(defender_reserve=Decimal(3))
    table.do(Bombard(engine="onagers#1", site=3), 6, 1)
    with pytest.raises(Refusal, match="must first take or leave"):
        table.do(Assault(attacker="blades#1", site=3, approach=Approach.BREACH))
    table.do(BuildTemporaryWall(site=3))
    assert (table.state.works.breaches, table.state.reserves[Party.DEFENDER]) == ((), 1)
    table.do(EndGo())
    with pytest.raises(Refusal, match="owes PIPs"):
        table.do(EndGo())
    assert table.throw(4).state.pips == {1: 3}


def test_s8_no_wall_is_offered_without_points_kept_back():
    table = on_the_point_of_collapse(defender_reserve=Decimal(1))
    table.do(Bombard(engine="onagers#1", site=3), 6, 1)
    assert table.state.offer is None


def test_s8_a_wall_goes_only_behind_a_collapse_and_before_any_assault():
    table = on_the_point_of_collapse()
    table.do(Bombard(engine="onagers#1", site=3), 6, 1)
    table.do(LeaveBreach())
    table.do(
        Assault(attacker="blades#1", site=3, approach=Approach.BREACH, defender="gauls#12"), 1, 4
    )
    table.next_go()
    with pytest.raises(Refusal, match="only behind a collapsed"):
        table.do(BuildTemporaryWall(site=2))
    with pytest.raises(Refusal, match="too late"):
        table.do(BuildTemporaryWall(site=3))


def test_s9_the_factors_of_fortifications():
    table = {t.value: [factor(t, w, 0, SiegeSettings()) for w in Weapon] for t in Target}
    assert table == {
        **{name: [6, 3] for name in ("wall", "gateway", "tower", "gatehouse")},
        "keep": [7, 4],
        "temporary-wall": [2, 2],
    }
    assert factor(Target.KEEP, Weapon.RAM, 0, SiegeSettings(keep_against_rams=5)) == 5


def test_s9_artillery_shoots_once_and_in_its_own_go():
    table = Table().throw()
    table.do(Bombard(engine="onagers#1", site=KEEP), 6, 1)
    with pytest.raises(Refusal, match="already been used"):
        table.do(Bombard(engine="onagers#1", site=2))
    with pytest.raises(Refusal, match="own side’s go"):
        table.next_go().do(Bombard(engine="onagers#2", site=2))


def test_s9_the_garrisons_artillery_can_knock_a_gap_in_the_lines():
    works = Works(frontages={5: Frontage(line=True)})
    table = Table(defenders=(unit("bolts", 2, "Art"),), works=works).throw().next_go()
    table.do(Bombard(engine="bolts#1", site=5), 6, 1)
    assert table.state.works.at(5).line
    table.do(Bombard(engine="bolts#2", site=5), 6, 1)
    assert not table.state.works.at(5).line


@pytest.mark.parametrize(
    ("reading", "expected"),
    [
        (Reading.AS_PRINTED, [12, 6, 2, 0, 0, 0, 0]),
        (Reading.HALF_OR_LESS, [15, 9, 4, 1, 0, 0, 0]),
        (Reading.BEATEN, [30, 26, 21, 15, 10, 6, 3]),
    ],
)
def test_s10_the_chances_of_a_hit_under_each_reading(reading, expected):
    assert [chances(defence, reading) for defence in range(1, 8)] == expected


def test_s11_damage_from_either_weapon_lowers_both_factors_but_never_below_one():
    table = Table(bombardment=Reading.BEATEN).throw()
    table.do(Bombard(engine="ram#1", site=3), 6, 1)
    assert table.do(Bombard(engine="onagers#1", site=3), 6, 1).throw.factors == (4, 5)
    assert table.do(Bombard(engine="onagers#2", site=3), 6, 1).throw.factors == (4, 4)
    assert not table.state.works.at(3).collapsed
    assert table.next_bound().do(Bombard(engine="ram#1", site=3), 6, 1).throw.factors == (4, 1)
    assert table.state.works.breaches == (3,)


def test_s11_a_collapse_is_one_frontage_wide_and_destroys_whoever_is_on_it():
    table = on_the_point_of_collapse()
    holder = table.state.holder(3)
    table.do(Bombard(engine="onagers#1", site=3), 6, 1)
    assert (table.state.works.breaches, table.place(holder.key)) == ((3,), (Zone.DEAD, None))
    assert table.state.losses == {"gauls": 1}
