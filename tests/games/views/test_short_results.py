"""“We won 4 to 1” is a whole report."""

import pytest

from games import services
from games.models import Game
from rules.results import Party
from tests.games.club import campaign_game
from tests.rules.score.lists import setup_for


@pytest.fixture
def enemy(person):
    return person("enemy")


def report(client, game, **figures):
    figures = {"ending": "beaten:attacker", "attacker_lost": 1, "defender_lost": 4} | figures
    return client.post(f"/games/{game.pk}/result/report/", figures)


def lost(game):
    outcome = services.result_of(game) or game.reports.get().outcome
    return {fate.unit: fate.destroyed for fate in outcome.fates if fate.destroyed}


def totals(game):
    return [sum(lost(game).get(it.key, 0) for it in game.rosters[party]) for party in Party]


@pytest.mark.parametrize("kind", ["field", "siege", "score"])
def test_two_numbers_are_a_report_for_any_kind_of_game(kind, rome, enemy, client_for):
    game = campaign_game(
        rome, enemy, kind=kind, setup=setup_for("dba") if kind == "score" else None
    )
    report(client_for(rome), game, **({"ending": "stormed:attacker"} if kind == "siege" else {}))
    assert totals(game) == [1, 4]
    assert "shared among the units" in client_for(enemy).get(f"/games/{game.pk}/result/").text


@pytest.mark.parametrize(("rules", "in_all"), [("dba", 4), ("adlg", 5)])
def test_a_general_is_one_of_the_number_only_if_he_is_a_unit(
    rules, in_all, rome, enemy, client_for
):
    game = campaign_game(rome, enemy, kind="score", setup=setup_for(rules))
    report(client_for(rome), game, defender_general="on")
    assert (lost(game)["blue0"], totals(game)[1]) == (1, in_all)


def test_more_than_the_army_has_is_refused_beside_the_number(rome, enemy, client_for):
    game = campaign_game(rome, enemy, kind="score", setup=setup_for("dba"))
    page = report(client_for(rome), game, defender_lost=13)
    assert "from 0 to 11" in str(page.context["form"].errors["defender_lost"])


def test_a_side_changes_which_of_its_own_fell_and_never_how_many(rome, enemy, client_for, api_for):
    game = campaign_game(rome, enemy, kind="score", setup=setup_for("dba"))
    report(client_for(rome), game)
    assert lost(game) == {"red1": 1, "blue1": 2, "blue2": 1, "blue3": 1}
    here = f"/games/{game.pk}/result/1/losses/"
    assert "the report has 4 lost" in client_for(enemy).post(here, {"blue1": 3}).text
    theirs = {"report": 1, "party": "defender", "losses": {"blue2": 3, "blue1": 1}}
    assert api_for(rome).post(f"/api/v1/games/{game.pk}/losses/", theirs).status_code == 403

    client_for(enemy).post(here, {"blue1": 4})
    services.confirm(game, services.Person(enemy), 1)
    client_for(rome).post(here, {"red3": 1})
    assert (game.status, lost(game)) == (Game.Status.SETTLED, {"red3": 1, "blue1": 4})
    assert game.notes.count() == 2


def test_losses_that_were_given_by_unit_are_not_open_to_change(rome, enemy, client_for):
    game = campaign_game(rome, enemy, kind="score", setup=setup_for("dba"))
    report(client_for(rome), game, **{"defender-2-destroyed": 3})
    assert (lost(game)["blue2"], totals(game)) == (3, [1, 4])
    client_for(enemy).post(f"/games/{game.pk}/result/1/losses/", {})
    assert lost(game)["blue2"] == 3


def test_the_api_takes_two_numbers_too(rome, enemy, api_for):
    game = campaign_game(rome, enemy, kind="field")
    short = {"result": {"winner": "attacker", "ending": "beaten"}, "lost": {"defender": 4}}
    api_for(rome).post(f"/api/v1/games/{game.pk}/report/", short | {"generals_lost": ["defender"]})
    assert lost(game) == {"chief": 1, "gauls": 3}


def test_a_score_typed_backwards_is_queried_once(rome, enemy, client_for):
    game = campaign_game(rome, enemy, kind="field")
    backwards = {"attacker_lost": 4, "defender_lost": 1}

    page = report(client_for(rome), game, **backwards)
    assert "Yes, the winner lost more" in page.text
    assert not game.reports.exists()

    report(client_for(rome), game, **backwards, is_meant="on")
    assert totals(game) == [4, 1]


def test_a_dispute_starts_from_the_two_numbers_and_can_lower_one(rome, enemy, client_for):
    game = campaign_game(rome, enemy, kind="field")
    report(client_for(rome), game, defender_general="on")
    client, here = client_for(enemy), f"/games/{game.pk}/result/dispute/"

    drawn = {it.name: it.value() for it in client.get(here).context["form"] if it.value()}
    assert drawn == {
        "ending": "beaten:attacker",
        "attacker_lost": 1,
        "defender_lost": 4,
        "defender_general": True,
    }
    client.post(here, drawn | {"defender_lost": 2, "reason": "Only two"})

    choices = client.get(f"/games/{game.pk}/result/").context["form"].fields["report"].choices
    assert [label.partition("Lost: ")[2] for _, label in choices] == [
        "Rome 1, Gaul 4 with a general",
        "Rome 1, Gaul 2 with a general",
    ]
