"""The computer's play, for whichever side is to act. It only proposes: the rules still judge."""

from collections.abc import Iterator

from rules.results import Party
from rules.siege.actions import Action, Flee, LeaveBreach, MarchOut
from rules.siege.computer import besieger, garrison
from rules.siege.state import Siege, Step


def choose(state: Siege) -> Action:
    return next(ideas(state))


def ideas(state: Siege) -> Iterator[Action]:
    """Best first, and ending with one that is always open."""
    if state.step is Step.HONOURS:
        return iter([MarchOut()])
    if state.step is Step.FLIGHT:
        return iter([Flee()])
    if state.offer is not None:
        return iter([garrison.answer_offer(state, state.offer), LeaveBreach()])
    return besieger.ideas(state) if state.active is Party.ATTACKER else garrison.ideas(state)
