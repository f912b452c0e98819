"""Being in control, and the test for those who are not (F8, F9)."""

from enum import StrEnum

from rules.dice import AVERAGE_DIE, D6, Faces
from rules.field import facts, terrain
from rules.field.actions import ControlTest, Sway
from rules.field.play import Play
from rules.field.state import Battle, Body, Status
from rules.offers import Throw
from rules.reasons import Refusal
from rules.troops import FieldGrade


class Conduct(StrEnum):
    HALT = "must halt and may not charge"
    FREE = "may act freely"
    REPEAT = "must repeat the last move"


CONDUCT = {
    1: Conduct.HALT,
    2: Conduct.HALT,
    3: Conduct.FREE,
    4: Conduct.FREE,
    5: Conduct.REPEAT,
    6: Conduct.REPEAT,
}


def in_control(battle: Battle, unit: Body) -> bool:
    """F8 on the computer's field, where a command's units that keep abreast are a line."""
    for leader in battle.leaders.values():
        if leader.attached == unit.key:
            return True
        if leader.party is unit.party and leader.command == unit.command and leader.present:
            with_him = battle.units[leader.attached] if leader.attached else unit
            if abs(with_him.advance - unit.advance) <= terrain.NEAR:
                return True
    return False


def control_die(unit: Body) -> Faces:
    steady_lights = unit.type.is_light and unit.grade in (FieldGrade.B, FieldGrade.C)
    return AVERAGE_DIE if unit.grade is FieldGrade.A or steady_lights else D6


def bonus(unit: Body, charging: bool) -> int:
    return int(charging or unit.status is not Status.STANDING)


def conduct_on(total: int) -> Conduct:
    """Ruling: a total beyond 1 to 6 counts as the nearest."""
    return CONDUCT[min(max(total, 1), 6)]


def conduct(battle: Battle, unit: Body) -> Conduct | None:
    total = battle.did(unit.key).test
    return None if total is None else conduct_on(total)


def is_halted(battle: Battle, unit: Body) -> bool:
    """By its test: told to halt, or to repeat a turn in which it is known to have stood still."""
    result = conduct(battle, unit)
    if result is None:
        return False
    if result is Conduct.REPEAT and unit.status is Status.STANDING:
        return battle.progress.full_movement and unit.key not in battle.progress.moved_last_turn
    return result is Conduct.HALT


def must_move(battle: Battle, unit: Body) -> bool:
    return unit.key in battle.progress.moved_last_turn and conduct(battle, unit) is Conduct.REPEAT


def take_test(play: Play, action: ControlTest) -> None:
    units = play.units(action.units)
    play.act(units[0].party)
    for unit in units:
        if play.now.did(unit.key).test is not None:
            raise Refusal(f"{unit.name} already tested this turn.", "F9")
        if unit.status is Status.STANDING and play.now.leaders_with(unit.key):
            play.forbid(f"A leader is with {unit.name}, so no test is needed.", "F8")
        throw = Throw(f"Control test for {unit.name}", faces=control_die(unit))
        (die,), more = play.roll(f"control/{unit.key}", throw), bonus(unit, action.charging)
        play.note(unit.key, test=die + more)
        play.record(facts.ControlTested(unit=unit.key, status=unit.status, die=die, bonus=more))


def sway(play: Play, action: Sway) -> None:
    unit = play.unit(action.unit)
    did = play.now.did(unit.key)
    if did.test is None or did.swayed:
        raise Refusal("A leader changes a control test once, after the roll.", "F9")
    if not play.now.leaders_with(unit.key):
        play.forbid(f"No leader is attached to {unit.name}.", "F9")
    total = did.test + (1 if action.up else -1)
    play.note(unit.key, test=total, swayed=True)
    play.record(facts.Swayed(unit=unit.key, status=unit.status, total=total))


def regain_control(play: Play) -> None:
    """At the end of the Command phase, a test under 5 stops a rout, a pursuit or looting."""
    tested = [play.now.units[key] for key, did in play.now.doings.items() if did.test is not None]
    for unit in tested:
        carried_away = unit.on_table and unit.status is not Status.STANDING
        if carried_away and conduct(play.now, unit) is not Conduct.REPEAT:
            play.change(unit.key, status=Status.STANDING, quarry=None)
