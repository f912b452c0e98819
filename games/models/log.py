"""What happened at the table, in order."""

from django.db import models

from games.models.game import Game, Signed


class Opening(models.Model):
    """The position that the log starts from, as the rules of the day set it out.

    It has a table of its own so that a tap neither reads nor writes it.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="opening")
    state_json = models.TextField()
    answers = models.TextField(blank=True, help_text="Its set-up page as it was filled in.")

    def __str__(self) -> str:
        return "The opening position"


class Entry(Signed):
    """An action and its effects, or the taking back of one. Entries are never deleted."""

    class Kind(models.TextChoices):
        PLAYED = "played"
        CORRECTION = "correction"  # the books were set to what is on the table
        COMPUTED = "computed"
        UNDO = "undo"

    class Computer(models.TextChoices):
        """What an entry has to do with the computer, where that commands one side."""

        ORDERED = "ordered", "Computer"
        OVERRULED = "overruled", "Computer overruled"  # its action was struck out, not entered
        DISOBEYED = "disobeyed", "Not as the computer ordered"

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    step = models.PositiveIntegerField(help_text="How many actions stood once this was entered.")
    version = models.PositiveSmallIntegerField(default=1)
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=100, blank=True, help_text="A repeated tap has the same key.")
    computer = models.CharField(max_length=10, choices=Computer, blank=True)
    undone = models.BooleanField(default=False)

    action_json = models.TextField(blank=True)
    events_json = models.TextField(default="[]")
    throws = models.JSONField(default=list, blank=True)
    typed_dice = models.BooleanField(default=False)
    override = models.CharField(max_length=300, blank=True)
    waived = models.JSONField(default=list, blank=True, help_text="The rules that were overridden.")
    chapter = models.TextField(blank=True)
    sentences = models.JSONField(default=list, blank=True)
    state_json = models.TextField(blank=True, help_text="Kept now and then, to shorten a replay.")

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["game", "step"])]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(
                fields=["game", "key"], condition=~models.Q(key=""), name="one_entry_a_tap"
            ),
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"

    @property
    def author(self) -> str:
        return "The computer" if self.kind == self.Kind.COMPUTED else super().author


class Note(Signed):
    """A remark or a photograph, placed in the log where the game then stood."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="notes")
    step = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    photograph = models.FileField(upload_to="photographs", blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text[:60] or "A photograph"
