"""One action, from whether it may be taken now to any ending that it brings about."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.dice import Dice
from rules.game import Waiver
from rules.reasons import Refusal
from rules.siege import (
    assault,
    bombardment,
    endings,
    engineering,
    melee,
    movement,
    pips,
    sally,
    shooting,
)
from rules.siege.actions import Action
from rules.siege.effects import apply
from rules.siege.events import Event
from rules.siege.state import Siege, Step

_RULES: Mapping[str, Callable[[Siege, Any, Dice, Waiver], Event]] = {
    "throw-pips": pips.throw_pips,
    "move": movement.move,
    "build-lines": engineering.build_lines,
    "build-ramp": engineering.build_ramp,
    "fill-ditch": engineering.fill_ditch,
    "build-temporary-wall": engineering.build_temporary_wall,
    "leave-breach": engineering.leave_breach,
    "bombard": bombardment.bombard,
    "shoot": shooting.shoot,
    "assault": assault.assault,
    "fight": melee.fight,
    "sally": sally.sally,
    "throw-down": sally.throw_down,
    "end-go": endings.end_go,
    "surrender": endings.surrender,
    "march-out": endings.march_out,
    "flee": endings.flee,
    "call-off": endings.call_off,
    "give-up": endings.give_up,
}
_AT_ANY_TIME = ("surrender", "call-off", "give-up")
_BEFORE_THE_THROW = (*_AT_ANY_TIME, "throw-pips", "sally", "end-go")
_AT_A_COLLAPSE = (*_AT_ANY_TIME, "build-temporary-wall", "leave-breach")
_CLOSING = {Step.HONOURS: "march-out", Step.FLIGHT: "flee"}


def decide(state: Siege, action: Action, dice: Dice, waiver: Waiver) -> list[Event]:
    _check_moment(state, action.kind)
    event = _RULES[action.kind](state, action, dice, waiver)
    if not endings.may_follow(state, event):
        return [event]
    return [event, *endings.follow(state, event, apply(state, event))]


def _check_moment(state: Siege, kind: str) -> None:
    step = state.step
    if state.result:
        raise Refusal("The siege is over.")
    if step in _CLOSING:
        if kind != _CLOSING[step]:
            raise Refusal("The city is lost. All that is left is to say who gets away.")
    elif kind in _CLOSING.values():
        raise Refusal("The city has neither fallen nor surrendered.", "S19")
    elif state.offer is not None and kind not in _AT_A_COLLAPSE:
        raise Refusal("The defender must first take or leave the temporary wall.", "S8")
    elif step in (Step.DEPLOYMENT, Step.PIPS) and kind not in _BEFORE_THE_THROW:
        is_deploying = step is Step.DEPLOYMENT and kind == "move"
        if not is_deploying:
            raise Refusal("Throw the PIPs first.", "S3")
