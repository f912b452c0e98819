"""What the members write in the chronicle themselves."""

from django.conf import settings
from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.position import Side


class Commentary(models.Model):
    """A member's own account of a turn. A sealed one is kept to its side until the end."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="commentaries")
    side = models.ForeignKey(Side, models.CASCADE, null=True, blank=True, related_name="+")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    turn = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    photograph = models.BinaryField(default=bytes, blank=True, help_text="WebP, or empty.")
    sealed = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "commentaries"

    def __str__(self) -> str:
        return f"An account of turn {self.turn}"

    @property
    def author(self) -> str:
        return str(self.user or "A former member")
