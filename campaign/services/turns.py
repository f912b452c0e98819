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
from campaign.services.attendance import Attendance, mark_absentees, roll_call
from campaign.services.clock import scheduled_deadline, what_is_due
from campaign.services.notices import Kind, announce, retire
from campaign.services.orders import file_orders
from campaign.services.seats import dismiss_stand_ins
from games import codec
from rules.campaign import game
from rules.campaign.events import Event
from rules.campaign.general import plan_orders
from rules.campaign.orders import Order
from rules.campaign.state import Phase, State
from rules.dice import RecordingDice, Roll

logger = logging.getLogger(__name__)


def record(
    campaign: Campaign,
    before: State,
    step: Record.Step,
    events: Sequence[Event],
    rolls: Sequence[Roll] = (),
) -> State:
    """Logs events and brings the rows into line with them. Nothing else changes the position."""
    campaign.records.create(
        turn=before.turn,
        step=step,
        events_json=codec.to_json(EVENTS, tuple(events)),
        rolls=codec.dump(tuple[Roll, ...], tuple(rolls)),
        at=timezone.now(),
    )
    after = game.fold(before, events)
    store.save(campaign, before, after)
    engagements.lay_tables(campaign, after)
    return after


def orders_of(state: State, attendance: Attendance) -> Sequence[Order]:
    """What the side would do if orders closed now."""
    if attendance.submission:
        return attendance.submission.orders
    if attendance.stood_in:
        return plan_orders(game.view(state, attendance.side.key))
    return ()


def close_orders(
    campaign: Campaign, roll: dict[str, Attendance] | None = None, *, count_absences: bool = True
) -> None:
    _log(campaign)
    state = store.load(campaign)
    roll = roll or roll_call(campaign, state)
    orders = {key: orders_of(state, attendance) for key, attendance in roll.items()}
    for key, attendance in roll.items():
        if attendance.stood_in:
            file_orders(campaign, attendance.side, orders[key], Submission.Source.COMPUTER)
    if count_absences:
        mark_absentees(campaign, state, roll)
    campaign.sides.update(ready=False)
    dice = RecordingDice(campaign.seed)
    events = game.resolve_orders(state, orders, dice)
    moved = record(campaign, state, Record.Step.ORDERS, events, dice.rolls)
    results.follow_games(campaign, moved)
    if results.waits_for_players(campaign, moved):
        _open_phase(campaign, state.turn, f"The armies have moved in turn {state.turn}.")
    else:
        close_engagements(campaign, moved)


def close_engagements(campaign: Campaign, state: State | None = None) -> None:
    """The aftermath. Whatever is still unsettled, and not held over, is settled first."""
    _log(campaign)
    state = state or store.load(campaign)
    outcomes = results.collect(campaign)
    dice = RecordingDice(campaign.seed)
    events = game.resolve_aftermath(state, outcomes, dice)
    after = record(campaign, state, Record.Step.AFTERMATH, events, dice.rolls)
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
    campaign.deadline = scheduled_deadline(campaign, campaign.resolved_at)
    text = news if campaign.finished else f"{news} {what_is_due(campaign)}"
    retire(campaign)
    announce(campaign, Kind.TURN, text, path=reverse("campaign:report", args=[campaign.slug, turn]))
