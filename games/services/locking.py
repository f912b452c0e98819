from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.errors import Stale
from games.models import Game


@contextmanager
def changing(game: Game) -> Iterator[None]:
    """Locks the game and reads it afresh; then saves it, so that other phones see the change."""
    with transaction.atomic():
        try:
            game.refresh_from_db(from_queryset=Game.objects.select_for_update())
        except Game.DoesNotExist:
            raise Stale("This game has been deleted.") from None
        yield
        game.revision += 1
        game.save()


def check_unsealed(game: Game) -> None:
    if game.sealed:
        raise Stale("This game is closed, and can no longer be changed.")


def check_open(game: Game) -> None:
    check_unsealed(game)
    if game.status == Game.Status.SETTLED:
        raise Stale("This game is over.")
    if not game.is_open:
        raise Stale("A result has already been given for this game. Confirm or dispute it.")
