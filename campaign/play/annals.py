"""The campaign's past, as one person may know it."""

from campaign import store
from campaign.roles import Roles
from campaign.services.history import events_of_turn
from rules.campaign import game, reports
from rules.campaign.events import Happening
from rules.campaign.state import Phase
from rules.campaign.view import View

_TRIFLES = (Happening.INCOME, Happening.PRESTIGE, Happening.SIGHTED, Happening.MARCHED)


def last_reported(view: View) -> int:
    """The latest turn in which anything has happened, or 0."""
    return view.turn - (view.phase is Phase.ORDERS)


def report(roles: Roles, view: View, turn: int) -> list[reports.Line]:
    events = events_of_turn(roles.campaign, turn)
    if roles.sees_everything:
        return reports.full_report(view, events)
    return reports.report(view, events, roles.side_key)


def headlines(lines: list[reports.Line], most: int) -> list[reports.Line]:
    """The weightiest, still in the order in which they happened."""
    ranked = sorted(enumerate(lines), key=lambda it: (it[1].kind in _TRIFLES, not it[1].public))
    return [line for _, line in sorted(ranked[:most], key=lambda it: it[0])]


def ledger(roles: Roles, view: View) -> list[reports.Entry]:
    if view.side is None:
        return []
    events = (event for record in roles.campaign.records.standing() for event in record.events)
    return reports.ledger(events, view.side.key, view.side.treasury)


def view_at(roles: Roles, turn: int) -> View:
    """What this person's side could see as that turn opened."""
    state = store.opening(roles.campaign)
    for record in roles.campaign.records.standing().filter(turn__lt=turn):
        state = game.fold(state, record.events)
    return (game.umpire_view if roles.sees_everything else game.view)(state, roles.side_key)
