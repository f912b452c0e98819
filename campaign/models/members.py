"""Who takes part, and in what role. Sides outlive the people who hold them."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaign.models.campaign import Campaign
from campaign.models.position import KEY, NAME, Side


class MemberQuerySet(models.QuerySet["Member"]):
    def with_sides(self) -> "MemberQuerySet":
        return self.select_related("side").defer(*(f"side__{name}" for name in Side.BULKY))


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    organiser = models.BooleanField(default=False)
    umpire = models.BooleanField(default=False)
    side = models.ForeignKey(Side, models.RESTRICT, null=True, blank=True, related_name="holders")
    stands_in_until = models.PositiveIntegerField(
        null=True, blank=True, help_text="A stand-in gives the side back after this turn."
    )

    # C21. Only the general's name is public.
    general = models.CharField(max_length=NAME, blank=True, help_text="Whom the member plays.")
    army = models.CharField(max_length=KEY, blank=True, help_text="The key of their own army.")
    leads = models.BooleanField(default=True, help_text="Keeps the treasury and the treaties.")
    ready = models.BooleanField(default=False)
    ordered_on = models.PositiveIntegerField(default=0, help_text="The last turn with orders.")
    missed_turns = models.PositiveSmallIntegerField(default=0)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_membership_each"),
            models.CheckConstraint(
                condition=models.Q(umpire=False) | models.Q(side=None),
                name="an_umpire_holds_no_side",
            ),
        ]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def side_key(self) -> str | None:
        return self.side.key if self.side else None


class Tenure(models.Model):
    """A spell holding a side or, with no side, as umpire. It stays when the member has gone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tenures")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    side = models.ForeignKey(Side, models.CASCADE, null=True, blank=True, related_name="tenures")
    first_turn = models.PositiveIntegerField()
    last_turn = models.PositiveIntegerField(null=True, blank=True)
    missed_turns = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.user}: {self.side or 'umpire'}"


def new_token() -> str:
    return secrets.token_urlsafe(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(revoked=False)


class Invitation(models.Model):
    """A link to join by. One that names a side works once, since it opens that side's secrets."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    side = models.ForeignKey(Side, models.CASCADE, null=True, blank=True, related_name="+")
    army = models.CharField(max_length=KEY, blank=True, help_text="C21: the command on offer.")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    revoked = models.BooleanField(default=False)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invitation to {self.side or self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("campaign:join", args=[self.token])
