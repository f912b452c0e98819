"""A campaign as it stands. Each class here maps plainly to a table, and each key is stable.

A `side` or `owner` of None is neutral. Where part of a thing is secret (C16), the public part is
its base class: `Banner` of `Side`, `Ground` of `Holding`, `Investment` of `Siege`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from rules.campaign.map import CampaignMap
from rules.campaign.orders import EVERY_PRIORITY, OnArrival, Relation, Stance
from rules.campaign.settings import CampaignSettings
from rules.results import Party
from rules.siege.abandonment import Tally
from rules.siege.blockade import Priority
from rules.siege.fortress import Fortress
from rules.siege.works import Works
from rules.troops import Unit, army_points


class Phase(StrEnum):
    ORDERS = "orders"
    ENGAGEMENTS = "engagements"
    FINISHED = "finished"


@dataclass(frozen=True, kw_only=True)
class Objective:
    """C15: `prestige` for a side that holds every one of `places` at the end."""

    text: str
    places: tuple[str, ...]
    prestige: int


@dataclass(frozen=True, kw_only=True)
class Award:
    """One line of a side's prestige."""

    turn: int
    prestige: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class Banner:
    key: str
    name: str
    colour: str
    emblem: str
    capital: str
    awards: tuple[Award, ...] = ()
    overlord: str | None = None
    subdued_on: int | None = None


@dataclass(frozen=True, kw_only=True)
class Side(Banner):
    """`recruiting` holds each kind of troops that the side may raise, at its list price.

    Where armies regain their losses (C23), its counts are the proportions that they aim at.
    """

    briefing: str = ""
    treasury: Decimal = Decimal(0)
    recruiting: tuple[Unit, ...] = ()
    objectives: tuple[Objective, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Treaty:
    """C2. Two sides with no treaty are at war. `war_on` is the turn a declared war begins."""

    sides: tuple[str, str]
    relation: Relation
    war_on: int | None = None


@dataclass(frozen=True, kw_only=True)
class Offer:
    """Made on `turn`, and open for the turn after."""

    by: str
    to: str
    relation: Relation
    turn: int


@dataclass(frozen=True, kw_only=True)
class Ground:
    """What can change about a place. Held by any side but its `homeland`, it is a conquest."""

    place: str
    owner: str | None = None
    homeland: str | None = None
    fortress: Fortress | None = None
    works: Works = field(default_factory=Works)  # its damage, and any lines and ramps before it
    taken_on: int = 0
    taken_from: str | None = None
    barred: tuple[str, ...] = ()  # C12: the sides that may not besiege it until after `barred_on`
    barred_on: int = 0


@dataclass(frozen=True, kw_only=True)
class Holding(Ground):
    stores: int = 0
    starving: bool = False  # C11: it must surrender next turn


@dataclass(frozen=True, kw_only=True, slots=True)
class Army:
    """A field army, or the `garrison` of its place. Unit keys are unique across the campaign."""

    key: str
    name: str
    side: str | None
    place: str
    units: tuple[Unit, ...]
    garrison: bool = False
    sheltering: bool = False  # a field army that has gone inside the fortress (C6)

    # Its standing orders (C4)
    path: tuple[str, ...] = ()
    on_arrival: OnArrival | None = None
    stance: Stance = Stance.GIVE_BATTLE
    suffer_first: tuple[str, ...] = ()
    holds_out: bool = False  # C19: it refuses a summons
    wants_game: bool = False  # C19: even a forlorn defence is set out for its players

    came_from: str | None = None
    arrived: float = 0  # the turn on which it came, plus the fraction of it spent (C5)
    avoided_on: int | None = None  # C6
    resting_on: int | None = None  # C12: the turn it must stay where it is
    extra_march: int = 0  # C3: for this turn only
    fallen: tuple[Unit, ...] = ()  # C8: generals to be replaced when the next turn opens

    @property
    def ap(self) -> Decimal:
        return army_points(self.units)

    @property
    def has_general(self) -> bool:
        return any(unit.role for unit in self.units)


@dataclass(frozen=True, kw_only=True)
class Investment:
    """C9. A place has one at a time, laid by `besieger` and kept up by its allies too."""

    key: str
    place: str
    besieger: str
    began: int


@dataclass(frozen=True, kw_only=True)
class Siege(Investment):
    priorities: tuple[Priority, ...] = EVERY_PRIORITY
    tally: Tally = field(default_factory=Tally)
    counted: Mapping[str, int] = field(default_factory=dict)  # the living in its strength, by unit


class EngagementKind(StrEnum):
    BATTLE = "battle"
    SALLY = "sally"
    ASSAULT = "assault"


@dataclass(frozen=True, kw_only=True)
class Force:
    """One party to an engagement. `side` commands (C6); `units` is what it brings."""

    side: str | None
    sides: tuple[str, ...]
    armies: tuple[str, ...]
    units: tuple[Unit, ...]
    lenders: tuple[str, ...] = ()  # C23: the armies elsewhere that some of its units come from

    @property
    def ap(self) -> Decimal:
        return army_points(self.units)


@dataclass(frozen=True, kw_only=True)
class Engagement:
    """In a sally, as in an assault, the besiegers are the attacker. `turn` is when it arose."""

    key: str
    kind: EngagementKind
    place: str
    turn: int
    attacker: Force
    defender: Force

    def force(self, party: Party) -> Force:
        return self.attacker if party is Party.ATTACKER else self.defender


class Band(StrEnum):
    """C16: all that can be told of an army's strength from a distance."""

    HANDFUL = "handful"
    SMALL = "small"
    MIDDLING = "middling"
    LARGE = "large"
    HUGE = "huge"

    @property
    def label(self) -> str:
        return "a handful" if self is Band.HANDFUL else f"a {self} army"


@dataclass(frozen=True, kw_only=True)
class Sighting:
    army: str
    side: str | None
    place: str
    band: Band
    turn: int
    garrison: bool = False
    sheltering: bool = False


@dataclass(frozen=True, kw_only=True)
class ScheduledEvent:
    """C3: comes about in the aftermath of `turn`. Troops arrive at `place` as an army.

    Only `side` hears of it, unless it is `public`. With no side it is news for all.
    With a `turn` of 0 it is a line in the table of chances (C23).
    """

    key: str
    turn: int
    text: str
    side: str | None = None
    public: bool = False
    money: Decimal = Decimal(0)
    march_points: int = 0
    elements: int = 0  # gained by the side's largest field army, or lost
    place: str | None = None
    army_name: str = ""
    units: tuple[Unit, ...] = ()


@dataclass(frozen=True, kw_only=True)
class State:
    """No event changes `map`. The order of a mapping never matters."""

    map: CampaignMap
    settings: CampaignSettings
    next_settings: CampaignSettings | None = None  # C24: in force from the next turn

    sides: Mapping[str, Side]
    holdings: Mapping[str, Holding]  # by place, one for each
    armies: Mapping[str, Army]
    turn: int = 1
    phase: Phase = Phase.ORDERS
    winner: str | None = None
    treaties: tuple[Treaty, ...] = ()
    offers: tuple[Offer, ...] = ()
    sieges: Mapping[str, Siege] = field(default_factory=dict)  # by place
    engagements: Mapping[str, Engagement] = field(default_factory=dict)
    sightings: Mapping[str, tuple[Sighting, ...]] = field(default_factory=dict)  # by who saw
    scheduled: Mapping[str, ScheduledEvent] = field(default_factory=dict)
