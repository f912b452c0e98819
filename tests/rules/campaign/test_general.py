"""C18: the computer general, judged by what comes of its orders."""

import pytest

from rules.campaign import game
from rules.campaign.general import plan_orders, stand_in
from rules.campaign.levels import Level
from rules.campaign.orders import Assault, Fortify, March, Propose, Recruit, Relation
from rules.campaign.state import Award, Objective
from rules.siege.fortress import PRESETS
from tests.rules.campaign.cases import Case, Loaded
from tests.rules.campaign.random_play import played

FORK = """
    Rome -2- Camp -3- West -9- Gaul
    Camp -3- East -9- Gaul
    rome holds Rome, Camp
    gauls holds Gaul, West, East
    caesar of rome at Camp: general, 29 Bd
"""
TOWN = """
    Rome -4- Camp -2- Town -2- Village -9- Gaul
    rome holds Rome, Camp
    gauls holds Gaul, Village, Town
    Town is a fortress
    rome has 60 AP
    garrison at Town: 12 Wb
"""


def computer_plays(case, side="rome", *rivals_orders):
    return case.orders(*rivals_orders, **{side: list(plan_orders(case.view(side)))})


@pytest.mark.parametrize("seed", range(6))
def test_c18_its_orders_are_accepted_in_any_position(seed):
    for state, *_ in played(seed)[::2]:
        for side in state.sides:
            view = game.view(state, side)
            for given in (*(plan_orders(view, level) for level in Level), stand_in(view)):
                assert game.check_orders(view, given) <= view.side.treasury


def test_c18_it_gives_no_orders_for_the_public_or_once_orders_have_closed():
    assert plan_orders(Case(FORK).view(None)) == ()
    assert plan_orders(Case(FORK).orders().view("rome")) == ()


@pytest.mark.parametrize(("strong", "weak"), [("West", "East"), ("East", "West")])
def test_c18_it_takes_the_weak_place(strong, weak):
    case = Case(FORK + f"{strong} is a fortress\ngarrison at {strong}: 60 Wb")
    computer_plays(case).aftermath().expect(f"rome holds {weak}")


def test_c18_it_attacks_a_weaker_army():
    computer_plays(Case(FORK + "b of gauls at West: general, 11 Wb")).expect("battle at West")


def test_c18_it_avoids_a_hopeless_battle():
    case = Case(FORK + "b of gauls at West: general, 89 Wb")
    computer_plays(case, "rome", "b marches to Camp").expect("no engagement", "caesar has 30")


def test_c18_it_concentrates_for_what_one_army_cannot_do():
    text = """
        North -2- Field -2- South
        Field -9- Gaul
        rome holds North, South
        gauls holds Gaul, Field
        brennus of gauls at Field: general, 59 Wb
        caesar of rome at North: general, 27 Bd
    """
    computer_plays(Case(text)).expect("no engagement")
    together = computer_plays(Case(text + "fabius of rome at South: general, 26 Bd"))
    assert together.engagement.attacker.armies == ("caesar", "fabius")


def test_c18_it_grows_wary_of_an_enemy_who_keeps_winning():
    text = FORK.replace("29 Bd", "36 Bd") + "b of gauls at West: general, 33 Wb"
    computer_plays(Case(text)).expect("battle at West")
    case = Case(text)
    case.change("sides", "gauls", awards=(Award(turn=1, prestige=12, reason="a victory"),))
    computer_plays(case).expect("no engagement")


def test_c18_it_sets_out_for_a_prize_that_is_several_turns_away():
    case = Case(FORK.replace("-3-", "-4-").replace("rome at Camp", "rome at Rome"))
    computer_plays(computer_plays(case).aftermath()).aftermath()
    assert "rome" in {case.state.holdings[place].owner for place in ("West", "East")}


@pytest.mark.parametrize(("roster", "storms"), [("23 Bd", True), ("30 Pk, 9 Cv", False)])
def test_c18_it_storms_only_with_troops_who_can_climb(roster, storms):
    case = Case(TOWN + f"caesar of rome at Camp: general, {roster}")
    assert bool(computer_plays(case).state.engagements) is storms


def test_c18_it_catches_a_detachment_that_is_too_slow_to_get_away():
    case = Case("""
        Rome -9- Camp -1- Farm -3- Gaul
        Camp -4- Meadow
        rome holds Rome, Camp
        gauls holds Gaul, Farm, Meadow
        caesar of rome at Camp: general, 29 Bd
        b of gauls at Farm: general, 11 Wb
    """)
    computer_plays(case, "rome", "b marches to Gaul").expect("battle at Farm")


