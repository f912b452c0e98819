"""What can happen in a battle: who did what to whom, by key, with the numbers.

Facts change nothing, for the effects follow them in the log. `narration` puts them into words.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.field.actions import Aspect, Drill
from rules.field.settings import Outcome
from rules.field.setup import Formation, Wing
from rules.field.state import AfterMove, Alarm, Condition, Nerve, Status
from rules.results import Ending, Party


class Harm(StrEnum):
    """F7."""

    KILLED = "killed"
    WOUNDED = "wounded"
    UNHURT = "unhurt"


class Strain(StrEnum):
    """What the DPs of F11 to F13 are for. A move that was left to the table does not say which."""

    MOVING = "moving"
    FATIGUE = "fatigue"
    GROUND = "ground"
    MANOEUVRE = "manoeuvre"


@dataclass(frozen=True, kw_only=True)
class InitiativeRolled:
    kind: Literal["initiative-rolled"] = "initiative-rolled"
    attacker: int
    defender: int


@dataclass(frozen=True, kw_only=True)
class WentFirst:
    kind: Literal["went-first"] = "went-first"
    turn: int
    party: Party


@dataclass(frozen=True, kw_only=True)
class WentSecond:
    kind: Literal["went-second"] = "went-second"
    party: Party


@dataclass(frozen=True, kw_only=True)
class TurnEnded:
    """How near each army then stood to breaking."""

    kind: Literal["turn-ended"] = "turn-ended"
    turn: int
    attacker: Nerve
    defender: Nerve


@dataclass(frozen=True, kw_only=True)
class BattleEnded:
    kind: Literal["battle-ended"] = "battle-ended"
    winner: Party | None
    ending: Ending


@dataclass(frozen=True, kw_only=True)
class LeaderMoved:
    kind: Literal["leader-moved"] = "leader-moved"
    leader: str
    to: str | None


@dataclass(frozen=True, kw_only=True)
class Steadied:
    kind: Literal["steadied"] = "steadied"
    leader: str
    unit: str


@dataclass(frozen=True, kw_only=True)
class Inspired:
    """`dice` is the unit's whole bonus this turn."""

    kind: Literal["inspired"] = "inspired"
    leader: str
    unit: str
    dice: int


@dataclass(frozen=True, kw_only=True)
class LeaderCaptured:
    kind: Literal["leader-captured"] = "leader-captured"
    leader: str


@dataclass(frozen=True, kw_only=True)
class LeaderEndangered:
    """He rolled a 1 while with `unit`, and then `die`."""

    kind: Literal["leader-endangered"] = "leader-endangered"
    leader: str
    unit: str | None
    die: int
    harm: Harm


@dataclass(frozen=True, kw_only=True)
class ControlTested:
    kind: Literal["control-tested"] = "control-tested"
    unit: str
    status: Status
    die: int
    bonus: int


@dataclass(frozen=True, kw_only=True)
class Swayed:
    kind: Literal["swayed"] = "swayed"
    unit: str
    status: Status
    total: int


@dataclass(frozen=True, kw_only=True)
class MovementSwitched:
    kind: Literal["movement-switched"] = "movement-switched"
    full: bool


@dataclass(frozen=True, kw_only=True)
class Moved:
    """With no dice, it is a march."""

    kind: Literal["moved"] = "moved"
    units: tuple[str, ...]
    dice: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class HalfMoved:
    kind: Literal["half-moved"] = "half-moved"
    unit: str
    inches: int


@dataclass(frozen=True, kw_only=True)
class Ran:
    """The full move of a router, an evader, a pursuer or a unit that retires."""

    kind: Literal["ran"] = "ran"
    unit: str
    dice: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Manoeuvred:
    kind: Literal["manoeuvred"] = "manoeuvred"
    unit: str
    drill: Drill


@dataclass(frozen=True, kw_only=True)
class Formed:
    kind: Literal["formed"] = "formed"
    unit: str
    formation: Formation


@dataclass(frozen=True, kw_only=True)
class Tired:
    """`dps` are those taken, which are none for a unit already at the cap."""

    kind: Literal["tired"] = "tired"
    unit: str
    dps: int
    strain: Strain


