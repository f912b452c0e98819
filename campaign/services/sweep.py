"""Finding the campaigns that have something due, and moving each on by one phase at most."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Q
from django.utils import timezone

from campaign import store
from campaign.models import Campaign, Engagement, Heartbeat
from campaign.services import results, turns
from campaign.services.attendance import all_ready, nobody_came, roll_call
from campaign.services.attention import queue
from campaign.services.clock import stop_clock, what_is_due
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce
from rules.campaign.state import Phase, State

logger = logging.getLogger(__name__)

# A campaign is not queued again for this long, after which its task is taken to be lost.
LEASE = timedelta(seconds=20)
ALIVE = timedelta(minutes=2)
OUTAGE = timedelta(minutes=10)
GRACE = timedelta(hours=24)
TRIES = 3


def is_alive() -> bool:
    return Heartbeat.objects.filter(at__gt=timezone.now() - ALIVE).exists()


def wake() -> None:
    """Before the first page is served, so that nobody is refused by a deadline about to move."""
    _beat(timezone.now())
    Campaign.objects.exclude(leased_until=None).update(leased_until=None)


def sweep() -> None:
    now = timezone.now()
    _beat(now)
    for campaign in _lease_due(now):
        queue(campaign)


def _beat(now: datetime) -> None:
    with transaction.atomic():
        pulse, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        if now - pulse.at > OUTAGE:
            logger.warning("No sweep ran between %s and %s", pulse.at, now)
            _make_up_for_outage(pulse.at, now)
        pulse.at = max(pulse.at, now)
        pulse.save()


def _make_up_for_outage(since: datetime, now: datetime) -> None:
    """Nobody could give orders, report or object while the site was down."""
    Engagement.objects.open().filter(computer_at__range=(since, now)).update(
        computer_at=now + GRACE
    )
    for campaign in Campaign.objects.running().filter(deadline__range=(since, now)).order_by("pk"):
        with changing(campaign):
            if campaign.is_overdue(now):
                campaign.deadline = now + GRACE
                text = "The site was down at the deadline, which is put back by 24 hours."
                announce(campaign, Kind.CLOCK, f"{text} {what_is_due(campaign)}")


@transaction.atomic
def _lease_due(now: datetime) -> list[Campaign]:
    stirring = Engagement.objects.open().filter(
        ~Q(seen_revision=F("game__revision")) | Q(computer_at__lte=now)
    )
    due = Campaign.objects.running().filter(
        Q(deadline__lte=now) | Q(wants_attention=True) | Q(pk__in=stirring.values("campaign")),
        Q(leased_until=None) | Q(leased_until__lte=now),
    )
    named = due.only("uid", "epoch", "turn", "phase").order_by("deadline")
    campaigns = list(named.select_for_update(skip_locked=True))
    Campaign.objects.filter(pk__in=[each.pk for each in campaigns]).update(leased_until=now + LEASE)
    return campaigns


def attend(uid: str, epoch: int, turn: int, phase: str) -> None:
    """Does what is due in the named phase. It is safe to run twice, late, or beside itself."""
    campaign = Campaign.objects.filter(uid=uid).first()
    if campaign is None:
        return
    try:
        with changing(campaign):
            campaign.leased_until = None
            if campaign.running and (campaign.epoch, campaign.turn, campaign.phase) == (
                epoch,
                turn,
                phase,
            ):
                campaign.wants_attention, campaign.failures = False, 0
                _move_on(campaign)
    except (OperationalError, InterfaceError):
        logger.exception("The database failed %s, which will be tried again", campaign.slug)
    except Exception:
        logger.exception("Could not resolve turn %s of %s", turn, campaign.slug)
        _count_failure(campaign)


def _count_failure(campaign: Campaign) -> None:
    with changing(campaign):
        campaign.failures += 1
        campaign.leased_until, campaign.wants_attention = None, True
        if campaign.failures >= TRIES:
            stop_clock(campaign, Campaign.Pause.BROKEN)


def _move_on(campaign: Campaign) -> None:
    state = store.load(campaign)
    results.follow_games(campaign, state)
    now = timezone.now()
    if state.phase is Phase.ORDERS:
        _attend_to_orders(campaign, state, now)
    else:
        _attend_to_results(campaign, state, now)


def _may_end_early(campaign: Campaign) -> bool:
    return campaign.ends_early or campaign.deadline is None


def _attend_to_orders(campaign: Campaign, state: State, now: datetime) -> None:
    roll = roll_call(campaign, state)
    if campaign.is_overdue(now) and nobody_came(roll):
        stop_clock(campaign, Campaign.Pause.SILENCE)
    elif campaign.is_overdue(now) or (_may_end_early(campaign) and all_ready(roll)):
        turns.close_orders(campaign, roll)


def _attend_to_results(campaign: Campaign, state: State, now: datetime) -> None:
    if not campaign.is_overdue(now):
        if _may_end_early(campaign) and results.all_in(campaign):
            turns.close_engagements(campaign)
    elif later := results.time_to_answer(campaign, state, now):
        campaign.deadline = later
        announce(
            campaign, Kind.CLOCK, f"A result is waiting for an answer. {what_is_due(campaign)}"
        )
    else:
        turns.close_engagements(campaign)
