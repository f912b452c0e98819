"""C4, C5: an army marches 6 points if all mounted, 4 with foot, and 3 with engines."""

import pytest

from rules.campaign import orders
from rules.campaign.pace import Pace, as_it_sets_off, detachments_by_pace
from rules.campaign.position import speed
from tests.rules.campaign.cases import Case

CAMP = """
    P0 -1- P1 -1- P2 -1- P3 -1- P4 -1- P5 -1- P6 -9- Far
    rome holds P0, P1, P2, P3, P4, P5, P6
    gauls holds Far
    P0 is a fortress
    rome has 100 AP
    garrison at P0: 4 Sp
    horse of rome at P0: general, 4 Cv
    mixed of rome at P0: general, 4 Cv, deputy, 6 Bd
"""
FOOT_AWAY = orders.Split(army="mixed", units={"mixed-deputy": 1, "mixed-Bd": 6})


@pytest.mark.parametrize(
    ("army", "given", "points"),
    [
        ("mixed", [], 4),
        ("mixed", [FOOT_AWAY], 6),
        ("mixed", [orders.LeaveGarrison(army="mixed", units={"mixed-Bd": 6})], 6),
        ("mixed", [orders.LeaveGarrison(army="mixed", units={"mixed-Bd": 5})], 4),
        ("horse", [orders.TakeUpGarrison(army="horse")], 4),
        ("horse", [orders.Recruit(place="P0", troops="rome-Sp", count=1, army="horse")], 4),
        ("horse", [orders.Recruit(place="P0", troops="rome-Sp", count=1)], 6),
        ("horse", [orders.BuildEngine(army="horse", engine=orders.Engine.STONE_THROWER)], 3),
        ("horse", [orders.Merge(army="mixed", into="horse")], 4),
        ("horse", [orders.Merge(army="mixed", into="horse"), FOOT_AWAY], 6),
    ],
)
def test_an_army_is_reckoned_at_the_pace_that_its_orders_leave_it(army, given, points):
    case = Case(CAMP)
    view = case.view("rome")
    assert speed(view, as_it_sets_off(view, view.armies[army], given)) == points
    case.orders(f"{army} marches to P1, P2, P3, P4, P5, P6", rome=given)
    case.expect(f"{army} at P{points}")


@pytest.mark.parametrize(
    ("troops", "paces"),
    [
        ("general, 4 Cv", {Pace.MOUNTED: 6}),
        ("general, 4 Bd, 1 Art", {Pace.MOUNTED: 6, Pace.FOOT: 4, Pace.TRAIN: 3}),
    ],
)
def test_a_part_of_an_army_may_go_at_the_pace_of_any_of_its_troops(troops, paces):
    view = Case(CAMP + f"host of rome at P1: {troops}").view("rome")
    parts = detachments_by_pace(view, view.armies["host"])
    assert {pace: speed(view, part) for pace, part in parts.items()} == paces
