"""C4: every kind of order can be given from a page, without the map."""

from dataclasses import replace
from decimal import Decimal
from typing import get_args

import pytest

from campaign import store
from campaign.services.umpire.corrections import correct
from rules.campaign import orders
from rules.campaign.corrections import ChangeArmy, DisbandArmy
from rules.campaign.orders import Engine, Hold, March, Order, Relation, Stance
from rules.siege.blockade import Priority
from rules.siege.fortress import Improvement
from rules.siege.works import Frontage
from tests.campaign.clubs import GENERAL, Club, army, small_war

GARRISON = "garrison-clusium"
CAMP = "armies/host/"


def war():
    """Etruria has two armies in its fortress, and money. The Samnites are at peace with it."""
    host = army("host", "etruria", "clusium", 16, "Reg Sp(O)")
    host["units"][1]["name"] = "Hoplites"
    host["units"].append(GENERAL | {"role": "sub", "name": "Lars"})
    armies = [
        host,
        army("levy", "etruria", "clusium", 4),
        army("legions", "rome", "ostia", 24),
        army("hillmen", "samnites", "samnium", 6),
    ]
    scenario = small_war(
        armies=armies,
        garrisons={"clusium": [{"class": "Reg Sp(O)", "count": 8, "name": "Militia"}]},
        treaties=[{"sides": ["etruria", "samnites"], "relation": "peace"}],
    )
    sides = tuple(side.model_copy(update={"treasury": Decimal(900)}) for side in scenario.sides)
    return scenario.model_copy(update={"sides": sides})


IN_CAMP = [
    (CAMP, "Hold here", {}, Hold(army="host")),
    (CAMP + "?to=veii", "March to Veii", {}, March(army="host", path=("veii",))),
    (CAMP, "Avoid battle", {}, orders.SetStance(army="host", stance=Stance.AVOID_BATTLE)),
    (CAMP, "Join Levy", {}, orders.Merge(army="host", into="levy")),
    (
        CAMP,
        "Split",
        {"Lars": 1, "Hoplites": 5, "Its name": "The van", "It marches to": "Veii"},
        orders.Split(army="host", units={"host-2": 5, "host-3": 1}, name="The van", path=("veii",)),
    ),
    (CAMP, "Leave them", {"Hoplites": 3}, orders.LeaveGarrison(army="host", units={"host-2": 3})),
    (
        CAMP,
        "Take them up",
        {"Militia": 2},
        orders.TakeUpGarrison(army="host", units={f"{GARRISON}-1": 2}),
    ),
    (CAMP, "Build", {"Ram": 2}, orders.BuildEngine(army="host", engine=Engine.RAM, count=2)),
    (CAMP, "Save", {"First": "Hoplites"}, orders.SufferFirst(army="host", units=("host-2",))),
    (
        "realm/",
        "Raise them",
        {"They join": "Levy", "Spears": 3},
        orders.Recruit(place="clusium", troops="recruit-etruria-1", count=3, army="levy"),
    ),
    ("places/veii/", "Build a hill fort", {}, orders.Fortify(place="veii", design="hill-fort")),
    (
        "places/clusium/",
        "Add a tower",
        {},
        orders.Improve(place="clusium", improvement=Improvement.TOWER),
    ),
    ("politics/", "Offer peace", {}, orders.Propose(side="rome", relation=Relation.PEACE)),
    ("politics/", "Declare war", {}, orders.DeclareWar(side="samnites")),
]
AT_A_SIEGE = [
    ("rome", "Assault", {}, orders.Assault(army="legions")),
    ("rome", "Lift the siege", {}, orders.LiftSiege(army="legions")),
    (
        "rome",
        "Blockade in this order",
        {"First": "Raise ramps", "Second": "Close the lines", "Third": "—", "Fourth": "—"}
        | {"Fifth": "Raise ramps"},
        orders.Blockade(army="legions", priorities=(Priority.RAMPS, Priority.LINES)),
    ),
    ("etruria", "Hold out", {}, orders.HoldOut(army=GARRISON)),
    ("etruria", "Await relief", {}, orders.HoldOut(army=GARRISON, join_relief=True)),
    ("etruria", "Sally out", {}, orders.Sally(army=GARRISON)),
    ("etruria", "Surrender", {"Die for": "I threw 5"}, orders.Surrender(army=GARRISON, dice=(5,))),
]


