"""How a section or an element stands, in a few words."""

from collections.abc import Iterator

from rules.siege.fortress import Fortress
from rules.siege.state import Element, Siege, Zone
from rules.siege.works import Frontage
from rules.words import so_many

_ZONES = {
    Zone.CAMP: "in camp",
    Zone.LINES: "in the lines facing {}",
    Zone.APPROACH: "on the approach to {}",
    Zone.CLOSE: "close to {}",
    Zone.FOOT: "at the foot of {}",
    Zone.WALL: "holding {}",
    Zone.INSIDE: "inside the walls",
    Zone.FIELD: "with the field army",
    Zone.DEAD: "destroyed",
}


def facts(fortress: Fortress, site: int, frontage: Frontage) -> Iterator[str]:
    """What has been done to a section, and what lies before it."""
    if frontage.collapsed:
        yield "breached, with a temporary wall" if frontage.temporary_wall else "breached"
    if frontage.damage:
        yield so_many(frontage.damage, "hit")
    if ditch := fortress.ditch(site):
        yield f"{ditch.label} filled" if frontage.filled else f"open {ditch.label}"
    if site and fortress.section(site).upslope:
        yield "upslope"
    if frontage.ramp:
        yield f"ramp {frontage.ramp} of {fortress.ramp_length}"
    if frontage.line:
        yield "battered siege line" if frontage.line_damage else "siege line"


def whereabouts(state: Siege, element: Element) -> str:
    at_a_site = element.site is not None and element.zone is not Zone.INSIDE
    return _ZONES[element.zone].format(state.fortress.name(element.site or 0) if at_a_site else "")


def standing(state: Siege, element: Element) -> str:
    """Where an element is, and what S12 and S15 remember of it."""
    notes = ["recoiled once"] * element.recoils + ["way open"] * element.opened
    return ", ".join([whereabouts(state, element), *notes])
