"""C13, C14 and C15."""

import pytest

from rules.campaign.marches import destinations
from rules.campaign.orders import DeclareWar, Rebel, Recruit, SufferFirst
from rules.campaign.prestige import standings
from rules.campaign.reports import ledger
from rules.campaign.state import Objective
from rules.results import Ending
from tests.rules.campaign.cases import Case, Loaded, outcome

# Caesar is too weak to besiege the town, so he neither takes it nor sickens before it.
OUTSIDE = """
    Rome -2- Pass -2- Town -9- Gaul
    rome holds Rome
    gauls holds Gaul, Town
    Town is a fortress
    garrison at Town: 99 Wb
    caesar of rome at Town: general, 15 Bd, 4 Cv
"""
TOO_FAR = OUTSIDE.replace("Pass -2-", "Pass -3-")
REALM = """
    Rome -1- Farm -1- Border -1- Gaul -9- Germany
    rome holds Rome, Farm
    gauls holds Gaul, Border
    germans holds Germany
    Rome is a fortress
    caesar of rome at Farm: general, 19 Bd
"""
TWO_SIDES = REALM.replace("germans holds Germany\n    ", "")
BRENNUS = "brennus of gauls at Border: general, 19 Wb\n"
CONQUER = "caesar marches to Border, Gaul"


def test_c13_an_army_within_four_points_of_a_friendly_place_is_supplied():
    Case(OUTSIDE).turn().expect("caesar has 20")


def test_c13_further_off_it_loses_one_element_in_ten():
    Case(TOO_FAR).turn().expect("caesar has 18")
    Case(TOO_FAR, supply=False).turn().expect("caesar has 20")


@pytest.mark.parametrize("enemy", ["raiders of gauls at Pass: general", "Pass is a fortress"])
def test_c13_supplies_do_not_pass_enemies(enemy):
    Case(OUTSIDE + enemy).turn().expect("caesar has 18")


@pytest.mark.parametrize(
    ("turn", "settings", "left"),
    [
        (5, {}, 20),
        (6, {}, 18),
        (6, {"winter": False}, 20),
        (6, {"turns_a_year": 12}, 20),
        (12, {"turns_a_year": 12}, 18),
    ],
)
def test_c13_wintering_outside_a_friendly_place_costs_one_in_ten(turn, settings, left):
    Case(OUTSIDE + f"turn {turn}", **settings).turn().expect(f"caesar has {left}")


def test_c13_hunger_and_winter_together_cost_no_more_than_either():
    Case(TOO_FAR + "turn 6").turn().expect("caesar has 18")


@pytest.mark.parametrize(("throw", "left"), [(3, 20), (4, 21)])
def test_c13_a_fraction_of_an_element_is_diced_for(throw, left):
    # One in ten of 23 is 2, and three chances in ten of another.
    Case(TOO_FAR.replace("15 Bd", "18 Bd"), Loaded(throw)).turn().expect(f"caesar has {left}")


def test_c13_the_largest_unit_suffers_unless_the_owner_says_otherwise():
    assert Case(TOO_FAR).turn().units("caesar")["caesar-Bd"] == 13
    case = Case(TOO_FAR).turn(SufferFirst(army="caesar", units=("caesar-Cv",)))
    assert case.units("caesar") == {"caesar-general": 1, "caesar-Bd": 15, "caesar-Cv": 2}


@pytest.mark.parametrize(
    ("text", "warning"), [(OUTSIDE, ""), (TOO_FAR, "No supplies"), (OUTSIDE + "turn 6", "winter")]
)
def test_c13_the_map_warns_before_an_order_would_starve_an_army(text, warning):
    case = Case(text.replace("rome at Town", "rome at Pass"))
    warnings = destinations(case.view("rome"), case.state.armies["caesar"])["Town"].warnings
    assert [warning in each for each in warnings] == ([True] if warning else [])


def test_c14_places_pay_each_winter():
    case = Case(REALM + "turn 5", pays=7).turn()
    case.expect("rome has 0 AP")
    case.turn().turn().expect("rome has 14 AP", "germans has 7 AP")


def test_c14_or_each_turn_or_not_at_all():
    Case(REALM, pays=7, income_each_turn=True).turn().turn().expect("rome has 28 AP")
    Case(REALM + "turn 6", pays=7, income=False).turn().expect("rome has 0 AP")


def test_c14_troops_are_raised_at_friendly_fortresses_at_list_price():
    case = Case(REALM + "rome has 40 AP")
    case.refuses(rome=Recruit(place="Farm", troops="rome-Sp"), because="friendly fortress")
    case.refuses(rome=Recruit(place="Rome", troops="gauls-Sp"), because="recruiting list")
    case.refuses(rome=Recruit(place="Rome", troops="rome-Sp", count=-1), because="Order 1 to")
    case.turn(rome=Recruit(place="Rome", troops="rome-Sp", count=3)).expect("rome has 25 AP")
    assert case.newcomer("rome", "Rome").ap == 15
    case.turn("caesar marches to Rome")
    case.turn(Recruit(place="Rome", troops="rome-LH", count=5, army="caesar"))
    case.expect("caesar has 25", "rome has 0 AP")


