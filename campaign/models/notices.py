"""What members are told."""

from django.conf import settings
from django.db import models

from campaign.models.campaign import Campaign


class Notice(models.Model):
    class Kind(models.TextChoices):
        TURN = "turn", "A turn is resolved"
        REMINDER = "reminder", "My orders are not in, and the deadline is near"
        GAME = "game", "I have a game to fight"
        RESULT = "result", "There is a result to confirm or a dispute to decide"
        MISSED = "missed", "I have missed a turn"
        RULING = "ruling", "An umpire has made a ruling"
        LETTER = "letter", "A letter has come"
        CLOCK = "clock", "A deadline has moved, or the campaign has paused or resumed"
        SEATS = "seats", "Somebody has joined, left or changed role"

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

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.person} {self.text}" if self.person_id else self.text


class Recipient(models.Model):
    notice = models.ForeignKey(Notice, models.CASCADE, related_name="recipients")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="inbox")
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["user", "read"])]

    def __str__(self) -> str:
        return f"{self.notice} for {self.user}"
