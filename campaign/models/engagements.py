"""A battle, assault or sally on the map, and the game that settles it."""

from django.db import models
from django.urls import reverse

from campaign.models.campaign import Campaign
from campaign.models.members import Member
from campaign.models.position import KEY
from games import codec
from games.models import Game
from games.models.game import PARTIES
from rules.results import Party
from rules.troops import Unit


class EngagementQuerySet(models.QuerySet["Engagement"]):
    def open(self) -> "EngagementQuerySet":
        return self.filter(stage=Engagement.Stage.OPEN)


class Engagement(models.Model):
    class Stage(models.TextChoices):
        OPEN = "open"
        FOUGHT = "fought"  # its result is on the map
        VOID = "void"  # called off, or undone by a rewind

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="engagements")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    game = models.OneToOneField(
        Game, models.RESTRICT, null=True, blank=True, related_name="engagement"
    )

    # As in `rules.campaign.state.Engagement`
    key = models.CharField(max_length=KEY)
    kind = models.CharField(max_length=10)
    place = models.CharField(max_length=KEY)
    turn = models.PositiveIntegerField()
    attacker = models.JSONField()
    defender = models.JSONField()

    # C7
    fought_on = models.PositiveIntegerField(null=True, blank=True)
    hold_asked_by = models.CharField(max_length=10, choices=PARTIES, blank=True)
    held_over = models.BooleanField(default=False)
    held_from = models.DateTimeField(
        null=True, blank=True, help_text="The deadline that it was held over from."
    )
    computer_at = models.DateTimeField(
        null=True, blank=True, help_text="When a one-sided game is played, unless a side objects."
    )
    answer_by = models.DateTimeField(null=True, blank=True)
    decide_by = models.DateTimeField(null=True, blank=True)

    # Club night. The date that is agreed goes on the game.
    dates_offered = models.JSONField(default=list, blank=True, help_text="ISO 8601 moments.")
    dates_offered_by = models.CharField(max_length=10, choices=PARTIES, blank=True)
    scale = models.PositiveSmallIntegerField(
        default=100, help_text="The percentage of each army that goes on the table."
    )
    scale_asked = models.PositiveSmallIntegerField(null=True, blank=True)
    scale_asked_by = models.CharField(max_length=10, choices=PARTIES, blank=True)
    rules_asked = models.CharField(max_length=40, blank=True, help_text="A profile, or Legio VI.")
    rules_asked_by = models.CharField(max_length=10, choices=PARTIES, blank=True)
    left_off = models.JSONField(
        default=dict, blank=True, help_text="C10: elements by unit key, where a side has chosen."
    )
    commands_offered = models.JSONField(
        default=list, blank=True, help_text="Each [party, command] that a spare member may take."
    )

    # The game as the sweep last saw it, for games do not call back
    seen_revision = models.IntegerField(default=-1)
    seen_status = models.CharField(max_length=10, blank=True)
    seen_reports = models.PositiveIntegerField(default=0)
    seen_request = models.CharField(max_length=10, choices=PARTIES, blank=True)

    objects = EngagementQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "place"],
                condition=models.Q(stage="open"),
                name="one_engagement_a_place",
            )
        ]

    def __str__(self) -> str:
        return str(self.game or self.key)

    def get_absolute_url(self) -> str:
        return reverse("campaign:engagement", args=[self.campaign.slug, self.key])

    @property
    def table(self) -> Game:
        """The game, which an open engagement always has outside the transaction that opens it."""
        assert self.game is not None
        return self.game

    @property
    def seed_purpose(self) -> str:
        """C17: the game's seed is derived from the campaign's with these words."""
        return f"turn {self.turn}/{self.key}"

    def sides_of(self, party: Party) -> list[str]:
        """Empty for neutrals."""
        return list(getattr(self, party)["sides"])

    def units_of(self, party: Party) -> tuple[Unit, ...]:
        """At full size, whatever the scale of the game."""
        units: tuple[Unit, ...] = codec.load(tuple[Unit, ...], getattr(self, party)["units"])
        return units

    def party_of(self, side: str | None) -> Party | None:
        return next((party for party in Party if side in self.sides_of(party)), None)


class Deputy(models.Model):
    """C7: a member who fights one game for a side that is not theirs."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="deputies")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    party = models.CharField(max_length=10, choices=PARTIES)
    command = models.PositiveSmallIntegerField(default=0, help_text="0 for the whole army.")

    class Meta:
        verbose_name_plural = "deputies"
        constraints = [
            models.UniqueConstraint(fields=["engagement", "member"], name="one_party_a_deputy")
        ]

    def __str__(self) -> str:
        return str(self.member)
