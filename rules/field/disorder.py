"""Disorder points, casualties, routs, morale and redressing ranks (F14, F24 to F26)."""

from rules.field import facts, formations, narration
from rules.field.actions import Distance, Morale, Redress
from rules.field.control import must_move
from rules.field.play import Play
from rules.field.state import (
    FATIGUE_CAP,
    Alarm,
    Battle,
    Body,
    Cause,
    LastCombat,
    Leader,
    LeaderStatus,
    Status,
)
from rules.reasons import Refusal
from rules.troops import FieldGrade, FieldType

RALLIES_TO = 4
WHOLE_LEGION = 7
RETIRING_DPS = {
    FieldType.HEAVY_INFANTRY: 2,
    FieldType.MEDIUM_INFANTRY: 1,
    FieldType.HEAVY_CAVALRY: 1,
}
# DPs shed within 4" of the enemy, and beyond.
REDRESSING = {
    FieldGrade.A: (1, 2),
    FieldGrade.B: (1, 1),
    FieldGrade.C: (0, 1),
    FieldGrade.D: (0, 1),
}


def tire(play: Play, key: str, dps: int, strain: facts.Strain) -> None:
    """F14: fatigue, terrain and manoeuvre never raise a total above 3."""
    if not dps:
        return
    unit = play.now.units[key]
    if taken := max(min(dps, FATIGUE_CAP - unit.dps), 0):
        play.change(key, dps=unit.dps + taken)
    play.record(facts.Tired(unit=key, dps=taken, strain=strain))


def disorder(play: Play, key: str, dps: int) -> None:
    """F24: DPs from shooting, combat or morale, which past the threshold remove bases instead."""
    unit = play.now.units[key]
    room = 0 if unit.shaken else max(unit.shaken_at - unit.dps, 0)
    if dps < room:
        play.change(key, dps=unit.dps + dps)
        return
    if not unit.shaken:
        play.change(key, dps=unit.shaken_at, shaken=True, formed=False)
        play.record(facts.Shaken(unit=key))
    casualties(play, key, dps - room)


def casualties(play: Play, key: str, bases: int) -> None:
    unit = play.now.units[key]
    lost = min(bases, unit.bases)
    if not lost:
        return
    ranks = unit.ranks
    for _ in range(lost):
        ranks = formations.after_casualty(ranks, unit.formation)
    thinned = play.change(key, ranks=ranks)
    play.record(facts.BasesLost(unit=key, bases=lost, destroyed=not ranks))
    if ranks:
        if thinned.shaken_at < unit.shaken_at:
            disorder(play, key, 0)
        return
    play.change(key, status=Status.DESTROYED, quarry=None)
    disengage(play, key)
    _mourn(play, unit, Cause.PERISHED)
    for leader in play.now.leaders_with(key):
        play.change_leader(leader.key, attached=None)


def rout(play: Play, key: str) -> None:
    unit = play.now.units[key]
    if unit.status is Status.ROUTING:
        return
    play.record(facts.Routed(unit=key))
    play.change(
        key, status=Status.ROUTING, shaken=True, formed=False, dps=unit.shaken_at, quarry=None
    )
    disengage(play, key)
    _mourn(play, unit, Cause.ROUTED)
    for leader in play.now.leaders_with(key):
        raise_alarm(play, leader, Cause.SWEPT_AWAY, _grief(leader))


def disengage(play: Play, key: str) -> None:
    """Takes a unit out of its combat, which ends if that leaves its side with nobody in it."""
    unit = play.now.units[key]
    if unit.contact is None:
        return
    _break_off(play, unit)
    rest = locked_in(play.now, unit.contact.melee)
    if not any(each.party is unit.party for each in rest):
        for each in rest:
            _break_off(play, each)


def _break_off(play: Play, unit: Body) -> None:
    assert unit.contact
    last = LastCombat(
        turn=play.now.progress.turn,
        support=unit.contact.support,
        against_ground=unit.contact.against_ground,
    )
    play.change(unit.key, contact=None, last_combat=last)


