"""Charging, evading, catching and pursuing (F16 to F18)."""

from dataclasses import replace

from rules.field import control, disorder, facts, formations, movement, terrain
from rules.field.actions import Aspect, Catch, Charge, Escape, Evade, Loot
from rules.field.play import Play, check_order, named_unit, named_units
from rules.field.state import Battle, Body, Contact, Phase, Status, keys
from rules.game import Waiver
from rules.offers import Throw
from rules.reasons import Refusal
from rules.troops import FieldType
from rules.words import so_many

HACKS_ON = 4


def forbidden(troops: FieldType, shaken: bool, target: FieldType, formed: bool) -> str | None:
    """F16: why such troops may never charge such a target, if they may not."""
    if troops is FieldType.BOWMEN:
        return "Bowmen may not charge."
    if shaken:
        return "A shaken unit may not charge."
    if troops is FieldType.LIGHT_CAVALRY and formed and not target.is_cavalry:
        return "Light cavalry charge only cavalry or unformed troops."
    return None


def objection(battle: Battle, unit: Body, target: Body) -> tuple[str, str] | None:
    """Why the unit may not charge this target now, with the clause."""
    if reason := forbidden(unit.type, unit.shaken, target.type, target.formed):
        return reason, "F16"
    if control.is_halted(battle, unit):
        return f"{unit.name} must halt after that control test.", "F9"
    did = battle.did(unit.key)
    if did.evaded or (did.charged and not is_charging(unit)):
        return f"{unit.name} already charged or evaded this turn.", "F16"
    if unit.status is Status.LOOTING:
        return f"{unit.name} will not leave off looting the baggage.", "F18"
    return None


def is_charging(unit: Body) -> bool:
    return unit.contact is not None and unit.contact.charged and not unit.contact.continuing


def just_charged(unit: Body) -> bool:
    """Whether the unit has been charged this turn, and has yet to answer."""
    return unit.contact is not None and not (unit.contact.continuing or unit.contact.charged)


def may_meet(battle: Battle, unit: Body, charger: Body) -> bool:
    unanswered = unit.contact is None or (just_charged(unit) and not unit.contact.flanked)
    return unanswered and objection(battle, unit, charger) is None


def check(battle: Battle, action: Charge, forbid: Waiver) -> None:
    unit, targets = named_unit(battle, action.unit), named_units(battle, action.targets)
    if targets[0].party is unit.party:
        raise Refusal(f"Friends such as {targets[0].name} cannot be charged.", field="targets")
    if any(each.status is Status.ROUTING for each in (unit, *targets)):
        raise Refusal("Routers neither charge nor fight: they are caught, or get clear.", "F17")
    _check_timing(battle, unit, targets, forbid)
    if action.met and action.aspect is not Aspect.FRONT:
        raise Refusal("Only a charge from the front can be met.", "F16", field="met")
    for target in targets:
        if reason := objection(battle, unit, target):
            forbid(*reason)
        if action.met and not may_meet(battle, target, unit):
            locked = f"{target.name} cannot meet a charge while locked in combat.", "F16"
            forbid(*objection(battle, target, unit) or locked)


def _check_timing(battle: Battle, unit: Body, targets: list[Body], forbid: Waiver) -> None:
    if any(battle.did(each.key).outcome for each in (unit, *targets)):
        raise Refusal("Units that have fought neither charge nor are charged that turn.", "F5")
    # Like an evade, charging back may be remembered at any time before the dice are thrown.
    if battle.progress.phase is Phase.COMBAT and not just_charged(unit):
        forbid(f"The {Phase.CHARGE.label} phase of this turn is over.", "F5")
    if unit.contact is None:
        check_order(battle, unit.party, forbid)
    elif unit.contact.continuing or unit.contact.flanked:
        forbid(f"{unit.name} cannot charge while locked in combat.", "F16")


def charge(play: Play, action: Charge) -> None:
    check(play.now, action, play.forbid)
    unit, targets = play.unit(action.unit), play.units(action.targets)
    if unit.contact is None:
        play.give_go(unit.party)
    _make_contact(play, unit, targets, action)
    if action.as_before:
        for each in (unit, *targets):
            if each.contact is None:
                _stand_as_before(play, play.now.units[each.key])


def _stand_as_before(play: Play, unit: Body) -> None:
    last = unit.last_combat
    if last is None or last.turn != play.now.progress.turn - 1:
        return
    assert unit.contact
    behind = last.support and play.now.units[last.support].is_free
    support, ground = last.support if behind else None, last.against_ground
    contact = replace(unit.contact, support=support, against_ground=ground)
    if contact != unit.contact:
        play.change(unit.key, contact=contact)
        play.record(
            facts.Measured(unit=unit.key, engaged=None, support=support, against_ground=ground)
        )


def _make_contact(play: Play, unit: Body, targets: list[Body], action: Charge) -> None:
    terrain.bring_within(play, unit, targets[0], terrain.CLOSE)
    inches = terrain.gap(play.now, unit, targets[0])
    melee = _lock_together(play, [*targets, unit])
    theirs = inches // 2 if action.met else 0
    flanks = [each.key for each in targets if formations.outflanked(each, action.aspect)]
    _go_in(play, unit, _contact(play.now, unit, targets[0], melee), inches - theirs, bool(flanks))
    for target in targets:
        contact = _contact(play.now, target, unit, melee)
        if action.met:
            _go_in(play, target, contact, theirs, on_flank=False)
        else:
            flanked = contact.flanked or target.key in flanks
            play.change(target.key, contact=replace(contact, flanked=flanked))
    aspect = action.aspect if flanks else Aspect.FRONT
    play.record(facts.Charged(unit=unit.key, targets=keys(targets), aspect=aspect, met=action.met))


