"""S1 and S4: a ring of sections with at most one keep inside, and what it costs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from rules.reasons import Refusal

# A "site" is a section's number, counting clockwise from 1, or this.
KEEP = 0

FEWEST_SECTIONS = 3
MOST_SECTIONS = 60
LONGEST_RAMP = 12


class SectionKind(StrEnum):
    WALL = "wall"
    GATEWAY = "gateway"
    TOWER = "tower"
    GATEHOUSE = "gatehouse"

    @property
    def has_gate(self) -> bool:
        return self in (SectionKind.GATEWAY, SectionKind.GATEHOUSE)


class Ditch(StrEnum):
    PALISADE = "palisade"
    MOAT = "moat"

    @property
    def label(self) -> str:
        return "moat" if self is Ditch.MOAT else "ditch"


SECTION_COSTS: Mapping[SectionKind, Decimal] = {
    SectionKind.WALL: Decimal(4),
    SectionKind.GATEWAY: Decimal(4 + 2),
    SectionKind.TOWER: Decimal(10),
    SectionKind.GATEHOUSE: Decimal(25),
}
DITCH_COSTS: Mapping[Ditch, Decimal] = {Ditch.PALISADE: Decimal(2), Ditch.MOAT: Decimal(5)}
KEEP_COST = Decimal(30)
TEMPORARY_WALL_COST = Decimal(2)
RAMP_SECTION_COST = Decimal(2)


@dataclass(frozen=True, kw_only=True)
class Section:
    """One frontage of the ring. It is `upslope` when its defenders stand above the attack."""

    kind: SectionKind = SectionKind.WALL
    ditch: Ditch | None = None
    upslope: bool = False

    @property
    def cost(self) -> Decimal:
        return SECTION_COSTS[self.kind] + (DITCH_COSTS[self.ditch] if self.ditch else 0)


@dataclass(frozen=True, kw_only=True)
class Fortress:
    """`ramp_length` is how many sections of ramp reach the wall or the keep (S6)."""

    sections: tuple[Section, ...]
    keep: bool = False
    ramp_length: int = 3

    @property
    def cost(self) -> Decimal:
        return sum((each.cost for each in self.sections), KEEP_COST if self.keep else Decimal(0))

    @property
    def ring(self) -> range:
        """The numbers of the sections."""
        return range(1, len(self.sections) + 1)

    @property
    def sites(self) -> range:
        return range(KEEP if self.keep else 1, len(self.sections) + 1)

    @property
    def gates(self) -> tuple[int, ...]:
        return tuple(site for site in self.ring if self.section(site).kind.has_gate)

    def section(self, site: int) -> Section:
        return self.sections[site - 1]

    def ditch(self, site: int) -> Ditch | None:
        return None if site == KEEP else self.sections[site - 1].ditch

    def neighbours(self, site: int) -> tuple[int, ...]:
        size = len(self.sections)
        return () if site == KEEP else ((site - 2) % size + 1, site % size + 1)

    def towers_by(self, site: int) -> list[int]:
        """The section and its neighbours, if they are towers."""
        tower, sections = SectionKind.TOWER, self.sections
        return [n for n in (site, *self.neighbours(site)) if sections[n - 1].kind is tower]

    def name(self, site: int) -> str:
        return "the keep" if site == KEEP else f"{self.section(site).kind} {site}"

    def check_site(self, site: int) -> None:
        if site not in self.sites:
            missing = "keep" if site == KEEP else f"section {site}"
            raise Refusal(f"This fortress has no {missing}.", "S4", field="site")


def check_fortress(fortress: Fortress) -> None:
    if not FEWEST_SECTIONS <= len(fortress.sections) <= MOST_SECTIONS:
        raise Refusal(
            f"A ring has {FEWEST_SECTIONS} to {MOST_SECTIONS} sections.", "S4", field="fortress"
        )
    if not 1 <= fortress.ramp_length <= LONGEST_RAMP:
        raise Refusal(f"A ramp is 1 to {LONGEST_RAMP} sections long.", "S6", field="ramp_length")


def with_section(fortress: Fortress, site: int, section: Section) -> Fortress:
    """The fortress with one section rebuilt."""
    if site not in fortress.ring:
        raise Refusal(f"This fortress has no section {site}.", "S4", field="site")
    sections = fortress.sections
    return replace(fortress, sections=(*sections[: site - 1], section, *sections[site:]))


class Improvement(StrEnum):
    """What can be added to a standing fortress without choosing a section."""

    TOWER = "tower"
    GATEHOUSE = "gatehouse"
    DITCH = "ditch"
    MOAT = "moat"
    KEEP = "keep"


def improve(fortress: Fortress, improvement: Improvement) -> tuple[Fortress, Decimal]:
    """The fortress with one thing added, and its price. A ditch or moat goes all the way round."""
    if improvement is Improvement.KEEP:
        if fortress.keep:
            raise Refusal("A fortress has one keep at most.", "S4")
        return replace(fortress, keep=True), KEEP_COST
    if improvement is Improvement.DITCH:
        return _dig(fortress, Ditch.PALISADE)
    if improvement is Improvement.MOAT:
        return _dig(fortress, Ditch.MOAT)
    kind = SectionKind(improvement)
    site = _site_for(fortress, kind)
    rebuilt = replace(fortress.section(site), kind=kind)
    return with_section(fortress, site, rebuilt), SECTION_COSTS[kind]


def _dig(fortress: Fortress, ditch: Ditch) -> tuple[Fortress, Decimal]:
    def wants(section: Section) -> bool:
        return section.ditch not in (ditch, Ditch.MOAT)

    frontages = sum(map(wants, fortress.sections))
    if not frontages:
        raise Refusal(f"No section is left that a {ditch.label} would strengthen.", "S4")
    sections = (replace(each, ditch=ditch) if wants(each) else each for each in fortress.sections)
    return replace(fortress, sections=tuple(sections)), frontages * DITCH_COSTS[ditch]


def _site_for(fortress: Fortress, kind: SectionKind) -> int:
    """A gatehouse replaces a gateway if there is one; otherwise the wall least covered is taken."""

    def sites_of(wanted: SectionKind) -> list[int]:
        return [site for site in fortress.ring if fortress.section(site).kind is wanted]

    gateways = sites_of(SectionKind.GATEWAY) if kind is SectionKind.GATEHOUSE else []
    candidates = gateways or sites_of(SectionKind.WALL)
    if not candidates:
        raise Refusal(f"No plain wall is left to make into a {kind}.", "S4")
    size, built = len(fortress.sections), sites_of(kind)
    return max(
        candidates,
        key=lambda site: min((min((site - b) % size, (b - site) % size) for b in built), default=0),
    )


_LETTERS = dict(zip("wgTG", SectionKind, strict=True))


def _ring(plan: str, ditch: Ditch | None, upslope: bool = False) -> tuple[Section, ...]:
    return tuple(Section(kind=_LETTERS[each], ditch=ditch, upslope=upslope) for each in plan)


PRESETS: Mapping[str, Fortress] = {
    "hill-fort": Fortress(sections=_ring("gwwwwgwwww", Ditch.PALISADE, upslope=True)),
    "walled-town": Fortress(sections=_ring("GwwTwwwgwwwTww", None), keep=True),
    "legionary-fortress": Fortress(sections=_ring("GwTwgwTwGwTwgwTw", Ditch.PALISADE), keep=True),
}