@dataclass(frozen=True, kw_only=True)
class Shot:
    kind: Literal["shot"] = "shot"
    unit: str
    target: str
    dice: int
    hits: int


@dataclass(frozen=True, kw_only=True)
class Charged:
    """`aspect` is the front unless a target was outflanked."""

    kind: Literal["charged"] = "charged"
    unit: str
    targets: tuple[str, ...]
    aspect: Aspect
    met: bool


@dataclass(frozen=True, kw_only=True)
class Evaded:
    kind: Literal["evaded"] = "evaded"
    unit: str
    chargers: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Caught:
    kind: Literal["caught"] = "caught"
    unit: str
    target: str
    dice: int
    hits: int


@dataclass(frozen=True, kw_only=True)
class Escaped:
    kind: Literal["escaped"] = "escaped"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Looted:
    kind: Literal["looted"] = "looted"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Measured:
    kind: Literal["measured"] = "measured"
    unit: str
    engaged: int | None
    support: str | None
    against_ground: bool


@dataclass(frozen=True, kw_only=True)
class Fought:
    """One side's part in a round, its supports last. `hits` include leaders' `automatic` ones."""

    kind: Literal["fought"] = "fought"
    units: tuple[str, ...]
    enemies: tuple[str, ...]
    outcome: Outcome
    dps: int
    dice: int
    hits: int
    automatic: int


@dataclass(frozen=True, kw_only=True)
class Relieved:
    kind: Literal["relieved"] = "relieved"
    unit: str
    stayed: bool


@dataclass(frozen=True, kw_only=True)
class Held:
    kind: Literal["held"] = "held"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Blocked:
    kind: Literal["blocked"] = "blocked"
    unit: str
    move: AfterMove


@dataclass(frozen=True, kw_only=True)
class MovedAfterCombat:
    kind: Literal["moved-after-combat"] = "moved-after-combat"
    unit: str
    move: AfterMove


@dataclass(frozen=True, kw_only=True)
class Shaken:
    kind: Literal["shaken"] = "shaken"
    unit: str


@dataclass(frozen=True, kw_only=True)
class BasesLost:
    kind: Literal["bases-lost"] = "bases-lost"
    unit: str
    bases: int
    destroyed: bool


@dataclass(frozen=True, kw_only=True)
class Routed:
    kind: Literal["routed"] = "routed"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Alarmed:
    """`unit` was near enough to suffer, or is None if nobody was."""

    kind: Literal["alarmed"] = "alarmed"
    alarm: Alarm
    unit: str | None


@dataclass(frozen=True, kw_only=True)
class Rallied:
    """`dps` are those that it has left."""

    kind: Literal["rallied"] = "rallied"
    unit: str
    dps: int


@dataclass(frozen=True, kw_only=True)
class Recovered:
    """It shed `dps`, by redressing ranks unless a leader steadied it."""

    kind: Literal["recovered"] = "recovered"
    unit: str
    dps: int
    steadied: bool


@dataclass(frozen=True, kw_only=True)
class Corrected:
    """Only what changed. `dps`, `bases` and `state` give what was logged, then what was true."""

    kind: Literal["corrected"] = "corrected"
    unit: str
    dps: tuple[int, int] | None = None
    bases: tuple[int, int] | None = None
    state: tuple[Condition, Condition] | None = None
    fighting: tuple[str, ...] | None = None
    place: tuple[int, Wing] | None = None


Fact = (
    InitiativeRolled
    | WentFirst
    | WentSecond
    | TurnEnded
    | BattleEnded
    | LeaderMoved
    | Steadied
    | Inspired
    | LeaderCaptured
    | LeaderEndangered
    | ControlTested
    | Swayed
    | MovementSwitched
    | Moved
    | HalfMoved
    | Ran
    | Manoeuvred
    | Formed
    | Tired
    | Shot
    | Charged
    | Evaded
    | Caught
    | Escaped
    | Looted
    | Measured
    | Fought
    | Relieved
    | Held
    | Blocked
    | MovedAfterCombat
    | Shaken
    | BasesLost
    | Routed
    | Alarmed
    | Rallied
    | Recovered
    | Corrected
)
