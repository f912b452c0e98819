"""A game's access list: players, referees and guests."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from games.access import Person, as_host, as_participant
from games.models import Credit, Game, Seat
from games.services.locking import changing, check_open, check_unsealed
from rules.reasons import Refusal
from rules.results import Party

MOST_GUESTS = 20


def new_key() -> str:
    return secrets.token_urlsafe(18)


def set_access(
    game: Game,
    players: Mapping[Party, Iterable[Any]],
    referees: Iterable[Any] = (),
    aides: Iterable[Any] = (),
) -> None:
    """Replaces the players and referees. Guests stay, unless somebody has left their party.

    Whoever left may know the guests' links, and so would still have a way in.
    """
    wanted = {("player", party.value, user.pk) for party in players for user in players[party]}
    wanted |= {("referee", "", user.pk) for user in referees}
    helping, seated = {user.pk for user in aides}, _members_seats(game)
    if seated.keys() == wanted and helping == {it.user_id for it in seated.values() if it.aide}:
        return
    with changing(game):
        present = _members_seats(game)
        gone = [seat for place, seat in present.items() if place not in wanted]
        if gone:
            game.seats.filter(pk__in=[seat.pk for seat in gone]).delete()
            _guests(game).filter(party__in=[seat.party for seat in gone]).delete()
        Seat.objects.bulk_create(
            Seat(game=game, role=role, party=party, user_id=user)
            for role, party, user in sorted(wanted - present.keys())
        )
        game.seats.filter(aide=True).update(aide=False)
        if helping:
            game.seats.filter(user__in=helping, key="").update(aide=True)


def credit_players(game: Game) -> None:
    """Notes who is playing a locked game as it ends. One that stands alone goes by its seats."""
    if not game.stands_alone:
        took_a_hand = Q(user__in=game.entries.values("user")) | Q(
            user__in=game.reports.values("user")
        )
        _credit(game, game.seats.filter(Q(aide=False) | took_a_hand))


def _credit(game: Game, seats: QuerySet[Seat]) -> None:
    playing = seats.exclude(party="").exclude(user=None).values_list("user", "party")
    credits = [Credit(game=game, user_id=user, party=party) for user, party in playing]
    Credit.objects.bulk_create(credits, ignore_conflicts=True)


def _members_seats(game: Game) -> dict[tuple[str, str, Any], Seat]:
    listed = (seat for seat in game.seats.all() if not seat.key and seat.role != Seat.Role.HOST)
    return {(seat.role, seat.party, seat.user_id): seat for seat in listed}


def invite_guest(game: Game, by: Person, party: Party, name: str) -> Seat:
    """A seat for whoever has its link. Asking twice for the same guest gives the same link."""
    with changing(game):
        access = as_participant(game, by)
        if party not in access.may_invite:
            raise PermissionDenied("You can invite a guest only to your own side.")
        check_unsealed(game)
        guests = _guests(game)
        if seat := guests.filter(party=party, guest=name).first():
            return seat
        if guests.count() >= MOST_GUESTS:
            raise Refusal(f"A game can have {MOST_GUESTS} guests at most.", field="name")
        if game.is_open and game.computer_party == party:
            game.computer_party = ""
        return game.seats.create(role=Seat.Role.PLAYER, party=party, guest=name, key=new_key())


def revoke_guest(game: Game, by: Person, seat_id: int) -> None:
    with changing(game):
        parties = as_participant(game, by).may_invite
        guest = _guests(game).filter(pk=seat_id).first()
        if guest and guest.party not in parties:
            raise PermissionDenied("You can withdraw only your own side’s links.")
        if guest:
            guest.delete()


def take_side(game: Game, by: Person, party: Party | None) -> None:
    """Which army the host commanded, for their record."""
    with changing(game):
        as_host(game, by)
        if party == game.computer_party:
            raise Refusal("The computer commands that side.", field="party")
        game.seats.filter(role=Seat.Role.HOST).update(party=party or "")


def choose_computer(game: Game, by: Person, party: Party | None) -> None:
    """The host gives one side to the computer and takes the other, or has it stand down."""
    with changing(game):
        as_host(game, by)
        check_open(game)
        if party:
            if not game.game_kind.opponent:
                raise Refusal(
                    "The computer cannot take a side in this kind of game.", field="party"
                )
            if guest := _guests(game).filter(party=party).first():
                raise Refusal(f"{guest} commands that side. Withdraw their link.", field="party")
            game.seats.filter(role=Seat.Role.HOST).update(party=party.enemy)
        game.computer_party = party or ""


def seat_computer(game: Game, party: Party | None) -> None:
    """For a game with a parent, where that party has no member to command it.

    The computer gives way to a guest, and does not come into a game that was begun without it.
    """
    if not game.is_open or game.computer_party == (party or ""):
        return
    may_join = game.game_kind.opponent and game.status == Game.Status.UNPLAYED
    seated = party if party and may_join and not _guests(game).filter(party=party) else ""
    if seated != game.computer_party:
        with changing(game):
            game.computer_party = seated


def claim_seat(game: Game, by: Person) -> None:
    """Somebody who came by a link puts the game under their account, and on their record."""
    with changing(game):
        seats = as_participant(game, by).seats
        if not by.user:
            raise PermissionDenied("Sign in to put this game on your record.")
        if not any(seat.user_id == by.user.pk for seat in seats):
            free = [seat.pk for seat in seats if seat.user_id is None]
            claimed = game.seats.filter(pk__in=free[:1])
            claimed.update(user=by.user)
            if game.credits.exists():
                _credit(game, claimed)


def _guests(game: Game) -> QuerySet[Seat]:
    return game.seats.filter(role=Seat.Role.PLAYER).exclude(key="")
