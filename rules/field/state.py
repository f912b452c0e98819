"""A battle as it stands: the units, the leaders, and what each has done this turn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from rules.field.settings import Outcome
from rules.field.setup import BattleSetup, Formation, Wing
from rules.results import Party, Result
from rules.troops import FieldGrade, FieldType

SHAKEN_AT = 5
FATIGUE_CAP = 3
LEADER_MOVE = 12
FALL_BACK = 1


class Phase(IntEnum):
    """F5."""

    COMMAND = 1
    MANOEUVRE = 2
    CHARGE = 3
    COMBAT = 4
    AFTER_COMBAT = 5

    @property
    def numeral(self) -> str:
        return ("I", "II", "III", "IV", "V")[self - 1]

    @property
    def label(self) -> str:
        names = ("Command", "Manoeuvre and shooting", "Charge", "Combat", "After-combat moves")
        return names[self - 1]


class Status(StrEnum):
    STANDING = "standing"
    PURSUING = "pursuing"
    LOOTING = "looting"
    ROUTING = "routing"
    FLED = "fled"
    DESTROYED = "destroyed"


OFF_TABLE = frozenset({Status.FLED, Status.DESTROYED})
BROKEN = OFF_TABLE | {Status.ROUTING}


class Condition(StrEnum):
    """A unit's state in one word, as the table sees it."""

    FORMED = "formed"
    UNFORMED = "unformed"
    SHAKEN = "shaken"
    ROUTING = "routing"
    PURSUING = "pursuing"
    LOOTING = "looting"
    FLED = "fled"
    DESTROYED = "destroyed"


class AfterMove(StrEnum):
    """F22, in the order in which they are made."""

    ROUT = "rout"
    RETIRE = "retire"
    FALL_BACK = "fall back"
    HALT = "halt"
    FOLLOW_UP = "follow up"
    PURSUE = "pursue"


@dataclass(frozen=True, kw_only=True)
class Contact:
    """A unit's part in a combat. Units locked together have the same `melee`.

    `engaged` is None until the table counts for itself. `charged` lasts as long as the contact,
    while the bonuses for a charge and the penalty for being `flanked` go with its first round.
    """

    melee: str
    continuing: bool = False
    charged: bool = False
    first_charge: bool = False
    on_flank: bool = False
    flanked: bool = False
    against_ground: bool = False
    engaged: int | None = None
    support: str | None = None


@dataclass(frozen=True, kw_only=True)
class LastShot:
    """No rule turns on it. It saves the table saying the same again."""

    turn: int
    target: str
    far: bool
    behind: bool
    cover: bool


@dataclass(frozen=True, kw_only=True)
class LastCombat:
    """How a unit stood when its combat broke off, for a charge that renews it."""

    turn: int
    support: str | None
    against_ground: bool


@dataclass(frozen=True, kw_only=True)
class Body:
    """A unit on the table.

    `ranks` are its bases, front to rear. While it is not `formed`, `formation` is what it will
    re-form into. `wing`, `advance`, `outflanking` and `crossed` place it in the computer's model
    of the field. `mourned` is set once its friends have been tested for its loss (F25).
    """

    key: str
    name: str
    party: Party
    type: FieldType
    grade: FieldGrade
    legionary: bool
    tribal: bool
    may_wedge: bool
    command: int
    strength: int
    formation: Formation
    formed: bool
    ranks: tuple[int, ...]
    wing: Wing
    advance: int = 0
    dps: int = 0
    shaken: bool = False
    status: Status = Status.STANDING
    contact: Contact | None = None
    quarry: str | None = None
    reliefs_used: int = 0
    has_charged: bool = False
    mourned: bool = False
    outflanking: bool = False
    crossed: bool = False
    last_shot: LastShot | None = None
    last_combat: LastCombat | None = None

    @property
    def bases(self) -> int:
        return sum(self.ranks)

    @property
    def frontage(self) -> int:
        """Ruling: a wedge fights with its first two ranks."""
        ranks = self.ranks
        if len(ranks) > 1 and self.formation is Formation.WEDGE:
            return ranks[0] + ranks[1]
        return ranks[0] if ranks else 0

    @property
    def extra_lines(self) -> int:
        behind = len(self.ranks) - 1
        return behind if behind > 0 and self.formation is Formation.LEGION else 0

    @property
    def shaken_at(self) -> int:
        """F24."""
        return SHAKEN_AT + self.extra_lines

    @property
    def reliefs_left(self) -> int:
        """F23."""
        return max(self.extra_lines - self.reliefs_used, 0)

    @property
    def has_no_flank(self) -> bool:
        """F4."""
        return self.formed and self.formation is Formation.LEGION

    @property
    def condition(self) -> Condition:
        if self.status is not Status.STANDING:
            return Condition(self.status)
        if self.shaken:
            return Condition.SHAKEN
        return Condition.FORMED if self.formed else Condition.UNFORMED

    @property
    def on_table(self) -> bool:
        return self.status not in OFF_TABLE

    @property
    def is_free(self) -> bool:
        """Neither in combat, nor routing, pursuing or looting."""
        return self.status is Status.STANDING and self.contact is None