def test_c14_the_ledger_itemises_the_treasury():
    case = Case(REALM + "rome has 40 AP\nturn 6", pays=7)
    case.turn(rome=Recruit(place="Rome", troops="rome-Sp", count=3))
    entries = ledger(case.events, "rome", case.state.sides["rome"].treasury)
    assert [(each.amount, each.balance) for each in entries] == [(-15, 25), (7, 32), (7, 39)]


def after_a_winter(throw, *given, extra="", **settings):
    case = Case(REALM + extra + "turn 5", Loaded(throw), **settings)
    return case.turn("caesar marches to Border").turn(*given)


def test_c14_each_winter_an_ungarrisoned_conquest_of_the_leader_revolts_on_a_five_or_six():
    after_a_winter(5, "caesar marches to Farm").expect("nobody holds Border", "rome holds Rome")
    after_a_winter(4, "caesar marches to Farm").expect("rome holds Border")
    after_a_winter(6, "caesar marches to Farm", revolts=False).expect("rome holds Border")


def test_c14_a_conquest_with_troops_in_it_stays_quiet():
    after_a_winter(6).expect("rome holds Border")


def test_c14_the_conquests_of_a_side_that_is_not_leading_stay_quiet():
    case = Case(REALM + "Germany -1- W -1- X -1- Y -1- Z\nturn 5", Loaded(6))
    for place in "WXYZ":
        case.change("holdings", place, owner="germans", homeland="germans")
    case.turn("caesar marches to Border").turn("caesar marches to Farm")
    case.expect("rome holds Border")


def test_c15_one_prestige_for_each_ten_points_beyond_ones_own_losses():
    result = outcome("rome", destroyed={"brennus-Wb": 9, "caesar-Bd": 2})
    case = Case(REALM + BRENNUS).turn("caesar marches to Border", result=result)
    case.expect("rome has 3 prestige", "gauls has 0 prestige")


def test_c15_two_prestige_for_a_general_even_to_the_loser():
    result = outcome("rome", destroyed={"caesar-general": 1})
    case = Case(REALM + BRENNUS).turn("caesar marches to Border", result=result)
    case.expect("rome has 0 prestige", "gauls has 2 prestige")


def test_c15_an_overrun_force_counts_as_destroyed():
    case = Case(REALM + BRENNUS.replace("19 Wb", "3 Wb")).turn("caesar marches to Border")
    case.expect("rome has 4 prestige")


def test_c15_three_prestige_for_taking_a_fortress_or_outlasting_a_siege():
    text = REALM + "Border is a fortress\ngarrison at Border: 4 Wb"
    storm = outcome("rome", Ending.STORMED, captured={"garrison-Border-Wb": 4})
    taken = Case(text).turn("caesar marches to Border and assaults", result=storm)
    taken.expect("rome has 5 prestige")
    outlasted = Case(text).turn("caesar marches to Border").turn("caesar marches to Farm")
    outlasted.expect("gauls has 3 prestige")


def test_c15_the_campaign_ends_on_its_last_turn_with_three_a_place_and_the_objectives():
    case = Case(REALM + "turn 12", revolts=False)
    met = Objective(text="Home", places=("Germany",), prestige=7)
    half_met = Objective(text="Abroad", places=("Germany", "Gaul"), prestige=50)
    case.change("sides", "germans", objectives=(met, half_met))
    case.turn("caesar marches to Border")
    case.expect("finished phase", "rome has 9 prestige", "germans has 10 prestige", "germans won")
    table = [(row.side, row.total) for row in standings(case.view(None))]
    assert table == [("germans", 10), ("rome", 9), ("gauls", 3)]


def test_c15_it_ends_early_when_only_one_side_is_still_free():
    Case(TWO_SIDES).turn(CONQUER).expect("finished phase", "turn 1", "rome won")
    Case(TWO_SIDES, tribute=False).turn(CONQUER).expect("turn 2", "gauls is free")


def test_c15_a_side_that_loses_its_capital_is_a_tributary_and_ally_and_plays_on():
    case = Case(REALM + "brennus of gauls at Germany: general", pays=9, income_each_turn=True)
    case.change("armies", "brennus", place="Border")
    case.change("armies", "caesar", place="Gaul")
    case.turn().expect("gauls serves rome", "gauls and rome: alliance")
    # Rome has three places and a third of what the Gauls' last one pays.
    case.expect("gauls has 6 AP", "rome has 30 AP")
    case.turn("brennus marches to Farm").expect("brennus at Farm", "rome holds Farm")


def test_c15_a_tributary_may_rebel_after_a_year():
    case = Case(REALM).turn(CONQUER)
    case.refuses(gauls=DeclareWar(side="rome"), because="Only a rebellion")
    for _ in range(5):
        case.refuses(gauls=Rebel(), because="may rebel on turn 7")
        case.turn()
    case.orders(gauls=Rebel()).expect("gauls is free", "gauls and rome: alliance")
    case.aftermath().expect("gauls and rome: war")


def test_c15_sides_that_take_each_others_capitals_both_stay_free():
    case = Case("""
        Rome -1- A -9- B -1- Gaul
        rome holds Rome
        gauls holds Gaul
        caesar of rome at B: general, 9 Bd
        brennus of gauls at A: general, 9 Wb
    """)
    case.turn("caesar marches to Gaul", "brennus marches to Rome")
    case.expect("rome is free", "gauls is free", "turn 2")
