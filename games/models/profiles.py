"""A club's own version of a profile. A game or a campaign takes a copy, and keeps it."""

from django.conf import settings
from django.db import models


class ClubProfile(models.Model):
    key = models.SlugField(max_length=40, unique=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    profile_json = models.TextField()
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.key
