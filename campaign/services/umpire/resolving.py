"""Seeing how a phase might go, closing it ahead of the clock, and starting the clock again."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from django.db import InterfaceError, OperationalError

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Ruling
from campaign.roles import as_umpire
from campaign.services import results, turns
from campaign.services.attendance import roll_call
from campaign.services.clock import restart_clock
from campaign.services.engagements import open_engagements
from campaign.services.locking import check_under_way
from campaign.services.planning import Plan
from campaign.services.rulings import log_ruling
from campaign.services.scales import on_the_map
from campaign.services.umpire.locking import making_a_ruling
from games import services as games
from games.errors import Stale
from games.models import Game
from rules.campaign import game
from rules.campaign.events import Event
from rules.campaign.state import Phase, State
from rules.dice import SeededDice
from rules.reasons import Refusal
from rules.results import Result

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Preview:
    events: tuple[Event, ...]
    state: State


def preview(campaign: Campaign, by: User) -> Preview:
    """C17: the present phase with other dice. Nothing is stored."""
    as_umpire(campaign, by)
    state, dice = store.load(campaign), SeededDice(secrets.token_hex())
    check_under_way(campaign)
    if state.phase is Phase.ORDERS:
        roll = roll_call(campaign, state)
        orders = {key: turns.orders_of(state, attendance) for key, attendance in roll.items()}
        events = game.resolve_orders(state, orders, dice)
        moved = game.fold(state, events)
        if not moved.engagements:
            events += game.resolve_aftermath(moved, {}, dice)
    else:
        due = (each for each in open_engagements(campaign) if not results.is_held(each))
        outcomes = {each.key: on_the_map(each, _likely_result(each.table)) for each in due}
        events = game.resolve_aftermath(state, outcomes, dice)
    return Preview(events, game.fold(state, events))


def _likely_result(table: Game) -> Result:
    """C7: what is settled, or else the first report, or else the computer's play from here."""
    first = table.reports.filter(withdrawn=False).first()
    known: Result | None = games.result_of(table) or (first.outcome if first else None)
    return known or table.game_kind.rules.play_out(table.state, SeededDice(secrets.token_hex()))


def resolve_now(
    campaign: Campaign,
    by: User,
    reason: str,
    *,
    position: UUID | None = None,
    count_absences: bool = False,
) -> None:
    """Closes the present phase. Absence counts only if asked, since the time was cut short."""
    as_umpire(campaign, by)
    campaign.refresh_from_db()
    plan = Plan(campaign)
    if campaign.started and not campaign.finished:
        with _trying_to_resolve(campaign):
            plan.work_ahead(may_close=True, time_is_up=True)
    with making_a_ruling(campaign, by, reason, position):
        check_under_way(campaign)
        what = "Orders" if campaign.phase == Phase.ORDERS else "Results"
        text = f"{what} for turn {campaign.turn} were closed by the umpire."
        log_ruling(campaign, by, Ruling.Kind.CLOCK, text, reason)
        if campaign.pause != Campaign.Pause.ORGANISER:
            campaign.pause, campaign.failures = "", 0
        with _trying_to_resolve(campaign):
            _close_phase(campaign, plan if plan.still_holds() else Plan(campaign), count_absences)


@contextmanager
def _trying_to_resolve(campaign: Campaign) -> Iterator[None]:
    """This is how an umpire tries a campaign that was set aside, so it may fail again."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception as fault:
        logger.exception("Could not resolve turn %s of %s", campaign.turn, campaign.slug)
        raise Refusal(
            "The turn could not be resolved, and nothing was changed. Correct the position, "
            "or rewind it. The cause is in the server’s log."
        ) from fault


def _close_phase(campaign: Campaign, plan: Plan, count_absences: bool) -> None:
    results.follow_games(campaign, plan.state, plan.plays)
    if campaign.phase == Phase.ORDERS:
        turns.close_orders(campaign, count_absences=count_absences, plan=plan)
    else:
        turns.close_engagements(campaign, plan=plan)


def may_go_on(campaign: Campaign) -> bool:
    """The organiser's pause too, or one who also plays could stall a losing war for ever."""
    return campaign.paused


def let_go_on(campaign: Campaign, by: User, reason: str, *, position: UUID | None = None) -> None:
    with making_a_ruling(campaign, by, reason, position):
        check_under_way(campaign)
        if not may_go_on(campaign):
            raise Stale("The clock is already running.")
        log_ruling(campaign, by, Ruling.Kind.CLOCK, "The clock was started again.", reason)
        restart_clock(campaign)
