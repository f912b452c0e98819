"""The campaign game's entry points."""

from rules.campaign.aftermath import resolve_aftermath
from rules.campaign.checks import check_orders
from rules.campaign.consistency import check_state
from rules.campaign.corrections import correct
from rules.campaign.draft import Draft, apply, fold
from rules.campaign.sight import keep_watch
from rules.campaign.state import State
from rules.campaign.tables import setup_for
from rules.campaign.turn import resolve_orders
from rules.campaign.view import umpire_view, view

__all__ = [
    "apply",
    "begin",
    "check_orders",
    "check_state",
    "correct",
    "fold",
    "resolve_aftermath",
    "resolve_orders",
    "setup_for",
    "umpire_view",
    "view",
]


def begin(state: State) -> State:
    """The opening position, checked, with what each side can first see written down (C16)."""
    check_state(state)
    draft = Draft(state)
    keep_watch(draft)
    return draft.state()
