"""The computer's charges and evades, and what it does once the combats are fought."""

from operator import attrgetter

from rules.field import after_combat, charges, combat, disorder, terrain
from rules.field.actions import Action, Aspect, Catch, Charge, EndTurn, Escape, Evade, Hold, Relieve
from rules.field.setup import Wing
from rules.field.state import AfterMove, Battle, Body, Status
from rules.results import Party
from rules.troops import FieldType

# Skirmishers who have been driven this far behind their baseline have nowhere left to go.
TABLE_EDGE = -8
_WORTH_JOINING = 2


def charge(battle: Battle, party: Party) -> Action | None:
    if action := _chase(battle):
        return action
    friends, enemies = battle.line(party), battle.line(party.enemy)
    for enemy in enemies:
        if enemy.contact and evades(battle, enemy):
            return Evade(unit=enemy.key)
    # Most of a side is locked in combat or still far off, and has no targets worth weighing.
    forward = max([enemy.advance for enemy in enemies], default=0)
    near = battle.progress.distance - forward - terrain.CLOSE
    free = [unit for unit in friends if not (unit.contact or unit.shaken) and unit.advance >= near]
    return _first_charge(battle, free, friends, enemies) if free else None


def _first_charge(
    battle: Battle, free: list[Body], friends: list[Body], enemies: list[Body]
) -> Charge | None:
    ours, theirs = combat.by_melee(friends), combat.by_melee(enemies)
    in_order = ours if free[0].party is battle.progress.first else theirs
    locked = [theirs[melee][0] for melee in in_order]
    choices: dict[Wing, list[Body]] = {}
    for unit in free:
        if unit.wing not in choices:
            choices[unit.wing] = _targets(unit.wing.facing, enemies, locked)
        reach = battle.progress.distance - unit.advance - terrain.CLOSE
        for target in choices[unit.wing]:
            if target.advance < reach:
                continue
            aspect: Aspect | None = Aspect.FRONT
            if target.contact:
                aspect = way_in(unit, ours[target.contact.melee], theirs[target.contact.melee])
            if aspect and (action := _attack(battle, unit, target, aspect)):
                return action
    return None


def evades(battle: Battle, unit: Body) -> bool:
    if not (unit.type.is_light and charges.just_charged(unit)) or unit.advance <= TABLE_EDGE:
        return False
    assert unit.contact
    if battle.did(unit.key).evaded or not charges.may_evade(unit):
        return False
    return any(not each.type.is_light for each in disorder.locked_in(battle, unit.contact.melee))


def _targets(wing: Wing, enemies: list[Body], locked: list[Body]) -> list[Body]:
    """The free enemies on a wing, and one from each of its combats, best first."""
    # An army forms with its best troops on the right. Taking it from there leaves the worst of a
    # longer line to spare, so that a reinforcement never keeps a better unit out of the fight.
    facing = [each for each in enemies if each.wing is wing and not each.contact]
    facing += [each for each in locked if each.wing is wing]
    return sorted(facing, key=attrgetter("type.is_light"))


def way_in(unit: Body, ours: list[Body], theirs: list[Body]) -> Aspect | None:
    """How the unit could usefully join a combat, if at all."""
    turns_flanks = not unit.type.is_light or unit.outflanking or unit.wing is not Wing.CENTRE
    flanked = [each for each in ours if each.contact and each.contact.on_flank]
    if turns_flanks and not flanked and not theirs[0].has_no_flank:
        return Aspect.FLANK
    # A tired unit would add next to no dice at the end of a line, and share all its DPs.
    return Aspect.FRONT if not unit.dps and combat.room(ours, theirs) >= _WORTH_JOINING else None


def _attack(battle: Battle, unit: Body, target: Body, aspect: Aspect) -> Charge | None:
    if not will_charge(battle, unit, target, aspect):
        return None
    met = (
        not target.contact
        and dares(target, unit, aspect)
        and charges.may_meet(battle, target, unit)
    )
    return Charge(unit=unit.key, targets=(target.key,), aspect=aspect, met=met)


def will_charge(battle: Battle, unit: Body, target: Body, aspect: Aspect) -> bool:
    return dares(unit, target, aspect) and not charges.objection(battle, unit, target)


def dares(unit: Body, target: Body, aspect: Aspect) -> bool:
    if target.shaken or target.type.is_light or unit.status is Status.PURSUING:
        return not (target.type.is_cavalry and unit.type is FieldType.LIGHT_INFANTRY)
    if not unit.formed:
        return not unit.type.is_light and not target.formed
    wall = target.formed and not target.type.is_cavalry and aspect is Aspect.FRONT
    return not (wall and unit.type is FieldType.MEDIUM_CAVALRY)


def _chase(battle: Battle) -> Action | None:
    """F17, F22: a router is caught if its pursuer has kept up with it, and otherwise is gone."""
    uncaught = {unit.key for unit in charges.routers(battle) if not battle.did(unit.key).caught}
    if not uncaught:
        return None
    for party in battle.parties:
        for unit in battle.army(party):
            if unit.key in uncaught:
                for chaser in charges.chasers(battle, unit):
                    if not chaser.contact and not terrain.gap(battle, chaser, unit):
                        return Catch(unit=chaser.key, target=unit.key)
                return Escape(unit=unit.key)
    return None


def follow_through(battle: Battle) -> Action:
    moves = after_combat.due_moves(battle)
    for unit, move in moves:
        if action := keep_order(battle, unit, move):
            return action
    return (None if moves else _chase(battle)) or EndTurn()


def keep_order(battle: Battle, unit: Body, due: AfterMove) -> Action | None:
    if due is AfterMove.PURSUE and battle.did(unit.key).may_halt:
        return Hold(unit=unit.key)
    if unit.legionary and after_combat.may_relieve(battle, unit):
        return Relieve(unit=unit.key)
    return None
