"""C4, C5: troops change armies before anybody marches, and a journey goes at the new pace."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum

from rules.campaign import orders
from rules.campaign.position import FOOT, TRAIN, detachment, garrison_of
from rules.campaign.purchases import troops_bought
from rules.campaign.rosters import chosen, count_by_key
from rules.campaign.state import Army
from rules.campaign.view import View
from rules.siege.roster import survivors
from rules.troops import Unit


class Pace(StrEnum):
    MOUNTED = "mounted"
    FOOT = "foot"
    TRAIN = "train"


def detachments_by_pace(view: View, army: Army) -> dict[Pace, Army]:
    """For each pace at which a part of the army could march under a general, one such part."""
    parts: dict[Pace, Army] = {}
    going: list[Unit] = []
    for pace in Pace:
        troops = [unit for unit in army.units if _pace_of(unit) is pace]
        going += troops
        if troops and any(unit.role for unit in going):
            parts[pace] = detachment(view, army, count_by_key(going))
    return parts


def _pace_of(unit: Unit) -> Pace:
    return Pace.TRAIN if unit.type in TRAIN else Pace.FOOT if unit.type in FOOT else Pace.MOUNTED


def as_it_sets_off(view: View, army: Army, given: Sequence[orders.Order]) -> Army:
    """The army with the troops that it will have once its side's orders have shared them out."""
    merging = [
        view.armies[order.army]
        for order in given
        if isinstance(order, orders.Merge) and order.into == army.key
    ]
    units = [unit for each in (army, *merging) for unit in _troops(view, each, given)]
    return replace(army, units=tuple(units))


def _troops(view: View, army: Army, given: Sequence[orders.Order]) -> Iterator[Unit]:
    staying: Sequence[Unit] = army.units
    for order in given:
        match order:
            case orders.Split() | orders.LeaveGarrison() if order.army == army.key:
                staying = survivors(staying, order.units)
            case orders.Recruit() | orders.BuildEngine() if order.army == army.key and view.side:
                yield troops_bought(view, view.side, order)
            case orders.TakeUpGarrison() if order.army == army.key:
                if garrison := garrison_of(view, army.place):
                    yield from chosen(garrison.units, order.units) or garrison.units
    yield from staying