def locked_in(battle: Battle, melee: str) -> list[Body]:
    """The units in one combat, in no particular order."""
    return [each for each in battle.units.values() if each.contact and each.contact.melee == melee]


def _mourn(play: Play, unit: Body, cause: Cause) -> None:
    if not unit.mourned and not unit.type.is_light:
        play.change(unit.key, mourned=True)
        dps = 3 if unit.legionary and unit.bases >= WHOLE_LEGION else 2
        raise_alarm(play, unit, cause, dps)


def _grief(leader: Leader) -> int:
    return 2 if leader.general else 1


def lose_leader(play: Play, leader: Leader, status: LeaderStatus) -> None:
    play.change_leader(leader.key, status=status, attached=None)
    raise_alarm(play, leader, Cause(status), _grief(leader))


def carry_off(play: Play, leader: Leader) -> None:
    """He leaves the field with his unit."""
    unit = leader.attached or leader.fled_with
    play.change_leader(leader.key, status=LeaderStatus.FLED, attached=None, fled_with=unit)


def raise_alarm(play: Play, who: Body | Leader, cause: Cause, dps: int) -> None:
    """F25."""
    at = who if isinstance(who, Body) else play.now.units.get(who.attached or "")
    alarm = Alarm(
        party=who.party,
        who=who.key,
        cause=cause,
        reason=narration.what_befell(who.name, cause),
        dps=dps,
        at=at.key if at else None,
        advance=at.advance if at else 0,
        culprit=at is who,
    )
    if any(map(alarm.hits, play.now.units.values())):
        play.progress(alarms=(*play.now.progress.alarms, alarm))


def morale(play: Play, action: Morale) -> None:
    if not play.now.progress.alarms:
        raise Refusal("Nothing has happened to shake anybody’s morale.", "F25")
    alarm, *later = play.now.progress.alarms
    units = [play.unit(key) for key in dict.fromkeys(action.units)]
    if not all(map(alarm.hits, units)):
        raise Refusal("Choose among the friends who are still standing.", "F25", field="units")
    play.progress(alarms=tuple(later))
    if not units:
        play.record(facts.Alarmed(alarm=alarm, unit=None))
    for unit in units:
        play.record(facts.Alarmed(alarm=alarm, unit=unit.key))
        disorder(play, unit.key, alarm.dps)


def recover(play: Play, unit: Body, dps: int, *, steadied: bool = False) -> None:
    """Sheds DPs; a shaken unit rallies to 4 instead."""
    if unit.shaken:
        play.change(unit.key, shaken=False, dps=RALLIES_TO)
        play.record(facts.Rallied(unit=unit.key, dps=RALLIES_TO))
    else:
        play.change(unit.key, dps=unit.dps - dps)
        play.record(facts.Recovered(unit=unit.key, dps=dps, steadied=steadied))


def redressing(unit: Body, distance: Distance) -> int:
    """F26: how many DPs the unit would shed."""
    if unit.shaken:
        return unit.dps - RALLIES_TO if distance is Distance.BEYOND_8 else 0
    return min(REDRESSING[unit.grade][distance is not Distance.WITHIN_4], unit.dps)


def redress(play: Play, action: Redress) -> None:
    units = play.units(action.units)
    play.act(units[0].party)
    for unit in units:
        did = play.now.did(unit.key)
        dps = redressing(unit, action.distance)
        if not dps:
            raise Refusal(f"{unit.name} would shed nothing {action.distance}″ of the enemy.", "F26")
        if unit.status is not Status.STANDING:
            raise Refusal(f"{unit.name} cannot redress ranks while {unit.status}.", "F26")
        if unit.contact or did.moved or did.halves or did.redressed:
            play.forbid(f"{unit.name} must be stationary and out of combat, once a turn.", "F26")
        if must_move(play.now, unit):
            play.forbid(f"{unit.name} must repeat the last move.", "F9")
        play.note(unit.key, redressed=True)
        recover(play, unit, dps)
