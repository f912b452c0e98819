"""The organiser's say over the club's channel."""

from collections.abc import Collection

from django.utils import timezone

from campaign.accounts.models import User
from campaign.delivery.webhooks import Webhook
from campaign.models import Campaign, Channel
from campaign.roles import as_organiser
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce, write
from rules.reasons import Refusal


def channel_of(campaign: Campaign) -> Channel | None:
    return Channel.objects.filter(campaign=campaign).first()


def set_channel(campaign: Campaign, by: User, url: str, kinds: Collection[str]) -> None:
    """With no `url`, the address stays as it is. A new one is announced and sent a test."""
    with changing(campaign):
        as_organiser(campaign, by)
        channel = channel_of(campaign)
        if channel and url in ("", channel.url):
            channel.kinds = list(kinds)
            channel.save(update_fields=["kinds"])
            return
        webhook = Webhook.at(url)
        Channel.objects.filter(campaign=campaign).delete()
        text = f"has linked the campaign to a {webhook.service} channel, for its public news."
        announce(campaign, Kind.SEATS, text, person=by)
        _queue_test(Channel.objects.create(campaign=campaign, url=webhook.url, kinds=list(kinds)))


def remove_channel(campaign: Campaign, by: User) -> None:
    with changing(campaign):
        as_organiser(campaign, by)
        Channel.objects.filter(campaign=campaign).delete()


def send_test(campaign: Campaign, by: User) -> None:
    """It also restarts a channel that has stopped. A wait that the service asked for stands."""
    with changing(campaign):
        as_organiser(campaign, by)
        channel = channel_of(campaign)
        if channel is None:
            raise Refusal("Give the channel’s address first.")
        if channel.failures:
            channel.waits_until = timezone.now()
        channel.stopped, channel.failures, channel.error = False, 0, ""
        channel.save()
        _queue_test(channel)


def _queue_test(channel: Channel) -> None:
    if not channel.deliveries.filter(notice__kind=Kind.CHANNEL).exists():
        text = "This is a test. The campaign’s public news will be posted here."
        channel.deliveries.create(notice=write(channel.campaign, Kind.CHANNEL, text, public=True))
