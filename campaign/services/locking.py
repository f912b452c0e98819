from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaign.models import Campaign
from games.errors import Stale


@contextmanager
def changing(campaign: Campaign) -> Iterator[None]:
    """Locks the campaign and reads it afresh; then saves whatever was changed on it.

    Lock the campaign before any of its games, never the reverse.
    """
    with transaction.atomic():
        try:
            campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
        except Campaign.DoesNotExist:
            raise Stale("This campaign has been deleted.") from None
        before = dict(vars(campaign))
        yield
        columns = (field.attname for field in Campaign._meta.fields)
        changed = [name for name in columns if getattr(campaign, name) != before[name]]
        campaign.save(update_fields=changed)


def check_unfinished(campaign: Campaign) -> None:
    if campaign.finished:
        raise Stale("The campaign is over.")


def check_under_way(campaign: Campaign) -> None:
    if not campaign.started:
        raise Stale("The campaign has not started yet.")
    check_unfinished(campaign)
