"""Which rule carries out each action, and when."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.dice import Dice
from rules.field import (
    after_combat,
    charges,
    combat,
    control,
    corrections,
    deployment,
    disorder,
    ending,
    leaders,
    movement,
    narration,
    sequence,
    shooting,
)
from rules.field.actions import Action
from rules.field.events import Event
from rules.field.play import Play
from rules.field.state import Battle, Phase
from rules.game import Waiver
from rules.reasons import Refusal

_COMMAND, _MANOEUVRE, _CHARGE, _COMBAT, _AFTER = Phase

# The rule for each kind of action, with its first and last phase; or None, for any time at all.
_RULES: dict[str, tuple[Callable[[Play, Any], None], tuple[Phase, Phase] | None]] = {
    "deploy": (deployment.deploy, None),
    "initiative": (sequence.initiative, None),
    "switch-movement": (movement.switch, None),
    "morale": (disorder.morale, None),
    "correct": (corrections.correct, None),
    "concede": (ending.concede, None),
    "draw": (ending.draw, None),
    "go-second": (sequence.go_second, (_COMMAND, _AFTER)),
    "next-phase": (sequence.next_phase, (_COMMAND, _AFTER)),
    "capture": (leaders.capture, (_COMMAND, _AFTER)),
    "escape": (charges.escape, (_COMMAND, _AFTER)),
    "loot": (charges.loot, (_COMMAND, _AFTER)),
    "measure": (combat.measure, (_COMMAND, _AFTER)),
    "move-leader": (leaders.move, (_COMMAND, _COMMAND)),
    "steady": (leaders.steady, (_COMMAND, _COMMAND)),
    "inspire": (leaders.inspire, (_COMMAND, _COMMAND)),
    "control-test": (control.take_test, (_COMMAND, _COMMAND)),
    "sway": (control.sway, (_COMMAND, _COMMAND)),
    "move": (movement.move, (_MANOEUVRE, _MANOEUVRE)),
    "manoeuvre": (movement.manoeuvre, (_MANOEUVRE, _MANOEUVRE)),
    "redress": (disorder.redress, (_MANOEUVRE, _MANOEUVRE)),
    "shoot": (shooting.shoot, (_MANOEUVRE, _MANOEUVRE)),
    "tire": (movement.tire, (_MANOEUVRE, _AFTER)),
    "catch": (charges.catch, (_MANOEUVRE, _AFTER)),
    "charge": (charges.charge, (_CHARGE, _COMBAT)),
    "evade": (charges.evade, (_CHARGE, _COMBAT)),
    "fight": (combat.fight, (_COMBAT, _COMBAT)),
    "relieve": (after_combat.relieve, (_COMBAT, _AFTER)),
    "hold": (after_combat.hold, (_COMBAT, _AFTER)),
    "block": (after_combat.block, (_COMBAT, _AFTER)),
    "end-turn": (sequence.end_turn, (_AFTER, _AFTER)),
}


def decide(battle: Battle, action: Action, dice: Dice, forbid: Waiver) -> Sequence[Event]:
    return carry_out(battle, action, dice, forbid).finish()


def carry_out(battle: Battle, action: Action, dice: Dice, forbid: Waiver) -> Play:
    check_timing(battle, action.kind, forbid)
    rule, phases = _RULES[action.kind]
    play = Play(battle, dice, forbid)
    if phases:
        sequence.reach(play, phases[0])
    rule(play, action)
    return play


def check_timing(battle: Battle, kind: str, forbid: Waiver) -> None:
    progress, phases = battle.progress, _RULES[kind][1]
    if progress.result:
        raise Refusal("The battle is over.", "F27")
    if phases is None:
        return
    if progress.alarms:
        reason = narration.cause_of(battle, progress.alarms[0])
        raise Refusal(f"{reason}: first say which friends are within 4″.", "F25")
    if progress.first is None:
        raise Refusal("Settle the initiative first.", "F5")
    if progress.phase > phases[1]:
        forbid(f"The {phases[1].label} phase of this turn is over.", "F5")


def is_time_for(battle: Battle, kind: str, forbid: Waiver) -> bool:
    """An action of a later phase is accepted, but it closes phases unasked, so is not offered."""
    try:
        check_timing(battle, kind, forbid)
    except Refusal:
        return False
    phases = _RULES[kind][1]
    return phases is None or battle.progress.phase >= phases[0] or kind == "end-turn"
