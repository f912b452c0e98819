"""S15 and grading: the opposed roll that settles every fight and every shot at troops."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import product

from rules.dice import D6
from rules.reasons import Modifier, total
from rules.troops import Grade


class Outcome(StrEnum):
    """The striker is whoever began the fight or took the shot."""

    TARGET_DESTROYED = "target-destroyed"
    TARGET_RECOILS = "target-recoils"
    TIE = "tie"
    STRIKER_RECOILS = "striker-recoils"
    STRIKER_DESTROYED = "striker-destroyed"


STRIKER_WINS = (Outcome.TARGET_DESTROYED, Outcome.TARGET_RECOILS)
STRIKER_LOSES = (Outcome.STRIKER_RECOILS, Outcome.STRIKER_DESTROYED)

Pair = tuple[int, int]
Grades = tuple[Grade, Grade]


def graded(score: int, enemy: int, grade: Grade) -> int:
    """Once, on the first comparison: (S) adds 1 if lower, and (I) takes 1 off unless higher."""
    if grade is Grade.SUPERIOR and score < enemy:
        return score + 1
    if grade is Grade.INFERIOR and score <= enemy:
        return score - 1
    return score


def compare(striker: int, target: int) -> Outcome:
    """S15: half the enemy's total or less is destroyed; less but over half recoils."""
    if striker == target:
        return Outcome.TIE
    if striker > target:
        return Outcome.TARGET_DESTROYED if 2 * target <= striker else Outcome.TARGET_RECOILS
    return Outcome.STRIKER_DESTROYED if 2 * striker <= target else Outcome.STRIKER_RECOILS


@lru_cache(maxsize=16384)
def _settle(factors: Pair, grades: Grades, one_sided: bool, dice: Pair) -> tuple[Pair, Outcome]:
    striker, target = factors[0] + dice[0], factors[1] + dice[1]
    totals = graded(striker, target, grades[0]), graded(target, striker, grades[1])
    outcome = compare(*totals)
    return totals, Outcome.TIE if one_sided and outcome in STRIKER_LOSES else outcome


@lru_cache(maxsize=4096)
def _chances(factors: Pair, grades: Grades, one_sided: bool) -> Mapping[Outcome, int]:
    outcomes = [_settle(factors, grades, one_sided, dice)[1] for dice in product(D6, D6)]
    return {outcome: outcomes.count(outcome) for outcome in Outcome}


@dataclass(frozen=True, kw_only=True)
class Contest:
    """A roll that is about to be made. It is `one_sided` when a shooter is not shot back at."""

    striker: tuple[Modifier, ...]
    target: tuple[Modifier, ...]
    grades: Grades = (Grade.ORDINARY, Grade.ORDINARY)
    one_sided: bool = False

    @property
    def factors(self) -> Pair:
        return total(self.striker), total(self.target)

    @property
    def chances(self) -> Mapping[Outcome, int]:
        """In 36."""
        return _chances(self.factors, self.grades, self.one_sided)

    def settle(self, dice: Pair) -> tuple[Pair, Outcome]:
        """The totals after grading, and what they mean."""
        return _settle(self.factors, self.grades, self.one_sided, dice)
