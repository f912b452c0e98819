"""The computer's second phase: close with the enemy, re-form, redress ranks and shoot."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple

from rules.field import control, disorder, movement, shooting, terrain
from rules.field.actions import (
    Action,
    Aspect,
    Distance,
    Drill,
    Manoeuvre,
    Move,
    Redress,
    Shoot,
    Terrain,
)
from rules.field.setup import Formation, Wing
from rules.field.state import OFF_TABLE, Battle, Body, Status
from rules.results import Party
from rules.troops import FieldType

# An army with the advantage of ground waits this many turns for the enemy to come to it.
PATIENCE = 6


class Plan(NamedTuple):
    """An action without its units. Units with equal plans act together."""

    action: Callable[..., Action]
    details: tuple[tuple[str, object], ...]
    command: int = 0


_REFORM = Plan(Manoeuvre, (("drill", Drill.REFORM),))
_INTO_LINE = Plan(Manoeuvre, (("drill", Drill.REFORM), ("formation", Formation.LINE)))
_REDRESS = {each: Plan(Redress, (("distance", each),)) for each in Distance}
_MARCH = {each: Plan(Move, (("march", True), ("terrain", each))) for each in Terrain}


class Front:
    """How far forward the enemy stands on each of our wings: all of it, and the unengaged."""

    def __init__(self, battle: Battle, party: Party) -> None:
        self.enemies = battle.line(party.enemy)
        # Of several on a wing, the last to be entered is the furthest forward.
        enemies = sorted(self.enemies, key=attrgetter("advance"))
        distance = battle.progress.distance
        self.everybody = {each.wing.facing: distance - each.advance for each in enemies}
        self.free = {e.wing.facing: distance - e.advance for e in enemies if not e.contact}


def manoeuvre(battle: Battle, party: Party) -> Action | None:
    shooters, unmoved = [], []
    for unit in battle.army(party):
        if not unit.contact and unit.status not in OFF_TABLE:
            did = battle.did(unit.key)
            if unit.type in shooting.RANGES and not did.shot:
                shooters.append(unit)
            if not (did.moved or did.redressed):
                unmoved.append(unit)
    if not (shooters or unmoved):
        return None
    front = Front(battle, party)
    for unit in shooters:
        if shot := _shoot(battle, unit, front):
            return shot
    return next(moves(battle, unmoved, front), None)


def moves(battle: Battle, units: list[Body], front: Front) -> Iterator[Action]:
    groups: dict[Plan, list[str]] = {}
    for unit in units:
        if plan := _plan(battle, unit, front):
            groups.setdefault(plan, []).append(unit.key)
    for plan, keys in groups.items():
        yield plan.action(units=tuple(keys), **dict(plan.details))


def _shoot(battle: Battle, unit: Body, front: Front) -> Shoot | None:
    line = front.free.get(unit.wing)
    if line is None or line - unit.advance > shooting.RANGES[unit.type]:
        return None
    if unit.status is not Status.STANDING:
        return None
    wing = unit.wing.facing
    targets = [each for each in front.enemies if each.wing is wing and not each.contact]
    target = min(targets, key=lambda each: (terrain.gap(battle, unit, each), each.shaken))
    return shot_at(battle, unit, target)


def shot_at(battle: Battle, unit: Body, target: Body) -> Shoot:
    return Shoot(
        unit=unit.key,
        target=target.key,
        far=terrain.gap(battle, unit, target) > shooting.SHORT_RANGE,
        aspect=Aspect.FLANK if unit.outflanking else Aspect.FRONT,
        cover=terrain.in_rough(battle, target),
    )


def _plan(battle: Battle, unit: Body, front: Front) -> Plan | None:
    if unit.status is not Status.STANDING:
        running = unit.status is Status.ROUTING or unit.quarry
        return Plan(Move, (), unit.command) if running else None
    if not front.enemies:
        return None
    inches = front.everybody.get(unit.wing, terrain.OUT_OF_SIGHT) - unit.advance
    plan = None if unit.shaken else _movement(battle, unit, front, inches)
    if plan and not movement.hindrance(battle, unit):
        return plan
    if not unit.dps or control.must_move(battle, unit):
        return None
    distance = Distance.BEYOND_8 if inches > terrain.NEAR else Distance.BEYOND_4
    distance = distance if inches > terrain.CLOSE else Distance.WITHIN_4
    return _REDRESS[distance] if disorder.redressing(unit, distance) else None


def _movement(battle: Battle, unit: Body, front: Front, inches: int) -> Plan | None:
    if not unit.type.is_light:
        if unit.formation is Formation.COLUMN:
            return _INTO_LINE
        if not unit.formed:
            return _REFORM
    if _keeps_its_ground(battle, unit):
        return None
    if unit.wing not in front.everybody:
        wing = Wing.CENTRE if unit.wing is not Wing.CENTRE else _open_wing(front)
        return Plan(Manoeuvre, (("drill", Drill.WHEEL), ("wing", wing)))
    goal = front.free.get(unit.wing, front.everybody[unit.wing]) - unit.advance
    if goal <= shooting.RANGES.get(unit.type, terrain.CLOSE):
        return None
    ground = _ground(battle, unit)
    if inches > terrain.NEAR:
        return _MARCH[ground]
    return Plan(Move, (("extra", int(goal >= terrain.NEAR)), ("terrain", ground)), unit.command)


def _keeps_its_ground(battle: Battle, unit: Body) -> bool:
    return battle.setup.ground is unit.party and battle.progress.turn <= PATIENCE


def may_advance(battle: Battle, unit: Body) -> bool:
    able = unit.is_free and not unit.shaken and not movement.hindrance(battle, unit)
    return able and not _keeps_its_ground(battle, unit)


def _open_wing(front: Front) -> Wing:
    return Wing.RIGHT if Wing.RIGHT in front.everybody else Wing.LEFT


def _ground(battle: Battle, unit: Body) -> Terrain:
    """Bad going is crossed once. Horse keep to its lighter parts, and cataphracts go round."""
    if unit.crossed or not terrain.in_rough(battle, unit) or unit.type is FieldType.CATAPHRACTS:
        return Terrain.OPEN
    return Terrain.OBSTACLE if unit.type.is_cavalry else Terrain.ROUGH
