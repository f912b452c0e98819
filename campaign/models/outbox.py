"""What is waiting to leave the site, and the servers that it leaves by."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.models.campaign import Campaign
from campaign.models.notices import Notice


class Outlet(models.Model):
    """How a server has been answering. One that fails is left alone, whatever is queued for it."""

    waits_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    error = models.CharField(max_length=300, blank=True)
    tried_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True


class Postroom(Outlet):
    """One row: the mail server's outlet, and the lease that keeps the sending to one worker."""

    leased_until = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "The mail server"


class Channel(Outlet):
    """A club's Discord or Slack channel. Whoever has the address can post, so no page shows it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="channel")
    url = models.CharField(max_length=500)
    kinds = models.JSONField(default=list, blank=True)
    stopped = models.BooleanField(default=False, help_text="It refuses, and awaits the organiser.")

    def __str__(self) -> str:
        return f"The channel of {self.campaign}"


class Device(Outlet):
    """A browser that takes push notices. The three texts are its subscription (RFC 8291)."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)

    def __str__(self) -> str:
        return f"A device of account {self.user_id}"


class Delivery(models.Model):
    """A notice to post to `channel`, or for `user`: by push if it has a `device`, or else by email.

    It is deleted once it has gone.
    """

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    channel = models.ForeignKey(
        Channel, models.CASCADE, null=True, blank=True, related_name="deliveries"
    )
    device = models.ForeignKey(Device, models.CASCADE, null=True, blank=True, related_name="+")
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "deliveries"
        constraints = [
            models.CheckConstraint(
                condition=models.Q(user=None) ^ models.Q(channel=None),
                name="a_delivery_goes_one_way",
            )
        ]

    def __str__(self) -> str:
        return f"{self.notice} for {self.user or self.channel}"
