"""What the computer learns from the orders that the table has overruled this turn."""

from collections.abc import Collection
from dataclasses import replace

from rules.field import terrain
from rules.field.actions import (
    Action,
    Charge,
    Distance,
    Manoeuvre,
    Measure,
    Move,
    MoveLeader,
    Redress,
    Shoot,
)
from rules.field.state import Battle, Status

# After so many refusals a unit stops asking, or it would try every enemy in turn.
TRIES = 2


def rules_out(declined: Collection[Action], action: Action) -> bool:
    if action in declined:
        return True
    match action:
        case Charge() | Shoot() | Measure():
            tried = [
                it for it in declined if isinstance(it, type(action)) and it.unit == action.unit
            ]
            return len(tried) >= TRIES or _aim(action) in map(_aim, tried)
        case MoveLeader(leader=leader):
            return (
                sum(isinstance(it, MoveLeader) and it.leader == leader for it in declined) >= TRIES
            )
        case Move() | Manoeuvre() | Redress():
            return any(
                isinstance(it, type(action))
                and _aim(it) == _aim(action)
                and set(it.units) & set(action.units)
                for it in declined
            )
    return False


def _aim(action: Action) -> object:
    """What the table objected to, apart from who was to do it."""
    match action:
        case Charge():
            return action.targets, action.aspect
        case Shoot():
            return action.target
        case Measure():
            return action.support
        case Move():
            return action.march
        case Manoeuvre():
            return action.drill
        case Redress():
            return action.distance
    return None


def as_the_table_has_it(battle: Battle, declined: Collection[Action]) -> Battle:
    """The player's moves are seldom logged, so a unit that may not go on has likely met them."""
    units = dict(battle.units)
    for action in declined:
        if isinstance(action, Move | Redress):
            for unit in (units[key] for key in action.units if key in units):
                inches = terrain.nearest(battle, unit, battle.line(unit.party.enemy))
                if unit.status is Status.STANDING and inches != terrain.OUT_OF_SIGHT:
                    error = max(inches - _at_most(action, battle.did(unit.key).moved), 0)
                    units[unit.key] = replace(unit, advance=unit.advance + error)
    return replace(battle, units=units)


def _at_most(action: Move | Redress, has_moved_since: bool) -> int:
    """F10, F26: how near the enemy must be to rule this out."""
    needs_room = action.march if isinstance(action, Move) else action.distance is Distance.BEYOND_8
    return terrain.NEAR if needs_room and not has_moved_since else terrain.CLOSE
