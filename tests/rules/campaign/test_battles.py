"""C6, C7 and C8."""

from dataclasses import replace

import pytest

from rules.campaign.orders import Merge
from rules.campaign.tables import is_lopsided, may_hold_over
from rules.troops import Grade, Trait
from tests.rules.campaign.cases import SEEDS, Case, outcome

# Caesar is a day from the field, and Brennus is on it, with two ways home.
FIELD = """
    Rome -1- Camp -1- Field -1- Near -1- Gaul
    Field -1- Roundabout -3- Gaul
    rome holds Rome, Camp
    gauls holds Gaul, Field
    caesar of rome at Camp: general, 19 Bd
    brennus of gauls at Field: general, 19 Wb
"""
WALLED = FIELD + "Field is a fortress\n"
THREE_ROADS = """
    A -1- X -2- B
    C -3- X
    rome holds A
    gauls holds B
    germans holds C
    caesar of rome at A: general, 9 Bd
    brennus of gauls at B: general, 11 Wb
    ariovistus of germans at C: general, 14 Wb
"""
ATTACK = "caesar marches to Field"
ALL_MARCH = "caesar marches to X", "brennus marches to X", "ariovistus marches to X"


def test_c6_hostile_armies_at_one_place_fight():
    case = Case(FIELD).orders(ATTACK)
    case.expect("battle at Field")
    assert (case.engagement.attacker.side, case.engagement.defender.side) == ("rome", "gauls")


def test_c6_an_army_avoids_battle_into_a_friendly_fortress_however_slow_it_is():
    case = Case(WALLED.replace("19 Bd", "19 Cv")).orders(ATTACK, "brennus avoids battle")
    case.expect("brennus inside Field", "no engagement")


def test_c6_an_army_that_is_no_slower_avoids_battle_by_retreating():
    case = Case(FIELD).turn(ATTACK, "brennus avoids battle")
    case.expect("brennus at Near", "brennus has 20", "rome holds Field")


def test_c6_a_slower_army_cannot_avoid_battle():
    case = Case(FIELD.replace("19 Bd", "19 Cv")).orders(ATTACK, "brennus avoids battle")
    case.expect("battle at Field")


def test_c6_an_army_cannot_avoid_battle_two_turns_running():
    case = Case(FIELD).turn(ATTACK, "brennus avoids battle")
    case.orders("caesar marches to Near").expect("battle at Near")
    rested = Case(FIELD).turn(ATTACK, "brennus avoids battle").turn()
    rested.orders("caesar marches to Near").expect("brennus at Gaul", "no engagement")


def test_c6_having_avoided_battle_is_not_shed_by_joining_another_army():
    case = Case(FIELD + "fresh of gauls at Near: general, 1 Wb")
    case.turn(ATTACK, "brennus avoids battle", "fresh avoids battle")
    case.orders("caesar marches to Near", Merge(army="brennus", into="fresh"))
    case.expect("battle at Near")


def test_c6_if_both_avoid_battle_the_later_arrival_withdraws():
    case = Case(FIELD).orders(ATTACK, "caesar avoids battle", "brennus avoids battle")
    case.expect("caesar at Camp", "brennus at Field", "no engagement")


def test_c6_allies_fight_together_and_the_largest_contingent_commands():
    case = Case(THREE_ROADS + "gauls and germans are allied").orders(*ALL_MARCH)
    allies = case.engagement.attacker
    assert (allies.side, allies.armies, allies.ap) == ("germans", ("ariovistus", "brennus"), 135)


def test_c6_equal_allies_dice_for_the_command():
    text = THREE_ROADS.replace("-3-", "-2-").replace("14 Wb", "11 Wb")
    cases = [Case(text + "gauls and germans are allied", seed) for seed in SEEDS]
    leaders = {case.orders(*ALL_MARCH).engagement.attacker.side for case in cases}
    assert leaders == {"gauls", "germans"}


def test_c6_of_three_parties_the_first_there_fights_the_strongest_and_the_other_waits():
    case = Case(THREE_ROADS).orders(*ALL_MARCH)
    assert (case.engagement.defender.side, case.engagement.attacker.side) == ("rome", "germans")
    case.aftermath(outcome("rome")).expect("ariovistus at C", "brennus at X", "nobody holds X")
    assert case.orders().engagement.attacker.side == "gauls"


def test_c6_a_side_at_peace_with_both_stands_aside():
    treaties = "gauls and rome are at peace\ngauls and germans are at peace"
    case = Case(THREE_ROADS + treaties).orders(*ALL_MARCH)
    assert case.engagement.attacker.armies + case.engagement.defender.armies == (
        "ariovistus",
        "caesar",
    )


@pytest.mark.parametrize(("legionaries", "lopsided"), [(58, False), (59, True)])
def test_c7_the_computer_offers_to_play_at_three_to_one(legionaries, lopsided):
    case = Case(FIELD.replace("19 Bd", f"{legionaries} Bd")).orders(ATTACK)
    assert is_lopsided(case.view("rome"), case.engagement) is lopsided


