"""The campaign's past, as one person may know it."""

from campaign import store
from campaign.roles import Roles
from rules.campaign import game, reports
from rules.campaign.events import Happening
from rules.campaign.state import Phase
from rules.campaign.view import View

_TRIFLES = (Happening.INCOME, Happening.PRESTIGE, Happening.SIGHTED, Happening.MARCHED)


def last_reported(view: View) -> int:
    """The latest turn in which anything has happened, or 0."""
    return view.turn - (view.phase is Phase.ORDERS)


def headlines(lines: list[reports.Line], most: int) -> list[reports.Line]:
    """The weightiest, still in the order in which they happened."""
    ranked = sorted(enumerate(lines), key=lambda it: (it[1].kind in _TRIFLES, not it[1].public))
    return [line for _, line in sorted(ranked[:most], key=lambda it: it[0])]


def view_at(roles: Roles, turn: int) -> View:
    """What this person's side could see as that turn opened."""
    state = store.opening(roles.campaign)
    for record in roles.campaign.records.standing().filter(turn__lt=turn):
        state = game.fold(state, record.events)
    return roles.view_of(state)
