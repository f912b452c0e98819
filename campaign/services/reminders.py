"""Chasing those who still owe orders or a result, and nobody else."""

import logging
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign import store
from campaign.models import Campaign, Delivery, Submission
from campaign.services.attendance import roll_call
from campaign.services.clock import what_is_due
from campaign.services.engagements import fighters, members_of, open_engagements, yet_to_answer
from campaign.services.locking import changing
from campaign.services.notices import Kind, tell
from campaign.services.results import is_held
from games.models import Game
from rules.campaign.state import Phase
from rules.results import Party

logger = logging.getLogger(__name__)

BEFORE_THE_DEADLINE = (timedelta(hours=24), timedelta(hours=2))
# The sweep has to be over before the next one starts. The rest wait a few seconds.
CAMPAIGNS_A_SWEEP = 20


def remind() -> None:
    now = timezone.now()
    for campaign in _due(now).order_by("deadline")[:CAMPAIGNS_A_SWEEP]:
        try:
            _remind(campaign, now)
        except Exception:
            logger.exception("Could not remind the players of %s", campaign.slug)
            Campaign.objects.filter(pk=campaign.pk).update(reminded_at=now)


def _due(now: datetime) -> QuerySet[Campaign]:
    """The hour for a reminder has come since the players were last told of the deadline."""
    due = Q()
    for lead in BEFORE_THE_DEADLINE:
        has_come = Q(deadline__lte=now + lead)
        for told in ("started_at", "resolved_at", "reminded_at"):
            has_come &= Q(**{told: None}) | Q(**{f"{told}__lt": F("deadline") - lead})
        due |= has_come
    return Campaign.objects.running().filter(due, deadline__gt=now)


def _remind(campaign: Campaign, now: datetime) -> None:
    with changing(campaign):
        if not _due(now).filter(pk=campaign.pk).exists():
            return
        campaign.reminded_at = now
        if campaign.phase == Phase.ORDERS:
            _chase_orders(campaign)
        else:
            _chase_results(campaign)


def _chase_orders(campaign: Campaign) -> None:
    for each in roll_call(campaign, store.load(campaign)).values():
        if each.missing:
            text = f"{each.side} has given no orders yet. {what_is_due(campaign)}"
            tell(campaign, each.holders, Kind.REMINDER, text)
        elif each.awaited and each.staff.has_commands:
            text = f"You have given no orders yet. {what_is_due(campaign)}"
            tell(campaign, each.staff.owing, Kind.REMINDER, text)


def _chase_results(campaign: Campaign) -> None:
    members = members_of(campaign)
    for engagement in open_engagements(campaign):
        table = engagement.table
        if table.is_open and not is_held(engagement):
            chased = [member for party in Party for member in fighters(engagement, party, members)]
            text = f"The {table} has no result yet."
        elif table.status == Game.Status.REPORTED:
            chased = yet_to_answer(engagement, members)
            text = f"The result of the {table} is waiting for your answer."
        else:
            continue
        text = f"{text} {what_is_due(campaign)}"
        tell(campaign, chased, Kind.REMINDER, text, path=engagement.get_absolute_url())


def is_overtaken(delivery: Delivery) -> bool:
    """A reminder that the mail server has held up until there is no more need of it."""
    notice = delivery.notice
    if notice.kind != Kind.REMINDER:
        return False
    campaign = notice.campaign
    closed = campaign.resolved_at is not None and campaign.resolved_at > notice.at
    since = Submission.objects.filter(side__campaign=campaign, at__gte=notice.at)
    speaks_for_them = Q(side__holders__user=delivery.user_id, side__holders__army="")
    return closed or since.filter(speaks_for_them | Q(user=delivery.user_id)).exists()