def test_c7_a_game_held_over_freezes_only_its_armies_and_for_one_turn():
    case = Case(FIELD + "fabius of rome at Rome: general, 9 Bd").orders(ATTACK)
    assert may_hold_over(case.view("rome"), case.engagement)
    case.aftermath().expect("turn 2", "battle at Field", "gauls holds Field")
    case.refuses("caesar marches to Camp", because="must wait for the game held over")
    case.orders("fabius marches to Camp, Field").expect("fabius at Field")
    assert case.engagement.attacker.armies == ("caesar",)
    assert not may_hold_over(case.view("rome"), case.engagement)
    case.aftermath(outcome("gauls")).expect("caesar at Camp", "no engagement")


def test_c7_no_game_is_held_over_past_the_last_turn():
    case = Case(FIELD + "turn 12").orders(ATTACK)
    assert not may_hold_over(case.view("rome"), case.engagement)


def test_c8_destroyed_bases_are_gone_and_half_of_the_routed_return_rounded_down():
    result = outcome("rome", destroyed={"brennus-Wb": 3, "caesar-Bd": 1}, routed={"brennus-Wb": 5})
    Case(FIELD).turn(ATTACK, result=result).expect("caesar has 19", "brennus has 14")


def test_c8_a_general_lost_is_replaced_next_turn_by_a_plain_one():
    case = Case(FIELD)
    general, *rest = case.state.armies["caesar"].units
    hero = replace(general, grade=Grade.SUPERIOR, traits=(Trait.EXCEPTIONAL,))
    case.change("armies", "caesar", units=(hero, *rest))
    case.turn(ATTACK, result=outcome("rome", destroyed={"caesar-general": 1}))
    [new] = [unit for unit in case.state.armies["caesar"].units if unit.role]
    assert (new.key != hero.key, new.grade, new.traits) == (True, Grade.ORDINARY, ())


def test_c8_the_loser_retreats_to_where_it_came_from():
    case = Case(FIELD).turn(ATTACK, result=outcome("gauls"))
    case.expect("caesar at Camp", "brennus at Field", "gauls holds Field")


def test_c8_where_it_came_from_comes_before_a_fortress_on_the_spot():
    case = Case(WALLED.replace("gauls at Field", "gauls at Roundabout"))
    case.turn(ATTACK, "brennus marches to Field", result=outcome("rome"))
    case.expect("brennus at Roundabout")


def test_c8_else_into_a_friendly_fortress_on_the_spot():
    case = Case(WALLED).turn(ATTACK, result=outcome("rome"))
    case.expect("brennus inside Field", "rome besieges Field")


def test_c8_else_to_the_adjacent_place_nearest_its_own_land():
    case = Case(FIELD).turn(ATTACK, result=outcome("rome"))
    case.expect("brennus at Near", "rome holds Field")


def test_c8_equally_good_retreats_are_diced():
    cases = [Case(FIELD.replace("-3-", "-1-"), seed) for seed in SEEDS]
    ends = {it.turn(ATTACK, result=outcome("rome")).state.armies["brennus"].place for it in cases}
    assert ends == {"Near", "Roundabout"}


@pytest.mark.parametrize("enemy", ["fabius of rome at Near: general", "Near is a fortress"])
def test_c8_never_into_enemies(enemy):
    Case(FIELD + enemy).turn(ATTACK, result=outcome("rome")).expect("brennus at Roundabout")


def test_c8_never_down_the_enemys_route_and_with_nowhere_to_go_it_surrenders():
    case = Case(FIELD + "a of rome at Near: general\nb of rome at Roundabout: general")
    case.turn(ATTACK, result=outcome("rome"))
    # 100 AP of prisoners, and a general among them.
    case.expect("brennus is gone", "rome has 12 prestige")


def test_c8_retreats_are_simultaneous_and_start_no_battle():
    case = Case("""
        A -1- West -1- Middle -1- East -1- B
        rome holds B
        gauls holds A
        a of gauls at A: general, 9 Wb
        west of rome at West: general, 9 Bd
        east of gauls at East: general, 9 Wb
        b of rome at B: general, 9 Bd
    """).orders("a marches to West", "b marches to East")
    case.aftermath(lambda battle: outcome(battle.attacker.side)(battle))
    case.expect("west at Middle", "east at Middle", "no engagement", "nobody holds Middle")
    case.orders().expect("battle at Middle")


def test_c8_after_a_draw_the_later_arrival_withdraws():
    Case(FIELD).turn(ATTACK, result=outcome()).expect("caesar at Camp", "brennus at Field")


def test_c8_a_beaten_army_forgets_its_march_and_the_victor_goes_on():
    march = "caesar marches to Field, Roundabout"
    Case(FIELD).turn(march, result=outcome("gauls")).turn().expect("caesar at Camp")
    Case(FIELD).turn(march, result=outcome("rome")).turn().expect("caesar at Roundabout")


def test_c8_the_garrison_of_an_unfortified_place_fights_in_the_open():
    case = Case(FIELD.replace("brennus of gauls at Field: general,", "garrison at Field:"))
    case.turn(ATTACK, result=outcome("rome")).expect("garrison-Field at Near", "rome holds Field")
    assert not case.state.armies["garrison-Field"].garrison
