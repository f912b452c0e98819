"""The club's list of games, and each player's record in them."""

from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet

from games.access import Person, visible_games
from games.models import Game, Seat, Source


def listed_games(person: Person) -> QuerySet[Game]:
    """The latest first, without the large columns that a list has no use for."""
    players = Seat.objects.exclude(party="").select_related("user")
    return (
        visible_games(person)
        .select_related("result")
        .defer("setup_json", "state_json", "result__outcome_json")
        .prefetch_related(Prefetch("seats", players, to_attr="players"))
        .order_by("-changed_at", "pk")
    )


def records(person: Person) -> list[dict[str, Any]]:
    """What the computer played is on nobody's record, nor is a game against oneself."""
    both_sides = Seat.objects.filter(game=OuterRef("game"), user=OuterRef("user")).exclude(
        Q(party="") | Q(party=OuterRef("party"))
    )
    rows = list(
        Seat.objects.filter(game__in=visible_games(person), game__result__isnull=False)
        .exclude(Q(party="") | Q(user=None) | Q(game__result__source=Source.COMPUTED))
        .filter(~Exists(both_sides))
        .values("user")
        .annotate(
            played=Count("game", distinct=True),
            won=Count("game", distinct=True, filter=Q(game__result__winner=F("party"))),
            drawn=Count("game", distinct=True, filter=Q(game__result__winner="")),
        )
        .order_by("-won", "-drawn", "played", "user")
    )
    users = get_user_model().objects.in_bulk([row["user"] for row in rows])
    return [
        {**row, "user": users[row["user"]], "lost": row["played"] - row["won"] - row["drawn"]}
        for row in rows
    ]
