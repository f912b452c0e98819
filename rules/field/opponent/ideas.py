"""All that one army would like to do, best first.

The judgement is the computer's usual one. But real figures cannot cross a wing to reach the best
target, so here each unit goes for what stands opposite.
"""

from collections.abc import Iterator

from rules.field import after_combat, charges, combat, shooting, terrain
from rules.field.actions import Action, Aspect, Catch, Charge, Evade, Move
from rules.field.computer import attacking, commanding, manoeuvring, supporting
from rules.field.state import Battle, Body, Phase, Status
from rules.results import Party


def answers(battle: Battle, party: Party) -> Iterator[Action]:
    """To a charge: these do not wait for the army's own go."""
    for unit in filter(charges.just_charged, battle.line(party)):
        if attacking.evades(battle, unit):
            yield Evade(unit=unit.key)
        for enemy in filter(charges.is_charging, combat.opponents(battle, unit)):
            if attacking.dares(unit, enemy, Aspect.FRONT) and charges.may_meet(battle, unit, enemy):
                yield Charge(unit=unit.key, targets=(enemy.key,))
                break


def in_its_go(battle: Battle, party: Party) -> Iterator[Action]:
    phase = battle.progress.phase
    if phase is Phase.COMMAND:
        yield from commanding.ideas(battle, party)
    elif phase is Phase.MANOEUVRE:
        yield from _manoeuvres(battle, party)
    elif phase is Phase.CHARGE:
        yield from _catches(battle, party)
        yield from _charges(battle, party)
        yield from _supports(battle, party)
    elif phase is Phase.COMBAT and combat.next_to_fight(battle):
        yield from _supports(battle, party)
    elif moves := after_combat.due_moves(battle):
        own = ((unit, move) for unit, move in moves if unit.party is party)
        yield from filter(None, (attacking.keep_order(battle, *each) for each in own))
    else:
        yield from _catches(battle, party)


def _manoeuvres(battle: Battle, party: Party) -> Iterator[Action]:
    free = [unit for unit in battle.on_table(party) if not unit.contact]
    for unit in free:
        if not battle.did(unit.key).shot:
            for target in _in_range(battle, unit):
                yield manoeuvring.shot_at(battle, unit, target)
    idle = [u for u in free if not (battle.did(u.key).moved or battle.did(u.key).redressed)]
    yield from manoeuvring.moves(battle, idle, manoeuvring.Front(battle, party))
    yield from _closing_up(battle, party, idle)


def _in_range(battle: Battle, unit: Body) -> list[Body]:
    if unit.type not in shooting.RANGES:
        return []
    near = _facing(battle, unit, shooting.RANGES[unit.type])
    clear = [each for each in near if not each.contact]
    return sorted(clear, key=lambda each: terrain.gap(battle, unit, each))


def _closing_up(battle: Battle, party: Party, idle: list[Body]) -> Iterator[Action]:
    """Those that only seem to be in reach already would otherwise never move."""
    eager = {charge.unit for charge in _charges(battle, party)}
    commands: dict[int, list[str]] = {}
    for unit in idle:
        has_work = unit.key in eager or _in_range(battle, unit)
        if has_work and manoeuvring.may_advance(battle, unit) and not battle.did(unit.key).shot:
            commands.setdefault(unit.command, []).append(unit.key)
    return (Move(units=tuple(keys)) for keys in commands.values())


def _facing(battle: Battle, unit: Body, inches: int) -> list[Body]:
    return [
        enemy
        for enemy in terrain.opposite(battle, unit)
        if enemy.wing is unit.wing.facing and terrain.gap(battle, unit, enemy) <= inches
    ]


def _charges(battle: Battle, party: Party) -> Iterator[Charge]:
    friends = battle.line(party)
    ours, theirs = combat.by_melee(friends), combat.by_melee(battle.line(party.enemy))
    for unit in friends:
        if unit.contact or unit.shaken or battle.did(unit.key).charged:
            continue
        targets = _facing(battle, unit, terrain.CLOSE)
        for target in sorted(targets, key=lambda each: (each.type.is_light, bool(each.contact))):
            aspect: Aspect | None = Aspect.FRONT
            if contact := target.contact:
                aspect = attacking.way_in(unit, ours[contact.melee], theirs[contact.melee])
            if aspect and attacking.will_charge(battle, unit, target, aspect):
                yield Charge(unit=unit.key, targets=(target.key,), aspect=aspect)


def _catches(battle: Battle, party: Party) -> Iterator[Action]:
    for router in battle.army(party.enemy):
        if router.status is Status.ROUTING:
            for chaser in charges.chasers(battle, router):
                if not terrain.gap(battle, chaser, router):
                    yield Catch(unit=chaser.key, target=router.key)


def _supports(battle: Battle, party: Party) -> Iterator[Action]:
    for melee, units in combat.by_melee(battle.line(party)).items():
        if not battle.did(units[0].key).outcome:
            yield from supporting.ideas(battle, party, melee)
