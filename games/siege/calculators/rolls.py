"""The odds of a bombardment and of an assault."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from games.siege import wording
from rules.game import Waiver
from rules.reasons import Modifier, Refusal
from rules.results import Party
from rules.siege import bombardment, factors
from rules.siege.bombardment import Target, Weapon
from rules.siege.combat import Outcome
from rules.siege.factors import MOST_OVERLAPS, Approach, Conditions, Fighter, Position
from rules.siege.settings import HIGHEST_FACTOR, PUBLISHED_SETTINGS, Reading, SiegeSettings
from rules.troops import Grade, TroopType


class Bombardment(BaseModel):
    weapon: Weapon
    target: Target
    damage: int = Field(0, ge=0, le=HIGHEST_FACTOR, title="Hits already taken")
    reading: Reading = Field(PUBLISHED_SETTINGS.bombardment, title="Bombardment reading")
    keep_against_rams: int = Field(
        PUBLISHED_SETTINGS.keep_against_rams, ge=1, le=HIGHEST_FACTOR, title="Keep against rams"
    )


@dataclass(frozen=True)
class BombardmentReply:
    factor: int
    chance: float
    collapses_if_hit: bool
    reasons: tuple[Modifier, ...]
    note: str

    @property
    def rows(self) -> list[tuple[Any, ...]]:
        hit = "It collapses" if self.collapses_if_hit else "A hit"
        return [(hit, self.chance, Party.ATTACKER), ("No damage", 1 - self.chance)]


def bombard(asked: Bombardment) -> BombardmentReply:
    target, weapon, damage = asked.target, asked.weapon, asked.damage
    settings = SiegeSettings(keep_against_rams=asked.keep_against_rams)
    if damage >= max(bombardment.full_factor(target, each, settings) for each in Weapon):
        reason = f"A {target.label} has collapsed by the time it has taken {damage} hits."
        raise Refusal(reason, "S11", field="damage")
    factor = bombardment.factor(target, weapon, damage, settings)
    chances = bombardment.chances(factor, asked.reading)
    futile = wording.futility(f"This {target.label} cannot be hurt", asked.reading)
    return BombardmentReply(
        factor=factor,
        chance=chances / 36,
        collapses_if_hit=factor == 1,
        reasons=wording.defence(target, weapon, damage, settings),
        note=f"A hit needs {asked.reading.meaning} (S10)." if chances else futile,
    )


class Combatant(BaseModel):
    type: TroopType
    grade: Grade = Grade.ORDINARY
    general: bool = Field(False, title="General’s element")
    near_tower: bool = Field(False, title="By a friendly-held tower")
    testudo: bool = False


class Attacker(Combatant):
    ram: bool = Field(False, title="It is a ram")


class Defender(Combatant):
    upslope: bool = False
    shot_by_stone_thrower: bool = Field(False, title="Shot at by a stone thrower")


class Assault(BaseModel):
    position: Position = Field(title="The defender is on")
    approach: Approach = Field(title="The attack comes by")
    overlaps: int = Field(0, ge=0, le=MOST_OVERLAPS, title="Defender’s overlaps")
    grading: bool = Field(PUBLISHED_SETTINGS.grading, title="Count grades")
    attacker: Attacker
    defender: Defender


@dataclass(frozen=True)
class AssaultOdds:
    defender_destroyed: float
    defender_recoils: float
    tie: float
    attacker_recoils: float
    attacker_destroyed: float


@dataclass(frozen=True)
class AssaultReasons:
    attacker: tuple[Modifier, ...]
    defender: tuple[Modifier, ...]


@dataclass(frozen=True)
class AssaultReply:
    attacker_factor: int
    defender_factor: int
    odds: AssaultOdds
    reasons: AssaultReasons

    @property
    def rows(self) -> list[wording.OddsRow]:
        in_36 = [round(36 * chance) for chance in vars(self.odds).values()]
        return wording.outcome_rows(dict(zip(Outcome, in_36, strict=True)), "Attacker", "Defender")


def _fighter(side: Combatant, field: str, ram: bool = False) -> Fighter:
    if not side.type.fights:
        raise Refusal(f"{side.type.label.capitalize()} does not fight.", field=f"{field}.type")
    if side.testudo and not factors.can_form_testudo(side.type):
        raise Refusal("Only foot can form testudo.", "S14", field=f"{field}.testudo")
    if ram and side.type is not TroopType.WAR_WAGONS:
        raise Refusal("A ram is a war wagon, WWg(S).", "S1", field=f"{field}.ram")
    grade = Grade.SUPERIOR if ram else side.grade
    return Fighter(type=side.type, grade=grade, general=side.general, ram=ram)


def assault(asked: Assault) -> AssaultReply:
    attacker = _fighter(asked.attacker, "attacker", asked.attacker.ram)
    defender = _fighter(asked.defender, "defender")
    factors.check_approach(attacker.type, asked.position, asked.approach, _blaming("approach"))
    factors.check_post(defender.type, asked.position, _blaming("position"))
    conditions = Conditions(
        striker_testudo=asked.attacker.testudo,
        target_testudo=asked.defender.testudo,
        striker_near_tower=asked.attacker.near_tower,
        target_near_tower=asked.defender.near_tower,
        upslope=asked.defender.upslope,
        stoned=asked.defender.shot_by_stone_thrower,
        overlaps=asked.overlaps,
    )
    settings = SiegeSettings(grading=asked.grading)
    contest = factors.assault(
        attacker, defender, asked.position, asked.approach, conditions, settings
    )
    return AssaultReply(
        *contest.factors,
        odds=AssaultOdds(*(chances / 36 for chances in contest.chances.values())),
        reasons=AssaultReasons(contest.striker, contest.target),
    )


def _blaming(field: str) -> Waiver:
    """There is no table here to override a rule."""

    def refuse(reason: str, clause: str, /) -> None:
        raise Refusal(reason, clause, field=field)

    return refuse
