"""Sending what is in the outbox, outside any transaction and by one worker at a time.

A row is deleted only after its server has taken it, so a lost queue or a killed worker loses
nothing. A worker killed between the two sends that message again.
"""

import logging
import threading
from collections.abc import Sequence
from datetime import datetime, timedelta

from celery import current_app
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.delivery import mail, push, webhooks
from campaign.delivery.failures import Busy, Deferred, Disallowed, Down, Gone, Rejected, Undelivered
from campaign.models import Channel, Delivery, Device, Postroom
from campaign.services import inbox
from campaign.services.notices import Kind, tell
from campaign.services.reminders import is_overtaken

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(hours=1)
GREYLISTED_FOR = timedelta(minutes=15)
KEPT_FOR = timedelta(days=3)
FAILURES_BEFORE_TELLING = 5
NOTICES_AN_EMAIL = 10

# A server that answers a byte at a time can outlast the lease. It still gets only one thread.
_sending = threading.Lock()


def sweep() -> None:
    now = timezone.now()
    stale = Delivery.objects.filter(notice__at__lt=now - KEPT_FOR)
    # A read first, since on SQLite even an empty write takes the lock.
    if count := stale.count():
        logger.warning("Gave up on %s notices that no server would take", count)
        stale.delete()
    if _due(now).exists() and not Postroom.objects.filter(leased_until__gt=now).exists():
        current_app.send_task("campaign.tasks.deliver", retry=False)


def deliver() -> None:
    """Sends all that is due. It is safe to run twice, late, or beside itself."""
    if not _sending.acquire(blocking=False):
        return
    try:
        now = timezone.now()
        Postroom.objects.get_or_create(pk=1, defaults={"leased_until": now, "waits_until": now})
        lease = _lease(Q(leased_until__lte=now), LEASE)
        while lease and _send_next():
            lease = _lease(Q(leased_until=lease), LEASE)
        if lease:
            _lease(Q(leased_until=lease), timedelta(0))
    finally:
        _sending.release()


def _lease(only_if: Q, length: timedelta) -> datetime | None:
    until = timezone.now() + length
    return until if Postroom.objects.filter(only_if).update(leased_until=until) else None


def _due(now: datetime) -> QuerySet[Delivery]:
    open_ways = Q(channel__stopped=False, channel__waits_until__lte=now)
    open_ways |= Q(device__waits_until__lte=now)
    if not Postroom.objects.filter(waits_until__gt=now).exists():
        open_ways |= Q(channel=None, device=None)
    due = Delivery.objects.filter(open_ways, due_at__lte=now)
    return due.select_related("notice__campaign", "notice__person", "user", "channel", "device")


def _send_next() -> bool:
    due = _due(timezone.now())
    first = due.first()
    if first is None:
        return False
    try:
        if first.channel:
            _post(first.channel, first)
        elif first.device:
            _push(first.device, first)
        elif first.user:
            emails = due.filter(user=first.user, device=None)
            together = emails.filter(notice__campaign=first.notice.campaign)
            _email(first.user, list(together[:NOTICES_AN_EMAIL]))
    except Exception:
        logger.exception("Could not send notice %s, which goes to the back", first.notice_id)
        _rows([first]).update(due_at=timezone.now() + LONGEST_RETRY)
    return True


def _rows(deliveries: Sequence[Delivery]) -> QuerySet[Delivery]:
    """By query, since a row may have been deleted while its server was being spoken to."""
    return Delivery.objects.filter(pk__in=[each.pk for each in deliveries])


def _email(user: User, together: Sequence[Delivery]) -> None:
    preferences = inbox.preferences_of(user)
    notices = [
        each.notice
        for each in together
        if preferences.wants_email(each.notice.kind) and not is_overtaken(each)
    ]
    if not notices:
        _rows(together).delete()
        return
    postroom = Postroom.objects.get()
    try:
        mail.send(user, notices)
    except Deferred:
        _rows(together).update(due_at=timezone.now() + GREYLISTED_FOR)
    except Disallowed as failure:
        logger.warning("An email to account %s is held. %s", user.pk, failure)
        _rows(together).update(due_at=timezone.now() + LONGEST_RETRY)
        _note_answer(postroom, error=str(failure))
    except Rejected as failure:
        logger.warning("An email to account %s is dropped. %s", user.pk, failure)
        _rows(together).delete()
        inbox.note_address(user, refused=True)
    except Down as failure:
        _back_off(postroom, failure)
    else:
        _rows(together).delete()
        _note_answer(postroom)
        inbox.note_address(user, refused=False)


def _post(channel: Channel, delivery: Delivery) -> None:
    try:
        pause = webhooks.post(channel.url, delivery.notice)
    except Busy as failure:
        _note_answer(channel, failure.wait, str(failure))
    except Rejected as failure:
        _rows([delivery]).delete()
        _note_answer(channel, FIRST_RETRY, str(failure))
    except Gone as failure:
        Channel.objects.filter(pk=channel.pk).update(stopped=True)
        _back_off(channel, failure)
        _tell_organisers(channel, f"Nothing more is posted to the club’s channel. {failure}")
    except Down as failure:
        _back_off(channel, failure)
        if channel.failures + 1 == FAILURES_BEFORE_TELLING:
            _tell_organisers(channel, f"Posts to the club’s channel are held up. {failure}")
    else:
        _rows([delivery]).delete()
        _note_answer(channel, pause)


def _push(device: Device, delivery: Delivery) -> None:
    is_wanted = inbox.preferences_of(device.user).wants_push(delivery.notice.kind)
    try:
        if is_wanted and not is_overtaken(delivery):
            push.send(device, delivery.notice)
    except Busy as failure:
        _note_answer(device, failure.wait, str(failure))
    except Down as failure:
        _back_off(device, failure)
    except Gone:
        device.delete()
    except Rejected as failure:
        logger.warning("%s: %s", device, failure)
        _rows([delivery]).delete()
        _note_answer(device, error=str(failure))
    else:
        _rows([delivery]).delete()
        _note_answer(device)


def _back_off(outlet: Postroom | Channel | Device, failure: Undelivered) -> None:
    """The wait doubles with each failure in a row."""
    logger.warning("%s: %s", outlet, failure)
    wait = min(FIRST_RETRY * 2 ** min(outlet.failures, 10), LONGEST_RETRY)
    _note_answer(outlet, wait, str(failure), outlet.failures + 1)


def _note_answer(
    outlet: Postroom | Channel | Device,
    wait: timedelta = timedelta(0),
    error: str = "",
    failures: int = 0,
) -> None:
    now = timezone.now()
    type(outlet).objects.filter(pk=outlet.pk).update(
        tried_at=now, waits_until=now + wait, error=error, failures=failures
    )


@transaction.atomic
def _tell_organisers(channel: Channel, text: str) -> None:
    campaign = channel.campaign
    path = reverse("campaign:organise-channel", args=[campaign.slug])
    tell(campaign, campaign.members.filter(organiser=True), Kind.CHANNEL, text, path=path)
