"""What sides write to each other, and to the umpire."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from campaign.models.campaign import Campaign
from campaign.models.position import Side

LONGEST_LETTER = 4000


class Letter(models.Model):
    """It belongs to the sides, whoever holds them. A null `sender` or `recipient` is the umpire."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="letters")
    sender = models.ForeignKey(Side, models.CASCADE, null=True, blank=True, related_name="+")
    recipient = models.ForeignKey(Side, models.CASCADE, null=True, blank=True, related_name="+")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    turn = models.PositiveIntegerField()
    text = models.TextField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(sender__isnull=False) | Q(recipient__isnull=False),
                name="a_letter_concerns_a_side",
            )
        ]

    def __str__(self) -> str:
        return f"From {self.sender or 'the umpire'} to {self.recipient or 'the umpire'}"
