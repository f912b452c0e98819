"""Legio VI Julia Augusta as a rule set: which rule carries out each action, and when."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.dice import Dice
from rules.field import (
    after_combat,
    charges,
    combat,
    computer,
    control,
    deployment,
    disorder,
    ending,
    events,
    leaders,
    movement,
    narration,
    sequence,
    shooting,
)
from rules.field.actions import Action
from rules.field.events import Event
from rules.field.play import Play
from rules.field.setup import BattleSetup
from rules.field.state import Battle, Phase
from rules.game import RuleSet, Waiver
from rules.reasons import Refusal
from rules.results import Result

_COMMAND, _MANOEUVRE, _CHARGE, _COMBAT, _AFTER = Phase

# The rule for each kind of action, with its first and last phase; or None, for any time at all.
_RULES: dict[str, tuple[Callable[[Play, Any], None], tuple[Phase, Phase] | None]] = {
    "deploy": (deployment.deploy, None),
    "initiative": (sequence.initiative, None),
    "switch-movement": (movement.switch, None),
    "morale": (disorder.morale, None),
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
    if battle.progress.result:
        raise Refusal("The battle is over.", "F27")
    rule, phases = _RULES[action.kind]
    play = Play(battle, dice, forbid)
    if phases:
        if battle.progress.alarms:
            reason = battle.progress.alarms[0].reason
            raise Refusal(f"{reason}: first say which friends are within 4″.", "F25")
        sequence.reach(play, *phases)
    rule(play, action)
    return play.finish()


BATTLE: RuleSet[BattleSetup, Battle, Action, Event, Result] = RuleSet(
    start=deployment.start,
    decide=decide,
    apply=events.apply,
    choose=computer.choose,
    result=lambda battle: battle.progress.result,
    describe=narration.describe,
    roster=lambda setup, party: setup.army(party).roster,
    report=ending.report,
)