def test_c18_it_goes_for_its_objective_before_a_place_that_is_otherwise_as_good():
    for wanted in "West", "East":
        case = Case(FORK)
        goal = Objective(text="Take it", places=(wanted,), prestige=10)
        case.change("sides", "rome", objectives=(goal,))
        computer_plays(case).aftermath().expect(f"rome holds {wanted}")


def test_c18_it_walls_and_garrisons_a_prize_that_is_threatened():
    case = Case(FORK + "b of gauls at West: general, 59 Wb\nrome has 70 AP")
    goal = Objective(text="Keep it", places=("Camp",), prestige=10)
    case.change("sides", "rome", objectives=(goal,))
    assert Fortify(place="Camp", design="hill-fort") in plan_orders(case.view("rome"))
    case.change("holdings", "Camp", fortress=PRESETS["walled-town"])
    recruits = [it for it in plan_orders(case.view("rome")) if isinstance(it, Recruit)]
    assert (recruits[0].place, recruits[0].army) == ("Camp", None)


def test_c18_it_offers_peace_to_the_lesser_of_two_invaders():
    case = Case(
        FORK
        + """
        Gaul -9- Germany
        germans holds Germany
        a of germans at East: general, 29 Wb
        b of gauls at West: general, 29 Wb
    """.strip()
    )
    assert Propose(side="germans", relation=Relation.PEACE) in plan_orders(case.view("rome"))


def test_c18_a_stand_in_does_not_risk_what_the_general_would():
    view = Case(TOWN + "caesar of rome at Camp: general, 15 Bd").view("rome")

    def attacks(given):
        return any(isinstance(it, Assault | March) and "assault" in repr(it) for it in given)

    assert attacks(plan_orders(view))
    assert not attacks(stand_in(view))


def test_c18_it_relieves_a_siege_and_the_garrison_comes_out_to_help():
    armies = "caesar of rome at Camp: general, 29 Bd\nbrennus of gauls at Village: general, 35 Wb"
    case = Case(TOWN + armies).turn("caesar marches to Town")
    assert computer_plays(case, "gauls").engagement.attacker.armies == ("brennus", "garrison-Town")


def test_c18_it_asks_for_terms_when_the_stores_are_gone():
    case = Case(TOWN + "caesar of rome at Camp: general, 39 Bd", Loaded(1))
    case.turn("caesar marches to Town").close_the_lines("Town")
    computer_plays(case, "gauls").aftermath().expect("gauls holds Town")
    case.change("holdings", "Town", stores=0)
    computer_plays(case, "gauls").expect("rome holds Town")


def test_c18_it_goes_to_guard_its_capital():
    case = Case("""
        Farm -2- Camp -2- Rome -3- Pass -9- Gaul
        rome holds Rome, Camp
        gauls holds Gaul, Pass, Farm
        Rome is a fortress
        garrison at Rome: 2 Sp
        caesar of rome at Camp: general, 29 Bd
        brennus of gauls at Pass: general, 29 Wb
    """)
    computer_plays(case).expect("caesar at Rome")


def test_c18_it_does_not_end_a_campaign_that_it_is_losing():
    text = "Rome -1- Gaul\nrome holds Rome\ngauls holds Gaul\ncaesar of rome at Rome: general, 9 Bd"
    computer_plays(Case(text)).aftermath().expect("rome won")
    case = Case(text)
    case.change("sides", "gauls", awards=(Award(turn=1, prestige=50, reason="a victory"),))
    computer_plays(case).aftermath().expect("turn 2", "gauls is free")


def test_c18_it_spends_its_treasury_on_the_army_in_the_field():
    case = Case(FORK + "Camp is a fortress\ngarrison at Camp: 3 Sp\nrome has 130 AP")
    computer_plays(case).expect("caesar has 56", "rome has 0 AP")


def test_c18_it_makes_peace_with_the_weak_and_not_with_the_leader():
    case = Case(FORK + "Gaul -9- Germany\ngermans holds Germany")
    offer = Propose(side="rome", relation=Relation.PEACE)
    computer_plays(case.turn(gauls=offer, germans=offer))
    case.expect("rome and germans: peace", "rome and gauls: war")
