"""One roster for both games: a unit has a DBM class for sieges and a Legio VI class for battles."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

LONGEST_NAME = 80


class TroopType(StrEnum):
    BLADES = "Bd"
    SPEARS = "Sp"
    PIKES = "Pk"
    WARBAND = "Wb"
    AUXILIA = "Ax"
    HORDES = "Hd"
    BOWS = "Bw"
    PSILOI = "Ps"
    KNIGHTS = "Kn"
    CAVALRY = "Cv"
    LIGHT_HORSE = "LH"
    CAMELRY = "Cm"
    ELEPHANTS = "El"
    EXPENDABLES = "Exp"
    ARTILLERY = "Art"
    WAR_WAGONS = "WWg"
    BAGGAGE = "Bge"
    TEMPORARY_FORTIFICATION = "TF"

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").lower()

    @cached_property
    def is_mounted(self) -> bool:
        return self in _MOUNTED

    @cached_property
    def is_engine(self) -> bool:
        return self in _ENGINES

    @cached_property
    def fights(self) -> bool:
        return self not in _NON_COMBATANTS


_MOUNTED = frozenset(map(TroopType, ("Kn", "Cv", "LH", "Cm", "El", "Exp")))
_ENGINES = frozenset({TroopType.ARTILLERY, TroopType.WAR_WAGONS})
_NON_COMBATANTS = frozenset({TroopType.BAGGAGE, TroopType.TEMPORARY_FORTIFICATION})


class Grade(StrEnum):
    SUPERIOR = "S"
    ORDINARY = "O"
    INFERIOR = "I"
    FAST = "F"
    EXCEPTION = "X"


class Drill(StrEnum):
    REGULAR = "Reg"
    IRREGULAR = "Irr"


class Role(StrEnum):
    COMMANDER_IN_CHIEF = "cinc"
    SUB_GENERAL = "sub"
    ALLY_GENERAL = "ally"


class FieldType(StrEnum):
    """F1."""

    LIGHT_INFANTRY = "LI"
    MEDIUM_INFANTRY = "MI"
    HEAVY_INFANTRY = "HI"
    BOWMEN = "Bowmen"
    LIGHT_CAVALRY = "LC"
    MEDIUM_CAVALRY = "MC"
    HEAVY_CAVALRY = "HC"
    CATAPHRACTS = "Cataphracts"
    CHARIOTS = "Chariots"

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").lower()

    @cached_property
    def is_light(self) -> bool:
        return self in _LIGHT

    @cached_property
    def is_cavalry(self) -> bool:
        return self in _CAVALRY


_LIGHT = frozenset({FieldType.LIGHT_INFANTRY, FieldType.LIGHT_CAVALRY})
_CAVALRY = frozenset(map(FieldType, ("LC", "MC", "HC", "Cataphracts", "Chariots")))


class FieldGrade(StrEnum):
    """F2."""

    A = "A"
    B = "B"
    C = "C"
    D = "D"


class Trait(StrEnum):
    """What a rule asks about a unit that its class does not say."""

    LEGIONARY = "legionary"  # Roman legionaries: S5, S6, F1, F22
    TRIBAL = "tribal"  # Celtic or Germanic: F19
    WEDGE = "wedge"  # medium infantry marked as able to form one: F4
    CHARIOTS = "chariots"
    TESTUDO = "testudo"  # S14
    PAVISE = "pavise"  # S14
    RAM = "ram"  # a WWg(S) without this is a siege tower: S1
    EXCEPTIONAL = "exceptional"  # of a general: F6


@dataclass(frozen=True, kw_only=True)
class Unit:
    """So many elements (or bases) of one class. A general is a unit of one, with a `role`.

    `price` is what one element cost when it was bought, whatever the price list says now.
    `field_type` is None for what stays with the baggage in a battle.

    A unit listed for other rules has that game's `points` for one element. Its `worth` when
    lost and its `command_name` are there only if the list gave them.
    """

    key: str
    name: str
    count: int
    type: TroopType
    grade: Grade
    drill: Drill
    field_type: FieldType | None
    field_grade: FieldGrade
    price: Decimal
    role: Role | None = None
    command: int = 1
    traits: tuple[Trait, ...] = ()
    points: Decimal | None = None
    worth: Decimal | None = None
    command_name: str = ""

    @property
    def ap(self) -> Decimal:
        return self.price * self.count

    @property
    def dbm_class(self) -> str:
        return f"{self.drill} {self.type}({self.grade})"

    @property
    def shown_class(self) -> str:
        """A unit listed for other rules has no DBM grade in sight."""
        return self.dbm_class if self.points is None else self.type.label

    @property
    def shown_price(self) -> Decimal:
        return self.price if self.points is None else self.points


def army_points(units: Iterable[Unit]) -> Decimal:
    return sum([unit.price * unit.count for unit in units], Decimal(0))


def elements(units: Iterable[Unit]) -> int:
    return sum(unit.count for unit in units)
