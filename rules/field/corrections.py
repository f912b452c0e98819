"""Setting a unit to what is on the table. Nothing follows from it: no test, alarm or move."""

from dataclasses import replace
from itertools import count

from rules.field import combat, disorder, facts, formations
from rules.field.actions import Correct
from rules.field.events import Deployed
from rules.field.forming import MOST_LINES
from rules.field.play import Play
from rules.field.settings import Outcome
from rules.field.setup import Formation, Wing
from rules.field.state import BROKEN, Battle, Body, Condition, Contact, LeaderStatus, Status, keys
from rules.reasons import Refusal
from rules.results import Party

_STATUSES = {Condition(each): each for each in Status if each is not Status.STANDING}


def conditions_for(unit: Body) -> list[Condition]:
    """F4: light troops are never formed."""
    return [each for each in Condition if each is not Condition.FORMED or not unit.type.is_light]


def may_fight(unit: Body, enemy: Body) -> bool:
    """F17."""
    return Status.ROUTING not in (unit.status, enemy.status)


def place_of(battle: Battle, unit: Body) -> tuple[int, Wing]:
    """Counted from its army's right."""
    line = battle.setup.army(unit.party).units
    return next((place, it.wing) for place, it in enumerate(line, 1) if it.key == unit.key)


def correct(play: Play, action: Correct) -> None:
    if play.now.deploying:
        raise Refusal("Until the first roll, change the deployment instead.", "F5")
    if (before := play.now.units.get(action.unit)) is None:
        raise Refusal("There is no such unit in this battle.", field="unit")
    key, enemies = before.key, combat.opponents(play.now, before)
    if action.bases is not None:
        _set_bases(play, before, action.bases)
    if action.state:
        _set_state(play, play.now.units[key], action.state)
    if action.dps is not None:
        _set_dps(play, play.unit(key), action.dps)
    _settle(play, before)
    if action.fighting is not None:
        _set_enemies(play, play.unit(key), action.fighting)
    place = None
    if action.place is not None or action.wing:
        place = _set_place(play, before, action.place, action.wing)
    unit = play.now.units[key]
    now_fighting = keys(combat.opponents(play.now, unit))
    fact = facts.Corrected(
        unit=key,
        dps=(before.dps, unit.dps) if before.dps != unit.dps else None,
        bases=(before.bases, unit.bases) if before.bases != unit.bases else None,
        state=(before.condition, unit.condition) if before.condition != unit.condition else None,
        fighting=now_fighting if now_fighting != keys(enemies) else None,
        place=place,
    )
    if fact == facts.Corrected(unit=key):
        raise Refusal(f"The log already has {unit.name} like that.")
    play.record(fact)


def _set_bases(play: Play, unit: Body, bases: int) -> None:
    if not 0 <= bases <= unit.strength:
        raise Refusal(f"{unit.name} can have 0 to {unit.strength} bases.", field="bases")
    status = Status.STANDING if unit.status is Status.DESTROYED else unit.status
    ranks = _ranks(play.now, unit, bases)
    unit = play.change(unit.key, ranks=ranks, status=status if bases else Status.DESTROYED)
    if unit.shaken or unit.dps >= unit.shaken_at:
        _shake(play, unit)


def _ranks(battle: Battle, unit: Body, bases: int) -> tuple[int, ...]:
    """A base goes back where it was lost from, if the unit has kept its order since."""

    def thinned(ranks: tuple[int, ...], left: int) -> tuple[int, ...]:
        while sum(ranks) > left:
            ranks = formations.after_casualty(ranks, unit.formation)
        return ranks

    if bases <= unit.bases:
        return thinned(unit.ranks, bases)
    deployed = battle.setup.army(unit.party).units[place_of(battle, unit)[0] - 1]
    for lines in (deployed.lines, *range(1, MOST_LINES + 1)):
        whole = formations.ranks_of(unit.strength, unit.formation, lines)
        if thinned(whole, unit.bases) == unit.ranks:
            return thinned(whole, bases)
    return formations.ranks_of(bases, unit.formation, len(unit.ranks))


def _set_state(play: Play, unit: Body, state: Condition) -> None:
    if state not in conditions_for(unit):
        raise Refusal("Light troops are always unformed.", "F4", field="state")
    if state is Condition.DESTROYED:
        _set_bases(play, unit, 0)
        return
    if not unit.bases:
        raise Refusal(f"First say how many bases {unit.name} has.", field="bases")
    unit = play.change(unit.key, status=_STATUSES.get(state, Status.STANDING))
    if state is Condition.SHAKEN or unit.status in BROKEN:
        _shake(play, unit)
        return
    formed = state is Condition.FORMED
    formation = (
        Formation.LINE if formed and unit.formation is Formation.UNFORMED else unit.formation
    )
    dps = min(unit.dps, unit.shaken_at - 1)
    play.change(unit.key, formed=formed, formation=formation, shaken=False, dps=dps)


