"""The besieger's moves: foot take two bounds from the lines to the wall, and engines three."""

from itertools import islice

from rules.results import Party
from rules.siege.actions import Move
from rules.siege.computer.judgement import can_move, in_reserve, one_command
from rules.siege.factors import keeps_off_walls
from rules.siege.fortress import KEEP
from rules.siege.movement import is_ditched
from rules.siege.state import Element, Siege, Zone
from rules.troops import TroopType, Unit

COLUMN = 3
ENOUGH_INSIDE = 6

_FOOT_MARCH = {Zone.LINES: Zone.APPROACH, Zone.APPROACH: Zone.FOOT, Zone.CLOSE: Zone.FOOT}
_ENGINE_MARCH = _FOOT_MARCH | {Zone.APPROACH: Zone.CLOSE}


def climbs(unit: Unit) -> bool:
    """Generals are kept out of it: the siege ends with the last of them."""
    return not (unit.role or unit.type.is_engine or keeps_off_walls(unit.type))


def storms(state: Siege, unit: Unit, site: int) -> bool:
    if climbs(unit):
        return True
    in_breach = state.works.at(site).is_breach and not is_ditched(state, site)
    return in_breach and not (unit.role or unit.type.is_engine)


def press_inside(state: Siege, site: int) -> Move | None:
    """Those below follow over a section that is won; its holder goes in if nobody else can."""
    holder = state.holder(site)
    if not holder or holder.party is not Party.ATTACKER:
        return None
    inside = len(state.at(KEEP, Party.ATTACKER))
    following = [
        each
        for each in state.at(site, Party.ATTACKER)
        if each.zone is Zone.FOOT
        and storms(state, state.unit(each), site)
        and can_move(state, each)
    ]
    if following and inside < ENOUGH_INSIDE:
        return Move(elements=one_command(state, following), zone=Zone.INSIDE)
    if not inside and can_move(state, holder):
        return Move(elements=(holder.key,), zone=Zone.INSIDE)
    return None


def column(state: Siege, site: int, wait: bool) -> Move | None:
    """Brings storming troops up to a section, or just out of bowshot while they must `wait`."""
    troops = [
        each
        for each in state.at(site, Party.ATTACKER)
        if each.zone is not Zone.WALL and storms(state, state.unit(each), site)
    ]
    if move := _step(state, troops, site, _FOOT_MARCH, wait or site in state.filled):
        return move
    if len(troops) >= COLUMN - 1:
        return None
    reserve = in_reserve(state, Party.ATTACKER, lambda unit: storms(state, unit, site))
    fresh = list(islice(reserve, COLUMN - len(troops)))
    return (
        Move(elements=one_command(state, fresh), zone=Zone.APPROACH, site=site) if fresh else None
    )


def has_wagons(state: Siege) -> bool:
    engines = [unit for unit in state.setup.attackers if unit.type.is_engine]
    return any(_is_wagon(unit) and unit.count > state.losses.get(unit.key, 0) for unit in engines)


def wagon_at(state: Siege, site: int) -> Element | None:
    for element in state.at(site, Party.ATTACKER):
        if _is_wagon(state.unit(element)):
            return element
    return None


def wagon(state: Siege, site: int, engine: Element | None) -> Move | None:
    """One ram or tower to each section attacked: the `engine` that is there, or a spare one."""
    if engine:
        barred = is_ditched(state, site) or site in state.filled
        return _step(state, [engine], site, _ENGINE_MARCH, barred)
    spare = next(in_reserve(state, Party.ATTACKER, _is_wagon), None)
    return Move(elements=(spare.key,), zone=Zone.APPROACH, site=site) if spare else None


def artillery(state: Siege, site: int) -> Move | None:
    """Pieces that players left in camp are brought to face the point of attack."""
    pieces = list(in_reserve(state, Party.ATTACKER, lambda unit: unit.type is TroopType.ARTILLERY))
    return Move(elements=one_command(state, pieces), zone=Zone.LINES, site=site) if pieces else None


def picket(state: Siege) -> Move | None:
    """Troops that are no use on a wall can still close a gap."""
    idle = in_reserve(state, Party.ATTACKER, lambda u: keeps_off_walls(u.type) and not u.role)
    if (gaps := state.gaps) and (guard := next(idle, None)):
        return Move(elements=(guard.key,), zone=Zone.LINES, site=gaps[0])
    return None


def _is_wagon(unit: Unit) -> bool:
    return unit.type is TroopType.WAR_WAGONS


def _step(
    state: Siege, troops: list[Element], site: int, march: dict[Zone, Zone], halt: bool
) -> Move | None:
    ready = [each for each in troops if each.zone in march and can_move(state, each)]
    if not ready:
        return None
    for zone, onward in march.items():
        if halt and onward is Zone.FOOT:
            continue
        if movers := [each for each in ready if each.zone is zone]:
            return Move(elements=one_command(state, movers), zone=onward, site=site)
    return None
