"""The club's list of games, and each player's record in them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce

from games.access import Person, visible_games
from games.models import Credit, Game, Seat, Source

_COLUMNS = ("played", "won", "drawn", "lost", "against_computer")


def listed_games(person: Person) -> QuerySet[Game]:
    """The latest first, without the large columns that a list has no use for."""
    return (
        visible_games(person)
        .select_related("result")
        .defer("setup_json", "state_json", "result__outcome_json")
        .prefetch_related(
            Prefetch("seats", Seat.objects.select_related("user")),
            Prefetch("credits", Credit.objects.select_related("user")),
        )
        .order_by("-changed_at", "pk")
    )


def played_by(user: Any) -> Q:
    credits, seats = (each.filter(user=user).values("game") for each in _parts())
    return Q(pk__in=credits) | Q(pk__in=seats)


def records(person: Person) -> list[dict[str, Any]]:
    """Over the games that this person can see, or played in before they gave up the seat."""
    games = Game.objects.filter(Q(pk__in=visible_games(person)) | played_by(person.user))
    tallies: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for user, *marks in _endings(games):
        tallies[user].update(("played", *marks))
    users = get_user_model().objects.in_bulk(tallies)
    rows: list[dict[str, Any]] = [
        {"user": users[user]} | {name: tally[name] for name in _COLUMNS}
        for user, tally in sorted(tallies.items())
    ]
    return sorted(rows, key=lambda row: (-row["won"], -row["drawn"], row["played"]))


def _parts() -> tuple[QuerySet[Credit], QuerySet[Seat]]:
    """Who played which party: those credited or, in a game that credits nobody, those seated."""
    seated = (
        Seat.objects.filter(game__credits=None, aide=False).exclude(party="").exclude(user=None)
    )
    return Credit.objects.all(), seated


def _endings(games: QuerySet[Game]) -> Iterator[tuple[int, str, str]]:
    """What the computer played is on nobody's record, nor is a game against oneself.

    A game and its imported copies have one title and were reported at one moment, so count once.
    """
    counted = games.filter(void=False, result__isnull=False).exclude(result__source=Source.COMPUTED)
    moment = Coalesce("game__reported_at", "game__result__at")
    endings: defaultdict[tuple[Any, ...], dict[str, str]] = defaultdict(dict)
    for parts in _parts():
        found = parts.filter(game__in=counted).order_by("game__result__at")
        columns = (
            "user",
            "party",
            "game__result__winner",
            "game__computer_party",
            "game__title",
            moment,
        )
        for user, party, winner, *game in found.values_list(*columns):
            ending = "won" if winner == party else "lost" if winner else "drawn"
            endings[user, *game][party] = ending
    for (user, computer, *_), by_party in endings.items():
        if len(by_party) == 1:
            yield user, by_party.popitem()[1], "against_computer" if computer else "against_players"
