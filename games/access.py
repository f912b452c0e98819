"""Who may see a game, and who may speak for which party."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Game, Report, Seat, Source
from rules.results import Party


def usable_key(key: str) -> bool:
    """An account's seat has an empty key, which must never be matched."""
    return bool(key) and key.isprintable()


@dataclass(frozen=True)
class Person:
    """Somebody with an account, or with the keys from some guest links, or both."""

    user: Any = None
    keys: Collection[str] = ()

    def seats(self) -> QuerySet[Seat]:
        held = Q(key__in=[key for key in self.keys if usable_key(key)])
        return Seat.objects.filter(held | Q(user=self.user) if self.user else held)


@dataclass(frozen=True)
class Access:
    game: Game
    person: Person
    seats: tuple[Seat, ...]

    def _holds(self, role: Seat.Role) -> bool:
        return any(seat.role == role for seat in self.seats)

    @property
    def is_host(self) -> bool:
        return self._holds(Seat.Role.HOST)

    @property
    def is_referee(self) -> bool:
        """Nobody judges a campaign game that they are playing in."""
        return self.is_host or (self._holds(Seat.Role.REFEREE) and not self.parties)

    @property
    def parties(self) -> tuple[Party, ...]:
        """Those this person speaks for. An account outranks a link that it happens to hold."""
        if self.is_host:
            return tuple(Party)
        playing = [seat for seat in self.seats if seat.role == Seat.Role.PLAYER]
        own = [seat for seat in playing if not seat.key] or playing
        return tuple(party for party in Party if any(seat.party == party for seat in own))

    @property
    def holds_both(self) -> bool:
        return len(self.parties) == len(Party)

    @property
    def can_see(self) -> bool:
        return bool(self.seats) or self.game.audience in _audiences(self.person)

    @property
    def can_act(self) -> bool:
        return bool(self.parties) and self.game.is_open

    @property
    def may_claim(self) -> bool:
        """Signed in, and here only by a link that is under nobody's account."""
        return bool(self.person.user and self.seats) and not any(s.user_id for s in self.seats)

    def may_read_reason(self, given: Report) -> bool:
        """A ruling's reason is for those whom it concerns, even once the game is open to all."""
        return given.source != Source.RULED or self.game.stands_alone or bool(self.seats)

    @property
    def may_invite(self) -> tuple[Party, ...]:
        """A link for the enemy would let a player confirm their own report; a guest gives none.

        A referee may find a commander for a party that has nobody (C2).
        """
        if self.is_host:
            return tuple(Party)
        if self.is_referee:
            held = set(self.game.seats.filter(key="").values_list("party", flat=True))
            return tuple(party for party in Party if party not in held)
        return self.parties if any(not seat.key for seat in self.seats) else ()

    def signature(self) -> dict[str, Any]:
        """The fields of a `Signed` record made by this person now."""
        user = self.person.user
        return {
            "user": user,
            "guest": "" if user else self.seats[0].guest,
            "party": self.parties[0] if len(self.parties) == 1 else "",
            "at": timezone.now(),
        }


def _audiences(person: Person) -> list[str]:
    everyone, members = Game.Audience.EVERYONE, Game.Audience.MEMBERS
    return [everyone, members] if person.user else [everyone]


def access_to(game: Game, person: Person) -> Access:
    return Access(game, person, tuple(person.seats().filter(game=game)))


def visible_games(person: Person) -> QuerySet[Game]:
    seated = Q(pk__in=person.seats().values("game"))
    return Game.objects.filter(seated | Q(audience__in=_audiences(person)))


def as_spectator(game: Game, person: Person) -> Access:
    access = access_to(game, person)
    if not access.can_see:
        raise PermissionDenied("This game is open only to those taking part. Ask them for a link.")
    return access


def as_participant(game: Game, person: Person) -> Access:
    access = access_to(game, person)
    if not access.seats:
        raise PermissionDenied("Only those taking part in this game can do that.")
    return access


def as_player(game: Game, person: Person) -> Access:
    access = access_to(game, person)
    if not access.parties:
        raise PermissionDenied("Only this game’s players can do that.")
    return access


def as_referee(game: Game, person: Person) -> Access:
    access = access_to(game, person)
    if not access.is_referee:
        raise PermissionDenied("Only an umpire, or a member who is not involved, can do that.")
    return access


def as_host(game: Game, person: Person) -> Access:
    access = access_to(game, person)
    if not access.is_host:
        raise PermissionDenied("Only the person who started this game can do that.")
    return access
