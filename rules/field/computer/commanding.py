"""The computer's Command phase: leaders join the best troops and keep them fighting."""

from rules.field import control, leaders, terrain
from rules.field.actions import Action, ControlTest, Inspire, MoveLeader, Steady
from rules.field.state import Battle, Body, Leader, Status
from rules.results import Party


def command(battle: Battle, party: Party) -> Action | None:
    for leader in battle.staff(party):
        if leaders.actions_left(battle, leader) and (action := _lead(battle, leader)):
            return action
    untested = tuple(
        unit.key
        for unit in battle.army(party)
        if not unit.contact and battle.did(unit.key).test is None and _must_test(battle, unit)
    )
    return ControlTest(units=untested) if untested else None


def _must_test(battle: Battle, unit: Body) -> bool:
    if unit.status is Status.STANDING:
        return not control.in_control(battle, unit)
    return unit.on_table


def _lead(battle: Battle, leader: Leader) -> Action | None:
    unit = battle.units[leader.attached] if leader.attached else None
    if unit is None:
        return _join(battle, leader)
    if unit.status is not Status.STANDING:
        return None
    inches = 0 if unit.contact else terrain.nearest(battle, unit, battle.line(unit.party.enemy))
    if unit.dps and (unit.shaken or inches <= terrain.CLOSE):
        return Steady(leader=leader.key)
    if inches <= terrain.NEAR and battle.did(unit.key).inspired < leaders.MOST_INSPIRED:
        return Inspire(leader=leader.key)
    return None


def _join(battle: Battle, leader: Leader) -> Action | None:
    led = {each.attached for each in battle.leaders.values()}
    units = [each for each in battle.line(leader.party) if not each.shaken and each.key not in led]
    if not units:
        return None
    best = min(
        units,
        key=lambda each: (
            each.command != leader.command,
            each.type.is_light,
            each.type.is_cavalry,
            each.grade,
            -each.bases,
        ),
    )
    return MoveLeader(leader=leader.key, to=best.key)