def _lock_together(play: Play, units: list[Body]) -> str:
    """Joins any combats that these units are already in, and names the whole."""
    melees = [unit.contact.melee for unit in units if unit.contact]
    for other in melees[1:]:
        for each in disorder.locked_in(play.now, other):
            assert each.contact
            play.change(each.key, contact=replace(each.contact, melee=melees[0]))
    return melees[0] if melees else play.purpose(units[-1].key)


def _contact(battle: Battle, unit: Body, enemy: Body, melee: str) -> Contact:
    if unit.contact:
        return unit.contact if unit.contact.melee == melee else replace(unit.contact, melee=melee)
    return Contact(melee=melee, against_ground=terrain.holds_ground(battle, enemy))


def _go_in(play: Play, unit: Body, contact: Contact, inches: int, on_flank: bool) -> None:
    if not is_charging(unit):
        first = not unit.has_charged
        contact = replace(contact, charged=True, first_charge=first, on_flank=on_flank)
    play.change(
        unit.key, contact=contact, has_charged=True, quarry=None, advance=unit.advance + inches
    )
    play.note(unit.key, charged=True, moved=True)


def may_evade(unit: Body) -> bool:
    """F17."""
    return not unit.formed or unit.type is FieldType.MEDIUM_CAVALRY


def evade(play: Play, action: Evade) -> None:
    unit = play.unit(action.unit)
    if unit.contact is None or not just_charged(unit):
        raise Refusal(f"There is no charge for {unit.name} to evade.", "F17")
    if not may_evade(unit):
        play.forbid("Only unformed troops and medium cavalry may evade.", "F17")
    chargers = [
        e for e in disorder.locked_in(play.now, unit.contact.melee) if e.party != unit.party
    ]
    disorder.disengage(play, unit.key)
    for charger in chargers:
        if play.now.units[charger.key].contact is None:
            play.change(charger.key, quarry=unit.key)
    play.record(facts.Evaded(unit=unit.key, chargers=tuple(sorted(keys(chargers)))))
    unit = play.change(unit.key, status=Status.STANDING, quarry=None)
    movement.run(play, unit, f"evade/{min(charger.key for charger in chargers)}")
    play.note(unit.key, evaded=True)


def can_be_caught(battle: Battle, unit: Body) -> bool:
    did = battle.did(unit.key)
    running = unit.status is Status.ROUTING or (did.evaded and unit.on_table and not unit.contact)
    return running and not did.caught


def chasers(battle: Battle, unit: Body) -> list[Body]:
    return [each for each in battle.line(unit.party.enemy) if each.quarry == unit.key]


def hacking_bases(unit: Body, target: Body) -> int:
    """As in a combat: those in contact, with one overlap a flank."""
    return min(unit.frontage, target.frontage + 2)


def check_engaged(unit: Body, bases: int, clause: str) -> None:
    if not 1 <= bases <= unit.bases:
        reason = f"{unit.name} can have 1 to {so_many(unit.bases, 'base')} engaged."
        raise Refusal(reason, clause, field="engaged")


def catch(play: Play, action: Catch) -> None:
    unit, target = play.unit(action.unit), play.unit(action.target)
    if unit.party is target.party or not can_be_caught(play.now, target):
        raise Refusal("Only an enemy that is evading or routing is caught, once a turn.", "F17")
    if unit.contact or unit.status is Status.ROUTING:
        play.forbid(f"{unit.name} cannot give chase while in combat or routing.", "F17")
    dice = hacking_bases(unit, target) if action.engaged is None else action.engaged
    check_engaged(unit, dice, "F17")
    throw = Throw(f"{unit.name} cutting down {target.name}", dice, hits_on=HACKS_ON)
    hits = play.hits(f"hacks/{target.key}", throw)
    play.record(facts.Caught(unit=unit.key, target=target.key, dice=dice, hits=hits))
    play.note(target.key, caught=True, due=None)
    disorder.rout(play, target.key)
    disorder.casualties(play, target.key, hits)


def escape(play: Play, action: Escape) -> None:
    unit = play.unit(action.unit)
    if unit.status is not Status.ROUTING:
        raise Refusal(f"Only routers get clear, not {unit.name}.", "F22")
    _remove(play, unit)


def _remove(play: Play, unit: Body) -> None:
    play.change(unit.key, status=Status.FLED)
    play.record(facts.Escaped(unit=unit.key))
    for leader in play.now.leaders_with(unit.key):
        disorder.carry_off(play, leader)


def routers(battle: Battle) -> list[Body]:
    """Both sides', in no particular order."""
    routing = Status.ROUTING
    return [unit for unit in battle.units.values() if unit.status is routing]


def clear_routers(play: Play) -> None:
    """F22: at the end of movement, routers whom nobody pursues are removed."""
    for unit in sorted(routers(play.now), key=lambda each: each.key):
        if not any(each.status is Status.PURSUING for each in chasers(play.now, unit)):
            _remove(play, unit)


def has_quarry(battle: Battle, unit: Body) -> bool:
    return unit.quarry is not None and battle.units[unit.quarry].status is Status.ROUTING


def loot(play: Play, action: Loot) -> None:
    unit = play.unit(action.unit)
    if unit.status is not Status.PURSUING or unit.contact:
        raise Refusal("Only pursuers who are out of combat go for the baggage.", "F18")
    if has_quarry(play.now, unit):
        play.forbid(f"{unit.name} must go on chasing routers.", "F18")
    start_looting(play, unit)


def start_looting(play: Play, unit: Body) -> None:
    play.change(unit.key, status=Status.LOOTING, quarry=None)
    play.record(facts.Looted(unit=unit.key))
