"""An order for so many troops adds to the last one like it, where the rules would replace it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.checks import slot, with_order
from rules.campaign.orders import BuildEngine, LeaveGarrison, Order, Recruit, TakeUpGarrison


def with_more(orders: Sequence[Order], order: Order) -> tuple[Order, ...]:
    earlier = next((each for each in orders if slot(each) == slot(order)), None)
    return with_order(orders, _both(earlier, order))


def _both(earlier: Order | None, order: Order) -> Order:
    match earlier, order:
        case Recruit(count=count) | BuildEngine(count=count), Recruit() | BuildEngine() as bought:
            return replace(bought, count=count + bought.count)
        case TakeUpGarrison() as whole, _ if not whole.units:
            return whole
        case (
            LeaveGarrison(units=units) | TakeUpGarrison(units=units),
            LeaveGarrison() | TakeUpGarrison() as moved,
        ) if moved.units:
            return replace(moved, units=dict(Counter(units) + Counter(moved.units)))
    return order
