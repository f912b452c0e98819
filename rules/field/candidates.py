"""The actions that are worth putting to the rules. Whether each is allowed is for them to say."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import product

from rules.field import actions, charges, combat, disorder, movement, pools, shooting, terrain
from rules.field.actions import Action, Aspect, Distance, Drill
from rules.field.state import FATIGUE_CAP, Battle, Body, Leader, Phase, Status
from rules.results import Party
from rules.troops import FieldType


def _control_tests(battle: Battle, unit: Body) -> Iterator[Action]:
    yield actions.ControlTest(units=(unit.key,))
    if unit.is_free:
        yield actions.ControlTest(units=(unit.key,), charging=True)


def _sways(battle: Battle, unit: Body) -> Iterator[Action]:
    if battle.did(unit.key).test is not None:
        yield from (actions.Sway(unit=unit.key, up=up) for up in (False, True))


def _moves(battle: Battle, unit: Body) -> Iterator[Action]:
    if not battle.progress.full_movement:
        return
    if unit.status is not Status.STANDING:
        yield actions.Move(units=(unit.key,))
        return
    yield actions.Move(units=(unit.key,), march=True)
    for extra in range(movement.most_extra_dice(battle, unit) + 1):
        yield actions.Move(units=(unit.key,), extra=extra)


def _fatigue(battle: Battle, unit: Body) -> Iterator[Action]:
    if not battle.progress.full_movement:
        for dps in range(1, FATIGUE_CAP + 1):
            yield actions.Tire(unit=unit.key, dps=dps)


def _manoeuvres(battle: Battle, unit: Body) -> Iterator[Action]:
    units = (unit.key,)
    step = () if unit.type.is_cavalry else (Drill.STEP,)
    for drill in (Drill.WHEEL, Drill.ABOUT_FACE, Drill.PASS_LINES, *step):
        yield actions.Manoeuvre(units=units, drill=drill)
    if unit.type.is_light:
        return
    drill = Drill.CHANGE_FORMATION if unit.formed else Drill.REFORM
    if not unit.formed:
        yield actions.Manoeuvre(units=units, drill=drill)
    for formation, lines in movement.formations_open_to(unit):
        yield actions.Manoeuvre(units=units, drill=drill, formation=formation, lines=lines)


def _redressing(battle: Battle, unit: Body) -> Iterator[Action]:
    """Only the distances that make a difference to this unit."""
    nearer = 0
    for distance in Distance:
        if (shed := disorder.redressing(unit, distance)) > nearer:
            yield actions.Redress(units=(unit.key,), distance=distance)
            nearer = shed


def _shots(battle: Battle, unit: Body) -> Iterator[Action]:
    """Each range, aspect and cover, for they change the dice."""
    if unit.type not in shooting.RANGES:
        return
    ranges = (False, True) if shooting.RANGES[unit.type] > shooting.SHORT_RANGE else (False,)
    for target in battle.on_table(unit.party.enemy):
        shielded = target.type is FieldType.HEAVY_INFANTRY
        aspects = (Aspect.FRONT, Aspect.REAR) if shielded else (Aspect.FRONT,)
        for far, aspect, cover in product(ranges, aspects, (False, True)):
            yield actions.Shoot(
                unit=unit.key, target=target.key, far=far, aspect=aspect, cover=cover
            )


def _charges(battle: Battle, unit: Body) -> Iterator[Action]:
    if unit.contact and unit.contact.continuing:
        return
    reached = combat.opponents(battle, unit) if charges.is_charging(unit) else ()
    for target in battle.line(unit.party.enemy):
        if target not in reached:
            yield actions.Charge(unit=unit.key, targets=(target.key,))


def _catches(battle: Battle, unit: Body) -> Iterator[Action]:
    for target in battle.on_table(unit.party.enemy):
        if charges.can_be_caught(battle, target):
            yield actions.Catch(unit=unit.key, target=target.key)


def _measures(battle: Battle, unit: Body) -> Iterator[Action]:
    """Each changes one thing about a unit's combat, and keeps the rest."""
    if (now := combat.as_measured(battle, unit)) is None:
        return
    for engaged in (None, *range(1, min(unit.bases, pools.MOST_ENGAGED) + 1)):
        yield replace(now, engaged=engaged)
    for friend in battle.line(unit.party):
        if combat.supports(friend, unit):
            yield replace(now, support=None if friend.key == now.support else friend.key)
    yield replace(now, against_ground=not now.against_ground)


def _rides(battle: Battle, leader: Leader) -> Iterator[Action]:
    for unit in battle.line(leader.party):
        if unit.key != leader.attached:
            yield actions.MoveLeader(leader=leader.key, to=unit.key)
    yield actions.MoveLeader(leader=leader.key)


def _morale(battle: Battle) -> Iterator[Action]:
    """First those likeliest to be within 4", then nobody, then each friend alone."""
    for alarm in battle.progress.alarms[:1]:
        alone = [(unit.key,) for unit in battle.line(alarm.party)]
        for units in dict.fromkeys([terrain.within_earshot(battle, alarm), (), *alone]):
            yield actions.Morale(units=units)


FOR_A_UNIT: dict[type, Callable[[Battle, Body], Iterable[Action]]] = {
    actions.ControlTest: _control_tests,
    actions.Sway: _sways,
    actions.Move: _moves,
    actions.Tire: _fatigue,
    actions.Manoeuvre: _manoeuvres,
    actions.Redress: _redressing,
    actions.Shoot: _shots,
    actions.Charge: _charges,
    actions.Evade: lambda _, unit: [actions.Evade(unit=unit.key)],
    actions.Catch: _catches,
    actions.Escape: lambda _, unit: [actions.Escape(unit=unit.key)],
    actions.Loot: lambda _, unit: [actions.Loot(unit=unit.key)],
    actions.Measure: _measures,
    actions.Fight: lambda _, unit: [actions.Fight(unit=unit.key)],
    actions.Relieve: lambda _, unit: [actions.Relieve(unit=unit.key)],
    actions.Hold: lambda _, unit: [actions.Hold(unit=unit.key)],
    actions.Block: lambda _, unit: [actions.Block(unit=unit.key)],
}

FOR_A_LEADER: dict[type, Callable[[Battle, Leader], Iterable[Action]]] = {
    actions.MoveLeader: _rides,
    actions.Steady: lambda _, leader: [actions.Steady(leader=leader.key)],
    actions.Inspire: lambda _, leader: [actions.Inspire(leader=leader.key)],
    actions.Capture: lambda _, leader: [actions.Capture(leader=leader.key)],
}

FOR_THE_TABLE: dict[type, Callable[[Battle], Iterable[Action]]] = {
    actions.Initiative: lambda _: [actions.Initiative(first=first) for first in (None, *Party)],
    actions.GoSecond: lambda _: [actions.GoSecond()],
    actions.Morale: _morale,
    actions.NextPhase: lambda _: [actions.NextPhase(to=phase) for phase in Phase],
    actions.EndTurn: lambda _: [actions.EndTurn()],
    actions.SwitchMovement: lambda battle: [
        actions.SwitchMovement(full=not battle.progress.full_movement)
    ],
    actions.Concede: lambda _: [actions.Concede(party=party) for party in Party],
    actions.Draw: lambda _: [actions.Draw()],
}