def test_no_kind_of_order_is_left_out_of_these_tests():
    tested = {type(case[-1]) for case in IN_CAMP + AT_A_SIEGE} | {orders.Repair, orders.Rebel}
    tested |= {orders.AskForGame}  # in test_new_clauses.py
    tested |= {orders.Lend}  # in tests/browser/test_other_rules.py

    assert tested == set(get_args(Order))


def test_the_siege_orders(club, read, saved):
    club.lay_siege()
    players = {"rome": club.roman, "etruria": club.etruscan}

    for side, button, typed, order in AT_A_SIEGE:
        read(players[side], f"armies/{order.army}/").press(button, typed)

        assert saved(side) == [order]


def test_s20_only_the_besieger_is_shown_its_tally(club, read):
    club.lay_siege()

    assert "lost 0 of 25 elements, and can bear 8 more" in read(club.roman, "places/clusium/").text
    assert "can bear" not in read(club.etruscan, "places/clusium/").text


def test_damaged_walls_can_be_repaired(club, read, saved):
    state = club.state
    whole = state.holdings["clusium"]
    cracked = replace(whole, works=replace(whole.works, frontages={2: Frontage(damage=1)}))
    assert "Repair" not in read(club.etruscan, "places/clusium/").text
    store.save(
        club.campaign, state, replace(state, holdings={**state.holdings, "clusium": cracked})
    )

    read(club.etruscan, "places/clusium/").press("Repair the walls")

    assert saved("etruria") == [orders.Repair(place="clusium")]


def test_c15_a_tributary_may_rebel_after_a_year(club, read, saved):
    def subdue(on):
        state = club.state
        vassal = replace(state.sides["rome"], overlord="etruria", subdued_on=on)
        store.save(club.campaign, state, replace(state, sides={**state.sides, "rome": vassal}))

    subdue(on=1)
    assert "You may rebel from turn 7." in read(club.roman, "politics/").text
    subdue(on=-5)

    read(club.roman, "politics/").press("Rebel")

    assert saved() == [orders.Rebel()]


class TestInCamp:
    @pytest.fixture
    def club(self, db):
        return Club.found(war())

    def test_the_orders_of_an_army_a_realm_and_a_state(self, club, read, saved):
        for path, button, typed, order in IN_CAMP:
            club.order(club.etruscan)

            read(club.etruscan, path).press(button, typed)

            assert saved("etruria") == [order]

    def test_a_refused_form_comes_back_as_it_was_typed(self, club, read, saved):
        page = read(club.etruscan, CAMP).press("Split", {"Hoplites": 5, "Its name": "The <van>"})

        assert (page.status, saved("etruria")) == (400, None)
        assert "general" in page.soup.select_one("[role=alert]").text
        assert page.field("Its name")["value"] == "The <van>"

    @pytest.mark.parametrize("count", ["17", "-1", "three", "1.5"])
    def test_a_count_that_cannot_be_is_refused_at_its_field(self, club, read, saved, count):
        page = read(club.etruscan, CAMP).press("Leave them", {"Hoplites": count})

        assert (page.status, saved("etruria")) == (400, None)
        assert page.soup.select_one("[aria-invalid]")["value"] == count

    def test_c14_purchases_come_off_what_is_left_and_then_go_in_the_ledger(self, club, read):
        page = read(club.etruscan, "realm/").press("Raise them", {"Spears": 3})
        price = club.state.armies["host"].units[1].price
        assert f"Left to spend{900 - 3 * price} AP" in page.text

        club.pass_deadline()

        row = read(club.etruscan, "realm/").soup.select("table")[-1].select("tbody td")
        assert [cell.text for cell in row[2:]] == [f"−{3 * price}", f"{900 - 3 * price}"]

    def test_old_payments_are_a_tap_away(self, club, read):
        read(club.etruscan, "realm/").press("Raise them", {"Spears": 3})
        for _ in range(4):
            club.order(club.roman)
            club.pass_deadline()

        def turns(page):
            return [row.td.text for row in page.soup.select("section:has(#ledger) tbody tr")]

        recent = read(club.etruscan, "realm/")
        assert "1" not in turns(recent)
        assert recent.soup.find("a", string="Show earlier turns too")["href"] == "?all#ledger"
        assert turns(read(club.etruscan, "realm/?all")) == [*turns(recent), "1"]


