"""Moving, and the DPs that it costs (F10 to F14)."""

from rules.dice import AVERAGE_DIE
from rules.field import control, disorder, facts, formations, terrain
from rules.field.actions import Drill, Manoeuvre, Move, SwitchMovement, Terrain, Tire
from rules.field.facts import Strain
from rules.field.forming import MOST_LINES
from rules.field.play import Play
from rules.field.setup import Formation
from rules.field.state import Battle, Body, Status, keys
from rules.offers import Throw
from rules.reasons import Refusal
from rules.troops import FieldGrade, FieldType

MARCH_ON_FOOT = 8
MARCH_MOUNTED = 12
ROUGH_DPS = {FieldType.HEAVY_INFANTRY: 2, FieldType.MEDIUM_INFANTRY: 1}
WHOLE_MOVE = 2
HALVES = {Drill.ABOUT_FACE: 1, Drill.CHANGE_FORMATION: 1, Drill.REFORM: 2, Drill.STEP: 2}
_HEAVY = (FieldType.HEAVY_INFANTRY, FieldType.HEAVY_CAVALRY)


def is_swift(troops: FieldType) -> bool:
    """Cavalry other than cataphracts."""
    return troops.is_cavalry and troops is not FieldType.CATAPHRACTS


def most_extra_dice(battle: Battle, unit: Body) -> int:
    """F10."""
    return 2 if is_swift(unit.type) and unit.key in battle.progress.moved_last_turn else 1


def switch(play: Play, action: SwitchMovement) -> None:
    play.progress(full_movement=action.full)
    play.record(facts.MovementSwitched(full=action.full))


def tire(play: Play, action: Tire) -> None:
    unit = play.unit(action.unit)
    if action.dps < 1:
        raise Refusal("Add at least 1 DP.", field="dps")
    play.note(unit.key, moved=True)
    disorder.tire(play, unit.key, action.dps, Strain.MOVING)


def hindrance(battle: Battle, unit: Body) -> tuple[str, str] | None:
    """Why the unit may not move this turn, with the clause."""
    did = battle.did(unit.key)
    if unit.contact:
        return f"{unit.name} cannot move while locked in combat.", "F22"
    if did.steadied:
        return f"{unit.name} must stay halted after being steadied.", "F6"
    if did.redressed:
        return f"{unit.name} stood still to redress ranks.", "F26"
    if control.is_halted(battle, unit):
        return f"{unit.name} must halt after that control test.", "F9"
    if unit.status is Status.LOOTING:
        return f"{unit.name} will not leave off looting the baggage.", "F18"
    return None


def move(play: Play, action: Move) -> None:
    units = play.units(action.units)
    play.act(units[0].party)
    if not 0 <= action.extra <= 2:
        raise Refusal("A move adds no more than two D6.", "F10", field="extra")
    if len({unit.command for unit in units}) > 1 and not action.march:
        play.forbid("Only units under one leader share a roll.", "F10")
    for unit in units:
        _check_move(play, unit, action)
    if units[0].status is not Status.STANDING:
        for unit in units:
            run(play, unit, "move")
        return
    dice = () if action.march else _roll(play, units[0], action.extra, "move")
    play.record(facts.Moved(units=keys(units), dice=dice))
    enemies = [each for each in play.now.line(units[0].party.enemy) if not each.contact]
    for unit in units:
        _advance(play, unit, dice, action.terrain, enemies)


def _check_move(play: Play, unit: Body, action: Move) -> None:
    if play.now.did(unit.key).halves >= WHOLE_MOVE:
        raise Refusal(f"{unit.name} already made a whole move.", "F10")
    if (unit.status is Status.STANDING) != (play.unit(action.units[0]).status is Status.STANDING):
        raise Refusal("Routers and pursuers move on their own.", "F18", field="units")
    if objection := hindrance(play.now, unit):
        play.forbid(*objection)
    if action.extra > 1 and action.extra > most_extra_dice(play.now, unit):
        play.forbid("A second D6 is for cavalry, not cataphracts, that moved last turn.", "F10")
    if action.terrain is Terrain.ROUGH and unit.type.is_cavalry:
        play.forbid(f"Rough ground is usually closed to cavalry such as {unit.name}.", "F12")
    if action.terrain is Terrain.OBSTACLE and unit.type is FieldType.CATAPHRACTS:
        play.forbid("Cataphracts cannot cross obstacles or woods.", "F12")


def _roll(play: Play, unit: Body, extra: int, what: str) -> tuple[int, ...]:
    purpose = f"{what}/{unit.key}"
    dice = play.roll(purpose, Throw(f"Average die to move {unit.name}", faces=AVERAGE_DIE))
    if extra:
        dice += play.roll(f"{purpose}/extra", Throw(f"D6 to move {unit.name}", extra))
    return dice


def _advance(
    play: Play, unit: Body, dice: tuple[int, ...], ground: Terrain, enemies: list[Body]
) -> None:
    inches = sum(dice) or (MARCH_MOUNTED if unit.type.is_cavalry else MARCH_ON_FOOT)
    if play.now.did(unit.key).halves:
        inches //= 2
        play.record(facts.HalfMoved(unit=unit.key, inches=inches))
    room = terrain.nearest(play.now, unit, enemies)
    if room == terrain.OUT_OF_SIGHT:
        room = terrain.nearest(play.now, unit, play.now.line(unit.party.enemy))
    advance = unit.advance + max(min(inches, room - terrain.CLOSE), 0)
    play.change(unit.key, advance=advance, crossed=unit.crossed or ground is not Terrain.OPEN)
    play.note(unit.key, moved=True, halves=WHOLE_MOVE)
    if 6 in dice and unit.formed and unit.formation is not Formation.COLUMN:
        disorder.tire(play, unit.key, dice.count(6), Strain.FATIGUE)
    if ground is not Terrain.OPEN:
        disorder.tire(play, unit.key, terrain_dps(unit, ground), Strain.GROUND)


