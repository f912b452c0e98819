"""C9 to C12."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules.campaign import game
from rules.campaign.orders import Blockade, LeaveGarrison, Recruit, Split, Surrender
from rules.campaign.stakes import stakes
from rules.results import Ending, Party
from rules.siege.abandonment import Tally
from rules.siege.blockade import Priority
from rules.siege.settings import SiegeSettings
from rules.siege.setup import Purpose
from rules.troops import elements
from tests.rules.campaign.cases import HILL_FORT, SEEDS, Case, Loaded, outcome

TOWN = """
    Rome -1- Camp -1- Town -1- Woods -1- Village -1- Gaul
    rome holds Rome, Camp
    gauls holds Gaul, Village, Town
    Town is a fortress
    rome has 100 AP
    caesar of rome at Camp: general, 29 Bd, 2 Art
    garrison at Town: general, 11 Wb
"""
RELIEF = TOWN + "brennus of gauls at Village: general, 29 Wb\n"
RELIEVE = "brennus marches to Woods, Town"
WAIT = "caesar sits before the walls"


def besieged(text=TOWN, *, closed=False, **settings):
    """Turn 2, the second of the siege."""
    case = Case(text, **settings).turn("caesar marches to Town")
    if closed:
        case.close_the_lines("Town")
    return case


def lines(case):
    return len(HILL_FORT.ring) - len(case.state.holdings["Town"].works.gaps(HILL_FORT))


def test_c9_an_army_at_least_half_as_strong_as_the_garrison_besieges_it():
    besieged(TOWN.replace("29 Bd, 2 Art", "5 Bd")).expect("rome besieges Town")
    case = besieged(TOWN.replace("29 Bd, 2 Art", "4 Bd"))
    case.expect("no siege", "caesar at Town")
    assert "too few troops to besiege Town" in case.told("rome")


def test_c9_a_besieger_must_first_hold_the_field():
    case = Case(TOWN + "brennus of gauls at Town: general, 19 Wb")
    case.orders("caesar marches to Town and assaults").expect("battle at Town", "no siege")


def test_c9_an_empty_fortress_opens_its_gates():
    case = besieged(TOWN.replace("garrison at Town", "garrison at Gaul"))
    case.expect("rome holds Town", "no siege")


def test_c9_works_last_from_turn_to_turn_and_are_paid_from_the_treasury():
    case = besieged(dice=Loaded(2)).turn(Blockade(army="caesar", priorities=(Priority.LINES,)))
    assert lines(case) == 4
    # C4: without orders the siege is kept up, to the same priorities.
    case.turn().expect("rome has 84 AP")
    assert lines(case) == 8


def test_c9_an_empty_treasury_builds_nothing():
    assert lines(besieged(TOWN.replace("100 AP", "0 AP")).turn("caesar blockades")) == 0


def test_c9_the_tally_lasts_from_turn_to_turn_and_leaves_out_engines():
    case = besieged(sickness_from_turn=9)
    for lost in {"caesar-Bd": 6, "caesar-Art": 1}, {"caesar-Bd": 4}:
        case.turn("caesar assaults", result=outcome(destroyed=lost))
    assert case.state.sieges["Town"].tally == Tally(strength=30, lost=10)
    case.turn("caesar assaults", result=outcome(destroyed={"caesar-Bd": 1}))
    case.expect("no siege", "caesar at Camp")


def test_c9_an_element_adds_to_the_tally_only_once_however_it_comes_and_goes():
    case = besieged(
        TOWN.replace("2 Art", "deputy") + "fabius of rome at Rome: general, 8 Bd",
        sickness_from_turn=9,
    )
    away = Split(army="caesar", units={"caesar-deputy": 1, "caesar-Bd": 9}, path=("Camp",))
    case.turn(away, WAIT)
    detachment = case.newcomer("rome", "Camp").key
    case.turn(f"{detachment} marches to Town", "fabius marches to Camp, Town")
    assert case.state.sieges["Town"].tally == Tally(strength=31 + 9)


def test_c9_troops_enter_and_leave_only_through_a_gap():
    case = besieged(RELIEF).turn(RELIEVE, "brennus avoids battle", WAIT)
    case.expect("brennus inside Town")
    case.turn("brennus marches to Woods").expect("brennus at Woods")
    case.turn("brennus marches to Town").close_the_lines("Town")
    case.refuses("brennus marches to Woods", because="no gap")
    shut_out = besieged(RELIEF, closed=True).turn(RELIEVE, "brennus avoids battle")
    shut_out.expect("brennus at Woods")


def test_c9_nobody_is_added_to_a_garrison_through_the_besiegers():
    case = besieged(RELIEF).turn(RELIEVE)
    case.state = replace(case.state, engagements={})
    case.refuses(LeaveGarrison(army="brennus", units={"brennus-Wb": 1}), because="stand between")
    case.refuses(gauls=Recruit(place="Town", troops="gauls-Sp"), because="unbesieged")


@pytest.mark.parametrize(("bounds", "built"), [({}, 6), ({"blockade_bounds": 3}, 9)])
def test_c10_a_blockade_turn_is_two_bounds_and_may_begin_on_arrival(bounds, built):
    case = Case(TOWN, Loaded(3), **bounds).orders("caesar marches to Town and blockades")
    case.expect("rome besieges Town", "no engagement")
    assert lines(case) == built


def test_c10_a_blockade_follows_the_besiegers_priorities():
    digging = Blockade(army="caesar", priorities=(Priority.DITCHES, Priority.RAMPS))
    case = besieged(dice=Loaded(3)).turn(digging)
    assert lines(case) == 0
    assert any(each.filled for each in case.state.holdings["Town"].works.frontages.values())


def test_c10_an_assault_starts_from_the_siege_as_it_stands_for_twelve_bounds():
    case = besieged(closed=True).orders("caesar assaults")
    setup = game.setup_for(case.state, case.engagement)
    assert (setup.purpose, setup.bound_limit) == (Purpose.ASSAULT, 12)
    assert (setup.works.gaps(HILL_FORT), setup.tally) == ((), Tally(strength=30))


def test_c10_each_side_puts_up_to_500_points_on_the_table_with_the_walls_free():
    case = Case(TOWN.replace("29 Bd", "117 Bd").replace("11 Wb", "99 Wb"))
    case.orders("caesar marches to Town and assaults")
    setup = game.setup_for(case.state, case.engagement)
    assert (setup.spent(Party.ATTACKER), setup.spent(Party.DEFENDER)) == (500, 500)
    assert (setup.left_off, setup.tally.strength) == ({"caesar-Bd": 20}, 118)


def test_c6_a_field_battle_comes_before_a_sally_and_a_sally_before_an_assault():
    both = "caesar assaults", "garrison-Town sallies"
    assert besieged(RELIEF).orders(*both, RELIEVE).engagement.kind == "battle"
    assert besieged(RELIEF).orders(*both).engagement.kind == "sally"


def test_c10_the_garrison_may_join_a_relieving_army():
    assert besieged(RELIEF).orders(RELIEVE).engagement.attacker.ap == 150
    joined = besieged(RELIEF).orders(RELIEVE, "garrison-Town joins the relief")
    assert joined.engagement.attacker.ap == 150 + 60
    assert game.setup_for(joined.state, joined.engagement).ground is None


def test_c10_closed_lines_give_the_besieger_the_ground_and_let_out_half_the_garrison():
    case = besieged(RELIEF, closed=True).orders(RELIEVE, "garrison-Town joins the relief")
    assert case.engagement.attacker.ap == 150 + 30
    assert case.engagement.defender.side == "rome"
    assert game.setup_for(case.state, case.engagement).ground is Party.DEFENDER


def test_c10_a_besieger_who_loses_the_battle_abandons_the_siege():
    case = besieged(RELIEF, closed=True).turn(RELIEVE, result=outcome("gauls"))
    case.expect("no siege", "caesar at Camp", "caesar has 30", "gauls has 3 prestige")


def test_c10_a_beaten_relief_falls_back_and_the_garrison_goes_in_again():
    case = besieged(RELIEF, closed=True)
    lost = outcome("rome", destroyed={"garrison-Town-Wb": 2, "caesar-Bd": 3})
    case.turn(RELIEVE, "garrison-Town joins the relief", result=lost)
    case.expect("brennus at Woods", "garrison-Town inside Town", "garrison-Town has 10")
    assert case.state.sieges["Town"].tally.lost == 3


def test_c11_stores_last_while_there_is_a_gap():
    besieged().turn(WAIT).turn().expect("Town has stores for 3")


def test_c11_behind_closed_lines_stores_run_down_then_men_starve_then_the_town_surrenders():
    case = besieged(closed=True, dice=Loaded(4), winter=False)
    for left in 2, 1, 0:
        case.turn(WAIT).expect(f"Town has stores for {left}", "garrison-Town has 12")
    case.turn().expect("garrison-Town has 8", "gauls holds Town")
    case.turn().expect("rome holds Town", "no siege")
    assert elements(case.newcomer("gauls", "Village").units) == 4


def test_c11_stores_regain_one_a_turn_in_peace():
    case = Case(TOWN)
    case.change("holdings", "Town", stores=1)
    for stores in 2, 3, 3:
        case.turn().expect(f"Town has stores for {stores}")


def test_c11_from_its_third_turn_a_besieger_loses_one_in_twenty_which_counts_in_the_tally():
    case = besieged(TOWN.replace("29 Bd", "39 Bd")).turn(WAIT)
    case.expect("caesar has 42")
    case.turn().expect("caesar has 40")
    assert case.state.sieges["Town"].tally == Tally(strength=40, lost=2)


def test_c11_sickness_alone_can_end_a_siege():
    case = besieged(TOWN.replace("29 Bd", "39 Bd")).turn(WAIT)
    case.change("sieges", "Town", tally=Tally(strength=60, lost=19))
    case.turn().expect("no siege", "caesar at Camp")


def test_c12_those_who_march_out_go_to_the_nearest_friendly_place_and_stay_a_turn():
    case = besieged().turn(Surrender(army="garrison-Town", dice=(5,)))
    case.expect("rome holds Town", "garrison-Town is gone")
    survivors = case.newcomer("gauls", "Village")
    assert (elements(survivors.units), survivors.has_general) == (5, True)
    case.refuses(f"{survivors.key} marches to Gaul", because="safe conduct")
    case.turn().turn(f"{survivors.key} marches to Gaul").expect(f"{survivors.key} at Gaul")


def test_c12_equally_near_havens_are_diced():
    text = TOWN.replace("Gaul, Village", "Gaul, Village, Farm") + "Woods -1- Farm"
    cases = [besieged(text, dice=seed).turn("garrison-Town surrenders") for seed in SEEDS]
    havens = {it.place for case in cases for it in case.state.armies.values() if it.side == "gauls"}
    assert havens == {"Village", "Farm"}


@pytest.mark.parametrize("dice", [(7,), (0,), (3, 3)])
def test_c12_honours_take_one_real_die_for_each_command(dice):
    besieged().refuses(Surrender(army="garrison-Town", dice=dice), because="Give 1 throw of 1 to 6")


def stormed(fled):
    captured = {"garrison-Town-Wb": 11 - fled, "garrison-Town-general": 1}
    return outcome("rome", Ending.STORMED, fled={"garrison-Town-Wb": fled}, captured=captured)


def test_c12_those_who_flee_go_to_an_adjacent_place_as_a_new_army():
    case = besieged().turn("caesar assaults", result=stormed(fled=4))
    case.expect("rome holds Town", "garrison-Town is gone")
    survivors = case.newcomer("gauls", "Woods")
    assert [unit.count for unit in survivors.units if not unit.role] == [4]
    assert survivors.has_general


def test_c12_those_who_flee_do_not_go_down_the_road_the_stormers_came_by():
    case = Case(TOWN + "fabius of rome at Woods: general")
    case.turn("caesar marches to Town and assaults", result=stormed(fled=4))
    assert all(army.side == "rome" for army in case.state.armies.values())


def test_c12_an_abandoned_siege_loses_its_works_and_engines_and_the_army_retreats():
    case = besieged(closed=True)
    case.turn("caesar assaults", result=outcome("gauls", Ending.ABANDONED))
    case.expect("no siege", "caesar at Camp", "caesar has 30")
    assert lines(case) == 0


@pytest.mark.parametrize("leaving", ["caesar lifts the siege", "caesar marches to Camp"])
def test_c12_a_siege_lifted_by_choice_loses_only_its_works(leaving):
    case = besieged(closed=True).turn(leaving)
    case.expect("no siege", "caesar has 32")
    assert lines(case) == 0


def test_c12_that_side_and_its_allies_may_not_besiege_the_place_next_turn():
    allies = (
        "aedui holds Woods\nrome and aedui are allied\ndumnorix of aedui at Woods: general, 19 Wb"
    )
    case = besieged(TOWN + allies).turn("caesar lifts the siege")
    case.refuses("caesar assaults", because="may not besiege Town again this turn")
    case.turn("caesar marches to Camp", "dumnorix marches to Town and assaults")
    case.expect("no siege", "no engagement")
    case.turn().expect("aedui besieges Town")


def test_c9_a_siege_passes_to_the_allies_who_stay():
    allies = (
        "aedui holds Woods\nrome and aedui are allied\ndumnorix of aedui at Woods: general, 19 Wb"
    )
    case = besieged(TOWN + allies, closed=True).turn("dumnorix marches to Town")
    case.turn("caesar marches to Camp").expect("aedui besieges Town")
    assert lines(case) == 10


def test_c16_the_table_shows_a_treasury_only_up_to_the_allowance_for_works():
    case = besieged().orders("caesar assaults")
    assert game.setup_for(case.state, case.engagement).attacker_reserve == Decimal(30)


@pytest.mark.parametrize(
    ("flight", "told"), [(True, "may flee through 10 gaps"), (False, "allows no flight")]
)
def test_s21_the_stakes_of_an_assault_count_gaps_only_where_flight_is_allowed(flight, told):
    case = Case(TOWN, siege=SiegeSettings(flight_through_gaps=flight))
    case.orders("caesar marches to Town and assaults")
    setup = game.setup_for(case.state, case.engagement)
    (said,) = (text for text, rule in stakes(case.state, case.engagement, setup) if rule == "S21")
    assert told in said
