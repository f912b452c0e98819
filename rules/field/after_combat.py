"""After-combat moves and relieving ranks (F22, F23)."""

from collections.abc import Sequence

from rules.field import disorder, facts, movement
from rules.field.actions import Block, Hold, Relieve
from rules.field.play import Play
from rules.field.settings import AfterCombatTable, Outcome, Response, Responses
from rules.field.state import FALL_BACK, OFF_TABLE, AfterMove, Battle, Body, Cause, Status
from rules.reasons import Refusal
from rules.troops import FieldGrade

RELIEVING_MOVES = (AfterMove.HALT, AfterMove.FALL_BACK, AfterMove.FOLLOW_UP)
GIVING_GROUND = (AfterMove.FALL_BACK, AfterMove.RETIRE)
_PRESSING = (AfterMove.FOLLOW_UP, AfterMove.PURSUE)
_ORDER = {move: place for place, move in enumerate(AfterMove)}
_OUTRIGHT = {Response(m.value): m for m in AfterMove} | {Response.PURSUE_OR_HALT: AfterMove.PURSUE}


def column(table: AfterCombatTable, unit: Body, enemies: Sequence[Body]) -> Responses:
    """Which column applies, going by the units as they were when the dice were thrown."""
    if unit.type.is_cavalry:
        formed_foot = any(each.formed and not each.type.is_cavalry for each in enemies)
        charged = unit.contact is not None and unit.contact.charged
        return table.cavalry_v_formed_foot if formed_foot and charged else table.any_other
    if not all(each.type.is_cavalry for each in enemies):
        return table.foot_v_foot
    charged = any(each.contact and each.contact.charged for each in enemies)
    return table.formed_foot_v_cavalry if unit.formed and charged else table.any_other


def move_for(response: Response, unit: Body) -> AfterMove:
    """Ruling: "shaken" and "unformed" go by the unit as the combat has left it."""
    if response in _OUTRIGHT:
        return _OUTRIGHT[response]
    if response is Response.FALL_BACK_OR_RETIRE:
        return AfterMove.FALL_BACK if unit.formed else AfterMove.RETIRE
    return AfterMove.ROUT if unit.shaken else AfterMove.RETIRE


def set_due(play: Play, side: Sequence[Body], enemies: Sequence[Body], outcome: Outcome) -> None:
    """`side` is as it was before the dice, its supports last."""
    table = play.now.setup.settings.after_combat
    for place, before in enumerate(side):
        unit = play.now.units[before.key]
        response = column(table, before if before.contact else side[0], enemies).to(outcome)
        due = move_for(response, unit)
        if due is AfterMove.PURSUE:
            quarry = enemies[place % len(enemies)].key
            if before.contact and not unit.shaken:
                play.change(unit.key, quarry=quarry)
            else:
                due = AfterMove.FOLLOW_UP
        drilled = unit.legionary and unit.grade in (FieldGrade.A, FieldGrade.B)
        may_halt = drilled and due is AfterMove.PURSUE and response is Response.PURSUE_OR_HALT
        play.note(unit.key, outcome=outcome, due=due, may_halt=may_halt)


def due_moves(battle: Battle) -> list[tuple[Body, AfterMove]]:
    """The defeated first; then the first player before the second, each from the right."""
    due = {key: did.due for key, did in battle.doings.items() if did.due}
    if not due:
        return []
    first, second = map(battle.line, battle.parties)
    moves = [(unit, due[unit.key]) for unit in first + second if unit.key in due]
    return sorted(moves, key=lambda each: _ORDER[each[1]])


def may_relieve(battle: Battle, unit: Body) -> bool:
    did = battle.did(unit.key)
    able = unit.formed and unit.dps > 0 and unit.reliefs_left > 0
    return able and did.due in RELIEVING_MOVES and not did.relieved


def relieve(play: Play, action: Relieve) -> None:
    unit = play.unit(action.unit)
    if not may_relieve(play.now, unit):
        raise Refusal(
            "A formed legion with a DP and a fresh line relieves ranks on a halt, fall-back or "
            "follow-up.",
            "F23",
        )
    due = play.now.did(unit.key).due
    stays = due is AfterMove.FALL_BACK
    play.change(unit.key, dps=unit.dps - 1, reliefs_used=unit.reliefs_used + 1)
    play.note(unit.key, relieved=True, due=AfterMove.HALT if stays else due)
    play.record(facts.Relieved(unit=unit.key, stayed=stays))


def hold(play: Play, action: Hold) -> None:
    unit = play.unit(action.unit)
    did = play.now.did(unit.key)
    if did.due is not AfterMove.PURSUE:
        raise Refusal(f"No pursuit is due from {unit.name}.", "F22")
    if not did.may_halt:
        play.forbid("Only A and B grade Romans who have beaten foot may halt.", "F22")
    play.change(unit.key, quarry=None)
    play.note(unit.key, due=AfterMove.HALT)
    play.record(facts.Held(unit=unit.key))


def block(play: Play, action: Block) -> None:
    unit = play.unit(action.unit)
    due = play.now.did(unit.key).due
    if due is None or due not in GIVING_GROUND:
        raise Refusal(f"{unit.name} need not fall back or retire.", "F22")
    play.note(unit.key, due=None)
    play.record(facts.Blocked(unit=unit.key, move=due))
    disorder.casualties(play, unit.key, 1)


def make_moves(play: Play) -> bool:
    """Makes every move that is due, and says whether anybody routed."""
    moves = due_moves(play.now)
    pressed = {(u.contact.melee, u.party.enemy) for u, m in moves if u.contact and m in _PRESSING}
    for unit, move in moves:
        play.note(unit.key, due=None)
        if move is AfterMove.ROUT:
            disorder.rout(play, unit.key)
            movement.run(play, play.now.units[unit.key], "rout")
        elif move is AfterMove.RETIRE:
            _retire(play, unit)
        elif move is AfterMove.FALL_BACK:
            play.change(unit.key, advance=unit.advance - FALL_BACK)
            play.record(facts.MovedAfterCombat(unit=unit.key, move=move))
            if unit.contact and (unit.contact.melee, unit.party) not in pressed:
                disorder.disengage(play, unit.key)
        elif move is not AfterMove.HALT:
            _press(play, play.now.units[unit.key], move)
    return any(move is AfterMove.ROUT for _, move in moves)


def _retire(play: Play, unit: Body) -> None:
    play.record(facts.MovedAfterCombat(unit=unit.key, move=AfterMove.RETIRE))
    disorder.disengage(play, unit.key)
    if dps := disorder.RETIRING_DPS.get(unit.type):
        disorder.raise_alarm(play, unit, Cause.RETIRED, dps)
    movement.run(play, unit, "retire")


def _press(play: Play, unit: Body, move: AfterMove) -> None:
    """Victors follow up instead of pursuing while any enemy still stands against them."""
    if move is AfterMove.FOLLOW_UP or unit.contact:
        play.change(unit.key, advance=unit.advance + FALL_BACK, quarry=None)
        play.record(facts.MovedAfterCombat(unit=unit.key, move=AfterMove.FOLLOW_UP))
        return
    play.record(facts.MovedAfterCombat(unit=unit.key, move=move))
    gone = unit.quarry is None or play.now.units[unit.quarry].status in OFF_TABLE
    unit = play.change(unit.key, status=Status.PURSUING, quarry=None if gone else unit.quarry)
    movement.run(play, unit, "pursue")
