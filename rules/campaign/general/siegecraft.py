"""How the computer general attacks a fortress, and how it holds one."""

from rules.campaign.general.intelligence import Intelligence, might
from rules.campaign.orders import (
    Assault,
    Blockade,
    Hold,
    HoldOut,
    OnArrival,
    Sally,
    Surrender,
    Task,
)
from rules.campaign.position import lines_are_closed, may_be_summoned
from rules.campaign.state import Army, Holding
from rules.siege.blockade import Priority

TO_SALLY = 1.5
_TO_STARVE = (Priority.LINES, Priority.WALLS, Priority.KEEP, Priority.DITCHES, Priority.RAMPS)


def press(army: Army, intent: OnArrival) -> Task:
    if intent is OnArrival.ASSAULT:
        return Assault(army=army.key)
    return Blockade(army=army.key, priorities=_TO_STARVE)


def defend(known: Intelligence, place: str, *, relief_is_coming: bool) -> Task:
    """One order for all who are inside, given to the garrison if there is one."""
    inside, holding = known.inside(place), known.view.holdings[place]
    army = max(inside, key=lambda each: (each.garrison, each.ap)).key
    ours, theirs = might(inside), known.in_the_field.get(place, 0)
    if relief_is_coming:
        return HoldOut(army=army, join_relief=True)
    closed = lines_are_closed(known.view, place)
    famished = closed and isinstance(holding, Holding) and not holding.stores
    if ours >= TO_SALLY * theirs or (famished and 2 * ours >= theirs):
        return Sally(army=army)
    if famished and place != known.side.capital:
        return Surrender(army=army)
    return Hold(army=army) if may_be_summoned(known.view, place) else HoldOut(army=army)
