"""What each order needs if it is to be given. These ask only of a side's own or public facts."""

from collections.abc import Mapping, Sequence
from unicodedata import category

from rules.campaign.orders import (
    AskForGame,
    Assault,
    Blockade,
    BuildEngine,
    DeclareWar,
    Diplomacy,
    Fortify,
    HoldOut,
    Improve,
    LiftSiege,
    Preference,
    Rebel,
    Recruit,
    Relation,
    Repair,
    SetStance,
    Split,
    Surrender,
    Task,
)
from rules.campaign.position import (
    Position,
    can_sail_from,
    detachment,
    engaged_places,
    is_barred,
    is_besieged,
    is_depot,
    is_hostile_fortress,
    is_inside,
    lines_are_closed,
    may_be_summoned,
    open_stretch,
)
from rules.campaign.rosters import can_fight, joined
from rules.campaign.state import Army, Side
from rules.dice import D6
from rules.reasons import Refusal
from rules.siege.fortress import PRESETS
from rules.siege.honours import commands
from rules.troops import Unit
from rules.words import so_many

LONGEST_PATH = 200
LONGEST_NAME = 80
MOST_BOUGHT_AT_ONCE = 200


def check_place(position: Position, place: str, field: str = "place") -> str:
    """Returns its name."""
    if place not in position.holdings:
        raise Refusal("There is no such place on the map.", "C1", field=field)
    return position.map.name(place)


def check_can_march(position: Position, army: Army) -> None:
    if army.garrison:
        raise Refusal("A garrison stays put. Take it up with an army first.", "C4", field="army")
    if army.resting_on == position.turn:
        raise Refusal(f"{army.name} must stay a turn under safe conduct.", "C12", field="army")
    if army.sheltering and lines_are_closed(position, army.place):
        raise Refusal(f"The siege lines leave {army.name} no gap.", "C9", field="army")


def check_march(position: Position, army: Army, path: Sequence[str]) -> None:
    check_can_march(position, army)
    if not 1 <= len(path) <= LONGEST_PATH:
        raise Refusal(f"A march goes to 1 to {LONGEST_PATH} places.", "C4", field="path")
    here, land = army.place, position.map.land
    for place in path:
        if place not in land[here]:
            _check_crossing(position, army, here, place)
        here = place
    if (allowed := len(open_stretch(position, army, path))) < len(path):
        name = position.map.name(path[allowed])
        raise Refusal(f"You are at peace with the owner of {name}.", "C2", field="path")


def _check_crossing(position: Position, army: Army, here: str, place: str) -> None:
    start, end = position.map.name(here), check_place(position, place, "path")
    if place not in position.map.sea[here]:
        raise Refusal(f"No route leads from {start} to {end}.", "C1", field="path")
    if not can_sail_from(position, army.side, here):
        raise Refusal(f"{start} is not a friendly port to sail from.", "C1", field="path")


def check_siege_order(position: Position, army: Army, order: Task) -> None:
    place, siege = position.map.name(army.place), position.sieges.get(army.place)
    if isinstance(order, Blockade | Assault):
        _check_attack(position, army, order)
    elif isinstance(order, LiftSiege):
        if siege is None or siege.besieger != army.side or is_inside(position, army):
            raise Refusal(f"You have no siege of {place} to lift.", "C12", field="army")
    elif isinstance(order, HoldOut) and army.garrison and may_be_summoned(position, army.place):
        return  # A summons can come on the very turn that the enemy does.
    elif not is_besieged(position, army):
        raise Refusal(f"{army.name} is not under siege.", "C9", field="army")
    elif isinstance(order, Surrender):
        _check_surrender(position, army, order)


def _check_attack(position: Position, army: Army, order: Blockade | Assault) -> None:
    if not is_hostile_fortress(position, army.side, army.place):
        raise Refusal(f"{army.name} is not at a hostile fortress.", "C9", field="army")
    if army.place not in position.sieges and is_barred(position, army.side, army.place):
        place = position.map.name(army.place)
        raise Refusal(f"You may not besiege {place} again this turn.", "C12", field="army")
    if isinstance(order, Blockade) and len(set(order.priorities)) < len(order.priorities):
        raise Refusal("Give each priority once.", "C10", field="priorities")


