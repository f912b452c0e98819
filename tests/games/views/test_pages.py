import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games import services
from games.access import Person
from games.throttles import NewGames
from games.views.setups import start_game
from rules.results import Party
from tests.games.club import (
    NAMES,
    SEED,
    campaign_game,
    new_game,
    play,
    small_battle,
    snapshot,
    victory,
)

PAGES = ("game", "live", "story", "result", "forecast", "players", "game-reference")
MARKUP = "<i>=Nervii</i>"


def url(name, game, *more):
    return reverse(f"games:{name}", args=[game.pk, *more])


def queries(client, address):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code == 200
    return len(captured)


@pytest.mark.parametrize("kind", ["siege", "field"])
def test_every_page_keeps_names_as_text_and_the_seed_secret(rome, gaul, client_for, kind):
    game = campaign_game(rome, gaul, kind=kind, title=MARKUP, names=dict.fromkeys(Party, MARKUP))
    services.invite_guest(game, Person(rome), Party.ATTACKER, MARKUP)
    services.add_note(game, Person(rome), MARKUP)
    client = client_for(rome)
    addresses = [url(name, game) for name in (*PAGES, "report")]
    addresses += [url("step", game, 2), url("story", game) + "?all", reverse("games:index")]
    for go_on in (lambda: play(game, rome, 3), lambda: services.play_out(game)):
        go_on()
        for address in addresses:
            page = client.get(address, follow=True)
            assert (page.status_code, MARKUP in page.text, SEED in page.text) == (200, False, False)


def test_c16_no_page_of_a_campaign_game_opens_to_a_stranger(contested, rome, person, client_for):
    note = services.add_note(contested, Person(rome), "", snapshot())
    addresses = [url(name, contested) for name in PAGES]
    addresses += [url("step", contested, 0), url("photograph", contested, note.pk)]
    stranger, visitor = client_for(person("stranger")), client_for()
    assert {stranger.get(each).status_code for each in addresses} == {403}
    assert {visitor.get(each).status_code for each in addresses} == {302}
    assert contested.title not in stranger.get(reverse("games:index")).text


def test_a_member_may_watch_a_friendly_game_but_gets_no_link(friendly, rome, gaul, client_for):
    seat = services.invite_guest(friendly, Person(rome), Party.DEFENDER, "Guest")
    client = client_for(gaul)
    assert "You are watching" in client.get(url("game", friendly)).text
    assert seat.key not in client.get(url("players", friendly)).text
    for name in ("computer", "delete", "close"):
        assert client.post(url(name, friendly)).status_code == 403


def test_a_visitor_keeps_a_game_by_its_link(db, client_for):
    game = new_game()
    client = client_for()
    assert client.get(f"{game.get_absolute_url()}?key=guessed").status_code == 403
    assert client.get(game.seats.get().link).context["access"].holds_both
    assert "Keep this game" in client.get(url("players", game)).text
    assert game.title in client.get(reverse("games:index")).text


def test_starting_games_is_rate_limited(rf, rome, monkeypatch):
    monkeypatch.setattr(NewGames, "rate", "2/hour")
    request = rf.post("/")
    request.user, request.session = rome, {}
    replies = [
        start_game(request, "field", small_battle(), title="T", names=NAMES) for _ in range(3)
    ]
    assert [each.status_code for each in replies] == [302, 302, 429]


def test_a_poll_is_empty_until_something_changes(friendly, rome, client_for):
    client, seen = client_for(rome), {"Game-Revision": str(friendly.revision)}
    assert client.get(url("live", friendly), headers=seen).status_code == 204
    play(friendly, rome, 1)
    assert client.get(url("live", friendly), headers=seen).status_code == 200


@pytest.mark.parametrize("body", ["", "[", "[" * 100_000, "null", '{"action": 1}', "\udcff"])
def test_a_garbled_tap_is_explained(friendly, rome, client_for, body):
    sent = body.encode(errors="surrogateescape")
    reply = client_for(rome).post(url("tap", friendly), sent, content_type="application/json")
    assert reply.status_code == 400


def test_query_counts_do_not_grow_with_the_log_or_the_club(friendly, rome, gaul, client_for):
    client = client_for(rome)
    addresses = [url("live", friendly), url("story", friendly) + "?all", reverse("games:index")]

    def grow():
        play(friendly, rome, 12)
        services.add_note(friendly, Person(rome), "A note")
        game = campaign_game(rome, gaul, kind="field")
        play(game, rome, 1)
        services.rule(game, victory(), "To fill the list")
        return [queries(client, each) for each in addresses]

    assert grow() == grow()


def test_a_photograph_is_shown_in_the_story_and_a_bad_one_keeps_the_text(
    friendly, rome, client_for
):
    client, story = client_for(rome), url("story", friendly)
    bad = client.post(story, {"text": "The ram", "photograph": SimpleUploadedFile("a.jpg", b"no")})
    assert (bad.status_code, "The ram" in bad.text) == (400, True)
    client.post(story, {"text": "The ram", "photograph": SimpleUploadedFile("a.jpg", snapshot())})
    address = url("photograph", friendly, friendly.notes.get().pk)
    assert address in client.get(story).text
    assert b"".join(client.get(address).streaming_content).startswith(b"RIFF")


def test_a_note_is_removed_only_by_its_author_or_a_referee(contested, rome, gaul, client_for):
    address = url("remove-note", contested, services.add_note(contested, Person(rome), "Hm").pk)
    assert client_for(gaul).post(address).status_code == 403
    client_for(rome).post(address)
    assert not contested.notes.exists()
