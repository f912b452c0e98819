"""Two rosters as they are set out on the table: units, commands, formations and leaders."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from rules.field.settings import DEFAULT_SETTINGS, FieldSettings
from rules.results import Party
from rules.troops import Unit


class Formation(StrEnum):
    """F4."""

    LINE = "line"
    LEGION = "legion"
    WEDGE = "wedge"
    COLUMN = "column"
    UNFORMED = "unformed"


class Wing(StrEnum):
    """A third of the field, as its own army sees it."""

    RIGHT = "right"
    CENTRE = "centre"
    LEFT = "left"

    @cached_property
    def facing(self) -> "Wing":
        return {Wing.RIGHT: Wing.LEFT, Wing.LEFT: Wing.RIGHT}.get(self, self)


@dataclass(frozen=True, kw_only=True)
class Draft:
    """So many bases drawn from one unit of the roster."""

    unit: str
    bases: int


@dataclass(frozen=True, kw_only=True)
class TableUnit:
    """Bases of one class that move and fight together. `lines` counts only for a legion."""

    key: str
    name: str
    drafts: tuple[Draft, ...]
    command: int = 1
    formation: Formation = Formation.LINE
    lines: int = 1
    wing: Wing = Wing.CENTRE
    reserve: bool = False

    @property
    def bases(self) -> int:
        return sum(draft.bases for draft in self.drafts)


@dataclass(frozen=True, kw_only=True)
class Officer:
    """A leader (F6). `unit` is his key in the roster, or None for one who stands in."""

    key: str
    name: str
    unit: str | None = None
    command: int = 1
    general: bool = False
    exceptional: bool = False
    attached: str | None = None


@dataclass(frozen=True, kw_only=True)
class Army:
    """`units` run from the army's own right to its left."""

    name: str
    roster: tuple[Unit, ...]
    units: tuple[TableUnit, ...]
    leaders: tuple[Officer, ...]


@dataclass(frozen=True, kw_only=True)
class BattleSetup:
    """`ground` has the advantage of ground. `rough` names wings as the attacker sees them.

    A campaign may give an army `room` for so many AP. Its roster includes those `left_off`.
    """

    attacker: Army
    defender: Army
    ground: Party | None = None
    rough: tuple[Wing, ...] = ()
    turn_limit: int | None = None
    settings: FieldSettings = DEFAULT_SETTINGS
    room: int | None = None
    left_off: Mapping[str, int] = field(default_factory=dict, hash=False)

    def army(self, party: Party) -> Army:
        return self.attacker if party is Party.ATTACKER else self.defender
