from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """`str(user)` is the name that other members see."""

    name = models.CharField(
        "name shown to the club", max_length=60, blank=True, help_text="Your username, if empty."
    )
    time_zone = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def full_name(self) -> str:
        """For where two people who show the same name must not be mistaken."""
        is_erased = " " in self.username
        return f"{self.name} ({self.username})" if self.name and not is_erased else str(self)
