"""The campaign's past, as one person may know it."""

from campaign import store
from campaign.roles import Roles
from rules.campaign import game, reports
from rules.campaign.events import Happening
from rules.campaign.state import Phase
from rules.campaign.view import View

_TRIFLES = (Happening.INCOME, Happening.PRESTIGE, Happening.SIGHTED, Happening.MARCHED)
_OUTCOMES = (
    *(Happening.BATTLE_WON, Happening.BATTLE_DRAWN, Happening.PLACE_TAKEN),
    *(Happening.STORMED, Happening.SURRENDERED, Happening.SIEGE_ABANDONED),
    *(Happening.WAR_DECLARED, Happening.REVOLTED, Happening.SUBDUED, Happening.REBELLED),
)


def last_reported(view: View) -> int:
    """The latest turn in which anything has happened, or 0."""
    return view.turn - (view.phase is Phase.ORDERS)


def _lightness(line: reports.Line) -> tuple[bool, ...]:
    return line.kind not in _OUTCOMES, line.kind in _TRIFLES, not line.public


def headlines(lines: list[reports.Line], most: int) -> list[reports.Line]:
    """The weightiest, still in the order in which they happened."""
    ranked = sorted(enumerate(lines), key=lambda it: _lightness(it[1]))
    return [line for _, line in sorted(ranked[:most], key=lambda it: it[0])]


def view_at(roles: Roles, turn: int) -> View:
    """What this person's side could see as that turn opened."""
    state = store.opening(roles.campaign)
    for record in roles.campaign.records.standing().filter(turn__lt=turn):
        state = game.fold(state, record.events)
    return roles.view_of(state)
