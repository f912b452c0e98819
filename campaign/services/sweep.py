"""Finding the campaigns that have something due, and moving each on by one phase at most."""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Q
from django.utils import timezone

from campaign.models import Campaign, Engagement
from campaign.services import outages, results, turns
from campaign.services.attendance import all_ready, nobody_came
from campaign.services.attention import queue
from campaign.services.clock import stop_clock, what_is_due
from campaign.services.game_news import pass_on_all
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce
from campaign.services.outages import is_alive as is_alive
from campaign.services.planning import Plan
from rules.campaign.state import Phase

logger = logging.getLogger(__name__)

# A campaign is not queued again for this long, after which its task is taken to be lost.
LEASE = timedelta(seconds=20)
TRIES = 3

# Those that a thread of this process is working out, which can take longer than the lease.
_in_hand: dict[str, object] = {}


def wake() -> None:
    """Before the first page is served, so that nobody is refused by a deadline about to move."""
    outages.beat()
    Campaign.objects.exclude(leased_until=None).update(leased_until=None)


def sweep() -> None:
    outages.beat()
    for campaign in _lease_due(timezone.now()):
        queue(campaign)


@transaction.atomic
def _lease_due(now: datetime) -> list[Campaign]:
    fights = Engagement.objects.open().values("campaign")
    unopposed = fights.filter(computer_at__lte=now)
    moving_on = Campaign.objects.running().filter(
        Q(deadline__lte=now) | Q(wants_attention=True) | Q(pk__in=unopposed)
    )
    # A pause stops the clock, but not the games, nor the news of them.
    stirring = fights.exclude(seen_revision=F("game__revision"))
    due = Campaign.objects.filter(
        Q(pk__in=moving_on) | Q(pk__in=stirring),
        Q(leased_until=None) | Q(leased_until__lte=now),
    )
    named = due.only("uid", "epoch", "turn", "phase").order_by("deadline")
    campaigns = list(named.select_for_update(skip_locked=True))
    Campaign.objects.filter(pk__in=[each.pk for each in campaigns]).update(leased_until=now + LEASE)
    return campaigns


def attend(uid: str, epoch: int, turn: int, phase: str) -> None:
    """Does what is due in the named phase. It is safe to run twice, late, or beside itself."""
    campaign = Campaign.objects.filter(uid=uid).first()
    ours = object()
    if campaign is None or _in_hand.setdefault(uid, ours) is not ours:
        return
    try:
        outages.keep_beating()
        while not _try_to_attend(campaign, f"{epoch}.{turn}.{phase}"):
            logger.debug("%s changed while its turn was being worked out", campaign.slug)
    except (OperationalError, InterfaceError):
        logger.exception("The database failed %s, which will be tried again", campaign.slug)
    except Exception:
        logger.exception("Could not resolve turn %s of %s", turn, campaign.slug)
        _count_failure(campaign)
    finally:
        del _in_hand[uid]


def _try_to_attend(campaign: Campaign, moment: str) -> bool:
    """Works out what is due, and then locks to save it. False if it must be worked out again."""

    def is_wanted() -> bool:
        return campaign.running and campaign.moment == moment

    plan = Plan(campaign) if is_wanted() else None
    due = _due(campaign, plan) if plan else None
    if plan and due:
        plan.work_ahead(may_close=due.may_close, time_is_up=due.time_is_up)
    with changing(campaign):
        if is_wanted():
            if not (plan and plan.still_holds() and due and due == _due(campaign, plan)):
                return False
            campaign.wants_attention, campaign.failures = False, 0
            _move_on(campaign, plan, due)
        elif campaign.paused:
            pass_on_all(campaign)
        campaign.leased_until = None
    return True


def _count_failure(campaign: Campaign) -> None:
    with changing(campaign):
        campaign.failures += 1
        campaign.leased_until, campaign.wants_attention = None, True
        if campaign.failures >= TRIES:
            stop_clock(campaign, Campaign.Pause.BROKEN)


class _Due(NamedTuple):
    time_is_up: bool
    may_close: bool


def _due(campaign: Campaign, plan: Plan) -> _Due:
    time_is_up = campaign.is_overdue(timezone.now())
    if plan.state.phase is not Phase.ORDERS:
        return _Due(time_is_up, time_is_up or campaign.may_end_early)
    if time_is_up:
        return _Due(time_is_up, not nobody_came(plan.roll))
    return _Due(time_is_up, campaign.may_end_early and all_ready(plan.roll))


def _move_on(campaign: Campaign, plan: Plan, due: _Due) -> None:
    results.follow_games(campaign, plan.state, plan.plays)
    if plan.state.phase is not Phase.ORDERS:
        _attend_to_results(campaign, plan, due)
    elif due.may_close:
        turns.close_orders(campaign, plan=plan)
    elif due.time_is_up:
        stop_clock(campaign, Campaign.Pause.SILENCE)


def _attend_to_results(campaign: Campaign, plan: Plan, due: _Due) -> None:
    if not due.time_is_up:
        if due.may_close and results.all_in(campaign):
            turns.close_engagements(campaign, plan=plan)
    elif later := results.time_to_answer(campaign, plan.state, timezone.now(), plan.plays):
        campaign.deadline = later
        announce(
            campaign, Kind.CLOCK, f"A result is waiting for an answer. {what_is_due(campaign)}"
        )
    else:
        turns.close_engagements(campaign, plan=plan)
