"""How many dice a unit rolls in combat, what they hit on, and what that comes to (F19 to F21)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules import odds
from rules.field.leaders import MOST_INSPIRED
from rules.field.movement import is_swift
from rules.field.settings import Outcome
from rules.field.setup import Formation
from rules.reasons import Modifier, total
from rules.troops import FieldGrade, FieldType
from rules.words import so_many

MOST_ENGAGED = 10
MOST_DP_PENALTY = 4
SHAKEN_PENALTY = 5
GRADE_DICE = {FieldGrade.A: 2, FieldGrade.B: 1, FieldGrade.C: 0, FieldGrade.D: -1}
# The least margin of hits for each result; anything lower is a Defeat.
MARGINS = {Outcome.VICTORY: 4, Outcome.SUCCESS: 1, Outcome.LEVEL: 0, Outcome.SET_BACK: -3}
RESULT_DPS = {
    Outcome.VICTORY: 0,
    Outcome.SUCCESS: 1,
    Outcome.LEVEL: 1,
    Outcome.SET_BACK: 2,
    Outcome.DEFEAT: 2,
}

SUPPORTED = Modifier(1, "Supported", "F19")
FORMED_HEAVY_INFANTRY = Modifier(1, "Formed HI", "F19")
HEAVY_INFANTRY_CHARGING = Modifier(1, "Formed HI charging", "F19")
HEAVY_CAVALRY_CHARGING = Modifier(2, "Heavy cavalry charging or pursuing", "F19")
RIDING_DOWN = Modifier(2, "Cavalry, not cataphracts, against unformed infantry", "F19")
FIRST_CHARGE = Modifier(2, "First charge of B-C Celts or Germans", "F19")
SPENT = Modifier(-1, "B-C Celts or Germans fighting on", "F19")
SHAKEN = Modifier(-SHAKEN_PENALTY, "Shaken", "F19")
FIXED_MODIFIERS = (
    SUPPORTED,
    FORMED_HEAVY_INFANTRY,
    HEAVY_INFANTRY_CHARGING,
    HEAVY_CAVALRY_CHARGING,
    RIDING_DOWN,
    FIRST_CHARGE,
    SPENT,
    SHAKEN,
)


class Fervour(StrEnum):
    FIRST_CHARGE = "first-charge"
    CONTINUING = "continuing"


class Fighter(NamedTuple):
    """All that F19 and F20 ask about a unit. `formation` is unformed whenever F4 says so.

    `rear` is a charge from behind, which unlike one on the flank tells against a legion too.
    """

    type: FieldType
    grade: FieldGrade
    formation: Formation
    engaged: int
    lines: int = 1
    dps: int = 0
    shaken: bool = False
    charging: bool = False
    pursuing: bool = False
    flanked: bool = False
    supported: bool = False
    leader: bool = False
    inspired: int = 0
    against_ground: bool = False
    tribal: Fervour | None = None
    rear: bool = False


@dataclass(frozen=True, kw_only=True)
class Pool:
    """`handicap` is why it hits only on 6, if it does; `automatic` hits come from a leader."""

    modifiers: tuple[Modifier, ...]
    dice: int
    handicap: str
    automatic: int

    @property
    def hits_on(self) -> int:
        return 6 if self.handicap else 5


@lru_cache(maxsize=4096)
def pool(unit: Fighter, against_unformed_foot: bool, front_line_supports: bool) -> Pool:
    engaged = min(unit.engaged, MOST_ENGAGED)
    dice = [
        Modifier(engaged, f"{so_many(engaged, 'base')} engaged", "F19"),
        Modifier(GRADE_DICE[unit.grade], f"Grade {unit.grade}", "F2"),
        Modifier(min(unit.inspired, MOST_INSPIRED), "Inspired", "F6"),
        *_for_formation(unit, front_line_supports),
        *_for_impetus(unit, against_unformed_foot),
        SHAKEN
        if unit.shaken
        else Modifier(-min(unit.dps, MOST_DP_PENALTY), so_many(unit.dps, "DP"), "F19"),
    ]
    dice.append(Modifier(max(1 - total(dice), 0), "At least one die", "F19"))
    return Pool(
        modifiers=tuple(each for each in dice if each.value),
        dice=total(dice),
        handicap=_handicap(unit),
        automatic=int(unit.leader),
    )


def _for_formation(unit: Fighter, front_line_supports: bool) -> Iterator[Modifier]:
    if unit.formation is Formation.UNFORMED:
        return
    if unit.supported or (unit.formation is Formation.WEDGE and unit.lines >= 3):
        yield SUPPORTED
    if unit.formation is Formation.LEGION:
        lines = unit.lines - 1 + front_line_supports
        yield Modifier(lines, f"Legion in {so_many(unit.lines, 'line')}", "F19")
    if unit.type is FieldType.HEAVY_INFANTRY:
        yield FORMED_HEAVY_INFANTRY
        if unit.charging:
            yield HEAVY_INFANTRY_CHARGING


def _for_impetus(unit: Fighter, against_unformed_foot: bool) -> Iterator[Modifier]:
    if unit.type is FieldType.HEAVY_CAVALRY and (unit.charging or unit.pursuing):
        yield HEAVY_CAVALRY_CHARGING
    if against_unformed_foot and is_swift(unit.type):
        yield RIDING_DOWN
    if unit.tribal and may_be_fiery(unit.type, unit.grade):
        if unit.tribal is Fervour.CONTINUING:
            yield SPENT
        elif unit.charging:
            yield FIRST_CHARGE


def may_be_fiery(troops: FieldType, grade: FieldGrade) -> bool:
    """Whether Celts or Germans of this class have a fierce first charge, and then tire."""
    fiery = troops in (FieldType.MEDIUM_INFANTRY, FieldType.CHARIOTS)
    return fiery and grade in (FieldGrade.B, FieldGrade.C)


def _handicap(unit: Fighter) -> str:
    """F20."""
    if unit.formation is Formation.UNFORMED:
        return "unformed"
    if unit.formation is Formation.COLUMN:
        return "in column"
    if unit.against_ground:
        return "against the ground"
    return "charged in flank or rear" if unit.flanked or unit.rear else ""


def outcome(margin: int) -> Outcome:
    """F21."""
    for result, least in MARGINS.items():
        if margin >= least:
            return result
    return Outcome.DEFEAT


def chances(ours: Sequence[Pool], theirs: Sequence[Pool]) -> dict[Outcome, Fraction]:
    """The exact chance of each result for our side."""
    start = sum(each.automatic for each in ours) - sum(each.automatic for each in theirs)
    first, second = (
        odds.together(odds.pool(each.dice, each.hits_on) for each in side)
        for side in (ours, theirs)
    )
    bands = odds.margins(first, second, [least - start for least in MARGINS.values()])
    return dict(zip(Outcome, bands, strict=True))