def terrain_dps(unit: Body, ground: Terrain) -> int:
    """F12. Ruling: formed bowmen count as medium infantry, and minor obstacles spare foot."""
    if unit.type.is_cavalry:
        return int(ground is not Terrain.OPEN)
    return ROUGH_DPS.get(unit.type, 1) if unit.formed and ground is Terrain.ROUGH else 0


def full_move(play: Play, unit: Body, what: str) -> int:
    """The inches of a full unformed move: rolled, or an average if the table sees to movement."""
    extra = 2 if is_swift(unit.type) else 1
    if not play.now.progress.full_movement:
        return 7 * (1 + extra) // 2
    dice = _roll(play, unit, extra, what)
    play.record(facts.Ran(unit=unit.key, dice=dice))
    return sum(dice)


def run(play: Play, unit: Body, what: str) -> None:
    """A pursuer's full move forward, as far as its quarry; anybody else's full move away."""
    inches = full_move(play, unit, what)
    if unit.status is not Status.PURSUING:
        inches = -inches
    elif unit.quarry:
        inches = min(inches, terrain.gap(play.now, unit, play.now.units[unit.quarry]))
    play.change(unit.key, advance=unit.advance + inches, formed=False)
    play.note(unit.key, moved=True, halves=WHOLE_MOVE)


def manoeuvre_dps(unit: Body, action: Manoeuvre) -> int:
    """F13."""
    match action.drill:
        case Drill.WHEEL:
            return action.near and unit.formed and unit.type in _HEAVY
        case Drill.ABOUT_FACE:
            return unit.formed and unit.type.is_cavalry
        case Drill.CHANGE_FORMATION:
            return action.near
        case Drill.PASS_LINES:
            return action.near and not action.eased
    return 0


def manoeuvre(play: Play, action: Manoeuvre) -> None:
    units = play.units(action.units)
    play.act(units[0].party)
    for unit in units:
        halves = play.now.did(unit.key).halves + HALVES.get(action.drill, 0)
        _check_manoeuvre(play, unit, action.drill, halves)
        play.note(unit.key, moved=True, halves=halves)
        if action.drill in (Drill.CHANGE_FORMATION, Drill.REFORM):
            _form(play, unit, action)
        else:
            play.record(facts.Manoeuvred(unit=unit.key, drill=action.drill))
        if action.wing and action.wing is not unit.wing:
            play.change(unit.key, wing=action.wing, outflanking=True)
            play.note(unit.key, halves=WHOLE_MOVE)
        disorder.tire(play, unit.key, int(manoeuvre_dps(unit, action)), Strain.MANOEUVRE)


def _check_manoeuvre(play: Play, unit: Body, drill: Drill, halves: int) -> None:
    if unit.status is not Status.STANDING:
        raise Refusal(f"{unit.name} cannot manoeuvre while {unit.status}.", "F9")
    if objection := hindrance(play.now, unit):
        play.forbid(*objection)
    if halves > WHOLE_MOVE:
        play.forbid(f"Too little of the move is left for {unit.name}.", "F13")
    drilled = unit.grade in (FieldGrade.A, FieldGrade.B) and not unit.type.is_cavalry
    if drill is Drill.STEP and not drilled:
        play.forbid("Only A and B grade infantry step sideways or back.", "F13")
    if drill is Drill.CHANGE_FORMATION and not unit.formed:
        play.forbid(f"{unit.name} must first spend a whole move to re-form.", "F13")


def may_not_form(unit: Body, formation: Formation) -> str | None:
    return formations.objection(
        unit.type, formation, legionary=unit.legionary, may_wedge=unit.may_wedge
    )


def formations_open_to(unit: Body) -> list[tuple[Formation, int]]:
    """F4: each with its number of lines."""
    depths = range(1, min(MOST_LINES, unit.bases) + 1)
    return [
        (formation, lines)
        for formation in Formation
        if not may_not_form(unit, formation)
        for lines in (depths if formation is Formation.LEGION else (1,))
    ]


def _form(play: Play, unit: Body, action: Manoeuvre) -> None:
    if unit.shaken:
        raise Refusal(f"{unit.name} cannot re-form while shaken.", "F4")
    if not 1 <= action.lines <= MOST_LINES:
        raise Refusal(f"A legion has 1 to {MOST_LINES} lines.", "F4", field="lines")
    formation, ranks = unit.formation, unit.ranks
    if action.formation:
        formation = action.formation
        ranks = formations.ranks_of(unit.bases, formation, action.lines)
    elif formation is Formation.UNFORMED:
        formation = Formation.LINE
    if formation is not unit.formation and (objection := may_not_form(unit, formation)):
        play.forbid(objection, "F4")
    play.change(
        unit.key, formation=formation, ranks=ranks, formed=formation is not Formation.UNFORMED
    )
    play.record(facts.Formed(unit=unit.key, formation=formation))
    # A legion that gives up a line may already be at its lower threshold.
    disorder.disorder(play, unit.key, 0)
