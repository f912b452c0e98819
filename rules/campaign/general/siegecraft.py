"""How the computer general attacks a fortress, and how it holds one."""

from collections.abc import Iterable

from rules.campaign.general.intelligence import Intelligence, might
from rules.campaign.orders import Assault, Blockade, HoldOut, Sally, Surrender, Task
from rules.campaign.position import lines_are_closed
from rules.campaign.state import Army, Holding, Siege
from rules.siege.blockade import Priority
from rules.troops import TroopType, army_points

# The odds that it wants before it will assault, or sally.
BY_LADDER = 4.0
BY_RAMP_OR_BREACH = 1.8
TO_SALLY = 1.2
# Against these odds, with the walls open and no way out, it asks for terms.
HOPELESS = 4.0

_TO_STORM = (Priority.RAMPS, Priority.DITCHES, Priority.WALLS, Priority.KEEP, Priority.LINES)
_TO_STARVE = (Priority.LINES, Priority.WALLS, Priority.KEEP, Priority.DITCHES, Priority.RAMPS)


def _way_is_open(known: Intelligence, place: str) -> bool:
    holding = known.view.holdings[place]
    length = holding.fortress.ramp_length if holding.fortress else 0
    return any(each.is_breach or each.ramp >= length for each in holding.works.frontages.values())


def climbers(armies: Iterable[Army]) -> float:
    """S13: pikes and mounted are of little use against walls. As a share of the whole, in AP."""
    units = [unit for army in armies for unit in army.units]
    able = (it for it in units if not it.type.is_mounted and it.type is not TroopType.PIKES)
    return min(1.0, 1.5 * float(army_points(able)) / max(1.0, float(army_points(units))))


def can_storm(known: Intelligence, place: str, strength: float) -> bool:
    wanted = BY_RAMP_OR_BREACH if _way_is_open(known, place) else BY_LADDER
    if known.view.turn == known.view.settings.last_turn:
        wanted = BY_RAMP_OR_BREACH
    return strength >= wanted * known.garrison(place)


def press(known: Intelligence, army: Army) -> Task:
    """It storms a place that it can, raises ramps against one it could, and starves the rest."""
    place, siege = army.place, known.view.sieges.get(army.place)
    strength = might(known.outside(place)) + known.allies.get(place, 0)
    strength *= climbers(known.outside(place))
    spent = isinstance(siege, Siege) and 8 * siege.tally.can_bear < siege.tally.strength
    can_wait = place == known.forbidden or (spent and lines_are_closed(known.view, place))
    if can_storm(known, place, strength) and not can_wait:
        return Assault(army=army.key)
    in_reach = strength >= BY_RAMP_OR_BREACH * known.garrison(place)
    return Blockade(army=army.key, priorities=_TO_STORM if in_reach else _TO_STARVE)


def defend(known: Intelligence, place: str, *, relief_is_coming: bool) -> Task:
    """One order for all who are inside, given to the strongest."""
    inside, holding = known.inside(place), known.view.holdings[place]
    army = max(inside, key=lambda each: each.ap).key
    ours, theirs = might(inside), known.in_the_field.get(place, 0)
    if relief_is_coming:
        return HoldOut(army=army, join_relief=True)
    closed = lines_are_closed(known.view, place)
    famished = closed and isinstance(holding, Holding) and not holding.stores
    if ours >= TO_SALLY * theirs or (famished and 2 * ours >= theirs):
        return Sally(army=army)
    hopeless = closed and _way_is_open(known, place) and theirs >= HOPELESS * ours
    if (famished or hopeless) and place != known.side.capital:
        return Surrender(army=army)
    return HoldOut(army=army)
