"""C4: whether a side may give its orders, judged only on what that side can see (C16)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import assert_never

from rules.campaign import conditions
from rules.campaign.contingents import check_loan
from rules.campaign.orders import (
    BuildEngine,
    DeclareWar,
    Detachment,
    Diplomacy,
    Fortify,
    Improve,
    LeaveGarrison,
    Lend,
    March,
    Merge,
    Order,
    Preference,
    Propose,
    Purchase,
    Rebel,
    Recruit,
    Repair,
    Split,
    TakeUpGarrison,
    Task,
)
from rules.campaign.position import Position, engaged_armies, garrison_of
from rules.campaign.purchases import price
from rules.campaign.rosters import can_fight, chosen
from rules.campaign.state import Army, Phase, Side
from rules.campaign.view import View
from rules.reasons import Refusal
from rules.siege.roster import survivors
from rules.troops import elements

MOST_ORDERS = 2000

Slot = tuple[str | None, ...]


def slot(order: Order) -> Slot:
    """Two orders with the same slot cannot both stand: the later takes the earlier's place."""
    if isinstance(order, Task):
        return "task", order.army
    if isinstance(order, Split):
        return order.kind, order.army, repr(sorted(order.units.items()))
    if isinstance(order, Recruit):
        return order.kind, order.place, order.troops, order.army
    if isinstance(order, BuildEngine):
        return order.kind, order.army, order.engine
    if isinstance(order, Fortify | Improve | Repair):
        return "building", order.place
    if isinstance(order, Propose | DeclareWar):
        return "diplomacy", order.side
    return (order.kind,) if isinstance(order, Rebel | Lend) else (order.kind, order.army)


def with_order(orders: Sequence[Order], order: Order) -> tuple[Order, ...]:
    """The orders with one more, in place of any that it contradicts."""
    return (*(each for each in orders if slot(each) != slot(order)), order)


def check_orders(view: View, orders: Sequence[Order]) -> Decimal:
    """Returns what they will cost. A refusal's field begins "orders.N", counting from 0."""
    if view.side is None:
        raise Refusal("Only a side can give orders.", "C2", field="orders")
    if view.phase is not Phase.ORDERS:
        raise Refusal("Orders are closed for this turn.", "C3", field="orders")
    if len(orders) > MOST_ORDERS:
        raise Refusal(f"A side may give {MOST_ORDERS} orders a turn.", field="orders")
    book = OrderBook(view, view.side, engaged_armies(view))
    for index, order in enumerate(orders):
        try:
            book.enter(order)
        except Refusal as refusal:
            field = ".".join(filter(None, ("orders", str(index), refusal.field)))
            raise Refusal(refusal.reason, refusal.clause, field=field) from None
    return book.spent