def surrendering_units(position: Position, army: Army) -> tuple[Unit, ...]:
    """The side's own troops in the fortress, in the commands that throw for honours (S18)."""
    inside = (each for each in position.armies_at(army.place) if is_inside(position, each))
    return joined(*(each.units for each in inside if each.side == army.side))


def _check_surrender(position: Position, army: Army, order: Surrender) -> None:
    if position.holdings[army.place].owner != army.side:
        raise Refusal("Only its owner can surrender a fortress.", "S18", field="army")
    units = surrendering_units(position, army)
    wanted = len(commands(units))
    if order.dice and (len(order.dice) != wanted or not set(order.dice) <= set(D6)):
        throws = so_many(wanted, "throw")
        raise Refusal(f"Give {throws} of 1 to 6, one for each command.", "S18", field="dice")
    if not set(order.first) <= {unit.key for unit in units}:
        raise Refusal("Only your troops in the fortress can march out.", "S18", field="first")


def check_preference(position: Position, army: Army, order: Preference) -> None:
    if isinstance(order, SetStance):
        if army.garrison:
            raise Refusal("A garrison always stands its ground.", "C6", field="army")
    elif isinstance(order, AskForGame):
        if not position.settings.summons:
            raise Refusal("Every assault is set out as a game in this campaign.", "C19")
    elif len({unit.key for unit in army.units} & set(order.units)) < len(order.units):
        raise Refusal(f"Name units of {army.name}, each once.", "C4", field="units")


def check_merge(position: Position, army: Army, into: Army) -> None:
    if army.garrison or into.garrison:
        raise Refusal("A garrison is left or taken up, not merged.", "C4", field="army")
    if army.key == into.key or army.place != into.place:
        raise Refusal("Choose another of your armies at the same place.", "C4", field="into")
    if army.sheltering != into.sheltering:
        raise Refusal("The walls stand between those two armies.", "C9", field="into")
    if army.resting_on == position.turn:
        raise Refusal(f"{army.name} must stay a turn under safe conduct.", "C12", field="army")


def check_counts(army: Army, available: Sequence[Unit], counts: Mapping[str, int]) -> None:
    if not any(counts.values()):
        raise Refusal("Choose some elements.", "C4", field="units")
    names = {unit.key: unit.name for unit in army.units}
    left = {unit.key: unit.count for unit in available}
    for key, count in counts.items():
        if key not in names:
            raise Refusal(f"{army.name} has no such unit.", "C4", field="units")
        if not 0 <= count <= left.get(key, 0):
            spare = so_many(left.get(key, 0), "element")
            raise Refusal(f"{names[key]} has {spare} to spare, not {count}.", "C4", field="units")


def check_name(name: str) -> None:
    """Any kind of space will do, since phones put in ones that do not break."""
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name has up to {LONGEST_NAME} characters.", field="name")
    if not all(each.isprintable() or category(each) == "Zs" for each in name):
        raise Refusal("A name is one line, with no tabs or hidden characters.", field="name")


def check_split(position: Position, army: Army, order: Split) -> None:
    if position.settings.army_limit:
        raise Refusal("A side has only one army in the field.", "C23", field="units")
    detached = detachment(position, army, order.units)
    if not detached.has_general or not can_fight(detached.units):
        raise Refusal("The new army needs a general.", "C4", field="units")
    check_name(order.name)
    if order.path:
        check_march(position, detached, order.path)


def check_can_garrison(position: Position, army: Army) -> None:
    if army.garrison:
        raise Refusal("Give this order to an army in the field.", "C4", field="army")
    if position.holdings[army.place].owner != army.side:
        raise Refusal("You can garrison only your own places.", "C4", field="army")
    if army.place in position.sieges and not army.sheltering:
        raise Refusal(f"The besiegers stand between {army.name} and the gates.", "C9", field="army")


