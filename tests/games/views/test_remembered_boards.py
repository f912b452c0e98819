"""Boards are remembered, which must never change what anybody is shown."""

import re

import pytest
from django.core.cache import caches

from games import services
from games.models import Game
from rules.results import Party
from tests.games.club import new_game, play, undo


def board(client, game, query=""):
    page = client.get(f"{game.get_absolute_url()}live/{query}").text
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page)


def drawn_afresh(client, game, settings):
    kept = settings.CACHES
    settings.CACHES = {
        it: {"BACKEND": "django.core.cache.backends.dummy.DummyCache"} for it in kept
    }
    fresh = board(client, game)
    settings.CACHES = kept
    return fresh


@pytest.fixture(autouse=True)
def _nothing_remembered():
    for each in caches.all():
        each.clear()


@pytest.mark.parametrize("kind", ["field", "siege"])
def test_a_board_is_never_stale_after_a_tap_or_an_undo(kind, rome, client_for, settings):
    game, client = new_game(kind), client_for(rome)
    services.set_access(game, {party: [rome] for party in Party}, [])

    while game.is_open and game.sequence < 70:
        play(game, rome, 1)
        if game.sequence % 9 == 0:
            undo(game, rome)
        assert board(client, game) == drawn_afresh(client, game, settings)

    assert game.sequence > 30


def test_a_spectator_is_not_shown_the_board_that_was_drawn_for_a_player(rome, client_for, settings):
    game = new_game("field")
    services.set_access(game, {party: [rome] for party in Party}, [])
    Game.objects.update(audience=Game.Audience.EVERYONE)
    play(game, rome, 6)

    played, watched = board(client_for(rome), game), board(client_for(), game)

    assert "Correct it to match the table" in played
    assert "data-action" not in watched
    assert watched == drawn_afresh(client_for(), game, settings)


def test_one_phones_selection_is_not_drawn_on_the_other(rome, client_for, settings):
    game, client = new_game("siege"), client_for(rome)
    services.set_access(game, {party: [rome] for party in Party}, [])

    assert board(client, game, "?site=1&do=move") != board(client, game)
    assert board(client, game) == drawn_afresh(client, game, settings)