class OrderBook:
    """One side's orders for a turn. Each is checked alone, and against those already entered."""

    def __init__(self, position: Position, side: Side, frozen: set[str]) -> None:
        self._position, self._side, self._frozen = position, side, frozen
        self._slots: set[Slot] = set()
        self._merges: dict[str, str] = {}
        self._drawn: Counter[str] = Counter()
        self._added: Counter[str] = Counter()
        self.costs: list[tuple[Purchase, Decimal]] = []
        self.spent = Decimal(0)

    def enter(self, order: Order) -> None:
        taken = slot(order)
        if taken in self._slots:
            raise self._clash(order)
        if isinstance(order, March):
            conditions.check_march(self._position, self._free(order.army), order.path)
        elif isinstance(order, Task):
            self._task(order)
        elif isinstance(order, Preference):
            conditions.check_preference(self._position, self._own(order.army), order)
        elif isinstance(order, Detachment):
            self._detachment(order)
        elif isinstance(order, Lend):
            army = self._free(order.army)
            check_loan(self._position, army, order)
            conditions.check_counts(army, army.units, order.units)
        elif isinstance(order, Purchase):
            self._purchase(order)
        elif isinstance(order, Diplomacy):
            conditions.check_diplomacy(self._position, self._side, order)
        else:
            assert_never(order)
        self._slots.add(taken)

    def _clash(self, order: Order) -> Refusal:
        if isinstance(order, Task):
            name = self._own(order.army).name
            return Refusal(f"{name} already has an order for this turn.", "C4", field="army")
        if isinstance(order, Fortify | Improve | Repair):
            return Refusal("A place has one piece of building work a turn.", "C4", field="place")
        return Refusal("Another order for this turn already settles that.", "C4")

    def _own(self, key: str, field: str = "army") -> Army:
        army = self._position.armies.get(key)
        if army is None or army.side != self._side.key:
            # The same words for a rival's army as for one that does not exist.
            raise Refusal("You have no such army.", "C4", field=field)
        return army

    def _free(self, key: str, field: str = "army") -> Army:
        army = self._own(key, field)
        if key in self._frozen:
            raise Refusal(f"{army.name} must wait for the game held over.", "C7", field=field)
        return army

    def _task(self, order: Task) -> None:
        if isinstance(order, Merge):
            self._merge(order)
        elif order.kind == "hold":
            self._own(order.army)
        else:
            conditions.check_siege_order(self._position, self._free(order.army), order)

    def _merge(self, order: Merge) -> None:
        army, into = self._free(order.army), self._free(order.into, "into")
        conditions.check_merge(self._position, army, into)
        if into.key in self._merges or army.key in self._merges.values():
            raise Refusal("Merge each army straight into the one that stays.", "C4", field="into")
        self._merges[army.key] = into.key

    def _detachment(self, order: Detachment) -> None:
        army = self._free(order.army)
        if isinstance(order, Split):
            self._check_draw(army, order.units, may_empty=army.garrison)
            conditions.check_split(self._position, army, order)
            self._drawn.update(order.units)
            return
        conditions.check_can_garrison(self._position, army)
        garrison = garrison_of(self._position, army.place)
        if garrison:
            self._free(garrison.key)
        counts = order.units
        if isinstance(order, TakeUpGarrison):
            if garrison is None:
                raise Refusal("There is no garrison there to take up.", "C4", field="army")
            army, counts = garrison, counts or {unit.key: unit.count for unit in garrison.units}
        self._check_draw(army, counts, may_empty=True)
        if isinstance(order, LeaveGarrison) and not can_fight(chosen(army.units, counts)):
            raise Refusal("A garrison needs troops who can fight.", "C4", field="units")
        if isinstance(order, TakeUpGarrison):
            self._grow(self._own(order.army), sum(counts.values()))
        self._drawn.update(counts)

    def _grow(self, army: Army, more: int) -> None:
        settings = self._position.settings
        if 0 < settings.army_limit < elements(army.units) + self._added[army.key] + more:
            most = settings.terms.so_many(settings.army_limit)
            raise Refusal(f"An army has {most} at most.", "C23")
        self._added[army.key] += more

    def _check_draw(self, army: Army, counts: Mapping[str, int], *, may_empty: bool) -> None:
        left = survivors(army.units, self._drawn)
        conditions.check_counts(army, left, counts)
        staying = survivors(left, counts)
        if may_empty and not staying:
            return
        if army.has_general and not army.garrison and not any(unit.role for unit in staying):
            raise Refusal(f"{army.name} must keep a general.", "C4", field="units")
        if not can_fight(staying):
            raise Refusal(f"{army.name} would have nobody left to fight.", "C4", field="units")

    def _purchase(self, order: Purchase) -> None:
        if isinstance(order, Recruit):
            army = self._free(order.army) if order.army else None
            conditions.check_recruit(self._position, self._side, army, order)
        elif isinstance(order, BuildEngine):
            conditions.check_engines(self._position, self._free(order.army), order)
        else:
            conditions.check_building(self._position, self._side, order)
        cost, left = price(self._position, self._side, order), self._side.treasury - self.spent
        if cost > left:
            dear, spare = map(self._position.settings.terms.amount, (cost, left))
            raise Refusal(
                f"That costs {dear}, and the treasury has {spare} left.",
                "C14",
            )
        if isinstance(order, Recruit) and order.army:
            self._grow(self._own(order.army), order.count)
        self.spent += cost
        self.costs.append((order, cost))
