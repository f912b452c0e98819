"""Any order as a sentence, for receipts and the list of a side's orders."""

from collections.abc import Mapping
from dataclasses import replace
from functools import singledispatch

from rules.campaign import orders
from rules.campaign.orders import Engine, Order
from rules.campaign.position import is_inside, may_be_summoned
from rules.campaign.rosters import chosen, listed
from rules.campaign.view import View
from rules.siege.blockade import Priority
from rules.words import and_list, mid_sentence, so_many, with_capital

PRIORITY_WORDS: Mapping[Priority, str] = {
    Priority.LINES: "close the lines",
    Priority.DITCHES: "fill the ditches",
    Priority.RAMPS: "raise ramps",
    Priority.WALLS: "bombard the walls",
    Priority.KEEP: "bombard the keep",
}

_WORDS: Mapping[str, str] = {
    "hold": "{army} holds at {at}{terms}.",
    "march": "{army} marches to {path}{on_arrival}.",
    "blockade": "{army} blockades {at}{priorities}.",
    "assault": "{army} assaults {at}.",
    "lift": "{army} lifts the siege of {at}.",
    "hold-out": "{army} holds out in {at}{join_relief}.",
    "sally": "{army} sallies out of {at}.",
    "surrender": "{army} surrenders {at}, with the honours of war{dice}.",
    "merge": "{army} joins {into}.",
    "stance": "{army} will {stance}.",
    "suffer-first": "In {army}, losses fall first on {first}.",
    "ask-for-game": "If a garrison refuses a summons, {army} {wish}.",
    "split": "{army} sends off {units} as {name}{onward}.",
    "leave-garrison": "{army} leaves {units} to garrison {at}.",
    "take-up-garrison": "{army} takes up {units} from the garrison of {at}.",
    "lend": "{army} lends {units} to {side}, for any battle within a turn’s march.",
    "recruit": "Raise {troops} at {place}, for {army}.",
    "build-engine": "{army} builds {engine}.",
    "fortify": "Build a {design} at {place}.",
    "improve": "Add a {improvement} to the defences of {place}.",
    "repair": "Repair the walls of {place}.",
    "propose": "Propose {relation} to {side}.",
    "declare-war": "Declare war on {side}, to begin next turn.",
    "rebel": "Rebel against your overlord.",
}
_WORDS_WITH_ONE_DIE = {
    **_WORDS,
    "blockade": "{army} besieges {at}, and throws for it each turn until winter ends the siege.",
    "assault": "{army} besieges {at}, and offers a game at the walls.",
}


def describe_order(view: View, order: Order) -> str:
    """It copes with an old order whose army or units have since gone."""
    army = view.armies.get(getattr(order, "army", None) or "")
    unnamed = "the garrison" if isinstance(order, orders.Recruit) and not order.army else "an army"
    blanks = {
        **{
            key: value.replace("-", " ")
            for key, value in vars(order).items()
            if isinstance(value, str)
        },
        "army": army.name if army else unnamed,
        "at": view.map.name(army.place) if army else "its place",
        "place": _place(view, getattr(order, "place", "")),
        **_blanks(order, view),
    }
    words = _WORDS_WITH_ONE_DIE if view.settings.by_one_die else _WORDS
    text = words[order.kind].format_map(blanks)
    return with_capital(text)


def _place(view: View, key: str) -> str:
    return view.map.name(key) if key in view.holdings else "an unknown place"


def _way(view: View, path: tuple[str, ...]) -> str:
    *through, end = [_place(view, key) for key in path] or ["nowhere"]
    return f"{end} by way of {and_list(through)}" if through else end


def _units(view: View, counts: Mapping[str, int]) -> str:
    units = (unit for army in view.armies.values() for unit in army.units)
    return listed(chosen(units, counts)) or ("some troops" if counts else "everybody")


@singledispatch
def _blanks(order: object, view: View) -> dict[str, str]:
    return {}


@_blanks.register
def _(order: orders.March, view: View) -> dict[str, str]:
    is_by_die = view.settings.by_one_die and order.on_arrival is orders.OnArrival.BLOCKADE
    deed = "besiege" if is_by_die else order.on_arrival
    then = f", to {deed} it on arrival" if deed else ""
    return {"path": _way(view, order.path), "on_arrival": then}


@_blanks.register
def _(order: orders.Blockade, view: View) -> dict[str, str]:
    works = ", then ".join(PRIORITY_WORDS[priority] for priority in order.priorities)
    return {"priorities": f": {works}" if works else ", and builds nothing"}


@_blanks.register
def _(order: orders.Hold, view: View) -> dict[str, str]:
    army = view.armies.get(order.army)
    may_yield = army and is_inside(view, army) and may_be_summoned(view, army.place)
    return {"terms": ", and takes terms if it is outmatched" if may_yield else ""}


@_blanks.register
def _(order: orders.AskForGame, view: View) -> dict[str, str]:
    wish = "fights the assault at the table", "leaves the assault to the computer"
    return {"wish": wish[not order.wanted]}


@_blanks.register
def _(order: orders.HoldOut, view: View) -> dict[str, str]:
    return {"join_relief": ", and joins any battle to relieve it" if order.join_relief else ""}


@_blanks.register
def _(order: orders.Surrender, view: View) -> dict[str, str]:
    thrown = and_list([str(die) for die in order.dice])
    return {"dice": f", having thrown {thrown}" if thrown else ""}


@_blanks.register
def _(order: orders.Merge, view: View) -> dict[str, str]:
    return {"into": view.armies[order.into].name if order.into in view.armies else "another army"}


@_blanks.register
def _(order: orders.SufferFirst, view: View) -> dict[str, str]:
    names = {unit.key: unit.name for army in view.armies.values() for unit in army.units}
    first = ", then ".join(names[key] for key in order.units if key in names)
    return {"first": first or "the largest unit"}


@_blanks.register
def _(order: orders.Split, view: View) -> dict[str, str]:
    return {
        "units": _units(view, order.units),
        "name": order.name or "a new army",
        "onward": f", which marches to {_way(view, order.path)}" if order.path else "",
    }


@_blanks.register
def _(order: orders.LeaveGarrison | orders.TakeUpGarrison, view: View) -> dict[str, str]:
    return {"units": _units(view, order.units)}


@_blanks.register
def _(order: orders.Lend, view: View) -> dict[str, str]:
    side = mid_sentence(view.sides[order.side].name) if order.side in view.sides else "another side"
    return {"units": _units(view, order.units), "side": side}


@_blanks.register
def _(order: orders.Recruit, view: View) -> dict[str, str]:
    recruiting = view.side.recruiting if view.side else ()
    raised = (replace(unit, count=order.count) for unit in recruiting if unit.key == order.troops)
    return {"troops": listed(raised) or so_many(order.count, "element")}


@_blanks.register
def _(order: orders.BuildEngine, view: View) -> dict[str, str]:
    noun = "light engine" if order.engine is Engine.LIGHT_ARTILLERY else order.engine
    return {"engine": so_many(order.count, noun.replace("-", " "))}


@_blanks.register
def _(order: orders.Propose | orders.DeclareWar, view: View) -> dict[str, str]:
    return {"side": view.sides[order.side].name if order.side in view.sides else "another side"}
