"""C4: everything a side can order, each defined once for the pages, the API and the computer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from rules.siege.blockade import Priority
from rules.siege.fortress import Improvement


class Stance(StrEnum):
    GIVE_BATTLE = "give-battle"
    AVOID_BATTLE = "avoid-battle"


class OnArrival(StrEnum):
    BLOCKADE = "blockade"
    ASSAULT = "assault"


class Relation(StrEnum):
    WAR = "war"
    PEACE = "peace"
    ALLIANCE = "alliance"


EVERY_PRIORITY = tuple(Priority)


class Engine(StrEnum):
    """S1."""

    STONE_THROWER = "stone-thrower"
    BOLT_SHOOTER = "bolt-shooter"
    LIGHT_ARTILLERY = "light-artillery"
    RAM = "ram"
    SIEGE_TOWER = "siege-tower"


@dataclass(frozen=True, kw_only=True)
class Hold:
    kind: Literal["hold"] = "hold"
    army: str


@dataclass(frozen=True, kw_only=True)
class March:
    """`path` leaves out the starting place, and may take several turns."""

    kind: Literal["march"] = "march"
    army: str
    path: tuple[str, ...]
    on_arrival: OnArrival | None = None


@dataclass(frozen=True, kw_only=True)
class Blockade:
    """What is left out of `priorities` is not worked on."""

    kind: Literal["blockade"] = "blockade"
    army: str
    priorities: tuple[Priority, ...] = EVERY_PRIORITY


@dataclass(frozen=True, kw_only=True)
class Assault:
    kind: Literal["assault"] = "assault"
    army: str


@dataclass(frozen=True, kw_only=True)
class LiftSiege:
    kind: Literal["lift"] = "lift"
    army: str


@dataclass(frozen=True, kw_only=True)
class HoldOut:
    """With `join_relief` it comes out for the battle if a relieving army brings one (C10).

    It refuses any summons, on this turn and after, until it is told to `Hold` (C19).
    """

    kind: Literal["hold-out"] = "hold-out"
    army: str
    join_relief: bool = False


@dataclass(frozen=True, kw_only=True)
class Sally:
    """Against the besiegers, or to join the battle if a relieving army brings one (C10)."""

    kind: Literal["sally"] = "sally"
    army: str


@dataclass(frozen=True, kw_only=True)
class Surrender:
    """S18. `dice` has one die a command, or none for the server's; `first` is unit keys."""

    kind: Literal["surrender"] = "surrender"
    army: str
    dice: tuple[int, ...] = ()
    first: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Merge:
    """`army` joins `into` before anybody moves, and follows its orders."""

    kind: Literal["merge"] = "merge"
    army: str
    into: str


@dataclass(frozen=True, kw_only=True)
class SetStance:
    kind: Literal["stance"] = "stance"
    army: str
    stance: Stance


@dataclass(frozen=True, kw_only=True)
class SufferFirst:
    """The unit keys on which hunger, sickness and winter fall first."""

    kind: Literal["suffer-first"] = "suffer-first"
    army: str
    units: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class AskForGame:
    """C19: whether an assault on a garrison that refused a summons is set out. It stands."""

    kind: Literal["ask-for-game"] = "ask-for-game"
    army: str
    wanted: bool = True


@dataclass(frozen=True, kw_only=True)
class Split:
    """So many elements of each unit become a new army, which may march at once."""

    kind: Literal["split"] = "split"
    army: str
    units: Mapping[str, int]
    name: str = ""
    path: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class LeaveGarrison:
    kind: Literal["leave-garrison"] = "leave-garrison"
    army: str
    units: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class TakeUpGarrison:
    """With no `units`, the whole garrison."""

    kind: Literal["take-up-garrison"] = "take-up-garrison"
    army: str
    units: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Lend:
    """C23: they join any battle that `side` fights this turn within a turn's march."""

    kind: Literal["lend"] = "lend"
    army: str
    side: str
    units: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Recruit:
    """`troops` is a key in the side's recruiting list. They join `army`, or else the garrison."""

    kind: Literal["recruit"] = "recruit"
    place: str
    troops: str
    count: int = 1
    army: str | None = None


@dataclass(frozen=True, kw_only=True)
class BuildEngine:
    kind: Literal["build-engine"] = "build-engine"
    army: str
    engine: Engine
    count: int = 1


@dataclass(frozen=True, kw_only=True)
class Fortify:
    """A fortress where there is none. `design` is a key of `rules.siege.fortress.PRESETS`."""

    kind: Literal["fortify"] = "fortify"
    place: str
    design: str


@dataclass(frozen=True, kw_only=True)
class Improve:
    kind: Literal["improve"] = "improve"
    place: str
    improvement: Improvement


@dataclass(frozen=True, kw_only=True)
class Repair:
    kind: Literal["repair"] = "repair"
    place: str


@dataclass(frozen=True, kw_only=True)
class Propose:
    """C2: an offer, or the acceptance of the same offer made the other way."""

    kind: Literal["propose"] = "propose"
    side: str
    relation: Relation


@dataclass(frozen=True, kw_only=True)
class DeclareWar:
    kind: Literal["declare-war"] = "declare-war"
    side: str


@dataclass(frozen=True, kw_only=True)
class Rebel:
    kind: Literal["rebel"] = "rebel"


Task = Hold | March | Blockade | Assault | LiftSiege | HoldOut | Sally | Surrender | Merge
"""What an army does with its turn: it may have one."""
Detachment = Split | LeaveGarrison | TakeUpGarrison
Purchase = Recruit | BuildEngine | Fortify | Improve | Repair
Diplomacy = Propose | DeclareWar | Rebel
Preference = SetStance | SufferFirst | AskForGame
Order = Task | Preference | Detachment | Lend | Purchase | Diplomacy
