"""Disorder points, casualties, routs, morale and redressing ranks (F14, F24 to F26)."""

from rules.field import formations
from rules.field.actions import Distance, Morale, Redress
from rules.field.control import must_move
from rules.field.play import Play
from rules.field.state import Alarm, Battle, Body, Leader, LeaderStatus, Status
from rules.reasons import Refusal
from rules.results import Party
from rules.troops import FieldGrade, FieldType
from rules.words import so_many

FATIGUE_CAP = 3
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


def tire(play: Play, key: str, dps: int, cause: str, clause: str) -> None:
    """F14: fatigue, terrain and manoeuvre never raise a total above 3."""
    if not dps:
        return
    unit = play.now.units[key]
    if (taken := min(dps, FATIGUE_CAP - unit.dps)) > 0:
        play.change(key, dps=unit.dps + taken)
        play.tell(f"{unit.name} took {so_many(taken, 'DP')} {cause}.", clause)
    else:
        play.tell(f"{unit.name} took no DP {cause}: those stop at {FATIGUE_CAP}.", "F14")


def disorder(play: Play, key: str, dps: int) -> None:
    """F24: DPs from shooting, combat or morale, which past the threshold remove bases instead."""
    unit = play.now.units[key]
    room = 0 if unit.shaken else max(unit.shaken_at - unit.dps, 0)
    if dps < room:
        play.change(key, dps=unit.dps + dps)
        return
    if not unit.shaken:
        play.change(key, dps=unit.shaken_at, shaken=True, formed=False)
        play.tell(f"{unit.name} became shaken.", "F24")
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
    if ranks:
        play.tell(f"{unit.name} lost {so_many(lost, 'base')}.", "F24")
        if thinned.shaken_at < unit.shaken_at:
            disorder(play, key, 0)
        return
    play.tell(f"{unit.name} lost {so_many(lost, 'base')}, and the unit was destroyed.", "F24")
    play.change(key, status=Status.DESTROYED, quarry=None)
    disengage(play, key)
    _mourn(play, unit, "perished")
    for leader in play.now.leaders_with(key):
        play.change_leader(leader.key, attached=None)


def rout(play: Play, key: str) -> None:
    unit = play.now.units[key]
    if unit.status is Status.ROUTING:
        return
    play.tell(f"{unit.name} routed.", "F22")
    play.change(
        key, status=Status.ROUTING, shaken=True, formed=False, dps=unit.shaken_at, quarry=None
    )
    disengage(play, key)
    _mourn(play, unit, "routed")
    for leader in play.now.leaders_with(key):
        mourn_leader(play, leader, "was swept away in the rout")


def disengage(play: Play, key: str) -> None:
    """Takes a unit out of its combat, which ends if that leaves its side with nobody in it."""
    unit = play.now.units[key]
    if unit.contact is None:
        return
    play.change(key, contact=None)
    rest = locked_in(play.now, unit.contact.melee)
    if not any(each.party is unit.party for each in rest):
        for each in rest:
            play.change(each.key, contact=None)


def locked_in(battle: Battle, melee: str) -> list[Body]:
    """The units in one combat, in no particular order."""
    return [each for each in battle.units.values() if each.contact and each.contact.melee == melee]


def _mourn(play: Play, unit: Body, fate: str) -> None:
    if not unit.mourned and not unit.type.is_light:
        play.change(unit.key, mourned=True)
        dps = 3 if unit.legionary and unit.bases >= WHOLE_LEGION else 2
        raise_alarm(play, unit.party, f"{unit.name} {fate}", dps, unit, culprit=True)


def mourn_leader(play: Play, leader: Leader, fate: str) -> None:
    unit = play.now.units[leader.attached] if leader.attached else None
    raise_alarm(play, leader.party, f"{leader.name} {fate}", 1 + leader.general, unit)


def lose_leader(play: Play, leader: Leader, status: LeaderStatus) -> None:
    play.change_leader(leader.key, status=status, attached=None)
    mourn_leader(play, leader, f"was {status}")


def raise_alarm(
    play: Play, party: Party, reason: str, dps: int, at: Body | None, *, culprit: bool = False
) -> None:
    """F25."""
    key, advance = (at.key, at.advance) if at else (None, 0)
    alarm = Alarm(party=party, reason=reason, dps=dps, at=key, advance=advance, culprit=culprit)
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
        play.tell(f"{alarm.reason}, with no friends within 4″.", "F25")
    for unit in units:
        play.tell(f"{unit.name} took {so_many(alarm.dps, 'DP')}: {alarm.reason}.", "F25")
        disorder(play, unit.key, alarm.dps)


def recover(play: Play, unit: Body, dps: int, clause: str) -> None:
    """Sheds DPs; a shaken unit rallies to 4 instead."""
    if unit.shaken:
        play.change(unit.key, shaken=False, dps=RALLIES_TO)
        play.tell(f"{unit.name} rallied to {RALLIES_TO} DPs.", "F26")
    else:
        play.change(unit.key, dps=unit.dps - dps)
        play.tell(f"{unit.name} shed {so_many(dps, 'DP')}.", clause)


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
        recover(play, unit, dps, "F26")
