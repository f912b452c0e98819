"""The computer's play, for whichever side is to act. It only proposes: the rules still judge."""

from rules.results import Party
from rules.siege.actions import Action, Flee, MarchOut
from rules.siege.computer import besieger, garrison
from rules.siege.state import Siege, Step


def choose(state: Siege) -> Action:
    if state.step is Step.HONOURS:
        return MarchOut()
    if state.step is Step.FLIGHT:
        return Flee()
    if state.offer is not None:
        return garrison.answer_offer(state, state.offer)
    return besieger.choose(state) if state.active is Party.ATTACKER else garrison.choose(state)
