"""S8: who mans a temporary wall, and how it is got over."""

import pytest

from rules.reasons import Refusal
from rules.siege.actions import Assault, Bombard, BuildTemporaryWall, LeaveBreach, Move
from rules.siege.factors import Approach
from rules.siege.game import SIEGE
from rules.siege.offers import by_site
from rules.siege.settings import Reading
from rules.siege.state import Zone
from rules.siege.works import Frontage, Works
from tests.rules.siege.armies import CINC, SUB, Table, unit

WITH_HORSE = (unit("gauls", 12, "Wb"), unit("horse", 2, "Cv"))


def collapsed(engine="onagers#1", **changes):
    """Wall 3 has just fallen. Of twelve Gauls, the last four are inside."""
    table = Table(works=Works(frontages={3: Frontage(damage=5)}), **changes).throw()
    table.do(Bombard(engine=engine, site=3), 6, 1)
    return table


def test_it_is_manned_from_inside_at_once_and_must_be_fought_for_by_ladder():
    table = collapsed()
    table.do(BuildTemporaryWall(site=3))
    assert table.place("gauls#9") == (Zone.WALL, 3)
    assert table.log[-1].endswith("behind wall 3, manned by Gauls.")
    ladder = Assault(attacker="blades#1", site=3, approach=Approach.LADDER)
    fight = table.do(ladder, 1, 6)
    assert (fight.target, fight.throw.factors) == ("gauls#9", (5 - 1 - 2, 3))


def test_it_is_no_breach_until_it_is_battered_down_on_its_holder():
    table = collapsed()
    table.do(BuildTemporaryWall(site=3))
    through = Assault(attacker="blades#1", site=3, approach=Approach.BREACH)
    with pytest.raises(Refusal, match="closes the breach"):
        table.do(through, override=True)
    offers = by_site(table.state, ["assault"])[3]
    assert {each.action.approach for each in offers} == {Approach.LADDER, Approach.WAR_WAGON}
    for engine in "onagers#2", "ram#1":
        table.do(Bombard(engine=engine, site=3), 6, 1)
    assert table.place("gauls#9") == (Zone.DEAD, None)
    assert table.do(through).kind == "entered"


@pytest.mark.parametrize(
    ("choice", "holder"), [({"holder": "gauls#12"}, "gauls#12"), ({"manned": False}, None)]
)
def test_the_defender_may_pick_its_holder_or_leave_it_empty(choice, holder):
    table = collapsed()
    table.do(BuildTemporaryWall(site=3, **choice))
    assert getattr(table.state.holder(3), "key", None) == holder


@pytest.mark.parametrize(
    ("holder", "reason"),
    [("gauls#2", "from inside"), ("horse#1", "S13"), ("blades#1", "not one of the defender")],
)
def test_only_foot_from_inside_can_man_it(holder, reason):
    with pytest.raises(Refusal, match=reason):
        collapsed(defenders=WITH_HORSE).do(BuildTemporaryWall(site=3, holder=holder))


def test_a_general_is_not_put_on_it_unasked():
    generals = unit("chief", 1, "Wb", role=CINC), unit("noble", 1, "Wb", role=SUB)
    table = collapsed(defenders=(*generals, unit("gauls", 8, "Wb")))
    table.do(BuildTemporaryWall(site=3))
    assert table.state.holder(3) is None


@pytest.mark.parametrize(("in_breach", "on_wall"), [("gauls#12",) * 2, ("horse#1", "gauls#10")])
def test_foot_holding_the_breach_stay_and_mounted_give_way(in_breach, on_wall):
    table = collapsed(defenders=WITH_HORSE)
    table.do(LeaveBreach())
    table.next_go().do(Move(elements=(in_breach,), zone=Zone.WALL, site=3))
    table.do(BuildTemporaryWall(site=3))
    assert [each for each in table.state.present[3] if table.place(each)[0] is Zone.WALL] == [
        on_wall
    ]


@pytest.mark.parametrize(
    ("engine", "reading", "manned"),
    [
        ("ram#1", Reading.BEATEN, True),
        ("onagers#1", Reading.AS_PRINTED, True),
        ("onagers#1", Reading.BEATEN, False),
    ],
)
def test_the_computer_mans_it_unless_only_to_be_crushed_by_artillery(engine, reading, manned):
    state = collapsed(engine, bombardment=reading).state
    assert SIEGE.choose(state) == BuildTemporaryWall(site=3, manned=manned)
