from games import services
from games.access import Person
from games.history.story import story_of
from rules.siege.actions import Assault, Bombard, ThrowPips
from rules.siege.factors import Approach
from tests.games.club import new_game, tap, undecided, undo


def test_the_story_follows_the_log_and_the_dice_are_a_tap_away(friendly, rome, client_for):
    client, address = client_for(rome), f"{friendly.get_absolute_url()}story/"
    tap(friendly, rome, ThrowPips(), dice=[4])
    tap(friendly, rome, Bombard(engine="onagers#1", site=2), dice=[1, 6])
    tap(friendly, rome, Assault(attacker="blades#1", site=8, approach=Approach.LADDER), dice=[6, 1])
    taken = "the Blades went up the ladders and took a stretch of wall from the Gauls"
    page = client.get(address).text
    assert taken in page
    assert "no damage" not in page
    assert "5 (1+4) to 12 (6+6): no damage" in client.get(f"{address}?all").text
    undo(friendly, rome)
    assert taken not in client.get(address).text


def test_the_page_and_the_api_tell_the_same_story_of_a_computed_game(rome, client_for, api_for):
    game = new_game("field", creator=rome)
    services.ask_for_computer(game, Person(rome))
    told = api_for(rome).get(f"/api/v1/games/{game.pk}/story/").json()
    page = client_for(rome).get(f"{game.get_absolute_url()}story/").text
    assert 150 <= len(" ".join(told["paragraphs"]).split()) <= 400
    assert len(told["balance"]) == game.state.progress.turn + 1
    assert all(f"<p>{paragraph}</p>" in page for paragraph in told["paragraphs"])
    assert "<polyline" in page


def test_a_report_is_told_while_it_waits_and_not_once_it_is_taken_back(contested, rome):
    report = services.report(contested, Person(rome), undecided(2))
    assert "Rome lost two elements" in story_of(contested).text
    services.withdraw(contested, Person(rome), report.number)
    assert "lost" not in story_of(contested).text
