"""Everything a player, or the computer, can do in a siege.

Elements are named by key ("legion#3"), or in a move, bombardment or assault by their unit's
("legion"). Where `command` is None, the one with most PIPs pays. Where `conditions` is None, they
are read off the plan.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.siege.factors import Approach, Conditions
from rules.siege.state import Zone


class Work(StrEnum):
    LINE = "line"
    RAMP = "ramp"
    FILL = "fill"
    TEMPORARY_WALL = "temporary-wall"


@dataclass(frozen=True, kw_only=True)
class ThrowPips:
    kind: Literal["throw-pips"] = "throw-pips"


@dataclass(frozen=True, kw_only=True)
class Move:
    """Distances and their cost in PIPs are the table's affair. Deploying is free."""

    kind: Literal["move"] = "move"
    elements: tuple[str, ...]
    zone: Zone
    site: int | None = None
    pips: int = 1


@dataclass(frozen=True, kw_only=True)
class BuildLines:
    kind: Literal["build-lines"] = "build-lines"
    sites: tuple[int, ...]
    command: int | None = None


@dataclass(frozen=True, kw_only=True)
class BuildRamp:
    kind: Literal["build-ramp"] = "build-ramp"
    site: int
    command: int | None = None


@dataclass(frozen=True, kw_only=True)
class FillDitch:
    kind: Literal["fill-ditch"] = "fill-ditch"
    site: int
    command: int | None = None


@dataclass(frozen=True, kw_only=True)
class BuildTemporaryWall:
    """If `manned`, it is held at once by `holder`, or else by the best foot there or inside."""

    kind: Literal["build-temporary-wall"] = "build-temporary-wall"
    site: int
    command: int | None = None
    manned: bool = True
    holder: str | None = None


@dataclass(frozen=True, kw_only=True)
class LeaveBreach:
    """The defender turns down the temporary wall offered at a collapse."""

    kind: Literal["leave-breach"] = "leave-breach"


@dataclass(frozen=True, kw_only=True)
class Bombard:
    """By artillery or a ram. The defender's artillery shoots at the siege line there."""

    kind: Literal["bombard"] = "bombard"
    engine: str
    site: int


@dataclass(frozen=True, kw_only=True)
class Shoot:
    kind: Literal["shoot"] = "shoot"
    shooter: str
    target: str
    conditions: Conditions | None = None


@dataclass(frozen=True, kw_only=True)
class Assault:
    """`defender` is whoever holds the section on the plan, unless another is named."""

    kind: Literal["assault"] = "assault"
    attacker: str
    site: int
    approach: Approach
    defender: str | None = None
    conditions: Conditions | None = None


@dataclass(frozen=True, kw_only=True)
class Fight:
    """Close combat with no wall between. `pips` is what it cost to get into contact."""

    kind: Literal["fight"] = "fight"
    striker: str
    target: str
    conditions: Conditions | None = None
    pips: int = 0


@dataclass(frozen=True, kw_only=True)
class Sally:
    kind: Literal["sally"] = "sally"
    elements: tuple[str, ...]
    gate: int


@dataclass(frozen=True, kw_only=True)
class ThrowDown:
    kind: Literal["throw-down"] = "throw-down"
    site: int
    work: Literal[Work.LINE, Work.RAMP]
    command: int | None = None


@dataclass(frozen=True, kw_only=True)
class EndGo:
    kind: Literal["end-go"] = "end-go"


@dataclass(frozen=True, kw_only=True)
class Surrender:
    kind: Literal["surrender"] = "surrender"


@dataclass(frozen=True, kw_only=True)
class MarchOut:
    """`picks` are by unit key. None takes generals and then the dearest."""

    kind: Literal["march-out"] = "march-out"
    picks: Mapping[str, int] | None = None


@dataclass(frozen=True, kw_only=True)
class Flee:
    """`cut_off` is by unit key. None leaves it to a die for each gap."""

    kind: Literal["flee"] = "flee"
    cut_off: Mapping[str, int] | None = None


@dataclass(frozen=True, kw_only=True)
class CallOff:
    """The game stops with the siege undecided."""

    kind: Literal["call-off"] = "call-off"


@dataclass(frozen=True, kw_only=True)
class GiveUp:
    """The attacker abandons the siege before any rule makes him."""

    kind: Literal["give-up"] = "give-up"


@dataclass(frozen=True, kw_only=True)
class Correct:
    """Sets elements, a section or a command's PIPs to what is on the table. None leaves it be."""

    kind: Literal["correct"] = "correct"
    elements: tuple[str, ...] = ()
    zone: Zone | None = None
    recoils: int | None = None
    opened: bool | None = None
    site: int | None = None
    damage: int | None = None
    ramp: int | None = None
    collapsed: bool | None = None
    temporary_wall: bool | None = None
    filled: bool | None = None
    line: bool | None = None
    line_damage: int | None = None
    command: int | None = None
    pips: int | None = None


Action = (
    ThrowPips
    | Move
    | BuildLines
    | BuildRamp
    | FillDitch
    | BuildTemporaryWall
    | LeaveBreach
    | Bombard
    | Shoot
    | Assault
    | Fight
    | Sally
    | ThrowDown
    | EndGo
    | Surrender
    | MarchOut
    | Flee
    | CallOff
    | GiveUp
    | Correct
)
