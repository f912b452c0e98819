"""The sweep's heartbeat, and making up for the time in which it stopped.

The heartbeat is a write, so it also stops while the disk is full or the database is locked.
"""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from campaign.models import Campaign, Engagement, Heartbeat, Outage
from campaign.services.clock import what_is_due
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce

logger = logging.getLogger(__name__)

ALIVE = timedelta(minutes=2)
# The sweep runs every five seconds, and a busy site may be a little late with it.
LONGEST_SILENCE = timedelta(seconds=30)
DAY = timedelta(hours=24)
# Of each stretch before a deadline, how much may be lost before the deadline is unfair.
BEARABLE = {DAY: timedelta(hours=6), timedelta(minutes=10): timedelta(minutes=1)}
GRACE = timedelta(hours=24)


def is_alive() -> bool:
    return Heartbeat.objects.filter(at__gt=timezone.now() - ALIVE).exists()


@transaction.atomic
def beat() -> None:
    pulse, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now()}
    )
    now = timezone.now()  # not before: the wait for the lock is part of the silence
    if now - pulse.at > LONGEST_SILENCE:
        logger.warning("No sweep ran between %s and %s", pulse.at, now)
        Outage.objects.filter(ended__lt=pulse.at - DAY).delete()
        Outage.objects.create(began=pulse.at, ended=now)
        _make_up_for(list(Outage.objects.all()), pulse.at, now)
    pulse.at = max(pulse.at, now)
    pulse.save()


def keep_beating() -> None:
    """For a worker with a backlog, behind which the sweep is waiting: that is no outage."""
    now = timezone.now()
    lately = (now - LONGEST_SILENCE, now - LONGEST_SILENCE / 3)
    if (flagging := Heartbeat.objects.filter(at__range=lately)).exists():
        flagging.update(at=now)


def _is_unfair(deadline: datetime, outages: Sequence[Outage]) -> bool:
    """An outage that runs across the deadline counts to its end."""
    before = [each for each in outages if each.began <= deadline]

    def lost_since(start: datetime) -> timedelta:
        spells = (each.ended - max(each.began, start) for each in before if each.ended > start)
        return sum(spells, timedelta())

    return any(lost_since(deadline - stretch) > most for stretch, most in BEARABLE.items())


def _make_up_for(outages: Sequence[Outage], since: datetime, now: datetime) -> None:
    """Nobody could give orders, report or object."""
    touched = (since, now + DAY)
    for campaign in Campaign.objects.running().filter(deadline__range=touched).order_by("pk"):
        with changing(campaign):
            deadline = campaign.deadline
            if deadline and not campaign.has_had_grace and _is_unfair(deadline, outages):
                campaign.deadline, campaign.grace_in = max(deadline, now) + GRACE, campaign.moment
                text = "The site has been down, so the deadline is put back by 24 hours."
                announce(campaign, Kind.CLOCK, f"{text} {what_is_due(campaign)}")
    one_sided = Engagement.objects.open().filter(computer_at__range=touched)
    for pk, moment in one_sided.values_list("pk", "computer_at"):
        if moment and _is_unfair(moment, outages):
            one_sided.filter(pk=pk).update(computer_at=max(moment, now) + GRACE)
