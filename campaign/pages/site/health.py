"""How the site is doing, in sentences. None counts notices, which would tell of rivals' letters."""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta
from importlib.metadata import version
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import date, filesizeformat
from django.utils import timezone

from campaign import backups
from campaign.accounts.models import User
from campaign.configuration.models import Deed, Site
from campaign.models import Campaign, Outage, Postroom
from campaign.services import daily_backups, outages

LITTLE_ROOM = 500 * 1024 * 1024
TOO_LONG_WITHOUT_A_COPY = timedelta(days=31)


class Finding(NamedTuple):
    text: str
    needs_attention: bool = False


def findings(site: Site) -> list[Finding]:
    return [
        *_deadlines(),
        *_mail(site),
        _disk(),
        *_backups(site),
        Finding(f"This is Praetorium {version('praetorium')}."),
    ]


def _when(moment: datetime) -> str:
    return date(timezone.localtime(moment), r"D j M \a\t H:i")


def _deadlines() -> Iterator[Finding]:
    if not outages.is_alive():
        yield Finding("Deadlines are not running. Stop the site, and start it again.", True)
    elif (
        last := Outage.objects.filter(ended__gt=timezone.now() - outages.DAY).order_by("pk").last()
    ):
        yield Finding(
            f"Deadlines are running. The site was off from {_when(last.began)} to "
            f"{_when(last.ended)}, and allows for that."
        )
    else:
        yield Finding("Deadlines are running.")
    for campaign in Campaign.objects.filter(pause=Campaign.Pause.BROKEN):
        yield Finding(f"{campaign} is set aside, since its turn could not be resolved.", True)


def _mail(site: Site) -> Iterator[Finding]:
    postroom = Postroom.objects.first()
    if not site.sends_email:
        yield Finding("The site sends no email, so members see notices only when they visit.")
        if User.objects.filter(is_superuser=True, is_active=True).count() == 1:
            yield Finding(
                "Nobody could reset your own password. Set up email, or let a second member run "
                "the site, under Accounts.",
                True,
            )
    elif postroom and postroom.error:
        yield Finding(f"Email is held up, and will be tried again. {postroom.error}", True)
    else:
        yield Finding(f"Email goes out from {site.sender_address}.")
    if site.lacks_a_sender:
        yield Finding("Most servers refuse that sender. Fill in “Send from”, below.", True)


def _disk() -> Finding:
    free = shutil.disk_usage(settings.HOME).free
    if free < LITTLE_ROOM:
        return Finding(f"The disk has only {filesizeformat(free)} free. Make some room.", True)
    return Finding(f"The disk has {filesizeformat(free)} free.")


def _backups(site: Site) -> Iterator[Finding]:
    if not backups.is_embedded():
        yield Finding("The site makes no backups of a PostgreSQL database. See Backups, below.")
        return
    if site.backup_error:
        yield Finding(f"The last backup failed. {site.backup_error}", True)
    if saved := daily_backups.saved():
        yield Finding(f"The last backup was made on {_when(daily_backups.made_at(saved[0]))}.")
    elif not site.backup_error:
        yield Finding("The first backup is made within a minute of starting.")
    if taken := Deed.objects.filter(kind=Deed.Kind.DOWNLOAD).first():
        is_old = timezone.now() - taken.at > TOO_LONG_WITHOUT_A_COPY
        yield Finding(f"A copy was last taken away on {date(taken.at, 'j F Y')}.", is_old)
    else:
        yield Finding("No copy has been taken off this computer yet.", Campaign.objects.exists())
