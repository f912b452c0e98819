import re
from dataclasses import replace

import pytest

from games import services
from games.history.positions import logged_so_far
from rules.results import Fate, Party
from rules.siege.actions import BuildLines, ThrowPips
from tests.games.club import campaign_game, new_game, play, tap, undecided
from tests.games.views.test_pages import url
from tests.rules.siege.armies import small_siege


def basis_on(page):
    return re.search(r'name="basis" value="([^"]+)"', page.text)[1]


@pytest.fixture
def ringed(rome):
    """A siege whose log has closed the lines."""
    game = new_game(setup=small_siege(flight_through_gaps=True), creator=rome)
    tap(game, rome, ThrowPips())
    tap(game, rome, BuildLines(sites=tuple(game.setup.fortress.ring)), override="Built beforehand")
    return game


def test_s21_nobody_gets_away_through_lines_that_the_log_has_closed(ringed, rome, client_for):
    client_for(rome).post(url("report", ringed), {"ending": "stormed:attacker"})
    result = services.result_of(ringed)
    assert {fate.unit: fate.captured for fate in result.fates} == {"chief": 1, "gauls": 12}


def test_a_report_keeps_the_logged_works_and_what_they_cost(ringed, rome, client_for):
    client_for(rome).post(url("report", ringed), {"ending": "undecided:nobody"})
    result, setup = services.result_of(ringed), ringed.setup
    assert not result.works.gaps(setup.fortress)
    left = ringed.state.reserves[Party.ATTACKER]
    assert result.attacker_spent == setup.reserve(Party.ATTACKER) - left > 0


def test_what_only_the_computer_built_is_no_part_of_a_ruling(contested):
    assert services.play_out(contested).works != contested.setup.works
    services.rule(contested, undecided(0), "They did play it")
    assert services.result_of(contested).works == contested.setup.works


@pytest.mark.parametrize("kind", ["siege", "field"])
def test_the_form_starts_from_the_logged_losses_but_guesses_no_ending(rome, client_for, kind):
    game = new_game(kind, creator=rome)
    while not (game.step and logged_so_far(game).fates):
        play(game, rome, 1)
    assert game.is_open
    form = client_for(rome).get(url("report", game)).context["form"]
    shown = sum(
        field.value() or 0 for field in form if field.name.endswith(("destroyed", "routed"))
    )
    assert shown == sum(fate.lost + fate.routed for fate in logged_so_far(game).fates) > 0
    assert form["ending"].value() is None


def test_figures_begun_before_the_log_moved_on_come_back_to_be_checked(friendly, rome, client_for):
    host = client_for(rome)
    typed = {"ending": "undecided:nobody", "attacker-1-destroyed": 2}
    basis = basis_on(host.get(url("report", friendly)))
    tap(friendly, rome, ThrowPips())

    page = host.post(url("report", friendly), typed | {"basis": basis})

    assert "The log has moved on" in page.text
    assert services.result_of(friendly) is None
    host.post(url("report", friendly), typed | {"basis": basis_on(page)})
    assert services.result_of(friendly).fates == (Fate(unit="blades", destroyed=2),)


def test_the_api_refuses_figures_counted_from_other_armies(contested, rome, api_for):
    api, address = api_for(rome), f"/api/v1/games/{contested.pk}/"
    sent = {
        "result": {"winner": None, "ending": "undecided"},
        "basis": api.get(address).json()["basis"],
    }
    services.set_out_again(contested, replace(contested.setup, bound_limit=3))
    assert api.post(f"{address}report/", sent, format="json").status_code == 409


def test_a_note_sent_with_the_same_figures_as_the_opponents_is_kept(rome, gaul, client_for):
    game = campaign_game(rome, gaul)
    services.report(game, services.Person(rome), undecided(0))
    client_for(gaul).post(url("report", game), {"ending": "undecided:nobody", "reason": "Agreed"})
    assert "Agreed" in client_for(rome).get(url("story", game)).text
