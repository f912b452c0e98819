"""For the pages: which orders an army may be given."""

from collections.abc import Iterator
from contextlib import suppress

from rules.campaign import orders
from rules.campaign.checks import check_orders
from rules.campaign.conditions import check_can_garrison, check_can_march, check_engines
from rules.campaign.orders import Engine, Order
from rules.campaign.position import (
    engaged_armies,
    garrison_of,
    is_besieged,
    is_hostile_fortress,
    may_be_summoned,
)
from rules.campaign.state import Army, Phase, Siege
from rules.campaign.view import View
from rules.reasons import Refusal


def order_kinds(view: View, army: Army) -> tuple[str, ...]:
    """The kinds of order that this army could be given now, money aside."""
    if view.side is None or army.side != view.side.key or view.phase is not Phase.ORDERS:
        return ()
    kinds: list[str] = [each.kind for each in _plain_orders(view, army) if is_allowed(view, each)]
    if army.key not in engaged_armies(view):
        kinds += _kinds_with_choices(view, army)
    return tuple(dict.fromkeys(kinds))


def is_allowed(view: View, *given: Order) -> bool:
    try:
        check_orders(view, given)
    except Refusal:
        return False
    return True


def _plain_orders(view: View, army: Army) -> Iterator[Order]:
    key = army.key
    yield from (orders.Hold(army=key), orders.Blockade(army=key), orders.Assault(army=key))
    yield from (orders.LiftSiege(army=key), orders.HoldOut(army=key), orders.Sally(army=key))
    yield from (orders.Surrender(army=key), orders.SetStance(army=key, stance=army.stance))
    yield orders.SufferFirst(army=key, units=())
    yield from (orders.Merge(army=key, into=other.key) for other in view.armies_at(army.place))


def _kinds_with_choices(view: View, army: Army) -> list[str]:
    kinds = []
    with suppress(Refusal):
        check_can_march(view, army)
        kinds.append("march")
    if (
        sum(bool(unit.role) for unit in army.units) > (not army.garrison)
        and not view.settings.army_limit
    ):
        kinds.append("split")
    if view.settings.contingent and not army.garrison:
        kinds.append("lend")
    with suppress(Refusal):
        check_can_garrison(view, army)
        kinds.append("leave-garrison")
        if garrison_of(view, army.place):
            kinds.append("take-up-garrison")
    with suppress(Refusal):
        check_engines(view, army, orders.BuildEngine(army=army.key, engine=Engine.RAM))
        kinds.append("build-engine")
    return kinds


def standing_order(view: View, army: Army) -> orders.Task:
    """C4: what an army goes on with if it is given no order."""
    if army.path:
        return orders.March(army=army.key, path=army.path, on_arrival=army.on_arrival)
    if army.holds_out or (is_besieged(view, army) and not may_be_summoned(view, army.place)):
        return orders.HoldOut(army=army.key)
    siege = view.sieges.get(army.place)
    if siege and is_hostile_fortress(view, army.side, army.place):
        priorities = siege.priorities if isinstance(siege, Siege) else orders.EVERY_PRIORITY
        return orders.Blockade(army=army.key, priorities=priorities)
    return orders.Hold(army=army.key)
