"""C23: each part of the classic campaign, switched on alone."""

from dataclasses import replace

import pytest

from rules.campaign import game
from rules.campaign.orders import Lend, Split
from rules.campaign.outlook import _of_the_die
from rules.campaign.reports import full_report
from rules.campaign.settings import Sieges
from rules.campaign.state import ScheduledEvent
from rules.results import Ending, Party
from rules.score.sheet import ScoreResult
from rules.score.shipped import DBA
from tests.rules.campaign.cases import Case, Loaded, outcome

CITY = """
    A -1- B -1- C
    rome holds A
    gaul holds C, B
    B is a fortress
    caesar of rome at A: general, 11 Bd
    brennus of gaul at C: general, 11 Wb
"""
THREE = """
    A -1- B -1- C -9- D
    rome holds A
    gaul holds B
    aedui holds C, D
    caesar of rome at A: general, 11 Bd
    brennus of gaul at B: general, 11 Wb
    dumnorix of aedui at C: general, 11 Sp
"""
LOAN = Lend(army="dumnorix", side="rome", units={"dumnorix-Sp": 3})


def by_one_die(die, start=CITY, **settings):
    return Case(start, Loaded(die), sieges=Sieges.ONE_DIE, **settings)


def test_an_empty_city_falls_on_five_and_each_failure_costs_an_element_and_adds_one():
    case = by_one_die(3).turn("caesar marches to B")
    case.expect("gaul holds B", "rome besieges B", "caesar has 11")
    case.turn().expect("gaul holds B", "caesar has 10")
    case.turn().expect("rome holds B", "no siege", "caesar has 10")
    assert "needed 5 and threw 3" in case.told("gaul")
    assert "needed" not in case.told(None)


@pytest.mark.parametrize(("die", "fate"), [(5, "brennus inside B"), (6, "brennus is gone")])
def test_with_the_field_army_inside_it_takes_a_six(die, fate):
    case = by_one_die(die, CITY.replace("at C", "at B"))
    case.turn("caesar marches to B", "brennus avoids battle").expect(fate)


def test_winter_ends_a_siege_with_no_throw():
    case = by_one_die(4, turns_a_year=2).turn("caesar marches to B").turn()
    case.expect("gaul holds B", "no siege")
    assert "lifted the siege of B for winter." in case.told(None)


def test_the_umpire_is_told_one_number_for_a_city_with_an_army_inside():
    case = by_one_die(1, CITY.replace("at C", "at B"))
    case.turn("caesar marches to B", "brennus avoids battle")
    assert "a die of 5 or more. " in _of_the_die(game.umpire_view(case.state), "B")
    assert "a die of 4 or more, or 5 if" in _of_the_die(game.view(case.state, "rome"), "B")


def test_an_army_that_two_sides_have_sighted_is_reported_once_with_the_fog_lifted():
    case = Case(THREE).turn()
    seen = [it.text for it in full_report(case.state, case.events) if "Scouts" in it.text]
    assert len([it for it in case.events if it.kind == "sighted"]) > len(seen) == len(set(seen))


def test_an_assault_is_a_game_only_if_the_defender_offers_one_too():
    case = by_one_die(1, CITY + "garrison at B: 4 Wb").turn("caesar marches to B")
    case.turn("caesar assaults").expect("caesar has 10")
    case.orders("caesar assaults", "garrison-B sallies").expect("assault at B")
    case.aftermath(outcome()).expect("caesar has 10")


def test_a_contingent_fights_in_anothers_battle_and_its_losses_are_the_lenders():
    case = Case(THREE, contingent=3).orders("caesar marches to B", LOAN)
    assert sum(unit.count for unit in case.engagement.attacker.units) == 15
    assert case.view("aedui").engagements[case.engagement.key].attacker.units == ()
    case.aftermath(outcome("gaul", destroyed={"dumnorix-Sp": 2}))
    case.expect("dumnorix has 10", "dumnorix at C", "caesar has 12")


def test_a_lender_waits_with_a_game_that_is_held_over():
    case = Case(THREE, contingent=3).turn("caesar marches to B", LOAN)
    case.refuses("dumnorix marches to D", because="held over")


def test_no_contingent_reaches_a_battle_beyond_a_turns_march():
    case = Case(THREE.replace("at C", "at D"), contingent=3).orders("caesar marches to B", LOAN)
    assert case.engagement.attacker.lenders == ()
    assert "sent no contingent" in case.told("aedui")


@pytest.mark.parametrize("units", [{"dumnorix-Sp": 4}, {"dumnorix-general": 1}])
def test_a_contingent_is_three_at_most_with_no_general(units):
    Case(THREE, contingent=3).refuses(replace(LOAN, units=units), because="3 elements at most")


@pytest.mark.parametrize(("had", "has"), [(5, 9), (10, 12)])
def test_winter_brings_one_a_city_and_two_for_the_capital_up_to_the_limit(had, has):
    start = CITY.replace("11 Wb", f"{had} Wb") + "turn 6"
    case = Case(start, army_limit=12, regained_a_place=1, regained_for_capital=2)
    case.turn().expect(f"brennus has {has}")


def test_a_side_with_one_army_cannot_split_it():
    case = Case(CITY.replace("11 Bd", "6 Bd, deputy, 4 Cv"), army_limit=12)
    case.refuses(Split(army="caesar", units={"caesar-deputy": 1}), because="only one army")


def test_a_chance_is_diced_every_turn_and_falls_on_a_diced_side():
    case = Case(CITY, Loaded(1))
    fever = ScheduledEvent(key="fever", turn=0, text="Fever.", public=True, elements=-1)
    case.state = replace(case.state, scheduled={"fever": fever})
    case.turn().turn().expect("brennus has 10", "caesar has 12")
    assert case.told(None).count("Gaul: Fever.") == 2


def test_a_camp_wins_prestige():
    result = ScoreResult(winner=Party.ATTACKER, ending=Ending.BEATEN, camps_lost=(Party.DEFENDER,))
    case = Case(THREE, profile=DBA, camp_prestige=2)
    case.turn("caesar marches to B", result=lambda _: result)
    assert "Rome won 2 prestige for taking the enemy’s camp at B." in case.told(None)
