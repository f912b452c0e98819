"""What happened, with its effects: `placed` elements and `frontages` replace those that were."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from rules.results import Party
from rules.siege.actions import Work
from rules.siege.combat import Outcome, Pair
from rules.siege.factors import Approach
from rules.siege.setup import SiegeResult
from rules.siege.state import Element, Step
from rules.siege.works import Frontage


@dataclass(frozen=True, kw_only=True)
class Cost:
    """`pips` come from this throw, and `owed` from the next."""

    party: Party
    command: int
    pips: int = 0
    owed: int = 0
    points: Decimal = Decimal(0)


@dataclass(frozen=True, kw_only=True)
class Scores:
    """An opposed roll, the striker's numbers first. `totals` are after grading."""

    dice: Pair
    factors: Pair
    totals: Pair


class Cause(StrEnum):
    """Why a siege ended as it did."""

    KEEP_COLLAPSED = "keep-collapsed"
    KEEP_TAKEN = "keep-taken"
    GENERALS_DEAD = "generals-dead"
    NOBODY_LEFT = "nobody-left"
    LOSSES = "losses"
    LEADERLESS = "leaderless"
    GAVE_UP = "gave-up"
    CALLED_OFF = "called-off"
    LAST_BOUND = "last-bound"
    HONOURS = "honours"
    FLIGHT = "flight"


@dataclass(frozen=True, kw_only=True)
class PipsThrown:
    kind: Literal["pips-thrown"] = "pips-thrown"
    dice: Mapping[int, int]
    pips: Mapping[int, int]
    owed: Mapping[int, int]


@dataclass(frozen=True, kw_only=True)
class Moved:
    """`displaced` gave up its post to the element that moved there."""

    kind: Literal["moved"] = "moved"
    placed: tuple[Element, ...]
    displaced: tuple[Element, ...] = ()
    cost: Cost | None = None


@dataclass(frozen=True, kw_only=True)
class Sallied:
    kind: Literal["sallied"] = "sallied"
    placed: tuple[Element, ...]


@dataclass(frozen=True, kw_only=True)
class Built:
    """`placed` are those who take up or leave the post on a temporary wall."""

    kind: Literal["built"] = "built"
    work: Work
    frontages: Mapping[int, Frontage]
    cost: Cost
    placed: tuple[Element, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ThrownDown:
    kind: Literal["thrown-down"] = "thrown-down"
    work: Work
    frontages: Mapping[int, Frontage]
    cost: Cost


@dataclass(frozen=True, kw_only=True)
class BreachLeft:
    kind: Literal["breach-left"] = "breach-left"


@dataclass(frozen=True, kw_only=True)
class Bombarded:
    kind: Literal["bombarded"] = "bombarded"
    step: Step
    engine: str
    site: int
    throw: Scores
    hit: bool
    fell: bool
    frontage: Frontage
    placed: tuple[Element, ...] = ()
    offer: bool = False


@dataclass(frozen=True, kw_only=True)
class Shot:
    kind: Literal["shot"] = "shot"
    striker: str
    target: str
    throw: Scores
    outcome: Outcome
    placed: tuple[Element, ...]
    shot_back: bool = False
    stoned: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Fought:
    """An assault has a `site` and an `approach`; any other fight has neither."""

    kind: Literal["fought"] = "fought"
    step: Step
    striker: str
    target: str
    throw: Scores
    outcome: Outcome
    placed: tuple[Element, ...]
    site: int | None = None
    approach: Approach | None = None
    frontages: Mapping[int, Frontage] = field(default_factory=dict)
    cost: Cost | None = None


@dataclass(frozen=True, kw_only=True)
class Entered:
    """An assault that nobody opposed."""

    kind: Literal["entered"] = "entered"
    element: Element
    site: int
    approach: Approach
    frontages: Mapping[int, Frontage]


@dataclass(frozen=True, kw_only=True)
class GoEnded:
    """`placed` are the defenders who go in when the opening bounds are over (S2)."""

    kind: Literal["go-ended"] = "go-ended"
    bound: int
    active: Party
    placed: tuple[Element, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Surrendered:
    kind: Literal["surrendered"] = "surrendered"
    dice: Mapping[int, int]


@dataclass(frozen=True, kw_only=True)
class Fell:
    kind: Literal["fell"] = "fell"
    cause: Cause


@dataclass(frozen=True, kw_only=True)
class Ended:
    kind: Literal["ended"] = "ended"
    cause: Cause
    result: SiegeResult


@dataclass(frozen=True, kw_only=True)
class Corrected:
    """`placed` may bring back the dead, and `pips` replace those of the commands named."""

    kind: Literal["corrected"] = "corrected"
    placed: tuple[Element, ...]
    frontages: Mapping[int, Frontage]
    pips: Mapping[int, int]


Event = (
    PipsThrown
    | Moved
    | Sallied
    | Built
    | ThrownDown
    | BreachLeft
    | Bombarded
    | Shot
    | Fought
    | Entered
    | GoEnded
    | Surrendered
    | Fell
    | Ended
    | Corrected
)
