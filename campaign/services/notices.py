"""Telling people what has happened, in the same transaction as the thing itself.

Nothing is sent from here. What must leave the site becomes a row in the outbox.
"""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import (
    Campaign,
    Channel,
    Delivery,
    Device,
    Member,
    Notice,
    Preferences,
    Recipient,
)

Kind = Notice.Kind


def announce(
    campaign: Campaign, kind: Kind, text: str, *, person: User | None = None, path: str = ""
) -> None:
    """A public fact, for every member and the channel. With a `person`, it follows their name."""
    notice = write(campaign, kind, text, path=path, person=person, public=True)
    _hand_out(notice, campaign.members.all())
    if kind == Kind.SEATS and not campaign.started:
        # Nothing is secret yet, so who sits where is news only to those who wait to start.
        organisers = campaign.members.filter(organiser=True).values("user")
        Recipient.objects.filter(notice=notice).exclude(user__in=organisers).update(read=True)
    if channel := _channel_taking(campaign, kind):
        channel.deliveries.create(notice=notice)


def tell(
    campaign: Campaign,
    members: Iterable[Member],
    kind: Kind,
    text: str,
    *,
    path: str = "",
    person: User | None = None,
    moments: Iterable[datetime | None] = (),
) -> None:
    """For these members alone. `moments` are times in the text, besides the deadline."""
    if members := list(members):
        _hand_out(write(campaign, kind, text, path=path, person=person, moments=moments), members)


def retire(campaign: Campaign) -> None:
    """What was asked of people in an earlier turn no longer counts as unread."""
    passing = (Kind.TURN, Kind.REMINDER, Kind.GAME, Kind.RESULT, Kind.CLOCK)
    unread = Recipient.objects.filter(notice__campaign=campaign, read=False)
    unread.filter(notice__kind__in=passing, notice__turn__lt=campaign.turn).update(read=True)


def post_to_channel(
    campaign: Campaign, kind: Kind, text: str, *, path: str = "", person: User | None = None
) -> None:
    """A public fact that is not worth a place in every member's inbox."""
    if channel := _channel_taking(campaign, kind):
        notice = write(campaign, kind, text, path=path, person=person, public=True)
        channel.deliveries.create(notice=notice)


def write(
    campaign: Campaign,
    kind: Kind,
    text: str,
    *,
    path: str = "",
    person: User | None = None,
    moments: Iterable[datetime | None] = (),
    public: bool = False,
) -> Notice:
    """A notice that is addressed to nobody yet."""
    return campaign.notices.create(
        kind=kind,
        turn=campaign.turn,
        person=person,
        text=text,
        path=path or campaign.get_absolute_url(),
        public=public,
        at=timezone.now(),
        moments=[each.isoformat() for each in (*moments, campaign.deadline) if each],
    )


def _channel_taking(campaign: Campaign, kind: Kind) -> Channel | None:
    channel = Channel.objects.filter(campaign=campaign, stopped=False).first()
    return channel if channel and kind in (*channel.kinds, Kind.SITE) else None


def _hand_out(notice: Notice, members: Iterable[Member]) -> None:
    users = list(User.objects.filter(pk__in={each.user_id for each in members}).order_by("pk"))
    chosen = {each.user_id: each for each in Preferences.objects.filter(user__in=users)}
    solo = len(users) == 1 and notice.kind != Kind.SITE and notice.campaign.is_solo
    devices = list(Device.objects.filter(user__in=users))
    copies, deliveries = [], []
    for user in users:
        preferences = chosen.get(user.pk) or Preferences()
        preferences.user = user
        muted = solo or preferences.way(notice.kind) == Preferences.Way.MUTED
        copies.append(Recipient(notice=notice, user=user, read=muted))
        if not muted and preferences.wants_email(notice.kind):
            deliveries.append(Delivery(notice=notice, user=user))
        if not muted and preferences.wants_push(notice.kind):
            own = (each for each in devices if each.user_id == user.pk)
            deliveries += [Delivery(notice=notice, user=user, device=each) for each in own]
    Recipient.objects.bulk_create(copies)
    Delivery.objects.bulk_create(deliveries)
