"""What the commands that use the site's database have in common."""

from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from campaign.accounts.models import User
from campaign.models import Campaign
from rules.reasons import Refusal


class SiteCommand(BaseCommand):
    """Turns a refusal, or a database that is not there, into a message with no traceback."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except DatabaseError as error:
            raise CommandError(
                f"Cannot use the site's database ({error}). Has `up` been run with this data "
                "folder? For the demo's, add --demo."
            ) from error


def campaign_named(slug: str) -> Campaign:
    campaign = Campaign.objects.filter(slug=slug).first()
    if campaign is None:
        known = ", ".join(Campaign.objects.values_list("slug", flat=True)) or "none"
        raise CommandError(f"No campaign here has the address {slug!r}. There are: {known}.")
    return campaign


def user_named(username: str) -> User:
    user = User.objects.filter(username__iexact=username, is_active=True).first()
    if user is None:
        raise CommandError(f"Nobody here has the username {username!r}.")
    return user
