"""Reading a campaign's past from its log."""

from collections.abc import Iterator
from dataclasses import fields

from campaign import store
from campaign.models import Campaign, Record, Side
from campaign.roles import Roles
from campaign.services.locking import changing
from games import services as games
from games.models import Game
from rules.campaign import game, reports
from rules.campaign.events import Event
from rules.campaign.state import State


def events_of_turn(campaign: Campaign, turn: int) -> list[Event]:
    """All of them, secrets too: a page shows them only through a side's report."""
    return [
        event for each in campaign.records.standing().filter(turn=turn) for event in each.events
    ]


def report_for(roles: Roles, turn: int) -> list[reports.Line]:
    names, events = store.opening(roles.campaign), events_of_turn(roles.campaign, turn)
    if roles.sees_everything:
        return reports.full_report(names, events)
    return reports.report(names, events, roles.side_key)


def ledger_of(campaign: Campaign, side: Side, since: int = 0) -> list[reports.Entry]:
    records = campaign.records.standing().filter(turn__gte=since).only("campaign", "events_json")
    events = (event for each in records for event in each.events)
    return reports.ledger(events, side.key, store.load(campaign).sides[side.key].treasury)


def replay(campaign: Campaign) -> Iterator[tuple[Record, State]]:
    """Each standing record, with the position that it led to."""
    state = store.opening(campaign)
    for record in campaign.records.standing().iterator():
        state = game.fold(state, record.events)
        yield record, state


def discrepancies(campaign: Campaign) -> list[str]:
    """Where the live position differs from the fold of its stored events."""
    with changing(campaign):
        folded = store.opening(campaign)
        try:
            for _, state in replay(campaign):
                folded = state
            live = store.read(campaign)
        except (ValueError, LookupError) as error:
            return [f"the stored events or rows cannot be read ({type(error).__name__})"]
        parts = [each.name for each in fields(State)]
        faults = [
            f"the {name} differ" for name in parts if getattr(folded, name) != getattr(live, name)
        ]
        tables = Game.objects.filter(engagement__campaign=campaign)
        return faults + [
            f"the log of the {each} differs" for each in tables if not games.verify(each)
        ]
