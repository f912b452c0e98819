"""The computer's charges and evades, and what it does once the combats are fought."""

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
    enemies = battle.line(party.enemy)
    for enemy in enemies:
        if enemy.contact and _evades(battle, enemy):
            return Evade(unit=enemy.key)
    choices: dict[Wing, list[tuple[Body, bool, bool]]] = {}
    for unit in battle.line(party):
        if unit.contact or unit.shaken:
            continue
        if unit.wing not in choices:
            choices[unit.wing] = _targets(battle, unit.wing.facing, enemies)
        if action := _attack(battle, unit, choices[unit.wing]):
            return action
    return None


def _evades(battle: Battle, unit: Body) -> bool:
    if not (unit.type.is_light and charges.just_charged(unit)) or unit.advance <= TABLE_EDGE:
        return False
    assert unit.contact
    if battle.did(unit.key).evaded or not charges.may_evade(unit):
        return False
    return any(not each.type.is_light for each in disorder.locked_in(battle, unit.contact.melee))


def _targets(battle: Battle, wing: Wing, enemies: list[Body]) -> list[tuple[Body, bool, bool]]:
    """Each enemy on a wing, best first, with whether its front and its flank are open."""
    # An army forms with its best troops on the right. Taking it from there leaves the worst of a
    # longer line to spare, so that a reinforcement never keeps a better unit out of the fight.
    facing = [enemy for enemy in enemies if enemy.wing is wing]
    free = [(each, True, False) for each in facing if not each.contact]
    locked = []
    if len(free) < len(facing):
        side = battle.parties.index(facing[0].party)
        for melee in combat.melees(battle):
            theirs, ours = melee[side], melee[1 - side]
            if theirs[0].wing is wing:
                flanked = any(each.contact and each.contact.on_flank for each in ours)
                front = combat.room(ours, theirs) >= _WORTH_JOINING
                flank = not flanked and not theirs[0].has_no_flank
                if front or flank:
                    locked.append((theirs[0], front, flank))
    return sorted(free + locked, key=lambda each: (each[0].type.is_light, bool(each[0].contact)))


def _attack(battle: Battle, unit: Body, targets: list[tuple[Body, bool, bool]]) -> Charge | None:
    reach = battle.progress.distance - unit.advance - terrain.CLOSE
    turns_flanks = unit.outflanking or unit.wing is not Wing.CENTRE or not unit.type.is_light
    for target, front, flank in targets:
        aspect = Aspect.FLANK if flank and turns_flanks else Aspect.FRONT
        # A tired unit would add next to no dice at the end of a line, and share all its DPs.
        crowds_in = aspect is Aspect.FRONT and target.contact and (unit.dps or not front)
        if target.advance < reach or crowds_in:
            continue
        if not _dares(unit, target, aspect) or charges.objection(battle, unit, target):
            continue
        met = (
            not target.contact
            and _dares(target, unit, aspect)
            and charges.may_meet(battle, target, unit)
        )
        return Charge(unit=unit.key, targets=(target.key,), aspect=aspect, met=met)
    return None


def _dares(unit: Body, target: Body, aspect: Aspect) -> bool:
    if unit.status is Status.PURSUING or target.shaken or target.type.is_light:
        return not (unit.type is FieldType.LIGHT_INFANTRY and target.type.is_cavalry)
    if not unit.formed:
        return not unit.type.is_light and not target.formed
    wall = target.formed and not target.type.is_cavalry and aspect is Aspect.FRONT
    return not (wall and unit.type is FieldType.MEDIUM_CAVALRY)


def _chase(battle: Battle) -> Action | None:
    """F17, F22: a router is caught if its pursuer has kept up with it, and otherwise is gone."""
    routing = Status.ROUTING
    if not any(unit.status is routing for unit in battle.units.values()):
        return None
    for party in battle.parties:
        for unit in battle.army(party):
            if unit.status is routing and not battle.did(unit.key).caught:
                for chaser in charges.chasers(battle, unit):
                    if not chaser.contact and not terrain.gap(battle, chaser, unit):
                        return Catch(unit=chaser.key, target=unit.key)
                return Escape(unit=unit.key)
    return None


def follow_through(battle: Battle) -> Action:
    moves = after_combat.due_moves(battle)
    for unit, move in moves:
        if move is AfterMove.PURSUE and battle.did(unit.key).may_halt:
            return Hold(unit=unit.key)
        if unit.legionary and after_combat.may_relieve(battle, unit):
            return Relieve(unit=unit.key)
    return (None if moves else _chase(battle)) or EndTurn()
