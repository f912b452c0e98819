"""The plan of a fortress, as shapes for `games/siege/plan.jinja` to draw.

Each frontage is drawn as if it were at the top of the ring, and then turned into place.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import cos, radians, sin

from rules.results import Party
from rules.siege.fortress import KEEP, Fortress, Section
from rules.siege.places import facts, standing
from rules.siege.state import Element, Siege, Zone
from rules.siege.works import Frontage, Works
from rules.troops import Trait, TroopType, Unit

# Distances from the centre, in a drawing 400 across.
_WALL, _DITCH, _LINE, _NUMBER = (84, 102), (106, 115), 188, 62
_RAMP, _KEEP_RAMP = (150, 102), (54, 22)
_RADII = {Zone.WALL: 79, Zone.FOOT: 116, Zone.CLOSE: 134, Zone.APPROACH: 152, Zone.LINES: 173}
_TOKEN = 19
_MOST_CRACKS = 5
_ROOMY = 20  # with more sections than this, things are drawn smaller


@dataclass(frozen=True)
class Token:
    x: int
    y: int
    party: Party
    text: str
    shape: str = "troops"
    is_general: bool = False


@dataclass(frozen=True)
class Part:
    """A section or the keep. `ramp` and `cracks` are paths."""

    site: int
    section: Section | None
    frontage: Frontage
    turn: str
    number_at: tuple[int, int]
    ramp: str
    cracks: str
    is_gap: bool
    description: str


@dataclass(frozen=True)
class Plan:
    """The paths are those of one frontage, for all are alike."""

    parts: Sequence[Part]
    centre: Part
    has_keep: bool
    is_besieged: bool
    tokens: Sequence[Token]
    scale: str
    wall: str
    ditch: str
    line: str
    wedge: str


def draw(fortress: Fortress, works: Works | None = None, state: Siege | None = None) -> Plan:
    """With no works it is a fortress at peace; with a state, the troops are drawn too."""
    size, works = len(fortress.sections), state.works if state else works or Works()
    half = 180 / size
    besieged = bool(state) or works != works.lifted()
    gaps = state.ways_out if state else works.gaps(fortress) if besieged else ()
    width = min(22, round(_WALL[1] * sin(radians(half)) * 1.4))

    def part(site: int) -> Part:
        frontage, angle = works.at(site), 2 * half * (site - 1) if site else 180
        share = frontage.ramp / fortress.ramp_length
        return Part(
            site=site,
            section=fortress.section(site) if site else None,
            frontage=frontage,
            turn=f"rotate({angle:.2f})",
            number_at=_point(_NUMBER, angle),
            ramp=_ramp(_RAMP if site else _KEEP_RAMP, share, width) if share else "",
            cracks=_cracks(frontage.damage, _WALL[1] if site else 22, width if site else 34),
            is_gap=site in gaps,
            description=_describe(fortress, site, frontage, site in gaps, state),
        )

    return Plan(
        parts=[part(site) for site in fortress.ring],
        centre=part(KEEP),
        has_keep=fortress.keep,
        is_besieged=besieged,
        tokens=list(_tokens(state)) if state else [],
        scale=f"scale({min(1, _ROOMY / size):.2f})",
        wall=_band(*_WALL, half),
        ditch=_band(*_DITCH, half),
        line=_band(_LINE - 3, _LINE + 3, half),
        wedge=_band(54, 198, half),
    )


def title(fortress: Fortress, site: int) -> str:
    return fortress.name(site).capitalize() if site or fortress.keep else "The streets"


def troops_at(state: Siege, site: int) -> list[tuple[Party, str]]:
    here = Counter(
        (element.party, state.unit(element).name, standing(state, element))
        for element in map(state.elements.__getitem__, state.present[site])
    )
    return [
        (party, f"{name}{f' ×{count}' if count > 1 else ''}, {where}")
        for (party, name, where), count in here.items()
    ]


def _describe(
    fortress: Fortress, site: int, frontage: Frontage, is_gap: bool, state: Siege | None
) -> str:
    words = [title(fortress, site), *facts(fortress, site, frontage), *["a gap"] * is_gap]
    troops = [text for _, text in troops_at(state, site)] if state else []
    return ". ".join([", ".join(words), *troops])


def _point(radius: float, angle: float, aside: float = 0) -> tuple[int, int]:
    across, up = sin(radians(angle)), cos(radians(angle))
    return round(radius * across + aside * up), round(aside * across - radius * up)


def _band(inner: int, outer: int, half: float) -> str:
    def ends(radius: int) -> tuple[str, str]:
        x, y = radius * sin(radians(half)), -radius * cos(radians(half))
        return f"{-x:.1f} {y:.1f}", f"{x:.1f} {y:.1f}"

    (a, b), (d, c) = ends(outer), ends(inner)
    return f"M{a}A{outer} {outer} 0 0 1 {b}L{c}A{inner} {inner} 0 0 0 {d}Z"


def _ramp(ends: tuple[int, int], share: float, width: int) -> str:
    """It grows from its foot towards the wall, with a course of timbers every few paces."""
    foot, length, left = -ends[0], round((ends[0] - ends[1]) * share), -width // 2
    courses = "".join(f"M{left} {foot + down}h{width}" for down in range(8, length, 8))
    return f"M{left} {foot}h{width}v{length}h{-width}Z{courses}"


def _cracks(damage: int, top: int, width: int) -> str:
    shown = min(damage, _MOST_CRACKS)
    places = (round(width * 1.3 * ((n + 1) / (shown + 1) - 0.5)) for n in range(shown))
    return "".join(f"M{x} {-top - 2}l3 6l-5 5l4 5l-2 6" for x in places)


def _tokens(state: Siege) -> Iterator[Token]:
    size = len(state.fortress.sections)
    for site in state.fortress.ring:
        here = [state.elements[key] for key in state.present[site]]
        for zone, radius in _RADII.items():
            groups = _by_kind(state, [each for each in here if each.zone is zone])
            for index, group in enumerate(groups):
                aside = _TOKEN * min(1, _ROOMY / size) * (index - (len(groups) - 1) / 2)
                yield _token(state, group, _point(radius, 360 / size * (site - 1), aside))
    if holder := state.holder(KEEP):
        yield _token(state, [holder], (0, 0))
    for party, x in (Party.DEFENDER, -38), (Party.ATTACKER, 38):
        if inside := sum(each.zone is Zone.INSIDE for each in state.living(party)):
            yield Token(x, 0, party, str(inside))


def _by_kind(state: Siege, elements: Sequence[Element]) -> list[list[Element]]:
    groups: dict[tuple[Party, str], list[Element]] = {}
    for element in elements:
        groups.setdefault((element.party, _engine_letter(state.unit(element))), []).append(element)
    return list(groups.values())


def _engine_letter(unit: Unit) -> str:
    if unit.type is TroopType.WAR_WAGONS:
        return "R" if Trait.RAM in unit.traits else "T"
    return "A" if unit.type is TroopType.ARTILLERY else ""


def _token(state: Siege, group: Sequence[Element], at: tuple[int, int]) -> Token:
    unit, party, count = state.unit(group[0]), group[0].party, len(group)
    if letter := _engine_letter(unit):
        return Token(*at, party, f"{count if count > 1 else ''}{letter}", "engine")
    general = any(state.unit(each).role for each in group)
    return Token(*at, party, str(count) if count > 1 else unit.type[:2], is_general=general)
