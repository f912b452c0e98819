"""C5."""

from dataclasses import fields, replace

import pytest

from rules.campaign.effects import MoveArmy
from rules.campaign.events import Event, Happening
from rules.campaign.game import apply
from rules.campaign.marches import destinations
from rules.campaign.orders import Stance
from rules.campaign.state import Army
from tests.rules.campaign.cases import SEEDS, Case, troops

LONG_ROAD = """
    P0 -1- P1 -1- P2 -1- P3 -1- P4 -1- P5 -1- P6 -1- P7 -9- Far
    rome holds P0
    gauls holds Far
"""
ROAD = """
    A -1- B -1- C -1- D -1- E
    rome holds A
    gauls holds E
"""
CROSSROADS = """
    A -1- X -1- C
    B -3- X -1- D
    rome holds A
    gauls holds B
"""


@pytest.mark.parametrize(
    ("roster", "in_summer", "in_winter"),
    [
        ("9 Bd", 4, 2),
        ("6 Cv, 3 LH", 6, 3),
        ("8 Cv, 1 Ps", 4, 2),
        ("9 Cv, 1 Art", 3, 2),
        ("9 Bd, 1 WWg", 3, 2),
    ],
)
def test_c5_march_points(roster, in_summer, in_winter):
    for turn, points in (5, in_summer), (6, in_winter):
        case = Case(LONG_ROAD + f"caesar of rome at P0: general, {roster}\nturn {turn}")
        case.orders("caesar marches to P1, P2, P3, P4, P5, P6, P7").expect(f"caesar at P{points}")


def test_c5_an_army_may_always_take_one_route_but_only_as_its_whole_move():
    case = Case(LONG_ROAD + "a of rome at P7: general, 9 Bd\nb of rome at P6: general, 9 Bd")
    case.orders("a marches to Far", "b marches to P7, Far").expect("a at Far", "b at P7")


def test_c5_an_army_stops_at_a_hostile_army():
    case = Case(ROAD + "caesar of rome at A: general, 9 Bd\nbrennus of gauls at C: general, 9 Wb")
    case.orders("caesar marches to B, C, D").expect("caesar at C", "battle at C")


def test_c5_an_army_stops_at_a_hostile_fortress():
    case = Case(ROAD + "C is a fortress\ngarrison at C: 1 Wb\ncaesar of rome at A: general, 29 Bd")
    case.orders("caesar marches to B, C, D").expect("caesar at C", "garrison-C inside C")


def test_c5_an_army_passes_friends_and_takes_nothing_on_its_way():
    case = Case(ROAD + "caesar of rome at A: general, 9 Bd\nfabius of rome at B: general, 9 Bd")
    case.turn("caesar marches to B, C, D").expect("caesar at D", "nobody holds C", "rome holds D")


def test_c5_armies_that_pass_a_place_at_different_times_do_not_meet():
    case = Case(CROSSROADS + "caesar of rome at A: general, 9 Bd\nb of gauls at B: general, 9 Wb")
    case.orders("caesar marches to X, C", "b marches to X, D")
    case.expect("caesar at C", "b at D", "no engagement")


def test_c5_the_earlier_arrival_is_there_to_stop_the_later():
    case = Case(CROSSROADS + "caesar of rome at A: general, 9 Bd\nb of gauls at B: general, 9 Wb")
    case.orders("caesar marches to X", "b marches to X, D").expect("b at X", "battle at X")
    assert case.engagement.defender.side == "rome"


def test_c5_an_army_is_at_a_place_until_it_reaches_the_next():
    case = Case(CROSSROADS + "caesar of rome at X: general, 9 Bd\nb of gauls at D: general, 9 Wb")
    case.orders("caesar marches to B", "b marches to X").expect("caesar at X", "battle at X")


def test_c5_armies_on_one_route_meet_where_one_of_them_would_arrive_first():
    case = Case(ROAD + "foot of rome at B: general, 9 Bd\nhorse of gauls at C: general, 9 Cv")
    case.orders("foot marches to C", "horse marches to B").expect("battle at B", "foot at B")


def test_c5_an_exact_tie_on_one_route_is_diced():
    text = ROAD + "a of rome at B: general, 9 Bd\nb of gauls at C: general, 9 Wb"
    cases = [Case(text, seed).orders("a marches to C", "b marches to B") for seed in SEEDS]
    assert {case.engagement.place for case in cases} == {"B", "C"}


