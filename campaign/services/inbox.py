"""A person's own notices, and their choices about them."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.db.models import Q, QuerySet

from campaign.accounts.models import User
from campaign.accounts.requests import Visitor
from campaign.delivery import push
from campaign.models import Delivery, Device, Preferences, Recipient
from campaign.models.members import new_token

MOST_DEVICES = 10


def unread_count(user: Visitor) -> int:
    return user.inbox.filter(read=False).count() if isinstance(user, User) else 0


def notices_for(user: User) -> QuerySet[Recipient]:
    """Newest first. Show no id, since the gaps between ids would count a rival's notices."""
    return user.inbox.select_related("notice__campaign", "notice__person").order_by("-pk")


def mark_read(user: User, shown: Iterable[Recipient] | None = None) -> None:
    """Those that were shown, or else all."""
    unread = user.inbox.filter(read=False)
    if shown is not None:
        unread = unread.filter(pk__in=[each.pk for each in shown if not each.read])
    unread.update(read=True)


def preferences_of(user: User) -> Preferences:
    return Preferences.objects.filter(user=user).first() or Preferences(user=user)


@transaction.atomic
def choose(user: User, ways: Mapping[str, str], time_zone: str) -> None:
    _change(user, ways=preferences_of(user).ways | dict(ways))
    user.time_zone = time_zone
    user.save(update_fields=["time_zone"])


def subscribe(user: User, wanted: bool) -> None:
    """Stops or resumes all email, and keeps the choices for each kind of notice."""
    _change(user, unsubscribed=not wanted)


@transaction.atomic
def add_device(user: User, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser has one reader, so it is taken from whoever had it before."""
    device = Device(user=user, endpoint=endpoint, p256dh=p256dh, auth=auth)
    push.check_device(device)
    if not user.devices.filter(endpoint=endpoint, p256dh=p256dh, auth=auth).exists():
        oldest = list(user.devices.order_by("-pk").values_list("pk", flat=True)[MOST_DEVICES - 1 :])
        Device.objects.filter(Q(endpoint=endpoint) | Q(pk__in=oldest)).delete()
        device.save()


def forget_devices(user: User) -> None:
    user.devices.all().delete()


def renew_calendar(user: User) -> None:
    """Any earlier address stops working."""
    _change(user, calendar_token=new_token())


def revoke_calendar(user: User) -> None:
    _change(user, calendar_token="")


def note_address(user: User, *, refused: bool) -> None:
    address = user.email if refused else ""
    if preferences_of(user).refused_address != address:
        _change(user, refused_address=address)


def forget(user: User) -> None:
    user.inbox.all().delete()
    Delivery.objects.filter(user=user).delete()
    forget_devices(user)
    Preferences.objects.filter(user=user).delete()


def _change(user: User, **changes: object) -> None:
    Preferences.objects.update_or_create(user=user, defaults=changes)
