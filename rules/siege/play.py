"""One action, from whether it may be taken now to any ending that it brings about."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules.dice import Dice, TypedDice
from rules.game import Waiver
from rules.reasons import Refusal
from rules.siege import (
    assault,
    bombardment,
    corrections,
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
from rules.siege.events import Built, Event, ThrownDown
from rules.siege.options import Option
from rules.siege.state import Siege, Step
from rules.siege.volunteers import by_element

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
    "correct": corrections.correct,
}
KINDS = frozenset(_RULES)
# These rules state their conditions apart from their dice and effects. The rest are simply tried.
_CONDITIONS: Mapping[str, Callable[[Siege, Any, Waiver], Option]] = {
    "throw-pips": pips.weigh,
    "move": movement.weigh,
    "bombard": bombardment.weigh,
    "shoot": shooting.weigh,
    "assault": assault.weigh,
    "fight": melee.weigh,
    "surrender": endings.weigh_surrender,
    "flee": endings.weigh_flight,
}
_AT_ANY_TIME = ("surrender", "call-off", "give-up", "correct")
_BEFORE_THE_THROW = (*_AT_ANY_TIME, "throw-pips", "sally", "end-go")
_AT_A_COLLAPSE = (*_AT_ANY_TIME, "build-temporary-wall", "leave-breach")
_CLOSING = {Step.HONOURS: "march-out", Step.FLIGHT: "flee"}


def decide(state: Siege, action: Action, dice: Dice, waiver: Waiver) -> list[Event]:
    _check_moment(state, action.kind)
    event = _RULES[action.kind](state, by_element(state, action), dice, waiver)
    if not endings.may_follow(state, event):
        return [event]
    return [event, *endings.follow(state, event, apply(state, event))]


def weigh(state: Siege, action: Action, waiver: Waiver) -> Option:
    """What an action would need and cost. It is refused just as `decide` would refuse it."""
    _check_moment(state, action.kind)
    if action.kind in _CONDITIONS:
        return _CONDITIONS[action.kind](state, by_element(state, action), waiver)
    event = _RULES[action.kind](state, action, TypedDice(()), waiver)
    return Option(action, cost=event.cost if isinstance(event, Built | ThrownDown) else None)


def consider(state: Siege, action: Action) -> Option | None:
    """The action with the first rule against it, if any. None if no override could allow it."""
    objections: list[Refusal] = []

    def note(reason: str, clause: str, /) -> None:
        objections.append(Refusal(reason, clause, overridable=True))

    try:
        option = weigh(state, action, note)
    except Refusal:
        return None
    return replace(option, objection=objections[0]) if objections else option


def is_the_moment(state: Siege, kind: str) -> bool:
    """Whether the bound has reached a point at which this kind of action can be taken."""
    try:
        _check_moment(state, kind)
    except Refusal:
        return False
    return True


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
