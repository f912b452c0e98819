"""C16 and C17."""

import pytest

from rules.campaign import game
from rules.campaign.orders import Recruit, Split
from rules.campaign.state import Band
from rules.dice import RecordingDice, SeededDice
from tests.rules.campaign.cases import SEEDS, Case, outcome
from tests.rules.campaign.random_play import played

FRONTIER = """
    Rome -1- Camp -1- Ford -1- Woods -1- Gaul -1- Rear -9- Germany
    rome holds Rome
    gauls holds Gaul, Rear
    germans holds Germany
    Gaul is a fortress
    gauls has 80 AP
    caesar of rome at Camp: general, 19 Bd
    brennus of gauls at Ford: general, 19 Wb
    reserve of gauls at Gaul: general, 9 Wb, deputy, 4 Cv
"""


def seen(sightings):
    return {(each.side, each.place, each.turn) for each in sightings}


def test_c16_a_side_knows_who_owns_what_and_sees_armies_at_and_next_to_its_own():
    view = Case(FRONTIER).view("rome")
    assert view.holdings["Rear"].owner == "gauls"
    assert (list(view.armies), seen(view.sightings)) == (["caesar"], {("gauls", "Ford", 1)})


def test_c16_it_sees_next_to_its_places_too():
    assert seen(Case(FRONTIER.replace("at Gaul", "at Rear")).view("germans").sightings) == {
        ("gauls", "Rear", 1)
    }


@pytest.mark.parametrize(
    ("points", "band"),
    [
        (25, "handful"),
        (30, "small"),
        (95, "small"),
        (100, "middling"),
        (250, "large"),
        (500, "huge"),
    ],
)
def test_c16_strength_is_seen_only_as_a_band(points, band):
    case = Case(FRONTIER.replace("19 Wb", f"{points // 5 - 1} Wb"))
    assert case.view("rome").sightings[0].band is Band(band)


def test_c16_an_older_sighting_stays_on_the_map_dated_until_it_is_stale():
    case = Case(FRONTIER).turn("brennus marches to Woods").turn()
    assert (case.view("rome").sightings, seen(case.view("rome").last_seen)) == (
        (),
        {("gauls", "Ford", 1)},
    )
    for _ in range(5):
        case.turn()
    assert not case.view("rome").last_seen


def test_c16_a_garrison_that_has_surrendered_is_taken_off_the_map():
    text = FRONTIER.replace("reserve of gauls at Gaul", "garrison at Gaul")
    case = Case(text.replace("at Ford", "at Rear")).turn("caesar marches to Ford, Woods, Gaul")
    assert not case.turn("garrison-Gaul surrenders").view("rome").last_seen


def test_c16_without_fog_every_army_is_in_sight_but_still_as_a_band():
    view = Case(FRONTIER, fog=False).view("rome")
    assert ({each.army for each in view.sightings}, list(view.armies)) == (
        {"brennus", "reserve"},
        ["caesar"],
    )


def test_c16_an_engagement_shows_its_troops_only_to_those_who_fight_it():
    case = Case(FRONTIER).orders("caesar marches to Ford")
    assert case.view("rome").engagements["1-Ford"].defender.ap == 100
    for onlooker in "germans", None:
        known = case.view(onlooker).engagements["1-Ford"].defender
        assert (known.side, known.units, known.armies) == ("gauls", (), ())


def test_c16_treasuries_and_stores_are_secret():
    case = Case(FRONTIER)
    assert (case.view("gauls").side.treasury, case.view("gauls").holdings["Gaul"].stores) == (80, 3)
    for rival in "rome", None:
        assert not hasattr(case.view(rival).sides["gauls"], "treasury")
        assert not hasattr(case.view(rival).holdings["Gaul"], "stores")


def test_c16_orders_carried_out_beyond_its_sight_leave_a_rival_none_the_wiser():
    idle = Case(FRONTIER).turn()
    busy = Case(FRONTIER).turn(
        Split(army="reserve", units={"reserve-deputy": 1, "reserve-Cv": 4}, path=("Rear",)),
        Recruit(place="Gaul", troops="gauls-Sp", count=9, army="reserve"),
        "brennus avoids battle",
    )
    assert busy.told("gauls") != idle.told("gauls")
    for rival in "rome", None:
        assert (busy.view(rival), busy.told(rival)) == (idle.view(rival), idle.told(rival))


def test_c16_an_order_is_not_refused_for_an_enemy_that_cannot_be_seen():
    Case(FRONTIER.replace("at Ford", "at Woods")).check("caesar marches to Ford, Woods, Gaul")
    assert not Case(FRONTIER.replace("at Ford", "at Woods")).view("rome").sightings


def test_c16_results_are_public():
    result = outcome("rome", destroyed={"brennus-Wb": 4})
    told = Case(FRONTIER).turn("caesar marches to Ford", result=result).told(None)
    assert "Rome beat gauls at Ford." in told
    assert "gauls lost 4 elements" in told
    assert "brennus" not in told.lower()


def test_c16_everything_opens_when_the_campaign_ends():
    view = Case(FRONTIER + "turn 12").turn().view("rome")
    assert (view.armies["reserve"].ap, view.sides["gauls"].treasury) == (75, 80)


def rolls(state, given, seed):
    dice = RecordingDice(seed)
    half = game.resolve_orders if state.phase == "orders" else game.resolve_aftermath
    half(state, given, dice)
    return dice.rolls


def test_c17_resolving_a_turn_again_gives_the_same_dice_and_another_seed_gives_others():
    first, again, other = (
        [roll for state, given, *_ in played(0) for roll in rolls(state, given, seed)]
        for seed in ("a", "a", "b")
    )
    assert first == again != other


@pytest.mark.parametrize("seed", range(6))
def test_c17_no_two_throws_of_a_campaign_share_a_purpose(seed):
    purposes = [it.purpose for state, given, *_ in played(seed) for it in rolls(state, given, "a")]
    assert len(set(purposes)) == len(purposes) > 0


def test_c17_a_throw_does_not_depend_on_what_else_was_thrown():
    text = """
        Rome -1- Town -1- Gaul
        rome holds Rome
        gauls holds Gaul, Town
        Town is a fortress
        garrison at Town: 99 Wb
        caesar of rome at Town: general, 14 Bd
        turn 6
    """
    alone, in_company = (
        [Case(text + others, seed).turn().units("caesar")["caesar-Bd"] for seed in SEEDS]
        for others in ("", "antony of rome at Town: general, 14 Bd")
    )
    assert alone == in_company
    assert set(alone) == {12, 13}


def test_c17_the_seed_is_in_no_event():
    state, given, *_ = played(0)[0]
    assert "a-secret" not in repr(game.resolve_orders(state, given, SeededDice("a-secret")))
