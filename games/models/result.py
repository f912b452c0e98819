"""What each side says happened, and the one result that stands."""

from typing import Any

from django.db import models

from games import codec, verdicts
from games.models.game import PARTIES, Game, Signed


class Source(models.TextChoices):
    LOGGED = "logged", "Logged at the table"
    REPORTED = "reported", "Reported by the players"
    COMPUTED = "computed", "Played by the computer"
    RULED = "ruled", "Decided by a ruling"


class HoldsOutcome(models.Model):
    game: Any
    outcome_json = models.TextField()

    class Meta:
        abstract = True

    @property
    def outcome(self) -> Any:
        """The rules' own result, of the type that the kind of game gives."""
        return codec.from_json(self.game.game_kind.outcome, self.outcome_json)


class Report(Signed, HoldsOutcome):
    """One account of the result: a finished log, a side's figures, or a referee's."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reports")
    number = models.PositiveIntegerField()
    source = models.CharField(max_length=10, choices=Source)
    throws = models.JSONField(default=list, blank=True)
    typed_dice = models.BooleanField(default=False)
    reason = models.TextField(blank=True)
    shared_out = models.BooleanField(default=False, help_text="It gave totals, and named no unit.")
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_report_a_number")
        ]

    def __str__(self) -> str:
        return f"Report {self.number}"

    @property
    def in_brief(self) -> str:
        """Enough to tell it from a rival account."""
        whose = "The log" if self.source == Source.LOGGED else self.author
        return f"{whose}: {verdicts.in_brief(self.game.names, self.game.rosters, self.outcome)}"


class Result(HoldsOutcome):
    game = models.OneToOneField(Game, models.CASCADE, related_name="result")
    source = models.CharField(max_length=10, choices=Source)
    winner = models.CharField(max_length=10, choices=PARTIES, blank=True)
    ending = models.CharField(max_length=20)
    reason = models.TextField(blank=True, help_text="Given with a ruling.")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.game}: {self.ending}"

    @property
    def provenance(self) -> str:
        against = self.game.computer_party and self.source in (Source.LOGGED, Source.REPORTED)
        return self.get_source_display() + (", against the computer" if against else "")

    @classmethod
    def of(cls, game: Game) -> "Result | None":
        """Read afresh, where `game.result` might be remembered from before a change."""
        return cls.objects.filter(game=game).first()

    @property
    def account(self) -> Report | None:
        """The report that stands, with its dice and its note. The computer gives none."""
        same = self.game.reports.filter(source=self.source, outcome_json=self.outcome_json)
        return same.filter(withdrawn=False).last()