def test_building_that_is_too_dear_is_shown_with_its_price_and_cannot_be_pressed(club, read):
    page = read(club.roman, "places/ostia/")

    assert "Build a legionary fortress" in page.text
    assert not any("legionary" in label for label in page.buttons)


def test_a_march_is_chosen_from_a_list_on_the_orders_page(club, read, saved):
    way = read(club.roman, "orders/").press("See the way", {"March to": "Antium"})

    way.press("March to Antium")

    assert saved() == [March(army="legions", path=("antium",))]


def test_a_withdrawn_order_is_kept_and_can_be_brought_back(club, read, saved):
    march = March(army="legions", path=("antium",))
    club.order(club.roman, march)

    page = read(club.roman, "orders/").press("Withdraw")
    assert saved() == []
    page.press("Go back to these")

    assert saved() == [march]


def test_an_old_turns_orders_are_worded_from_where_the_armies_then_stood(club, read):
    receipt = club.order(club.roman, Hold(army="legions")).receipt
    club.pass_deadline()
    club.order(club.roman, March(army="legions", path=("antium",)))
    club.pass_deadline()

    text = read(club.roman, "orders/1/").text

    assert receipt in text
    assert "Legions holds at Ostia." in text


def test_suggested_orders_are_saved_only_when_taken_and_only_if_ticked(club, read, saved):
    page = read(club.roman, "orders/?suggest")
    first, *rest = [each.text.strip() for each in page.soup.select("label.check")]
    assert saved() is None

    page.press("Give these orders", {first: False})

    assert len(saved()) == len(rest)


def test_an_order_undone_by_a_ruling_is_marked_and_blocks_no_other(club, read, saved):
    club.order(club.roman, March(army="legions", path=("antium",)))
    correct(club.campaign, club.umpire, [ChangeArmy(army="legions", place="rome")], "Misplaced")
    assert "This will lapse" in read(club.roman, "orders/").text

    read(club.roman, "politics/").press("Offer peace")

    assert [order.kind for order in saved()] == ["propose"]


def test_an_order_for_an_army_that_has_gone_says_so(club, read):
    old = read(club.roman, "armies/legions/")
    correct(club.campaign, club.umpire, [DisbandArmy(army="legions")], "Mutiny")

    page = old.press("Hold here")

    assert page.status == 409
    assert "You have no such army now." in page.text


@pytest.mark.parametrize(
    "sent",
    [
        {"give": "{"},
        {"give": '{"kind": "fly"}'},
        {"give": "[" * 5000},
        {"give": '{"kind": "hold", "army": "host"}'},
        {"withdraw": ""},
        {"replace": "yes", "order": "7"},
        {"turn": "soon"},
    ],
)
def test_a_garbled_order_is_refused_and_saves_nothing(club, client_for, saved, sent):
    url = club.campaign.get_absolute_url()

    reply = client_for(club.roman).post(url, {"turn": 1, "epoch": 0} | sent)

    assert (reply.status_code, saved()) == (400, None)


def test_only_a_player_has_orders_to_see_or_give(club, client_for):
    url = club.campaign.get_absolute_url()

    for user in club.umpire, club.organiser, club.spare:
        client = client_for(user)
        assert client.post(url, {"turn": 1, "epoch": 0, "ready": "yes"}).status_code == 403
        for path in "orders/", "orders/1/", "realm/":
            assert client.get(url + path).status_code == 403
