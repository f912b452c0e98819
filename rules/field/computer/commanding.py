"""The computer's Command phase: leaders join the best troops and keep them fighting."""

from collections.abc import Iterator

from rules.field import control, leaders, terrain
from rules.field.actions import Action, ControlTest, Inspire, MoveLeader, Steady
from rules.field.state import Battle, Body, Leader, Status
from rules.results import Party


def command(battle: Battle, party: Party) -> Action | None:
    return next(ideas(battle, party), None)


def ideas(battle: Battle, party: Party) -> Iterator[Action]:
    for leader in battle.staff(party):
        if leaders.actions_left(battle, leader):
            yield from _lead(battle, leader)
    untested = tuple(
        unit.key
        for unit in battle.army(party)
        if not unit.contact and battle.did(unit.key).test is None and _must_test(battle, unit)
    )
    if untested:
        yield ControlTest(units=untested)


def _must_test(battle: Battle, unit: Body) -> bool:
    if unit.status is Status.STANDING:
        return not control.in_control(battle, unit)
    return unit.on_table


def _lead(battle: Battle, leader: Leader) -> Iterator[Action]:
    unit = battle.units[leader.attached] if leader.attached else None
    if unit is None:
        yield from (MoveLeader(leader=leader.key, to=each.key) for each in _to_join(battle, leader))
    elif unit.status is Status.STANDING:
        enemy = unit.party.enemy
        inches = 0 if unit.contact else terrain.nearest(battle, unit, battle.line(enemy))
        if unit.dps and (unit.shaken or inches <= terrain.CLOSE):
            yield Steady(leader=leader.key)
        if inches <= terrain.NEAR and battle.did(unit.key).inspired < leaders.MOST_INSPIRED:
            yield Inspire(leader=leader.key)


def _to_join(battle: Battle, leader: Leader) -> list[Body]:
    led = {each.attached for each in battle.leaders.values()}
    return sorted(
        (each for each in battle.line(leader.party) if not each.shaken and each.key not in led),
        key=lambda each: (
            each.command != leader.command,
            each.type.is_light,
            each.type.is_cavalry,
            each.grade,
            -each.bases,
        ),
    )
