"""C3 and C4."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules.campaign import game
from rules.campaign.advice import order_kinds, standing_order
from rules.campaign.checks import MOST_ORDERS
from rules.campaign.orders import (
    BuildEngine,
    Engine,
    Fortify,
    Hold,
    Improve,
    LeaveGarrison,
    March,
    Merge,
    Recruit,
    Repair,
    Split,
    TakeUpGarrison,
)
from rules.campaign.state import ScheduledEvent
from rules.reasons import Refusal
from rules.siege.fortress import Improvement
from rules.siege.works import Frontage, Works
from rules.troops import Role, elements
from tests.rules.campaign.cases import Case, outcome, troops

HOME = """
    A -3- B -3- C -3- D -9- Far
    rome holds A, B, C, D
    gauls holds Far
    A is a fortress
    rome has 100 AP
    caesar of rome at A: general, 10 Bd, deputy, 4 Cv
    fabius of rome at A: general, 5 Bd
    garrison at A: 4 Sp
    brennus of gauls at Far: general, 9 Wb
"""
THE_HORSE = {"caesar-deputy": 1, "caesar-Cv": 4}


def with_event(**what):
    case, event = Case(HOME), ScheduledEvent(key="news", turn=2, text="News.", side="rome", **what)
    case.state = replace(case.state, scheduled={"news": event})
    return case


def test_c3_orders_then_engagements_then_the_next_turn():
    case = Case(HOME)
    with pytest.raises(Refusal, match="comes after the turn’s orders"):
        case.aftermath()
    case.orders().expect("turn 1", "engagements phase")
    case.refuses("caesar holds", because="Orders are closed")
    with pytest.raises(Refusal, match="already been carried out"):
        case.orders()
    case.aftermath().expect("turn 2", "orders phase")


def test_c3_ownership_comes_before_supply_and_winter():
    case = Case("""
        A -9- B -9- C
        rome holds A
        gauls holds C
        caesar of rome at A: general, 19 Bd
        turn 6
    """)
    case.turn("caesar marches to B").expect("rome holds B", "caesar has 20")


def test_c3_victory_is_judged_after_the_retreats():
    case = Case(
        """
        A -1- B -1- Farm -1- C -1- Hamlet
        rome holds A, B, Farm
        gauls holds C, Hamlet
        caesar of rome at A: general, 9 Bd
        brennus of gauls at B: general, 9 Wb
        turn 12
    """,
        revolts=False,
    )
    # Rome leads by a place and wins the last battle, but the beaten army falls back on the farm.
    case.turn("caesar marches to B", result=outcome("rome"))
    case.expect("gauls holds Farm", "rome has 6 prestige", "gauls has 9 prestige", "gauls won")


def test_c3_an_event_brings_money_on_its_turn_and_only_once():
    case = with_event(money=Decimal(25))
    case.turn().expect("rome has 100 AP")
    case.turn().turn().expect("rome has 125 AP")
    assert "News." in case.told("rome")
    assert "News." not in case.told("gauls")


def test_c3_an_event_brings_troops():
    case = with_event(place="D", units=troops("levy", "general, 6 Sp")).turn().turn()
    assert elements(case.newcomer("rome", "D").units) == 7


def test_c3_an_event_brings_march_points_for_one_turn():
    case = with_event(march_points=2).turn().turn()
    case.turn("caesar marches to B, C").expect("caesar at C")
    case.turn("caesar marches to B, A").expect("caesar at B")


def test_c4_without_orders_an_unfinished_march_continues():
    case = Case(HOME).turn("caesar marches to B, C, D")
    assert standing_order(case.view("rome"), case.state.armies["caesar"]).path == ("C", "D")
    case.turn().expect("caesar at C", "fabius at A")
    case.turn().turn().expect("caesar at D")


def test_c4_hold_ends_an_unfinished_march():
    Case(HOME).turn("caesar marches to B, C").turn("caesar holds").turn().expect("caesar at B")


def test_c4_an_army_has_one_task_a_turn():
    refusal = Case(HOME).refuses("caesar holds", "caesar marches to B", because="already has")
    assert refusal.field == "orders.1.army"


def test_c4_a_rivals_army_is_refused_in_the_same_words_as_no_army_at_all():
    for army in "brennus", "nobody":
        Case(HOME).refuses(rome=Hold(army=army), because="^You have no such army")


def test_c4_too_many_orders_are_refused():
    Case(HOME).refuses(rome=[Hold(army="caesar")] * (MOST_ORDERS + 1), because="orders a turn")


def test_c4_an_order_that_can_no_longer_be_carried_out_lapses_and_the_rest_stand():
    case = Case(HOME)
    given = [March(army="caesar", path=("D",)), March(army="fabius", path=("B",))]
    case.happen(game.resolve_orders(case.state, {"rome": given}, case.dice))
    case.expect("caesar at A", "fabius at B")
    assert "could not be carried out: No route leads from A to D" in case.told("rome")


def test_c4_a_split_makes_a_new_army_that_may_march_at_once():
    case = Case(HOME).turn(Split(army="caesar", units=THE_HORSE, name="Horse", path=("B", "C")))
    new = case.newcomer("rome", "C")
    assert (new.name, elements(new.units), new.units[0].role) == ("Horse", 5, Role("cinc"))
    case.expect("caesar at A", "caesar has 11")


@pytest.mark.parametrize(
    ("units", "reason"),
    [
        ({"caesar-Cv": 4}, "new army needs a general"),
        ({"caesar-general": 1, **THE_HORSE}, "must keep a general"),
        ({"caesar-deputy": 1, "caesar-Cv": 5}, "4 elements to spare, not 5"),
        ({"caesar-deputy": 1, "caesar-Cv": -1}, "to spare, not -1"),
        ({"caesar-deputy": 1, "fabius-Bd": 1}, "no such unit"),
        ({}, "Choose some elements"),
    ],
)
def test_c4_a_split_leaves_each_army_a_general_and_invents_nobody(units, reason):
    Case(HOME).refuses(Split(army="caesar", units=units), because=reason)


@pytest.mark.parametrize(
    "name", ["a\nb", "a\tb", "a\0b", "\x1b[2J", "a\u202eb", "\ud800", "a" * 81]
)
def test_c4_a_name_has_no_control_characters_and_is_short(name):
    refusal = Case(HOME).refuses(Split(army="caesar", units=THE_HORSE, name=name), because="name")
    assert refusal.field == "orders.0.name"


def test_c4_a_name_may_have_accents_and_any_kind_of_space():
    split = Split(army="caesar", units=THE_HORSE, name=" Légion\u00a0Ⅹ ", path=("B",))
    assert Case(HOME).turn(split).newcomer("rome", "B").name == "Légion Ⅹ"


def test_c4_an_army_may_split_and_leave_all_the_rest_as_a_garrison():
    rest = LeaveGarrison(army="caesar", units={"caesar-general": 1, "caesar-Bd": 10})
    case = Case(HOME).turn(Split(army="caesar", units=THE_HORSE, path=("B",)), rest)
    case.expect("caesar is gone", "garrison-A has 15")
    assert elements(case.newcomer("rome", "B").units) == 5


def test_c4_a_merged_army_follows_the_orders_of_the_one_it_joins():
    case = Case(HOME).turn(Merge(army="fabius", into="caesar"), "caesar marches to B")
    case.expect("fabius is gone", "caesar at B", "caesar has 22")
    generals = [
        (unit.command, unit.role) for unit in case.state.armies["caesar"].units if unit.role
    ]
    assert generals == [(1, "cinc"), (2, "sub"), (3, "sub")]


def test_c4_armies_merge_at_one_place_and_not_in_a_ring():
    there, back = Merge(army="fabius", into="caesar"), Merge(army="caesar", into="fabius")
    Case(HOME).refuses(there, back, because="straight into the one that stays")
    Case(HOME).turn("caesar marches to B").refuses(there, because="at the same place")


def test_c4_a_garrison_is_left_and_taken_up():
    case = Case(HOME).turn(LeaveGarrison(army="caesar", units={"caesar-Bd": 3}))
    case.expect("caesar has 13", "garrison-A has 7")
    case.refuses("garrison-A marches to B", because="garrison stays put")
    case.turn(TakeUpGarrison(army="fabius"), "fabius marches to B")
    case.expect("garrison-A is gone", "fabius at B", "fabius has 13")


def test_c4_two_armies_cannot_take_up_the_same_men():
    both = TakeUpGarrison(army="fabius"), TakeUpGarrison(army="caesar")
    Case(HOME).refuses(*both, because="0 elements to spare")


def test_c4_engines_are_built_at_the_published_price_and_slow_the_army():
    case = Case(HOME.replace("-3-", "-2-"))
    case.turn(BuildEngine(army="caesar", engine=Engine.RAM, count=2), "caesar marches to B, C")
    case.expect("rome has 60 AP", "caesar has 18", "caesar at B")
    case.refuses(BuildEngine(army="caesar", engine=Engine.RAM), because="built at a siege, or")


def test_c4_a_fortress_is_built_at_the_published_prices():
    # Ten walls at 4, two gateways at 2 more, and ten frontages of palisade ditch at 2.
    case = Case(HOME).turn(rome=Fortify(place="B", design="hill-fort"))
    case.expect("rome has 36 AP")
    case.turn(rome=Improve(place="B", improvement=Improvement.KEEP)).expect("rome has 6 AP")
    assert case.state.holdings["B"].fortress.keep
    case.refuses(rome=Fortify(place="A", design="hill-fort"), because="has a fortress already")
    case.refuses(rome=Fortify(place="Far", design="hill-fort"), because="not yours")


def test_c4_repairs_mend_hits_and_ruins():
    case = Case(HOME)
    case.refuses(rome=Repair(place="A"), because="needs no repairs")
    harm = {2: Frontage(damage=2), 3: Frontage(collapsed=True)}
    case.change("holdings", "A", works=Works(frontages=harm))
    case.turn(rome=Repair(place="A")).expect("rome has 94 AP")
    assert case.state.holdings["A"].works == Works()


def test_c4_a_turns_purchases_together_cannot_cost_more_than_the_treasury():
    spears = Recruit(place="A", troops="rome-Sp", count=15)
    horse = Recruit(place="A", troops="rome-LH", count=6)
    Case(HOME).refuses(rome=[spears, horse], because="costs 30 AP, and the treasury has 25 AP left")


def test_c4_an_army_is_offered_only_the_orders_that_it_could_be_given():
    case = Case(HOME).turn("fabius marches to B")
    kinds = order_kinds(case.view("rome"), case.state.armies["fabius"])
    assert set(kinds) == {"hold", "march", "stance", "suffer-first", "leave-garrison"}