def _set_dps(play: Play, unit: Body, dps: int) -> None:
    """F24. A unit that was shaken in error has not lost its order, nor routed."""
    if not 0 <= dps <= unit.shaken_at:
        raise Refusal(f"{unit.name} can have 0 to {unit.shaken_at} DPs.", "F24", field="dps")
    if dps == unit.shaken_at:
        _shake(play, unit)
    elif unit.shaken:
        formed = unit.formation is not Formation.UNFORMED
        play.change(unit.key, dps=dps, shaken=False, formed=formed, status=Status.STANDING)
    else:
        play.change(unit.key, dps=dps)


def _shake(play: Play, unit: Body) -> None:
    if unit.bases:
        play.change(unit.key, dps=unit.shaken_at, shaken=True, formed=False)


def _settle(play: Play, before: Body) -> None:
    """Its combat, its leaders and its friends, once a unit is lost or brought back."""
    key, unit = before.key, play.now.units[before.key]
    if unit.status is before.status:
        return
    play.change(key, quarry=None, mourned=unit.status in BROKEN)
    play.note(key, due=None)
    if unit.status in BROKEN or unit.status is Status.LOOTING:
        disorder.disengage(play, key)
    if before.status in BROKEN and unit.status not in BROKEN:
        play.progress(alarms=tuple(each for each in play.now.progress.alarms if each.at != key))
    for leader in list(play.now.leaders.values()):
        if key not in (leader.attached, leader.fled_with):
            continue
        if unit.status is Status.FLED:
            disorder.carry_off(play, leader)
        else:
            attached = key if unit.on_table else None
            play.change_leader(
                leader.key, status=LeaderStatus.PRESENT, attached=attached, fled_with=None
            )


def _set_enemies(play: Play, unit: Body, named: tuple[str, ...]) -> None:
    """A unit that charged the wrong enemy keeps its charge."""
    enemies = [play.unit(key) for key in dict.fromkeys(named)]
    if any(each.party is unit.party for each in enemies):
        raise Refusal("A unit fights only the enemy.", field="fighting")
    if not all(may_fight(unit, each) for each in enemies):
        raise Refusal("Routers do not fight: they are caught, or get clear.", "F17")
    if set(named) == set(keys(combat.opponents(play.now, unit))):
        return
    disorder.disengage(play, unit.key)
    if not enemies:
        return
    names = (play.purpose(f"corrected/{number}") for number in count(1))
    melee = next(name for name in names if not disorder.locked_in(play.now, name))
    fresh = Contact(melee=melee, continuing=unit.contact is None or unit.contact.continuing)
    locked = [unit, *enemies]
    for enemy in enemies:
        if contact := play.now.units[enemy.key].contact:
            locked += disorder.locked_in(play.now, contact.melee)
    for each in locked:
        play.change(each.key, contact=replace(each.contact or fresh, melee=melee))
    # Nobody fights twice in a turn, so a combat that has been fought in part waits for the next.
    if any(play.now.did(each.key).outcome for each in locked):
        for each in locked:
            play.note(each.key, outcome=play.now.did(each.key).outcome or Outcome.LEVEL)


def _set_place(
    play: Play, unit: Body, place: int | None, wing: Wing | None
) -> tuple[int, Wing] | None:
    """Its new place and wing, if it moves. The line's order is the set-up's, so that changes."""
    setup, was = play.now.setup, place_of(play.now, unit)
    line = list(setup.army(unit.party).units)
    place = was[0] if place is None else place
    if not 1 <= place <= len(line):
        raise Refusal(f"The line has places 1 to {len(line)}, from its right.", field="place")
    wing = wing or line[place - 1].wing
    line.insert(place - 1, replace(line.pop(was[0] - 1), wing=wing))
    line.sort(key=lambda each: list(Wing).index(each.wing))
    army = replace(setup.army(unit.party), units=tuple(line))
    attacking = unit.party is Party.ATTACKER
    setup = replace(setup, attacker=army) if attacking else replace(setup, defender=army)
    play.change(unit.key, wing=wing)
    play.events.append(
        Deployed(setup=setup, units=dict(play.now.units), leaders=dict(play.now.leaders))
    )
    now = place_of(replace(play.now, setup=setup), unit)
    return None if now == was else now
