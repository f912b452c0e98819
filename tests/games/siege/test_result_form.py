import pytest
from django.http import QueryDict

from games.siege.result_form import SiegeResultForm
from rules.dice import TypedDice
from rules.results import Ending, Fate, Party
from rules.siege.game import SIEGE
from rules.siege.setup import SiegeResult
from tests.games.club import new_game
from tests.rules.siege.armies import small_siege

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("flight", [True, False])
def test_s21_a_report_asks_about_gaps_only_where_flight_is_allowed(client_for, rome, flight):
    game = new_game(setup=small_siege(flight_through_gaps=flight), creator=rome)
    page = client_for(rome).get(f"{game.get_absolute_url()}result/report/")
    assert page.status_code == 200
    for question in "Cut off", "Gaps in the siege lines", "each gap lets out":
        assert (question in page.text) is flight


def test_s21_with_no_flight_a_storm_takes_the_whole_garrison_and_no_dice():
    game = new_game(setup=small_siege())
    form = SiegeResultForm(QueryDict("ending=stormed:attacker&gaps=3&dice=6"), game)
    assert form.is_valid()
    assert form.typed_dice() is None
    result = SIEGE.report(game.setup, form.outcome(), TypedDice(()))
    assert {fate.unit: fate.captured for fate in result.fates} == {"chief": 1, "gauls": 12}


def test_prisoners_in_an_earlier_result_do_not_come_back_as_dead():
    fates = (Fate(unit="gauls", destroyed=2, captured=10),)
    earlier = SiegeResult(winner=Party.ATTACKER, ending=Ending.STORMED, fates=fates)
    form = SiegeResultForm(None, new_game(setup=small_siege()), earlier)
    assert form.initial["defender-1-destroyed"] == 2
