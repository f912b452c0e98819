"""A battle or siege, and who may take part in it."""

import hashlib
import uuid
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from games import codec
from games.errors import Stale
from games.kinds import GameKind, kind_of
from rules.results import Party
from rules.troops import Unit

PARTIES = [(party.value, party.value) for party in Party]

# A tap reads its position several times. Positions are frozen, so they can be shared.
_decoded = lru_cache(64)(codec.from_json)


class Game(models.Model):
    class Status(models.TextChoices):
        UNPLAYED = "unplayed", "Not begun"
        IN_PLAY = "in_play", "In play"
        REPORTED = "reported", "Waiting to be confirmed"
        DISPUTED = "disputed", "Disputed"
        SETTLED = "settled", "Finished"

    class Audience(models.TextChoices):
        SEATED = "seated", "Those taking part"
        MEMBERS = "members", "Anybody signed in"
        EVERYONE = "everyone", "Anybody"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=20)
    title = models.CharField(max_length=200)
    attacker_name = models.CharField(max_length=200)
    defender_name = models.CharField(max_length=200)
    stands_alone = models.BooleanField(default=True)
    parent_url = models.CharField(max_length=500, blank=True)
    parent_label = models.CharField(max_length=200, blank=True)
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.SEATED)
    agreed_date = models.DateTimeField(null=True, blank=True)

    version = models.PositiveSmallIntegerField(default=1)
    setup_json = models.TextField()
    state_json = models.TextField(help_text="The position now, so that no tap replays the log.")
    seed = models.CharField(max_length=200)
    seed_hash = models.CharField(max_length=64)
    sequence = models.PositiveIntegerField(default=0, help_text="Entries, counting every undo.")
    step = models.PositiveIntegerField(default=0, help_text="Actions that stand.")
    revision = models.PositiveIntegerField(default=0, help_text="Raised by any change at all.")

    status = models.CharField(max_length=10, choices=Status, default=Status.UNPLAYED)
    computer_asked_by = models.CharField(max_length=10, choices=PARTIES, blank=True)
    computer_party = models.CharField(
        max_length=10, choices=PARTIES, blank=True, help_text="Commanded by the computer."
    )
    reported_at = models.DateTimeField(null=True, blank=True)
    disputed_at = models.DateTimeField(null=True, blank=True)
    sealed = models.BooleanField(default=False)
    void = models.BooleanField(
        default=False, help_text="Its parent has called it off or undone it."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("games:game", args=[self.pk])

    @property
    def game_kind(self) -> GameKind:
        return kind_of(self.kind)

    @property
    def names(self) -> dict[Party, str]:
        return {Party.ATTACKER: self.attacker_name, Party.DEFENDER: self.defender_name}

    @property
    def computer(self) -> Party | None:
        return Party(self.computer_party) if self.computer_party else None

    @property
    def setup(self) -> Any:
        return _decoded(self.game_kind.setup, self.setup_json)

    @property
    def rosters(self) -> dict[Party, Sequence[Unit]]:
        setup = self.setup
        return {party: self.game_kind.rules.roster(setup, party) for party in Party}

    @property
    def on_the_table(self) -> dict[Party, Sequence[Unit]]:
        setup = self.setup
        return {party: self.game_kind.rules.on_the_table(setup, party) for party in Party}

    @property
    def state(self) -> Any:
        return _decoded(self.game_kind.state, self.state_json)

    @property
    def is_open(self) -> bool:
        """Still to be played: nobody has given a result."""
        return not self.sealed and self.status in (self.Status.UNPLAYED, self.Status.IN_PLAY)

    @property
    def players(self) -> "list[Credit | Seat]":
        """Who played it, or is to. A link that is under no account keeps its guest's name."""
        credits, seats = list(self.credits.all()), self.seats.all()
        return [*credits, *(s for s in seats if s.party and not (credits and s.user_id))]

    @property
    def basis(self) -> str:
        """Names the armies and the log that a result is counted from."""
        return f"{self.sequence}-{hashlib.sha256(self.setup_json.encode()).hexdigest()[:12]}"

    def check_basis(self, basis: str) -> None:
        if basis in ("", self.basis):
            return
        same_armies = basis.partition("-")[2] == self.basis.partition("-")[2]
        change = "The log has moved on" if same_armies else "The armies on the table have changed"
        raise Stale(f"{change} since these figures were begun. Check them, and send them again.")

    @property
    def revealed_seed(self) -> str | None:
        """C17: a campaign's game never shows its seed, which belongs to the campaign."""
        return self.seed if self.stands_alone and self.sealed else None


class Seat(models.Model):
    """A place on a game's access list, held by an account or by whoever has its link."""

    class Role(models.TextChoices):
        HOST = "host"  # started a stand-alone game, and speaks for both parties
        PLAYER = "player"
        REFEREE = "referee"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    role = models.CharField(max_length=10, choices=Role)
    party = models.CharField(max_length=10, choices=PARTIES, blank=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="game_seats"
    )
    guest = models.CharField(max_length=60, blank=True)
    key = models.CharField(max_length=40, blank=True, db_index=True)
    aide = models.BooleanField(default=False, help_text="Credited only if they take a hand.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(role="player", party=""), name="a_player_has_a_party"
            )
        ]

    def __str__(self) -> str:
        return str(self.user or self.guest or "A former member")

    @property
    def link(self) -> str:
        return f"{reverse('games:game', args=[self.game_id])}?key={self.key}"


class Credit(models.Model):
    """Who played a game that has a parent. Its seats go with the sides, and may change hands."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="credits")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    party = models.CharField(max_length=10, choices=PARTIES)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "user", "party"], name="one_credit_a_player")
        ]

    def __str__(self) -> str:
        return str(self.user)


class Signed(models.Model):
    """Something a person did. An account's name is not copied, so it goes with the account."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    guest = models.CharField(max_length=60, blank=True)
    party = models.CharField(max_length=10, choices=PARTIES, blank=True)
    at = models.DateTimeField()

    class Meta:
        abstract = True

    @property
    def author(self) -> str:
        return str(self.user or self.guest or "A former member")
