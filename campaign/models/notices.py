"""What members are told, and how each likes to hear it."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from campaign.accounts.models import User
from campaign.configuration.models import Site
from campaign.models.campaign import Campaign, spell_time


class Notice(models.Model):
    class Kind(models.TextChoices):
        TURN = "turn", "A turn is resolved"
        REMINDER = "reminder", "The deadline is near, and my orders or result are not in"
        GAME = "game", "I have a game to fight or arrange"
        RESULT = "result", "There is a result to confirm or a dispute to decide"
        MISSED = "missed", "I have missed a turn"
        RULING = "ruling", "An umpire has made a ruling"
        LETTER = "letter", "A letter has come"
        CLOCK = "clock", "A deadline has moved, or the campaign has paused or resumed"
        SEATS = "seats", "Somebody has joined, left or changed role"
        CHANNEL = "channel", "The channel of a campaign that I organise is failing"
        SITE = "site", "Something was done to the site that could open a seat or a secret"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=10, choices=Kind)
    turn = models.PositiveIntegerField()
    # Named apart from the text, so that deleting an account takes the name out of old notices.
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    text = models.TextField()
    path = models.CharField(max_length=500)
    public = models.BooleanField(default=False)
    at = models.DateTimeField()
    moments = models.JSONField(
        default=list, blank=True, help_text="ISO 8601 moments that the text may name in club time."
    )

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.person} {self.text}" if self.person_id else self.text

    def worded_for(self, reader: User) -> str:
        """With the times that it names in the reader's own zone."""
        if not (self.moments and reader.time_zone):
            return str(self)
        theirs = {
            self.campaign.club_time(moment): spell_time(moment, ZoneInfo(reader.time_zone))
            for moment in map(datetime.fromisoformat, self.moments)
        }
        return re.sub("|".join(map(re.escape, theirs)), lambda found: theirs[found[0]], str(self))


class Recipient(models.Model):
    notice = models.ForeignKey(Notice, models.CASCADE, related_name="recipients")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="inbox")
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["user", "read"])]

    def __str__(self) -> str:
        return f"{self.notice} for {self.user}"


class Preferences(models.Model):
    """Somebody who has chosen nothing has no row, and an unsaved one stands in for it."""

    class Way(models.TextChoices):
        EMAIL = "email", "Email"  # as well as by push, and on the site
        PUSH = "push", "Push"
        SITE = "site", "Site"
        MUTED = "muted", "Muted"  # in the inbox, but never counted as unread

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    ways = models.JSONField(default=dict, blank=True, help_text="A way for each kind of notice.")
    unsubscribed = models.BooleanField(default=False)
    refused_address = models.EmailField(blank=True, help_text="The mail server would not take it.")
    calendar_token = models.CharField(max_length=40, blank=True, db_index=True)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"The notices of {self.user}"

    def way(self, kind: str) -> Way:
        usual = self.Way.SITE if kind == Notice.Kind.SEATS else self.Way.EMAIL
        return self.Way(self.ways.get(kind, usual))

    def wants_push(self, kind: str) -> bool:
        return self.user.is_active and self.way(kind) in (self.Way.EMAIL, self.Way.PUSH)

    def wants_email(self, kind: str) -> bool:
        reachable = Site.current().sends_email and self.user.is_active and bool(self.user.email)
        return reachable and not self.unsubscribed and self.way(kind) == self.Way.EMAIL
