"""The scenarios that come with the product. Their balance is measured in tests/benchmarks."""

import pytest

from campaign.scenarios.files import load_scenario
from campaign.scenarios.opening import opening_state
from rules.campaign.orders import Blockade, Merge
from rules.campaign.position import lines_are_closed
from rules.campaign.simulation import play_engagement
from rules.results import Ending
from rules.siege.blockade import Priority
from tests.rules.campaign.cases import Case, Loaded, outcome

SHIPPED = {"gaul-52": 2, "civil-war-49": 2, "greece-220": 5}


def opening(name):
    return opening_state(load_scenario(name))


@pytest.mark.parametrize(("name", "sides"), SHIPPED.items())
def test_each_side_has_a_briefing_and_objectives_and_the_end_is_within_18_turns(name, sides):
    state = opening(name)
    assert len(state.sides) == sides
    assert all(side.briefing and side.objectives for side in state.sides.values())
    assert state.settings.last_turn <= 18


def test_the_civil_war_is_fought_across_the_sea():
    assert "dyrrhachium" in opening("civil-war-49").map.sea["brundisium"]


def test_caesar_starts_beside_a_friendly_place_that_no_enemy_can_reach_before_him():
    case = Case(opening("gaul-52"))
    case.orders("caesar marches to durocortorum", "vercingetorix marches to decetia")
    case.expect("caesar at durocortorum", "rome holds durocortorum", "no engagement")
    enemies = {army.place for army in case.state.armies.values() if army.side == "gauls"}
    assert enemies.isdisjoint(case.state.map.adjacent["durocortorum"])


def test_avaricum_can_be_stormed_in_a_game_played_by_the_rules():
    case = Case(opening("gaul-52")).turn("caesar marches to decetia, avaricum")
    case.turn(Blockade(army="caesar", priorities=(Priority.RAMPS,))).orders("caesar assaults")
    endings = {play_engagement(case.state, case.engagement, seed).ending for seed in "abc"}
    assert Ending.STORMED in endings


def test_gergovia_can_throw_back_an_assault_in_a_game_played_by_the_rules():
    case = Case(opening("gaul-52")).turn("vercingetorix marches to anderitum")
    case.orders("caesar marches to decetia, gergovia and assaults")
    endings = {play_engagement(case.state, case.engagement, seed).ending for seed in "abc"}
    assert Ending.UNDECIDED in endings


def test_the_year_can_go_as_it_did_at_avaricum_gergovia_and_alesia():
    case = Case(opening("gaul-52"), Loaded(4))
    massacre = outcome("rome", Ending.STORMED, destroyed=case.units("garrison-avaricum"))
    case.turn("caesar marches to decetia, avaricum")
    case.turn(Blockade(army="caesar", priorities=(Priority.RAMPS,)))
    case.turn("caesar assaults", result=massacre).expect("rome holds avaricum")

    # The assault on Gergovia fails, Caesar goes north, and the Aedui are lost.
    repulse = outcome(destroyed={"caesar-3": 1})
    case.turn(
        "caesar marches to gergovia and assaults", "vercingetorix avoids battle", result=repulse
    )
    case.turn("caesar marches to decetia, agedincum", "labienus marches to agedincum")
    case.expect("gauls holds gergovia", "no siege")
    case.turn().turn(
        "vercingetorix marches to decetia, bibracte and assaults",
        Merge(army="labienus", into="caesar"),
        result=outcome("gauls", Ending.SURRENDERED, captured=case.units("garrison-bibracte")),
    )

    # Vercingetorix is shut up in Alesia, the levy of all Gaul is beaten off, and he gives in.
    case.turn("caesar marches to alesia and blockades", "vercingetorix marches to alesia")
    case.expect("vercingetorix inside alesia", "rome besieges alesia")
    assert lines_are_closed(case.state, "alesia")
    relief = case.newcomer("gauls", "augustoritum").key
    case.turn(f"{relief} marches to gergovia, decetia, bibracte, alesia")
    case.orders("vercingetorix joins the relief").expect("battle at alesia")
    case.aftermath(outcome("rome")).expect("alesia has stores for 0")
    case.turn("vercingetorix surrenders")
    case.expect("rome holds alesia", "vercingetorix is gone", "turn 12")
