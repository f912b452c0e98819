"""Moving is left to DBM at the table. The siege rules say only what bars the way (S7, S12, S13)."""

from collections.abc import Sequence

from rules.dice import Dice
from rules.game import Waiver
from rules.reasons import Refusal
from rules.results import Party
from rules.siege.actions import Move
from rules.siege.deployment import may_stand_on_walls
from rules.siege.events import Moved
from rules.siege.factors import keeps_off_walls
from rules.siege.fortress import KEEP
from rules.siege.options import Option
from rules.siege.pips import pay
from rules.siege.state import AT_A_FRONTAGE, WITHIN, Element, Siege, Step, Zone
from rules.troops import TroopType


def is_ditched(state: Siege, site: int) -> bool:
    return state.fortress.ditch(site) is not None and not state.works.at(site).filled


def check_ditch(state: Siege, site: int, waiver: Waiver, crossing: TroopType | None = None) -> None:
    """S7. Only foot, with their ladders, can get over a ditch that has not been filled."""
    if site in state.filled:
        waiver("Nobody crosses a ditch in the bound in which it is filled.", "S7")
    if crossing and (crossing.is_engine or crossing.is_mounted) and is_ditched(state, site):
        waiver(f"The ditch must be filled before {crossing.label} can cross.", "S7")


def has_way_in(state: Siege, *, over_walls: bool = True) -> bool:
    """S12: an undefended breach or, for those who can climb, a foothold already won."""
    if over_walls and state.at(KEEP, Party.ATTACKER):
        return True
    return any(
        not state.is_held_by(site, Party.DEFENDER)
        if state.works.at(site).is_breach
        else over_walls and state.is_held_by(site, Party.ATTACKER)
        for site in state.fortress.ring
    )


def check_way_in(state: Siege, element: Element, waiver: Waiver) -> None:
    troop_type = state.unit(element).type
    climbs = not (troop_type.is_engine or keeps_off_walls(troop_type))
    if not (element.is_within or has_way_in(state, over_walls=climbs)):
        needs = "a section taken or an undefended breach" if climbs else "an undefended breach"
        waiver(f"To get inside, {troop_type.label} need {needs}.", "S12" if climbs else "S13")


def group(state: Siege, keys: Sequence[str], party: Party | None = None) -> list[Element]:
    if not keys or len(set(keys)) < len(keys):
        raise Refusal("Name each element that moves, once.", field="elements")
    party = party or state.element(keys[0]).party
    return [state.element(key, party) for key in keys]


def weigh(state: Siege, action: Move, waiver: Waiver) -> Option:
    movers = group(state, action.elements)
    party, zone = movers[0].party, action.zone
    site = destination(state, zone, action.site, party)
    # What bars the way depends only on an element's unit and where it starts from.
    for element in {(each.unit, each.zone): each for each in movers}.values():
        _check_mover(state, element, zone, site, waiver)
    if zone is Zone.WALL and site is not None:
        _check_room(state, movers, site)
    if state.step is Step.DEPLOYMENT:
        return Option(action)
    command = state.unit(movers[0]).command
    if any(state.unit(element).command != command for element in movers):
        waiver("Elements that move together belong to one command.", "S3")
    cost = pay(state, party, command, action.pips, waiver) if action.pips else None
    return Option(action, cost=cost)


def move(state: Siege, action: Move, dice: Dice, waiver: Waiver) -> Moved:
    """An element that takes up a post relieves whoever held it."""
    cost = weigh(state, action, waiver).cost
    placed = tuple(state.elements[key].to(action.zone, action.site) for key in action.elements)
    post = action.site if action.zone is Zone.WALL else None
    holder = None if post is None else state.holder(post)
    displaced = (holder.to(Zone.INSIDE),) if holder and holder.key != placed[0].key else ()
    return Moved(placed=placed, displaced=displaced, cost=cost)


def destination(state: Siege, zone: Zone, site: int | None, party: Party) -> int | None:
    """The site of a place where this side's troops can be, if it has one."""
    if zone is (Zone.FIELD if party is Party.ATTACKER else Zone.CAMP):
        raise Refusal(f"The {party}'s troops cannot go there.", field="zone")
    if zone not in AT_A_FRONTAGE:
        return None
    if site is None or (site == KEEP and zone is not Zone.WALL):
        raise Refusal("Say which section they go to.", "S4", field="site")
    state.fortress.check_site(site)
    if site == KEEP and party is Party.ATTACKER:
        raise Refusal("The keep is entered by assault, even when it is empty.", "S19")
    return site


def _check_mover(
    state: Siege, element: Element, zone: Zone, site: int | None, waiver: Waiver
) -> None:
    if zone is Zone.DEAD:
        waiver("The siege rules destroy troops only by a roll or a collapse.", "S15")
    elif element.party is Party.DEFENDER:
        _check_defender(state, element, zone, waiver)
    elif zone is Zone.INSIDE:
        check_way_in(state, element, waiver)
    elif zone is Zone.WALL and not element.is_within:
        waiver("A section is gained by assault, even when nobody holds it.", "S12")
    elif zone is Zone.FOOT and site and not element.is_within:
        check_ditch(state, site, waiver, state.unit(element).type)
    if zone is Zone.WALL and site is not None:
        check_may_hold(state, element, site, waiver)


def check_may_hold(state: Siege, element: Element, site: int, waiver: Waiver) -> None:
    if not may_hold(state, element, site):
        waiver(f"There is no place on a fortification for {state.unit(element).type.label}.", "S13")


def may_hold(state: Siege, element: Element, site: int) -> bool:
    unit = state.unit(element)
    return may_stand_on_walls(state.setup, element.party, unit) or state.works.at(site).is_breach


def reliefs(state: Siege) -> list[Element]:
    """The defenders inside who could take up a post: generals last, the fresh and best first."""
    able = [
        each
        for each in state.living(Party.DEFENDER)
        if each.zone is Zone.INSIDE
        and may_stand_on_walls(state.setup, each.party, state.unit(each))
    ]
    return sorted(able, key=lambda each: (bool(state.unit(each).role), each.key in state.fought))


def _check_defender(state: Siege, element: Element, zone: Zone, waiver: Waiver) -> None:
    in_field_army = element.unit in state.setup.field_army
    if in_field_army and zone in WITHIN:
        raise Refusal("The field army stays outside the walls.", "S2", field="zone")
    if zone is Zone.FIELD and not in_field_army:
        raise Refusal("The field army was chosen at the start.", "S2", field="zone")
    if element.is_within and zone not in WITHIN and state.step is not Step.DEPLOYMENT:
        waiver("Defenders come out by a sally from a gate.", "S16")


def _check_room(state: Siege, movers: Sequence[Element], site: int) -> None:
    holder = state.holder(site)
    if len(movers) > 1:
        raise Refusal("A section has room for one element.", "S4", field="elements")
    if holder and holder.party is not movers[0].party:
        raise Refusal(f"The enemy holds {state.fortress.name(site)}.", field="site")