def keys(units: Iterable[Body]) -> tuple[str, ...]:
    return tuple([unit.key for unit in units])


class LeaderStatus(StrEnum):
    PRESENT = "present"
    KILLED = "killed"
    CAPTURED = "captured"
    FLED = "fled"


@dataclass(frozen=True, kw_only=True)
class Leader:
    key: str
    name: str
    party: Party
    command: int
    general: bool
    exceptional: bool
    attached: str | None = None
    wounds: int = 0
    status: LeaderStatus = LeaderStatus.PRESENT
    fled_with: str | None = None

    @property
    def actions(self) -> int:
        """F6, F7."""
        return max(1 + self.general + self.exceptional - self.wounds, 0)

    @property
    def present(self) -> bool:
        return self.status is LeaderStatus.PRESENT


@dataclass(frozen=True, kw_only=True)
class Doings:
    """What a unit or a leader has done this turn. `halves` counts half moves used."""

    actions: int = 0
    test: int | None = None
    swayed: bool = False
    steadied: bool = False
    inspired: int = 0
    halves: int = 0
    moved: bool = False
    redressed: bool = False
    shot: bool = False
    charged: bool = False
    evaded: bool = False
    caught: bool = False
    outcome: Outcome | None = None
    due: AfterMove | None = None
    may_halt: bool = False
    relieved: bool = False


NOTHING = Doings()


class Cause(StrEnum):
    """F25: what became of a unit or a leader, to alarm their friends."""

    RETIRED = "retired"
    ROUTED = "routed"
    PERISHED = "perished"
    KILLED = "killed"
    CAPTURED = "captured"
    SWEPT_AWAY = "swept away"


@dataclass(frozen=True, kw_only=True)
class Alarm:
    """F25: something that disorders friends within 4", waiting for the table to say which.

    It happened `advance` inches forward, at the unit `at`, which is spared if it was the `culprit`.
    `reason` is `who` and `cause` in words, for the API. An alarm stored by 0.1.0 has only that.
    """

    party: Party
    reason: str
    dps: int
    at: str | None
    advance: int
    culprit: bool
    who: str | None = None
    cause: Cause | None = None

    def hits(self, unit: Body) -> bool:
        """Whether the unit would suffer, were it within 4"."""
        spared = unit.status in BROKEN or (self.culprit and unit.key == self.at)
        return unit.party is self.party and not spared


@dataclass(frozen=True)
class Nerve:
    """An army is beaten when `spent`, its bases lost, routed or shaken, reaches `limit`."""

    spent: int
    limit: int

    @property
    def broken(self) -> bool:
        return self.spent >= self.limit


@dataclass(frozen=True, kw_only=True)
class Progress:
    """`first` is None until the turn's initiative is settled, and `acting` is whose go it is.

    `chooser` won the roll and may still choose to go second. `distance` lies between the two
    baselines in the computer's model of the field.
    """

    distance: int
    full_movement: bool
    turn: int = 1
    phase: Phase = Phase.COMMAND
    first: Party | None = None
    acting: Party | None = None
    chooser: Party | None = None
    moved_last_turn: tuple[str, ...] = ()
    alarms: tuple[Alarm, ...] = ()
    result: Result | None = None


@dataclass(frozen=True, kw_only=True)
class Battle:
    """The mappings are for looking up; the order of units and leaders is the set-up's."""

    setup: BattleSetup
    units: Mapping[str, Body]
    leaders: Mapping[str, Leader]
    doings: Mapping[str, Doings]
    progress: Progress

    @property
    def deploying(self) -> bool:
        return self.progress.turn == 1 and self.progress.first is None and not self.progress.result

    @property
    def parties(self) -> tuple[Party, Party]:
        """The first player, then the second."""
        first = self.progress.first or Party.ATTACKER
        return first, first.enemy

    def name(self, party: Party) -> str:
        return self.setup.army(party).name

    def did(self, key: str) -> Doings:
        return self.doings.get(key, NOTHING)

    def army(self, party: Party) -> list[Body]:
        """Every unit that the party began with, from its right to its left."""
        units = self.units
        return [units[each.key] for each in self.setup.army(party).units]

    def on_table(self, party: Party) -> list[Body]:
        return [unit for unit in self.army(party) if unit.on_table]

    def line(self, party: Party) -> list[Body]:
        """The party's units that are still on the table and not routing."""
        units, placed = self.units, self.setup.army(party).units
        return [unit for each in placed if (unit := units[each.key]).status not in BROKEN]

    def staff(self, party: Party) -> list[Leader]:
        return [self.leaders[each.key] for each in self.setup.army(party).leaders]

    def leaders_with(self, unit: str) -> list[Leader]:
        attached = [leader for leader in self.leaders.values() if leader.attached == unit]
        return sorted(attached, key=lambda leader: leader.key) if len(attached) > 1 else attached
