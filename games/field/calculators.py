"""The combat and shooting calculators (F15, F19 to F21)."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from games.kinds.calculator import Calculator
from rules.field import shooting
from rules.field.appraisal import appraise
from rules.field.forming import MOST_LINES
from rules.field.pools import Fervour, Fighter, Pool
from rules.field.settings import Outcome
from rules.field.setup import Formation
from rules.reasons import Modifier, total
from rules.results import Party
from rules.troops import FieldGrade, FieldType

_MOST = 99


class Combatant(BaseModel):
    type: FieldType = Field(title="Troops")
    grade: FieldGrade = FieldGrade.C
    formation: Formation = Formation.LINE
    lines: int = Field(1, title="Lines or ranks", ge=1, le=MOST_LINES)
    engaged: int = Field(0, title="Bases engaged", ge=0, le=_MOST)
    dps: int = Field(0, title="DPs", ge=0, le=_MOST)
    tribal: Fervour | None = Field(None, title="Celtic or Germanic")
    inspired: int = Field(0, title="Times inspired", ge=0, le=_MOST)
    charging: bool = False
    pursuing: bool = False
    flanked: bool = Field(False, title="Charged in the flank")
    rear: bool = Field(False, title="Charged in the rear")
    supported: bool = False
    leader: bool = Field(False, title="Leader attached")
    against_ground: bool = Field(False, title="Against the advantage of ground")


class CombatQuestion(BaseModel):
    a: Combatant = Field(title="Your unit")
    b: Combatant = Field(title="Their unit")
    front_line_supports: bool = Field(False, title="A legion’s front line also earns a die")


@dataclass(frozen=True)
class CombatDice:
    """`handicap` is why the dice hit only on 6, if they do."""

    dice: int
    hits_on: int
    automatic_hits: int
    handicap: str
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True)
class CombatOdds:
    victory: float
    success: float
    level: float
    set_back: float
    defeat: float


@dataclass(frozen=True)
class CombatReply:
    a: CombatDice
    b: CombatDice
    odds: CombatOdds

    def bars(self) -> list[tuple[str, float, Party | None]]:
        return [(each.label, getattr(self.odds, each), favoured(each)) for each in Outcome]


def favoured(outcome: Outcome, ours: Party = Party.ATTACKER) -> Party | None:
    """Whose colour a result's bar takes."""
    if outcome is Outcome.LEVEL:
        return None
    return ours if outcome in (Outcome.VICTORY, Outcome.SUCCESS) else ours.enemy


def _dice(pool: Pool) -> CombatDice:
    return CombatDice(pool.dice, pool.hits_on, pool.automatic, pool.handicap, pool.modifiers)


def _fight(question: CombatQuestion) -> CombatReply:
    a, b = Fighter(**dict(question.a)), Fighter(**dict(question.b))
    found = appraise(a, b, front_line_supports=question.front_line_supports)
    return CombatReply(_dice(found.a), _dice(found.b), CombatOdds(*map(float, found.odds.values())))


class Shooter(BaseModel):
    type: FieldType = Field(title="Troops")
    bases: int = Field(ge=1, le=_MOST)
    dps: int = Field(0, title="DPs", ge=0, le=_MOST)


class ShotAt(BaseModel):
    type: FieldType = Field(title="Troops")
    frontal: bool = Field(False, title="Shot at from the front, or a formed legion from the flank")
    cover: bool = Field(False, title="In cover")


class ShootingQuestion(BaseModel):
    shooter: Shooter
    target: ShotAt
    range: float = Field(0, title="Range in inches", ge=0, le=_MOST)


@dataclass(frozen=True)
class ShootingReply:
    """`chances` are of no DPs, one DP, two and so on."""

    dice: int
    hits_on: int
    modifiers: tuple[Modifier, ...]
    chances: tuple[float, ...]

    def bars(self) -> list[tuple[str, float]]:
        labels = ("No effect", "1 DP", "2 DPs", "3 or more")
        chances = (*self.chances[:3], sum(self.chances[3:]))
        return [(label, chance) for label, chance in zip(labels, chances, strict=False) if chance]


def volley_of(modifiers: Sequence[Modifier]) -> ShootingReply:
    dice = total(modifiers)
    chances = tuple(map(float, shooting.chances(dice)))
    return ShootingReply(dice, shooting.HITS_ON, tuple(modifiers), chances)


def _shoot(question: ShootingQuestion) -> ShootingReply:
    shooter, target = question.shooter, question.target
    return volley_of(
        shooting.volley(
            shooter.type,
            shooter.bases,
            shooter.dps,
            target.type,
            inches=question.range,
            frontal=target.frontal,
            cover=target.cover,
        )
    )


COMBAT = Calculator(
    key="combat",
    title="Combat",
    summary="The dice that two units roll, and the exact chance of each result.",
    question=CombatQuestion,
    answer=_fight,
    reply=CombatReply,
    template="games/field/combat_answer.html",
    example={
        "a": {"type": "HI", "grade": "B", "formation": "legion", "engaged": 4, "lines": 3}
        | {"dps": 1, "charging": True},
        "b": {"type": "MI", "grade": "C", "formation": "line", "engaged": 6, "lines": 1}
        | {"tribal": "first-charge", "charging": True},
    },
)

SHOOTING = Calculator(
    key="shooting",
    title="Shooting",
    summary="The dice that light troops or bowmen shoot with, and the disorder to expect.",
    question=ShootingQuestion,
    answer=_shoot,
    reply=ShootingReply,
    template="games/field/volley.html",
    example={
        "shooter": {"type": "Bowmen", "bases": 4},
        "target": {"type": "HI", "frontal": True},
        "range": 3,
    },
)
