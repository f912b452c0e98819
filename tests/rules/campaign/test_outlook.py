"""What a side is told before it commits itself."""

from dataclasses import replace
from decimal import Decimal

from rules.campaign import outlook
from tests.rules.campaign.cases import Case

TOWN = """
    Rome -4- Camp -2- Town -2- Village -9- Gaul
    rome holds Rome, Camp
    gauls holds Gaul, Village, Town
    Town is a fortress
    caesar of rome at Camp: general, 34 Bd
"""


def told(case, reckoning, *place):
    view = case.view("rome")
    return reckoning(view, view.armies["caesar"], *place)


def test_a_battle_is_judged_by_the_band_that_is_seen_and_not_by_the_secret_strength():
    weak, strong = (Case(TOWN + f"b of gauls at Town: general, {n} Wb") for n in (20, 45))
    assert told(weak, outlook.of_battle, "Town") == told(strong, outlook.of_battle, "Town")
    assert "an even chance of winning" in told(weak, outlook.of_battle, "Town")


def test_nothing_is_said_of_an_army_that_is_out_of_sight():
    assert told(Case(TOWN + "b of gauls at Gaul: general, 9 Wb"), outlook.of_battle, "Gaul") == ""


def test_pikes_are_told_that_they_cannot_storm_what_blades_can():
    text = TOWN + "garrison at Town: 12 Wb"
    assert "two chances in three" in told(Case(text), outlook.of_assault, "Town")
    pikes = Case(text.replace("34 Bd", "34 Pk"))
    assert "next to no chance" in told(pikes, outlook.of_assault, "Town")


def test_each_side_of_a_siege_is_told_only_its_own_secrets():
    case = Case(TOWN + "garrison at Town: 12 Wb").turn("caesar marches to Town")
    case.close_the_lines("Town")
    case.change("holdings", "Town", stores=1)
    besieger, garrison = (
        " ".join(outlook.of_siege(case.view(it), "Town")) for it in ("rome", "gauls")
    )
    assert "the stores of a full fortress last 3 turns" in besieger
    assert "lost 0 of 35 elements, and can bear 11 more" in besieger
    assert "the stores last 1 turn" in garrison
    assert "About 4 of 12 elements would march out" in garrison  # a die averages 3.5
    assert "nobody gets away" in garrison
    assert "can bear" not in garrison


def test_s6_an_assault_on_a_keep_is_promised_nothing_without_the_price_of_a_ramp():
    case = Case(TOWN + "garrison at Town: 1 Wb")
    case.change(
        "holdings", "Town", fortress=replace(case.state.holdings["Town"].fortress, keep=True)
    )
    assert told(case, outlook.of_assault, "Town").startswith(
        "Ladders seldom take a keep, and you lack the 6 AP for a ramp"
    )
    case.change("sides", "rome", treasury=Decimal(6))
    assert "Leave 6 AP unspent" in told(case, outlook.of_assault, "Town")


def test_an_assault_late_in_a_siege_names_the_sickness_too():
    case = Case(TOWN + "garrison at Town: 12 Wb", sickness_from_turn=2, sickness_one_in=5)
    assert "sickness" not in told(case, outlook.of_assault, "Town")
    case.turn("caesar marches to Town")
    assert "sickness may take about 7 elements" in told(case, outlook.of_assault, "Town")