def test_c5_who_came_first_to_a_place_is_diced_if_they_came_together():
    text = ROAD + "a of rome at A: general, 9 Bd\nb of gauls at E: general, 9 Wb"
    cases = [Case(text, seed).orders("a marches to B, C", "b marches to D, C") for seed in SEEDS]
    assert {case.engagement.defender.side for case in cases} == {"rome", "gauls"}


@pytest.mark.parametrize("treaty", ["allied", "at peace"])
def test_c5_a_place_that_equals_reach_together_is_diced_for(treaty):
    text = ROAD + "a of rome at A: general, 9 Bd\nb of gauls at E: general, 9 Wb\n"
    cases = [Case(text + f"rome and gauls are {treaty}", seed) for seed in SEEDS]
    for case in cases:
        case.turn("a marches to B, C", "b marches to D, C")
    assert {case.state.holdings["C"].owner for case in cases} == {"rome", "gauls"}


def test_c5_a_fifth_of_its_strength_is_overrun_and_any_more_is_not():
    text = ROAD + "caesar of rome at A: general, 19 Bd\nscouts of gauls at B: general, "
    case = Case(text + "3 LH").orders("caesar marches to B, C")
    case.expect("scouts is gone", "caesar at C", "caesar has 20", "no engagement")
    Case(text + "4 LH").orders("caesar marches to B, C").expect("caesar at B", "battle at B")


def test_c5_a_handful_that_blunders_into_an_army_is_overrun_and_does_not_delay_it():
    case = Case(CROSSROADS + "caesar of rome at X: general, 19 Bd\nb of gauls at D: general, 3 Wb")
    case.orders("caesar marches to B", "b marches to X").expect("b is gone", "caesar at B")


def test_c5_an_overrun_force_learns_nothing():
    text = ROAD + "caesar of rome at A: general, 19 Bd\nscouts of gauls at B: general, 1 LH"
    reports = set()
    for roster in "19 Bd", "90 Sp":
        case = Case(text.replace("19 Bd", roster)).turn("caesar marches to B, A")
        reports.add(case.told("gauls"))
        assert "caesar" not in case.told("gauls").lower()
        assert not case.view("rome").last_seen
    assert len(reports) == 1


def test_c5_nobody_is_overrun_at_the_gates_of_a_friendly_fortress():
    case = Case(ROAD + "E is a fortress\nc of rome at D: general, 19 Bd\nb of gauls at E: general")
    case.orders("c marches to E", "b avoids battle").expect("b inside E")


@pytest.mark.parametrize("roster", ["9 Bd", "9 Cv", "9 Bd, 1 Art"])
def test_c5_the_map_foretells_how_many_turns_a_march_takes(roster):
    text = f"""
        A -3- B -2- C -1- D ~ E -5- F -1- G -9- H -9- I -9- J -9- Far
        rome holds A, D
        gauls holds Far
        caesar of rome at A: general, {roster}
        turn 4
    """
    start = Case(text)
    foretold = destinations(start.view("rome"), start.state.armies["caesar"], within=6)
    assert {"B", "C", "D", "E", "F"} <= foretold.keys()
    for place, way in foretold.items():
        case = Case(text).turn(f"caesar marches to {', '.join(way.path)}")
        while case.state.armies["caesar"].place != place:
            case.turn()
        assert case.state.turn - 4 == way.turns, place


def test_a_move_changes_where_an_army_is_and_keeps_all_else_about_it():
    kept = {"stance": Stance.AVOID_BATTLE, "suffer_first": ("caesar-Bd",), "extra_march": 1}
    kept |= {"avoided_on": 1, "resting_on": 2, "fallen": troops("caesar", "deputy")}
    kept |= {"holds_out": True, "wants_game": True}
    moved = {"place": "B", "came_from": "A", "arrived": 1.5, "path": ("C",), "on_arrival": None}
    out_of_doors = {"garrison": False, "sheltering": False}
    others = {each.name for each in fields(Army)} - {*kept, *moved, *out_of_doors}
    assert others == {"key", "name", "side", "units"}

    case = Case(ROAD + "caesar of rome at A: general, 9 Bd")
    case.change("armies", "caesar", sheltering=True, **kept)
    event = Event(kind=Happening.MARCHING, turn=1, effects=(MoveArmy(army="caesar", **moved),))
    before, after = (each.armies["caesar"] for each in (case.state, apply(case.state, event)))
    assert after == replace(before, **moved, **out_of_doors)
