"""S12 to S14: who may fight where, and what each side adds to its die."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from rules.game import Waiver
from rules.reasons import Modifier, Refusal
from rules.siege.combat import Contest
from rules.siege.settings import SiegeSettings
from rules.troops import Grade, TroopType

RAM_FACTOR = 4
MOST_OVERLAPS = 2
MOST_FROM_DBM = 4


class Position(StrEnum):
    """What the defender stands on. Towers and gateways fight as walls."""

    WALL = "wall"
    GATEHOUSE = "gatehouse"
    KEEP = "keep"
    BREACH = "breach"
    TEMPORARY_WALL = "temporary-wall"


PERMANENT = (Position.WALL, Position.GATEHOUSE, Position.KEEP)


class Approach(StrEnum):
    LADDER = "ladder"
    RAMP = "ramp"
    WAR_WAGON = "war-wagon"  # the engine itself, or troops crossing by it
    BREACH = "breach"


@dataclass(frozen=True, kw_only=True)
class Fighter:
    type: TroopType
    grade: Grade = Grade.ORDINARY
    general: bool = False
    ram: bool = False
    pavise: bool = False


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """What is settled by looking at the table. The logger reads them off its plan unless told."""

    striker_testudo: bool = False
    target_testudo: bool = False
    striker_near_tower: bool = False
    target_near_tower: bool = False
    upslope: bool = False  # the target is
    stoned: bool = False  # the target has been shot at by Art(S)
    overlaps: int = 0  # against the striker
    shot_back: bool = False
    # What else DBM gives each side: rear support, a second shooter, bad going.
    striker_other: int = 0
    target_other: int = 0


FORTIFICATION = Modifier(2, "Defending a permanent fortification", "S14")
STONED = Modifier(0, "No +2 for the fortification: shot at by a stone thrower", "S14")
ENGINE_IN_CONTACT = Modifier(0, "No +2 for the fortification: an engine is in contact", "S14")
STRONGHOLDS = {
    Position.GATEHOUSE: Modifier(2, "In a gatehouse", "S14"),
    Position.KEEP: Modifier(3, "In the keep", "S14"),
}
APPROACHES = {
    Approach.RAMP: Modifier(2, "Attacking up a ramp", "S14"),
    Approach.LADDER: Modifier(-1, "Attacking by ladder", "S14"),
}
NEAR_TOWER = Modifier(1, "By a friendly-held tower", "S14")
TESTUDO = Modifier(1, "Testudo", "S14")
UPSLOPE = Modifier(1, "Defending upslope", "S14")
GENERAL = Modifier(1, "General’s element", "S14")
OVERLAP = Modifier(-1, "Overlapped from the walls", "S14")
PAVISE = Modifier(1, "Pavise, against shooting", "S14")
RUBBLE = Modifier(-2, "Pikes or mounted crossing a breach", "S13")


def keeps_off_walls(troop_type: TroopType) -> bool:
    """S13: pikes and mounted are never on a fortification."""
    return troop_type is TroopType.PIKES or troop_type.is_mounted


def can_assault(troop_type: TroopType) -> bool:
    return troop_type is not TroopType.ARTILLERY


def can_form_testudo(troop_type: TroopType) -> bool:
    return not (troop_type.is_mounted or troop_type.is_engine)


def approaches(position: Position) -> list[Approach]:
    """S12: the ways in, whoever is trying them. A standing temporary wall is no breach (S8)."""
    if position is Position.BREACH:
        return [Approach.BREACH]
    return [Approach.LADDER, Approach.RAMP, Approach.WAR_WAGON]


def check_approach(
    attacker: TroopType, position: Position, approach: Approach, waiver: Waiver
) -> None:
    if approach not in approaches(position):
        if position is Position.BREACH:
            raise Refusal("A breach is assaulted through the breach.", "S12", field="approach")
        if position is Position.TEMPORARY_WALL:
            reason = "A temporary wall closes the breach. Climb it, or batter it down."
            raise Refusal(reason, "S8", field="approach")
        raise Refusal("There is no breach where it still stands.", "S12", field="approach")
    if not can_assault(attacker):
        waiver("Artillery does not assault.", "S12")
    if attacker is TroopType.WAR_WAGONS and approach in (Approach.LADDER, Approach.RAMP):
        waiver("A war wagon attacks from its own contact with the wall.", "S12")
    if keeps_off_walls(attacker) and position is not Position.BREACH:
        waiver("Pikes and mounted can only go in through an open breach.", "S13")
    if attacker is TroopType.WARBAND and approach is Approach.WAR_WAGON:
        waiver("Warband may not cross by war wagon.", "S13")


def check_post(defender: TroopType, position: Position, waiver: Waiver) -> None:
    if keeps_off_walls(defender) and position is not Position.BREACH:
        waiver("Pikes and mounted are never on a fortification.", "S13")
    if defender is TroopType.WAR_WAGONS and position is not Position.BREACH:
        waiver("There is no place on a fortification for war wagons.", "S13")


def assault(
    attacker: Fighter,
    defender: Fighter,
    position: Position,
    approach: Approach,
    conditions: Conditions,
    settings: SiegeSettings,
    engine: Grade = Grade.SUPERIOR,
) -> Contest:
    """`engine` is the grade of the war wagon that troops cross by, if they do."""
    striker, target = _both(attacker, defender, conditions, settings)
    if approach in APPROACHES:
        striker.append(APPROACHES[approach])
    if approach is Approach.BREACH and keeps_off_walls(attacker.type):
        striker.append(RUBBLE)
    striker += [OVERLAP] * conditions.overlaps
    if attacker.type is TroopType.WAR_WAGONS:
        engine = attacker.grade
    in_contact = approach is Approach.WAR_WAGON and engine is Grade.SUPERIOR
    target += _cover(position, conditions.stoned, in_contact)
    return _contest(attacker, striker, defender, target, settings)


def melee(
    attacker: Fighter, defender: Fighter, conditions: Conditions, settings: SiegeSettings
) -> Contest:
    """A fight with no wall between: in the open, in the streets, or along the wall top."""
    striker, target = _both(attacker, defender, conditions, settings)
    return _contest(attacker, striker, defender, target, settings)


def shooting(
    shooter: Fighter,
    victim: Fighter,
    positions: tuple[Position | None, Position | None],
    conditions: Conditions,
    settings: SiegeSettings,
) -> Contest:
    """The same opposed roll. Walls and pavises help only those who are being shot at."""
    shot_back = conditions.shot_back
    striker, target = _both(shooter, victim, conditions, settings, shoots=(True, shot_back))
    target += _shelter(victim, positions[1], conditions.stoned or throws_stones(shooter))
    if shot_back:
        striker += _shelter(shooter, positions[0], throws_stones(victim))
    return _contest(shooter, striker, victim, target, settings, one_sided=not shot_back)


def throws_stones(fighter: Fighter) -> bool:
    return fighter.type is TroopType.ARTILLERY and fighter.grade is Grade.SUPERIOR


def _troop_factor(own: Fighter, enemy: Fighter, settings: SiegeSettings, shoots: bool) -> Modifier:
    if own.ram:
        return _factor(RAM_FACTOR, "Ram")
    if shoots and own.type is TroopType.ARTILLERY:
        return _factor(settings.artillery_shooting.against(enemy.type), "Artillery shooting")
    reason = _AGAINST[own.type, enemy.type.is_mounted]
    return _factor(settings.factors[own.type].against(enemy.type), reason)


@lru_cache(maxsize=512)
def _factor(value: int, reason: str) -> Modifier:
    return Modifier(value, reason, "S14")


_AGAINST = {
    (troop_type, mounted): f"{troop_type.label.capitalize()} against {name}"
    for troop_type in TroopType
    for mounted, name in ((False, "foot"), (True, "mounted"))
}


def _both(
    one: Fighter,
    other: Fighter,
    conditions: Conditions,
    settings: SiegeSettings,
    shoots: tuple[bool, bool] = (False, False),
) -> tuple[list[Modifier], list[Modifier]]:
    if not 0 <= conditions.overlaps <= MOST_OVERLAPS:
        raise Refusal("An element has two flanks to overlap.", "S14", field="overlaps")
    striker = [_troop_factor(one, other, settings, shoots[0])]
    striker += [GENERAL] * one.general + [TESTUDO] * conditions.striker_testudo
    striker += [NEAR_TOWER] * conditions.striker_near_tower
    target = [_troop_factor(other, one, settings, shoots[1])]
    target += [GENERAL] * other.general + [TESTUDO] * conditions.target_testudo
    target += [NEAR_TOWER] * conditions.target_near_tower + [UPSLOPE] * conditions.upslope
    return striker + _other(conditions.striker_other), target + _other(conditions.target_other)


def _other(value: int) -> list[Modifier]:
    if abs(value) > MOST_FROM_DBM:
        raise Refusal(
            f"Other factors come to {MOST_FROM_DBM} at most, either way.", "S14", field="conditions"
        )
    return [Modifier(value, "Other DBM factors", "S14")] if value else []


def _cover(position: Position | None, stoned: bool, engine_in_contact: bool) -> list[Modifier]:
    if position is None or position not in PERMANENT:
        return []
    wall = STONED if stoned else ENGINE_IN_CONTACT if engine_in_contact else FORTIFICATION
    return [wall, STRONGHOLDS[position]] if position in STRONGHOLDS else [wall]


def _shelter(fighter: Fighter, position: Position | None, stoned: bool) -> list[Modifier]:
    return _cover(position, stoned, False) + [PAVISE] * fighter.pavise


def _contest(
    one: Fighter,
    striker: list[Modifier],
    other: Fighter,
    target: list[Modifier],
    settings: SiegeSettings,
    one_sided: bool = False,
) -> Contest:
    grades = (one.grade, other.grade) if settings.grading else (Grade.ORDINARY, Grade.ORDINARY)
    return Contest(striker=tuple(striker), target=tuple(target), grades=grades, one_sided=one_sided)
