"""Everything that the players, or the computer, can enter in the log of a battle."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.field.setup import Formation, Officer, TableUnit, Wing
from rules.field.state import Condition, Phase
from rules.results import Party


class Terrain(StrEnum):
    """F12."""

    OPEN = "open"
    OBSTACLE = "obstacle"
    ROUGH = "rough"


class Drill(StrEnum):
    """F13."""

    WHEEL = "wheel"
    ABOUT_FACE = "about face"
    CHANGE_FORMATION = "change formation"
    REFORM = "re-form"
    PASS_LINES = "pass lines"
    STEP = "step"


class Distance(StrEnum):
    """How far a unit is from the enemy, as far as F26 cares."""

    WITHIN_4 = "within 4"
    BEYOND_4 = "beyond 4"
    BEYOND_8 = "beyond 8"


class Aspect(StrEnum):
    FRONT = "front"
    FLANK = "flank"
    REAR = "rear"


@dataclass(frozen=True, kw_only=True)
class Deploy:
    """Re-forms and re-orders an army before the first turn."""

    kind: Literal["deploy"] = "deploy"
    party: Party
    units: tuple[TableUnit, ...]
    leaders: tuple[Officer, ...]


@dataclass(frozen=True, kw_only=True)
class Initiative:
    """Rolls, and the winner goes first; or the table has rolled, and says who is `first`."""

    kind: Literal["initiative"] = "initiative"
    first: Party | None = None


@dataclass(frozen=True, kw_only=True)
class GoSecond:
    kind: Literal["go-second"] = "go-second"


@dataclass(frozen=True, kw_only=True)
class NextPhase:
    """Never needed: an action of a later phase closes the phases before it."""

    kind: Literal["next-phase"] = "next-phase"
    to: Phase | None = None


@dataclass(frozen=True, kw_only=True)
class EndTurn:
    """Makes the after-combat moves and, unless they leave something to settle, ends the turn."""

    kind: Literal["end-turn"] = "end-turn"


@dataclass(frozen=True, kw_only=True)
class SwitchMovement:
    kind: Literal["switch-movement"] = "switch-movement"
    full: bool


@dataclass(frozen=True, kw_only=True)
class MoveLeader:
    """Attaches the leader to a unit, or with none leaves him detached."""

    kind: Literal["move-leader"] = "move-leader"
    leader: str
    to: str | None = None


@dataclass(frozen=True, kw_only=True)
class Steady:
    kind: Literal["steady"] = "steady"
    leader: str


@dataclass(frozen=True, kw_only=True)
class Inspire:
    kind: Literal["inspire"] = "inspire"
    leader: str


@dataclass(frozen=True, kw_only=True)
class Capture:
    kind: Literal["capture"] = "capture"
    leader: str


@dataclass(frozen=True, kw_only=True)
class ControlTest:
    kind: Literal["control-test"] = "control-test"
    units: tuple[str, ...]
    charging: bool = False


@dataclass(frozen=True, kw_only=True)
class Sway:
    """The attached leader changes a control test after the roll."""

    kind: Literal["sway"] = "sway"
    unit: str
    up: bool = False


@dataclass(frozen=True, kw_only=True)
class Move:
    """Units under one leader march, or share a roll of an AvD and `extra` D6."""

    kind: Literal["move"] = "move"
    units: tuple[str, ...]
    march: bool = False
    extra: int = 0
    terrain: Terrain = Terrain.OPEN


@dataclass(frozen=True, kw_only=True)
class Manoeuvre:
    """`near` is within 8" of the enemy. `eased` is a passage of lines that F13 exempts."""

    kind: Literal["manoeuvre"] = "manoeuvre"
    units: tuple[str, ...]
    drill: Drill
    near: bool = False
    eased: bool = False
    formation: Formation | None = None
    lines: int = 1
    wing: Wing | None = None


@dataclass(frozen=True, kw_only=True)
class Tire:
    """DPs from a move that was left to the table."""

    kind: Literal["tire"] = "tire"
    unit: str
    dps: int = 1


@dataclass(frozen=True, kw_only=True)
class Redress:
    kind: Literal["redress"] = "redress"
    units: tuple[str, ...]
    distance: Distance


@dataclass(frozen=True, kw_only=True)
class Shoot:
    """`far` is beyond 4". `bases` is for when not all of them can shoot."""

    kind: Literal["shoot"] = "shoot"
    unit: str
    target: str
    far: bool = False
    aspect: Aspect = Aspect.FRONT
    cover: bool = False
    bases: int | None = None


@dataclass(frozen=True, kw_only=True)
class Charge:
    """`met` is a mutual charge.

    A unit that has just been charged may charge back, and one that has just charged may add
    further targets that it turns out to touch. With `as_before`, a unit whose combat broke off
    last turn has the support and the ground that it had then.
    """

    kind: Literal["charge"] = "charge"
    unit: str
    targets: tuple[str, ...]
    aspect: Aspect = Aspect.FRONT
    met: bool = False
    as_before: bool = False


@dataclass(frozen=True, kw_only=True)
class Evade:
    kind: Literal["evade"] = "evade"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Catch:
    """`unit` catches an evader or a router."""

    kind: Literal["catch"] = "catch"
    unit: str
    target: str
    engaged: int | None = None


@dataclass(frozen=True, kw_only=True)
class Escape:
    """A router is clear of pursuit."""

    kind: Literal["escape"] = "escape"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Loot:
    kind: Literal["loot"] = "loot"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Measure:
    """What the table sees of a unit in contact. It holds until the combat is over."""

    kind: Literal["measure"] = "measure"
    unit: str
    engaged: int | None = None
    support: str | None = None
    against_ground: bool = False


@dataclass(frozen=True, kw_only=True)
class Fight:
    """One round of the combat that `unit` is in."""

    kind: Literal["fight"] = "fight"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Relieve:
    kind: Literal["relieve"] = "relieve"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Hold:
    """Romans who may halt instead of pursuing do so."""

    kind: Literal["hold"] = "hold"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Block:
    """The unit has no room to fall back or retire."""

    kind: Literal["block"] = "block"
    unit: str


@dataclass(frozen=True, kw_only=True)
class Morale:
    """Answers the oldest alarm with the friends who are within 4" of it."""

    kind: Literal["morale"] = "morale"
    units: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Correct:
    """Sets whatever is given to what is on the table. `place` counts from the army's right."""

    kind: Literal["correct"] = "correct"
    unit: str
    dps: int | None = None
    bases: int | None = None
    state: Condition | None = None
    fighting: tuple[str, ...] | None = None
    place: int | None = None
    wing: Wing | None = None


@dataclass(frozen=True, kw_only=True)
class Concede:
    kind: Literal["concede"] = "concede"
    party: Party


@dataclass(frozen=True, kw_only=True)
class Draw:
    kind: Literal["draw"] = "draw"


Action = (
    Deploy
    | Initiative
    | GoSecond
    | NextPhase
    | EndTurn
    | SwitchMovement
    | MoveLeader
    | Steady
    | Inspire
    | Capture
    | ControlTest
    | Sway
    | Move
    | Manoeuvre
    | Tire
    | Redress
    | Shoot
    | Charge
    | Evade
    | Catch
    | Escape
    | Loot
    | Measure
    | Fight
    | Relieve
    | Hold
    | Block
    | Morale
    | Correct
    | Concede
    | Draw
)
