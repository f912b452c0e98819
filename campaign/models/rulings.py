"""What umpires have decided, and the seeds that a campaign has had to give up."""

from django.conf import settings
from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.log import Record


class Ruling(models.Model):
    """One change made at the umpire's desk. A decision on a result is kept by its game instead."""

    class Kind(models.TextChoices):
        CORRECTION = "correction", "Correction"
        EVENT = "event", "Event"
        ORDERS = "orders", "Orders"
        RESULT = "result", "Result"
        CLOCK = "clock", "The turn"
        REWIND = "rewind", "Rewind"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=10, choices=Kind)
    turn = models.PositiveIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    reason = models.TextField()
    public = models.BooleanField(default=False)
    sides = models.JSONField(default=list, blank=True, help_text="Whose players may read it.")
    record = models.ForeignKey(Record, models.CASCADE, null=True, blank=True, related_name="+")
    event = models.CharField(
        max_length=200, blank=True, help_text="It is secret until this event has come about."
    )
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def undone(self) -> bool:
        return self.record is not None and self.record.superseded


class FormerSeed(models.Model):
    """C17: the seed that threw a campaign's earlier dice, before it was copied or reopened."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_seeds")
    seed_hash = models.CharField(max_length=64)
    seed = models.CharField(max_length=64, blank=True, help_text="Empty if it was never revealed.")
    records = models.PositiveIntegerField(help_text="How many there were when it was given up.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.seed_hash
