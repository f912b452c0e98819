"""A scenario of the club's own making."""

import uuid

from django.conf import settings
from django.db import models


class ClubScenario(models.Model):
    """`document` is the scenario file, less its picture's bytes, which every edit would carry."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="scenarios")
    shared = models.BooleanField(default=False, help_text="Other members may use and copy it.")
    title = models.CharField(max_length=80)
    summary = models.TextField(blank=True)
    playable = models.BooleanField(default=False)
    document = models.TextField()
    picture = models.BinaryField(default=bytes)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.title
