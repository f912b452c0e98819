"""The table is the authority."""

import pytest

from rules.reasons import Refusal
from rules.results import Ending, Party
from rules.siege.actions import Assault, Bombard, Correct
from rules.siege.factors import Approach
from rules.siege.fortress import KEEP
from rules.siege.state import Zone
from rules.siege.works import Frontage
from tests.rules.siege.armies import Table


def blades(*numbers):
    return tuple(f"blades#{n}" for n in numbers)


def test_s20_an_element_brought_back_is_no_longer_a_loss():
    table = Table()
    table.do(Correct(elements=blades(1, 2), zone=Zone.DEAD))
    table.do(Correct(elements=blades(1), zone=Zone.FOOT, site=3, recoils=1))
    assert (table.state.tally.lost, table.place("blades#1")) == (1, (Zone.FOOT, 3))
    assert table.log == [
        "2 × Blades: destroyed (was in camp).",
        "Blades: at the foot of wall 3, recoiled once (was destroyed).",
    ]


@pytest.mark.parametrize(
    ("correction", "ending"),
    [
        (Correct(elements=blades(1, 2, 3, 4, 5), zone=Zone.DEAD), Ending.ABANDONED),
        (Correct(elements=("chief#1",), zone=Zone.DEAD), Ending.STORMED),
        (Correct(site=KEEP, collapsed=True), Ending.STORMED),
    ],
)
def test_s19_s20_a_correction_can_end_the_siege(correction, ending):
    table = Table()
    table.do(correction)
    assert table.state.result.ending is ending


def test_a_defender_put_back_on_its_wall_sends_the_attacker_down_to_the_foot():
    table = Table().throw()
    holder = table.state.holder(3).key
    table.do(Assault(attacker="blades#1", site=3, approach=Approach.LADDER), 6, 1)
    table.do(Correct(elements=(holder,), zone=Zone.WALL, site=3))
    assert (table.place(holder), table.place("blades#1")) == ((Zone.WALL, 3), (Zone.FOOT, 3))


def test_works_and_pips_are_set_for_nothing_and_the_log_says_what_they_were():
    table = Table().throw(4)
    reserve = table.state.reserves[Party.ATTACKER]
    table.do(Correct(site=3, damage=2, ramp=1, line=True))
    table.do(Correct(command=1, pips=1))
    assert table.state.works.at(3) == Frontage(damage=2, ramp=1, line=True)
    assert (table.state.pips, table.state.reserves[Party.ATTACKER]) == ({1: 1}, reserve)
    assert table.log[-2:] == [
        "Wall 3: 2 hits, ramp 1 of 3, siege line (was untouched).",
        "Consul: 1 PIP left (was 4).",
    ]


def test_s8_no_temporary_wall_is_offered_for_a_wall_that_is_still_standing():
    table = Table().throw()
    table.do(Correct(site=3, damage=2))
    table.do(Bombard(engine="ram#1", site=3), 6, 1)
    assert table.state.offer == 3
    table.do(Correct(site=3, collapsed=False))
    assert table.state.offer is None


@pytest.mark.parametrize(
    ("correction", "field"),
    [
        (Correct(site=3, damage=6), "damage"),
        (Correct(site=3, ramp=-1), "ramp"),
        (Correct(site=3, filled=True), "filled"),
        (Correct(site=3, temporary_wall=True), "temporary_wall"),
        (Correct(site=KEEP, line=True), "line"),
        (Correct(site=9, damage=1), "site"),
        (Correct(damage=1), "site"),
        (Correct(zone=Zone.DEAD), "elements"),
        (Correct(elements=("nobody#1",), zone=Zone.DEAD), "elements"),
        (Correct(elements=blades(1, 2), zone=Zone.WALL, site=3), "elements"),
        (Correct(elements=blades(1), zone=Zone.FOOT), "site"),
        (Correct(elements=blades(1), recoils=2), "recoils"),
        (Correct(elements=("gauls#1",), zone=Zone.CAMP), "zone"),
        (Correct(command=2, pips=1), "command"),
        (Correct(command=1, pips=7), "pips"),
    ],
)
def test_what_cannot_exist_is_refused_by_its_field_even_when_overriding(correction, field):
    with pytest.raises(Refusal) as refused:
        Table().throw().do(correction, override=True)
    assert refused.value.field == field


def test_a_correction_that_changes_nothing_is_not_logged():
    with pytest.raises(Refusal, match="stands already"):
        Table().do(Correct(site=3, damage=0))
