"""C19, C20, the win by conquest, and what makes a game open. Every element costs 5 AP."""

import pytest

from rules.campaign import game
from rules.campaign.line_up import as_chosen, choose, has_a_choice
from rules.campaign.open_games import is_open
from rules.campaign.orders import AskForGame
from rules.campaign.scaling import on_the_table, scale_down
from rules.campaign.state import Award
from rules.campaign.summons import is_played_at_once
from rules.reasons import Refusal
from rules.results import Party
from rules.troops import elements
from tests.rules.campaign.cases import Case, Loaded, outcome

TOWN = """
    Rome -2- Town -2- Village -3- Gaul
    rome holds Rome
    gauls holds Gaul, Village, Town
    Town is a fortress
    garrison at Town: 10 Wb
"""
ASSAULT = "caesar marches to Town and assaults"


def before_the_town(blades=29, more="", **settings):
    text = f"{TOWN}caesar of rome at Rome: general, {blades} Bd\n{more}"
    return Case(text, Loaded(4), **{"summons": True} | settings)


def test_c19_a_garrison_outmatched_three_to_one_takes_honours_and_no_game_is_set_out():
    case = before_the_town().orders(ASSAULT)
    case.expect("rome holds Town", "no engagement")
    assert elements(case.newcomer("gauls", "Village").units) == 4
    assert "Town asked rome for terms" in case.told(None)


@pytest.mark.parametrize(
    "case",
    [
        before_the_town(28),
        before_the_town(summons=False),
        before_the_town(more="brennus of gauls at Village: general, 9 Wb"),
        Case(
            TOWN.replace("Gaul, Village, Town", "Town, Gaul, Village")
            + "caesar of rome at Rome: general, 29 Bd",
            summons=True,
        ),
    ],
    ids=["under three to one", "switched off", "relief in sight", "a capital"],
)
def test_c19_otherwise_the_assault_is_a_game(case):
    case.orders(ASSAULT).expect("assault at Town")
    assert not is_played_at_once(case.state, case.engagement)


def test_c19_relief_that_the_besieger_cannot_see_does_not_count():
    case = before_the_town(more="brennus of gauls at Gaul: general, 9 Cv")
    case.orders(ASSAULT).expect("rome holds Town")


def test_c19_an_order_to_hold_out_stands_until_the_garrison_is_told_to_take_terms():
    case = before_the_town().turn("garrison-Town holds out")
    case.turn("caesar marches to Town and blockades").expect("rome besieges Town")
    assert "but it held out" in case.told(None)
    case.turn("garrison-Town holds").expect("rome holds Town")


@pytest.mark.parametrize("asker", [None, "caesar", "garrison-Town"])
def test_c19_the_computer_fights_a_forlorn_defence_unless_a_player_asks(asker):
    asking = [AskForGame(army=asker)] if asker else []
    case = before_the_town().orders(ASSAULT, "garrison-Town holds out", *asking)
    assert is_played_at_once(case.state, case.engagement) is (asker is None)


def battle(romans, gauls="general, 11 Wb", **settings):
    text = f"""
        Rome -2- Field -2- Gaul
        rome holds Rome
        gauls holds Gaul, Field
        caesar of rome at Rome: {romans}
        brennus of gauls at Field: {gauls}
    """
    return Case(text, **{"field_limit": True} | settings).orders("caesar marches to Field")


def set_out(case):
    return game.setup_for(case.state, case.engagement)


def fielded(setup):
    return {unit.key: unit.count for unit in on_the_table(setup, Party.ATTACKER)}


def test_c20_a_side_brings_three_halves_of_its_enemy_and_a_like_share_of_each_unit():
    setup = set_out(battle("general, 24 Bd, 10 Cv, 2 Art"))
    assert fielded(setup) == {"caesar-general": 1, "caesar-Bd": 12, "caesar-Cv": 5}
    assert sum(unit.bases for unit in setup.attacker.units) == 17
    assert not has_a_choice(setup, Party.DEFENDER)
    assert fielded(scale_down(setup, 50))["caesar-Bd"] == 6


@pytest.mark.parametrize(("blades", "field_limit"), [(17, True), (40, False)])
def test_c20_everybody_fights_at_three_to_two_or_with_the_rule_off(blades, field_limit):
    setup = set_out(battle(f"general, {blades} Bd", field_limit=field_limit))
    assert fielded(setup)["caesar-Bd"] == blades


def test_c20_the_side_chooses_which_troops_within_the_room():
    setup = set_out(battle("general, 24 Bd, 10 Cv"))
    left_off = choose(setup, Party.ATTACKER, {"caesar-Bd": 17, "caesar-Cv": 0})
    assert fielded(as_chosen(setup, left_off)) == {"caesar-general": 1, "caesar-Bd": 17}
    with pytest.raises(Refusal, match="95 AP, and the field holds 90"):
        choose(setup, Party.ATTACKER, {"caesar-Bd": 13})
    with pytest.raises(Refusal, match="Put some troops"):
        choose(setup, Party.ATTACKER, {"caesar-Bd": 0, "caesar-Cv": 0})


@pytest.mark.parametrize(("blades", "left"), [(17, 8), (18, 4)])
def test_c20_a_winner_with_troops_to_spare_lets_none_of_the_routed_return(blades, left):
    case = battle(f"general, {blades} Bd").aftermath(outcome("rome", routed={"brennus-Wb": 8}))
    case.expect(f"brennus has {left}")


def test_c20_the_larger_army_if_beaten_gets_half_of_its_routed_back():
    case = battle("general, 29 Bd").aftermath(outcome("gauls", routed={"caesar-Bd": 8}))
    case.expect("caesar has 26", "caesar at Rome")


@pytest.mark.parametrize(("conquest", "winner"), [(True, "rome"), (False, "gauls")])
def test_c15_the_last_free_side_wins_by_conquest_whatever_the_prestige(conquest, winner):
    text = "Rome -1- Gaul\nrome holds Rome\ngauls holds Gaul\ncaesar of rome at Rome: general, 9 Bd"
    case = Case(text, conquest=conquest)
    case.change("sides", "gauls", awards=(Award(turn=1, prestige=50, reason="a victory"),))
    case.turn("caesar marches to Gaul").expect(f"{winner} won")
    assert ("by conquest" in case.told(None)) is conquest


@pytest.mark.parametrize(
    ("romans", "gauls", "expected"),
    [("11 Sp", "11 Sp", True), ("6 Sp", "6 Sp", False), ("36 Sp", "9 Hd", False)],
    ids=["even", "too small", "hopeless"],
)
def test_a_game_is_open_if_both_have_eight_elements_and_either_could_win(romans, gauls, expected):
    case = battle(f"general, {romans}", f"general, {gauls}", field_limit=False)
    assert is_open(case.state, case.engagement, "seed") is expected


@pytest.mark.parametrize("last_assault", [False, True])
def test_c11_sickness_may_leave_a_besieger_one_last_turn(last_assault):
    text = """
        Rome -2- Town -9- Gaul
        rome holds Rome
        gauls holds Gaul, Town
        Town is a fortress
        garrison at Town: 12 Wb
        caesar of rome at Rome: general, 29 Bd
    """
    case = Case(text, sickness_from_turn=1, sickness_one_in=2, last_assault=last_assault)
    case.turn("caesar marches to Town")
    if last_assault:
        case.expect("rome besieges Town", "caesar has 20")
        case.turn()
    case.expect("no siege")
