"""A siege in play: where everybody stands, and what has been done this bound."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum

from rules.reasons import Refusal
from rules.results import Party
from rules.siege.abandonment import Tally
from rules.siege.fortress import KEEP, Fortress
from rules.siege.setup import Purpose, SiegeResult, SiegeSetup
from rules.siege.works import Works
from rules.troops import Unit


class Zone(StrEnum):
    """From the besiegers' camp inwards. LINES to WALL are always at one frontage."""

    CAMP = "camp"
    LINES = "lines"
    APPROACH = "approach"
    CLOSE = "close"
    FOOT = "foot"
    WALL = "wall"  # on a section, in its breach, or in the keep: one element at a time
    INSIDE = "inside"
    FIELD = "field"  # the field army of S2
    DEAD = "dead"


WITHIN = (Zone.WALL, Zone.INSIDE)
AT_A_FRONTAGE = (Zone.LINES, Zone.APPROACH, Zone.CLOSE, Zone.FOOT, Zone.WALL)


class Step(StrEnum):
    """Only the PIPs must come first in a bound. The rest is the order the logger suggests."""

    DEPLOYMENT = "deployment"
    PIPS = "pips"
    WORKS = "works"
    BOMBARDMENT = "bombardment"
    RAMS = "rams"
    SHOOTING = "shooting"
    ASSAULT = "assault"
    SALLY = "sally"
    HONOURS = "honours"
    FLIGHT = "flight"
    OVER = "over"


@dataclass(frozen=True, kw_only=True)
class Element:
    """Attackers inside the walls have the site KEEP, at whose foot they stand."""

    key: str
    unit: str
    party: Party
    zone: Zone
    site: int | None = None
    recoils: int = 0  # S15
    opened: bool = False  # a war wagon that has driven off its enemy here (S12)

    @property
    def is_within(self) -> bool:
        return self.zone in WITHIN

    @property
    def holds_keep(self) -> bool:
        return self.zone is Zone.WALL and self.site == KEEP

    def to(self, zone: Zone, site: int | None = None) -> "Element":
        if zone not in AT_A_FRONTAGE:
            site = KEEP if zone is Zone.INSIDE and self.party is Party.ATTACKER else None
        if zone is self.zone and site == self.site:
            return self
        return replace(self, zone=zone, site=site, opened=False)

    def to_foot_of(self, site: int) -> "Element":
        return self.to(Zone.INSIDE) if site == KEEP else self.to(Zone.FOOT, site)


@dataclass(frozen=True, kw_only=True)
class Siege:
    """A numbered bound gives each side its go, and `active` says whose it is."""

    setup: SiegeSetup
    units: Mapping[str, Unit]
    elements: Mapping[str, Element]  # each side's best fighters first
    present: Mapping[int, tuple[str, ...]]  # who is at each site
    works: Works
    reserves: Mapping[Party, Decimal]
    weak_point: int
    active: Party
    bound: int = 1
    step: Step = Step.DEPLOYMENT
    losses: Mapping[str, int] = field(default_factory=dict)
    last_blow: int = 0  # the last bound in which an element was lost or a wall was hit
    pips: Mapping[int, int] = field(default_factory=dict)  # the active side's, by command
    owed: Mapping[int, int] = field(default_factory=dict)  # the defender's, for S8
    offer: int | None = None  # the breach where a temporary wall is on offer
    # What has been done in this go...
    moved: tuple[str, ...] = ()
    shot: tuple[str, ...] = ()
    fought: tuple[str, ...] = ()
    lines_built: int = 0
    # ...and in this bound.
    ramped: tuple[int, ...] = ()
    filled: tuple[int, ...] = ()
    walled: tuple[int, ...] = ()
    stoned: tuple[str, ...] = ()  # shot at by Art(S)
    honours: Mapping[int, int] = field(default_factory=dict)  # S18's dice, by command
    result: SiegeResult | None = None

    @property
    def fortress(self) -> Fortress:
        return self.setup.fortress

    @property
    def moment(self) -> str:
        return f"bound {self.bound}/{self.active}"

    @property
    def tally(self) -> Tally:
        return self.setup.opening_tally.after(self.setup.attackers, self.losses)

    @property
    def gaps(self) -> tuple[int, ...]:
        """S21: the frontages with neither siege line nor attacking element."""
        open_ground = self.works.gaps(self.fortress)
        return tuple(site for site in open_ground if not self.at(site, Party.ATTACKER))

    @property
    def ways_out(self) -> tuple[int, ...]:
        """The gaps, in a game that allows flight through them."""
        return self.gaps if self.setup.settings.flight_through_gaps else ()

    def unit(self, element: Element) -> Unit:
        return self.units[element.unit]

    def element(self, key: str, party: Party | None = None) -> Element:
        """A living element named by a player."""
        found = self.elements.get(key)
        if found is None or found.zone is Zone.DEAD:
            raise Refusal("That element is not on the table.", field="element")
        if party and found.party is not party:
            raise Refusal(f"That is not one of the {party}'s elements.", field="element")
        return found

    def living(self, party: Party) -> list[Element]:
        dead = Zone.DEAD
        return [e for e in self.elements.values() if e.party is party and e.zone is not dead]

    def at(self, site: int, party: Party) -> list[Element]:
        everyone, keys = self.elements, self.present[site]
        if not keys:
            return []
        return [e for key in keys if (e := everyone[key]).party is party]

    def holder(self, site: int) -> Element | None:
        everyone, wall = self.elements, Zone.WALL
        for key in self.present[site]:
            if (element := everyone[key]).zone is wall:
                return element
        return None

    def is_held_by(self, site: int, party: Party) -> bool:
        holder = self.holder(site)
        return holder is not None and holder.party is party


def first_to_go(setup: SiegeSetup) -> Party:
    return Party.DEFENDER if setup.purpose is Purpose.SALLY else Party.ATTACKER
