"""The campaign's history: every revision of the orders, and every event."""

import hashlib
from functools import cached_property, lru_cache

from django.conf import settings
from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.position import Side
from games import codec
from rules.campaign.events import Event
from rules.campaign.orders import Order

ORDERS = tuple[Order, ...]
EVENTS = tuple[Event, ...]


class Submission(models.Model):
    """One revision of a side's orders. An empty one is a deliberate "all hold"."""

    class Source(models.TextChoices):
        PLAYER = "player"
        UMPIRE = "umpire"
        COMPUTER = "computer"

    side = models.ForeignKey(Side, models.CASCADE, related_name="submissions")
    turn = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    version = models.PositiveSmallIntegerField(default=1)
    orders_json = models.TextField()
    source = models.CharField(max_length=10, choices=Source, default=Source.PLAYER)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    at = models.DateTimeField()
    superseded = models.BooleanField(default=False, help_text="Its turn was undone by a rewind.")

    class Meta:
        ordering = ["turn", "number"]
        constraints = [
            models.UniqueConstraint(fields=["side", "turn", "number"], name="one_revision_a_number")
        ]

    def __str__(self) -> str:
        return f"Turn {self.turn}, revision {self.number}"

    @cached_property
    def orders(self) -> tuple[Order, ...]:
        orders: tuple[Order, ...] = codec.from_json(ORDERS, self.orders_json)
        return orders

    @property
    def receipt(self) -> str:
        """Turn, revision and a digest of the orders, so that it can stand for no others."""
        digest = hashlib.sha256(self.orders_json.encode()).hexdigest()[:6].upper()
        return f"{self.turn}.{self.number}-{digest}"


class RecordQuerySet(models.QuerySet["Record"]):
    def standing(self) -> "RecordQuerySet":
        return self.filter(superseded=False)


class Record(models.Model):
    """The events of one step. Folding the standing records over the opening gives the position."""

    class Step(models.TextChoices):
        ORDERS = "orders"
        AFTERMATH = "aftermath"
        RULING = "ruling"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="records")
    turn = models.PositiveIntegerField()
    step = models.CharField(max_length=10, choices=Step)
    version = models.PositiveSmallIntegerField(default=1)
    events_json = models.TextField()
    rolls = models.JSONField(default=list, blank=True)
    at = models.DateTimeField()
    superseded = models.BooleanField(default=False)

    objects = RecordQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "turn", "step"],
                condition=models.Q(superseded=False) & ~models.Q(step="ruling"),
                name="a_phase_resolves_once",
            )
        ]

    def __str__(self) -> str:
        return f"Turn {self.turn}: {self.step}"

    @property
    def events(self) -> tuple[Event, ...]:
        return _read_events(self.events_json)


@lru_cache(maxsize=16)
def _read_events(text: str) -> tuple[Event, ...]:
    """Remembered, since every player's map shows news of the same last turn."""
    events: tuple[Event, ...] = codec.from_json(EVENTS, text)
    return events
