"""The table is the authority. A correction costs nothing, and refuses only what cannot exist."""

from dataclasses import replace

from rules.dice import D6, Dice
from rules.game import Waiver
from rules.reasons import Refusal
from rules.results import Party
from rules.siege.actions import Correct
from rules.siege.bombardment import Target, Weapon, full_factor
from rules.siege.clash import RECOILS_TO_FLEE
from rules.siege.events import Corrected
from rules.siege.fortress import KEEP
from rules.siege.movement import destination
from rules.siege.state import WITHIN, Element, Siege, Zone
from rules.siege.works import Frontage
from rules.troops import TroopType

PIPS = range(max(D6) + 1)
_YES_OR_NO = (False, True)
_WORKS = ("damage", "ramp", "collapsed", "temporary_wall", "filled", "line", "line_damage")


def correct(state: Siege, action: Correct, dice: Dice, waiver: Waiver) -> Corrected:
    event = Corrected(
        placed=_placed(state, action),
        frontages=_frontages(state, action),
        pips=_pips(state, action),
    )
    if not (event.placed or event.frontages or event.pips):
        raise Refusal("That is how it stands already.")
    return event


def works_could_be(state: Siege, site: int) -> dict[str, tuple[int, ...]]:
    """What can be corrected at a section as it now stands, with every value that each can have."""
    if site not in state.fortress.sites:
        return {}
    frontage, on_the_ring = state.works.at(site), site != KEEP
    standing = Target.WALL if on_the_ring else Target.KEEP

    def hits_borne(target: Target) -> tuple[int, ...]:
        return tuple(range(full_factor(target, Weapon.ARTILLERY, state.setup.settings)))

    damage = hits_borne(Target.TEMPORARY_WALL if frontage.collapsed else standing)
    values = {
        "damage": () if frontage.is_breach else damage,
        "ramp": tuple(range(state.fortress.ramp_length + 1)),
        "collapsed": _YES_OR_NO,
        "temporary_wall": _YES_OR_NO if frontage.collapsed else (),
        "filled": _YES_OR_NO if state.fortress.ditch(site) else (),
        "line": _YES_OR_NO if on_the_ring else (),
        "line_damage": hits_borne(Target.TEMPORARY_WALL) if frontage.line else (),
    }
    return {name: each for name, each in values.items() if each}


def marks_could_be(state: Siege, element: Element) -> dict[str, tuple[int, ...]]:
    """Likewise for what S12 and S15 remember of an attacker."""
    if element.party is Party.DEFENDER or element.zone is Zone.DEAD:
        return {}
    is_wagon = state.unit(element).type is TroopType.WAR_WAGONS and element.site is not None
    return {"recoils": tuple(range(RECOILS_TO_FLEE))} | ({"opened": _YES_OR_NO} if is_wagon else {})


def _told(
    action: Correct, names: tuple[str, ...], could_be: dict[str, tuple[int, ...]]
) -> dict[str, int]:
    told = {name: value for name in names if (value := getattr(action, name)) is not None}
    for name, value in told.items():
        if name not in could_be:
            raise Refusal(f"There is no “{name}” to correct there.", field=name)
        if value not in could_be[name]:
            raise Refusal(f"Give “{name}” as 0 to {max(could_be[name])}.", field=name)
    return told


def _frontages(state: Siege, action: Correct) -> dict[int, Frontage]:
    if all(getattr(action, name) is None for name in _WORKS):
        return {}
    if (site := action.site) is None:
        raise Refusal("Say which section is to be corrected.", "S4", field="site")
    state.fortress.check_site(site)
    was = state.works.at(site)
    now = replace(was, **_told(action, _WORKS, works_could_be(state, site)))  # type: ignore[arg-type]
    if now.collapsed != was.collapsed:
        now = replace(now, temporary_wall=False, assaulted=False)
    if (now.collapsed, now.temporary_wall) != (was.collapsed, was.temporary_wall):
        now = replace(now, damage=0)
    if not now.line:
        now = replace(now, line_damage=0)
    return {} if now == was else {site: now}


def _placed(state: Siege, action: Correct) -> tuple[Element, ...]:
    keys = dict.fromkeys(action.elements)
    if any(key not in state.elements for key in keys):
        raise Refusal("That element is not in this siege.", field="elements")
    if not keys and (action.zone, action.recoils, action.opened) != (None, None, None):
        raise Refusal("Say which elements are to be corrected.", field="elements")
    if action.zone is Zone.WALL and len(keys) > 1:
        raise Refusal("A section has room for one element.", "S4", field="elements")
    after = [_element(state, state.elements[key], action) for key in keys]
    placed = [each for each in after if each != state.elements[each.key]]
    return (*placed, *(it for each in placed if (it := _displaced(state, each))))


def _element(state: Siege, element: Element, action: Correct) -> Element:
    if zone := action.zone:
        if zone in (WITHIN if element.unit in state.setup.field_army else (Zone.FIELD,)):
            raise Refusal("Who is in the field army was settled at the start.", "S2", field="zone")
        element = element.to(zone, destination(state, zone, action.site, element.party))
    marks = _told(action, ("recoils", "opened"), marks_could_be(state, element))
    return replace(element, **marks)  # type: ignore[arg-type]


def _displaced(state: Siege, element: Element) -> Element | None:
    """Whoever was on the section goes down on its own side of the wall."""
    site = element.site if element.zone is Zone.WALL else None
    if site is None or (holder := state.holder(site)) is None or holder.key == element.key:
        return None
    return holder.to_foot_of(site) if holder.party is Party.ATTACKER else holder.to(Zone.INSIDE)


def _pips(state: Siege, action: Correct) -> dict[int, int]:
    if action.pips is None:
        return {}
    if not state.pips:
        raise Refusal("Throw the PIPs first.", "S3")
    if action.command is None or action.command not in state.pips:
        raise Refusal("Name a command that has thrown in this go.", "S3", field="command")
    if action.pips not in PIPS:
        raise Refusal(f"A command has 0 to {max(PIPS)} PIPs.", "S3", field="pips")
    return {} if action.pips == state.pips[action.command] else {action.command: action.pips}