def _check_count(count: int, most: int = MOST_BOUGHT_AT_ONCE) -> None:
    if not 1 <= count <= most:
        allowed = f"1 to {most}" if most > 1 else "one"
        raise Refusal(f"Order {allowed} of those at a time.", "C14", field="count")


def check_recruit(position: Position, side: Side, army: Army | None, order: Recruit) -> None:
    place = check_place(position, order.place)
    if not is_depot(position, side.key, order.place):
        raise Refusal(f"{place} is not an unbesieged friendly fortress.", "C14", field="place")
    pattern = next((unit for unit in side.recruiting if unit.key == order.troops), None)
    if pattern is None:
        raise Refusal("Those troops are not on your recruiting list.", "C14", field="troops")
    _check_count(order.count, 1 if pattern.role else MOST_BOUGHT_AT_ONCE)
    if army and army.place != order.place:
        raise Refusal(f"{army.name} is not at {place}.", "C14", field="army")
    if army is None and position.holdings[order.place].owner != side.key:
        raise Refusal("At an ally’s fortress, recruits must join an army.", "C14", field="army")
    if army is None and not pattern.type.fights:
        raise Refusal("Baggage must go with an army.", "C14", field="army")


def check_engines(position: Position, army: Army, order: BuildEngine) -> None:
    _check_count(order.count)
    if position.settings.by_one_die:
        raise Refusal("A siege by one die has no use for engines.", "C23")
    besieging = is_hostile_fortress(position, army.side, army.place)
    if not (besieging or is_depot(position, army.side, army.place)):
        reason = "Engines are built at a siege, or at an unbesieged friendly fortress."
        raise Refusal(reason, "C14", field="army")


def check_building(position: Position, side: Side, order: Fortify | Improve | Repair) -> None:
    place, holding = check_place(position, order.place), position.holdings.get(order.place)
    if holding is None or holding.owner != side.key:
        raise Refusal(f"{place} is not yours to build at.", "C4", field="place")
    if order.place in position.sieges or order.place in engaged_places(position):
        raise Refusal(f"Nothing can be built at {place} with the enemy there.", "C4", field="place")
    if isinstance(order, Fortify):
        if holding.fortress:
            raise Refusal(f"{place} has a fortress already.", "C4", field="place")
        if order.design not in PRESETS:
            raise Refusal(f"The designs are {', '.join(PRESETS)}.", "C4", field="design")
    elif holding.fortress is None:
        raise Refusal(f"{place} has no fortress.", "C4", field="place")
    elif isinstance(order, Repair) and not holding.works.lifted().frontages:
        raise Refusal(f"{place} needs no repairs.", "C4", field="place")


def check_diplomacy(position: Position, side: Side, order: Diplomacy) -> None:
    if isinstance(order, Rebel):
        _check_rebellion(position, side)
        return
    other = position.sides.get(order.side)
    if other is None or other.key == side.key:
        raise Refusal("Name another side.", "C2", field="side")
    if other.key == side.overlord or other.overlord == side.key:
        raise Refusal("Only a rebellion parts a tributary from its overlord.", "C15", field="side")
    now = position.politics.relation(side.key, other.key)
    if isinstance(order, DeclareWar):
        if now is Relation.WAR:
            raise Refusal(f"You are already at war with {other.name}.", "C2", field="side")
    elif order.relation is Relation.WAR:
        raise Refusal("War is declared, not proposed.", "C2", field="relation")
    elif order.relation is now:
        raise Refusal(f"You already have that treaty with {other.name}.", "C2", field="relation")


def first_turn_to_rebel(position: Position, side: Side) -> int:
    """C15: a tributary must wait a year."""
    return (side.subdued_on or 0) + position.settings.turns_a_year


def _check_rebellion(position: Position, side: Side) -> None:
    if side.overlord is None:
        raise Refusal("You have no overlord to rebel against.", "C15")
    earliest = first_turn_to_rebel(position, side)
    if position.turn < earliest:
        raise Refusal(f"A tributary must wait a year: you may rebel on turn {earliest}.", "C15")
