"""C3: the first half of a turn, from the orders to the engagements that they bring about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rules.campaign import reorganising
from rules.campaign.checks import OrderBook
from rules.campaign.contact import avoid_battles, join_battle, places_in_contact
from rules.campaign.contingents import send_contingents
from rules.campaign.diplomacy import negotiate
from rules.campaign.draft import Draft
from rules.campaign.effects import OpenPhase
from rules.campaign.events import Event, Happening
from rules.campaign.lots import DiceFor
from rules.campaign.movement import march
from rules.campaign.operations import conduct_sieges, lift_sieges
from rules.campaign.orders import (
    AskForGame,
    Assault,
    Blockade,
    Diplomacy,
    Hold,
    HoldOut,
    LeaveGarrison,
    Lend,
    March,
    Merge,
    OnArrival,
    Order,
    Purchase,
    Sally,
    SetStance,
    Split,
    SufferFirst,
    TakeUpGarrison,
    Task,
)
from rules.campaign.position import engaged_armies
from rules.campaign.purchases import buy
from rules.campaign.state import Phase, State
from rules.campaign.upkeep import settle_sieges
from rules.dice import Dice
from rules.reasons import Refusal


@dataclass
class _Accepted:
    """The orders that passed their checks, all judged on the position as the turn opened."""

    marches: dict[str, March] = field(default_factory=dict)
    tasks: dict[str, Task] = field(default_factory=dict)  # of the armies that do not march
    purchases: list[tuple[str, Purchase, Decimal]] = field(default_factory=list)
    others: list[tuple[str, Order]] = field(default_factory=list)


def resolve_orders(
    state: State, orders: Mapping[str, Sequence[Order]], dice: Dice
) -> tuple[Event, ...]:
    """Leaves the campaign in its engagements phase, even if there are none.

    An order that can no longer be carried out lapses, and its side is told why.
    """
    if state.phase is not Phase.ORDERS:
        raise Refusal("This turn’s orders have already been carried out.", "C3")
    dice = DiceFor(dice, f"turn {state.turn}/orders")
    draft = Draft(state, dice)
    accepted = _accept(draft, orders)
    tasks = accepted.tasks

    negotiate(draft, [(side, o) for side, o in accepted.others if isinstance(o, Diplomacy)])
    for side, purchase, cost in accepted.purchases:
        buy(draft, side, purchase, cost)
    _reorganise(draft, accepted)
    lift_sieges(draft, tasks)

    for key, intent in march(draft, accepted.marches).items():
        tasks[key] = Assault(army=key) if intent is OnArrival.ASSAULT else _blockade(draft, key)
    battlefields = avoid_battles(draft, places_in_contact(draft), dice)
    settle_sieges(draft)
    coming_out = {key for key, task in tasks.items() if _joins_relief(task)}
    for place in battlefields:
        join_battle(draft, place, coming_out)
    conduct_sieges(draft, tasks, dice)
    send_contingents(draft, [order for _, order in accepted.others if isinstance(order, Lend)])

    draft.note(OpenPhase(turn=draft.turn, phase=Phase.ENGAGEMENTS))
    return tuple(draft.events)


def _accept(draft: Draft, orders: Mapping[str, Sequence[Order]]) -> _Accepted:
    accepted, frozen = _Accepted(), engaged_armies(draft)
    for side in sorted(draft.sides):
        book = OrderBook(draft, draft.sides[side], frozen)
        for order in sorted(orders.get(side, ()), key=_standard_order):
            try:
                book.enter(order)
            except Refusal as refusal:
                draft.tell([side], Happening.ORDER_LAPSED, side=side, detail=str(refusal))
                continue
            if isinstance(order, March):
                accepted.marches[order.army] = order
            elif isinstance(order, Task):
                accepted.tasks[order.army] = order
            else:
                accepted.others.append((side, order))
        accepted.purchases += [(side, purchase, cost) for purchase, cost in book.costs]
    return accepted


def _standard_order(order: Order) -> tuple[object, ...]:
    """C5: nothing depends on the order in which orders were entered."""
    if isinstance(order, March):
        return False, order.kind, order.army, order.path, order.on_arrival or ""
    parts = (sorted(it.items()) if isinstance(it, dict) else it for it in vars(order).values())
    # Only what is left after a split may all go into a garrison.
    return isinstance(order, LeaveGarrison), *map(str, parts)


def _reorganise(draft: Draft, accepted: _Accepted) -> None:
    """Garrisons are taken up first, then armies split, garrisons are left, and armies merge."""
    for key, task in accepted.tasks.items():
        if draft.armies[key].path:
            draft.update(replace(draft.armies[key], path=(), on_arrival=None))
        if draft.settings.summons and isinstance(task, Hold | HoldOut):
            draft.update(replace(draft.armies[key], holds_out=isinstance(task, HoldOut)))
    others = [order for _, order in accepted.others]
    for order in others:
        _set_preference(draft, order)
    for taken_up in (order for order in others if isinstance(order, TakeUpGarrison)):
        reorganising.take_up_garrison(draft, taken_up)
    for split in (order for order in others if isinstance(order, Split)):
        reorganising.split(draft, split)
    for left in (order for order in others if isinstance(order, LeaveGarrison)):
        reorganising.leave_garrison(draft, left)
    for merger in (task for task in accepted.tasks.values() if isinstance(task, Merge)):
        reorganising.merge(draft, merger)


def _set_preference(draft: Draft, order: Order) -> None:
    if isinstance(order, SetStance):
        draft.update(replace(draft.armies[order.army], stance=order.stance))
    elif isinstance(order, SufferFirst):
        draft.update(replace(draft.armies[order.army], suffer_first=order.units))
    elif isinstance(order, AskForGame):
        draft.update(replace(draft.armies[order.army], wants_game=order.wanted))


def _blockade(draft: Draft, army: str) -> Blockade:
    """An army that arrives to blockade falls in with the priorities of a siege under way."""
    siege = draft.sieges.get(draft.armies[army].place)
    return Blockade(army=army, priorities=siege.priorities) if siege else Blockade(army=army)


def _joins_relief(task: Task) -> bool:
    return isinstance(task, Sally) or (isinstance(task, HoldOut) and task.join_relief)
