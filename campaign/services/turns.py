"""C3: closing a phase and opening the next, for a campaign that is locked."""

import logging
from collections.abc import Sequence

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaign import store
from campaign.models import Campaign, Record, Submission
from campaign.models.log import EVENTS
from campaign.services import engagements, results
from campaign.services.attendance import (
    Attendance,
    clear_readiness,
    mark_absentees,
    tell_the_fallen,
)
from campaign.services.clock import next_deadline, what_is_due
from campaign.services.commands import find_commands
from campaign.services.notices import Kind, announce, retire
from campaign.services.orders import file_orders
from campaign.services.planning import Plan, Resolution
from campaign.services.planning import orders_of as orders_of
from campaign.services.seats import dismiss_stand_ins
from games import codec
from rules.campaign import game
from rules.campaign.events import Event
from rules.campaign.state import Phase, State
from rules.dice import Roll

logger = logging.getLogger(__name__)


def record(
    campaign: Campaign,
    before: State,
    step: Record.Step,
    events: Sequence[Event],
    rolls: Sequence[Roll] = (),
) -> State:
    """Logs events and brings the rows into line with them. Nothing else changes the position."""
    return _record(campaign, before, step, Resolution(events, rolls, game.fold(before, events)))


def _record(campaign: Campaign, before: State, step: Record.Step, resolved: Resolution) -> State:
    campaign.records.create(
        turn=before.turn,
        step=step,
        events_json=codec.to_json(EVENTS, tuple(resolved.events)),
        rolls=codec.dump(tuple[Roll, ...], tuple(resolved.rolls)),
        at=timezone.now(),
    )
    store.save(campaign, before, resolved.after)
    find_commands(campaign)
    tell_the_fallen(campaign, before, resolved.after)
    engagements.lay_tables(campaign, resolved.after)
    return resolved.after


def close_orders(
    campaign: Campaign,
    roll: dict[str, Attendance] | None = None,
    *,
    count_absences: bool = True,
    plan: Plan | None = None,
) -> None:
    _log(campaign)
    plan = plan or Plan(campaign, roll)
    state = plan.state
    for key, attendance in plan.roll.items():
        if attendance.stood_in:
            file_orders(campaign, attendance.side, plan.orders[key], Submission.Source.COMPUTER)
    if count_absences:
        mark_absentees(campaign, state, plan.roll)
    clear_readiness(campaign)
    moved = _record(campaign, state, Record.Step.ORDERS, plan.movement)
    results.follow_games(campaign, moved, plan.plays)
    if results.waits_for_players(campaign, moved):
        _open_phase(campaign, state.turn, f"The armies have moved in turn {state.turn}.")
    else:
        close_engagements(campaign, moved, plan=plan)


def close_engagements(
    campaign: Campaign, state: State | None = None, *, plan: Plan | None = None
) -> None:
    """The aftermath. Whatever is still unsettled, and not held over, is settled first."""
    _log(campaign)
    plan = plan or Plan(campaign)
    state = state or plan.state
    outcomes = results.collect(campaign, plan.plays)
    after = _record(campaign, state, Record.Step.AFTERMATH, plan.aftermath(state, outcomes))
    if after.phase is Phase.FINISHED:
        engagements.open_to_all(campaign)
        verdict = f"{after.sides[after.winner].name} won." if after.winner else "Nobody won."
        _open_phase(campaign, state.turn, f"The campaign is over. {verdict}")
    else:
        dismiss_stand_ins(campaign)
        _open_phase(campaign, state.turn, f"Turn {state.turn} is resolved.")


def _log(campaign: Campaign) -> None:
    phase = f"{campaign.slug}, turn {campaign.turn} {campaign.phase}"
    logger.debug("Resolving %s", phase)
    transaction.on_commit(lambda: logger.info("Resolved %s", phase))


def _open_phase(campaign: Campaign, turn: int, news: str) -> None:
    campaign.resolved_at = timezone.now()
    campaign.deadline = next_deadline(campaign, campaign.resolved_at)
    text = news if campaign.finished else f"{news} {what_is_due(campaign)}"
    retire(campaign)
    announce(campaign, Kind.TURN, text, path=reverse("campaign:report", args=[campaign.slug, turn]))
