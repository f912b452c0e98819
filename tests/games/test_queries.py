"""More games, entries and notes do not mean more queries."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import services
from games.access import Person
from rules.results import Party
from tests.games.club import new_game, play, undecided


def queries(do, *arguments):
    with CaptureQueriesContext(connection) as made:
        do(*arguments)
    return len(made)


def grow(game, user, times):
    for number in range(times):
        play(game, user, 1)
        services.add_note(game, Person(user), "The ramp")
        services.invite_guest(game, Person(user), Party.DEFENDER, f"Guest {game.step}/{number}")
        finished = new_game(creator=user)
        services.take_side(finished, Person(user), Party.ATTACKER)
        services.report(finished, Person(user), undecided(1))


def test_no_page_or_route_makes_a_query_for_each_row(friendly, rome, client_for, api_for):
    pages = ["", "story/", "story/?all", "players/", "result/", "steps/1/"]
    routes = ["", "actions/", "notes/"]
    visits = [
        (client_for(rome), ["/games/", *(f"/games/{friendly.pk}/{each}" for each in pages)]),
        (api_for(rome), ["/api/v1/games/", *(f"/api/v1/games/{friendly.pk}/{r}" for r in routes)]),
    ]

    def fetch(client, path):
        assert client.get(path).status_code == 200

    def counts():
        return {path: queries(fetch, client, path) for client, paths in visits for path in paths}

    grow(friendly, rome, 1)
    few = counts()
    grow(friendly, rome, 3)

    assert counts() == few


def test_copying_and_deleting_a_game_make_no_query_for_each_row(friendly, rome):
    def copy_and_delete():
        services.discard_game(services.restore_game(services.dump_game(friendly)))

    grow(friendly, rome, 1)
    few = queries(copy_and_delete)
    grow(friendly, rome, 3)

    assert queries(copy_and_delete) == few
