"""No order is lost or replaced without a word."""

import pytest

from rules.campaign import orders
from tests.campaign.clubs import Club
from tests.campaign.pages.play.test_orders import CAMP, GARRISON, war

SPLIT = {"Lars": 1, "Hoplites": 5, "Its name": "The van", "It marches to": "Veii"}


@pytest.fixture
def club(db):
    return Club.found(war())


def test_troops_raised_twice_add_up(club, read, saved):
    page = read(club.etruscan, "realm/")
    troops = next(unit for unit in club.state.sides["etruria"].recruiting if not unit.role)

    page.press("Raise them", {troops.name: 2}).press("Raise them", {troops.name: 1})

    assert saved("etruria") == [
        orders.Recruit(place="clusium", troops=troops.key, count=3, army="host")
    ]


@pytest.mark.parametrize(
    ("button", "troops", "total"),
    [
        ("Leave them", "Hoplites", orders.LeaveGarrison(army="host", units={"host-2": 3})),
        ("Take them", "Militia", orders.TakeUpGarrison(army="host", units={f"{GARRISON}-1": 3})),
        ("Build", "Ram", orders.BuildEngine(army="host", engine=orders.Engine.RAM, count=3)),
    ],
)
def test_every_order_for_so_many_adds_to_the_last(club, read, saved, button, troops, total):
    read(club.etruscan, CAMP).press(button, {troops: 2}).press(button, {troops: 1})

    assert saved("etruria") == [total]


def test_a_saved_split_can_be_changed(club, read, saved):
    page = read(club.etruscan, CAMP).press("Split", SPLIT)

    page.press("Save the change", {"Hoplites": 7})

    units = {"host-2": 7, "host-3": 1}
    assert saved("etruria") == [
        orders.Split(army="host", units=units, name="The van", path=("veii",))
    ]


def test_a_split_that_has_been_withdrawn_elsewhere_is_not_brought_back(club, read, saved):
    page = read(club.etruscan, CAMP).press("Split", SPLIT)
    club.order(club.etruscan)

    assert page.press("Save the change", {"Hoplites": 7}).status == 409
    assert saved("etruria") == []


def test_suggestions_do_not_replace_orders_that_the_page_never_showed(club, read, saved):
    page = read(club.etruscan, "orders/?suggest")
    club.order(club.etruscan, orders.Hold(army="host"))

    assert page.press("Give these orders").status == 409
    assert saved("etruria") == [orders.Hold(army="host")]


def test_a_choice_names_the_order_that_it_would_replace(club, read):
    page = read(club.etruscan, "politics/").press("Offer an alliance")

    assert any("In place of" in each and "alliance" in each for each in page.buttons)


@pytest.mark.parametrize(
    ("path", "question"),
    [("?army=host&to=veii", "march to Veii is not saved"), ("?suggest", "are not saved")],
)
def test_ready_asks_about_orders_that_are_drawn_and_not_saved(club, read, path, question):
    assert question in read(club.etruscan, path).soup.select_one("[name=ready]")["data-confirm"]
    assert not read(club.etruscan).soup.select("[name=ready][data-confirm]")


def test_the_last_player_is_warned_that_ready_ends_the_turn(club, read):
    opened_earlier = read(club.roman)
    for other in club.etruscan, club.samnite:
        club.order(other, ready=True)

    warned = opened_earlier.press("Ready")
    club.attend()
    assert "the armies move at once" not in opened_earlier.text
    assert ("the armies move at once" in warned.text, club.campaign.turn) == (True, 1)

    warned.press("Ready: end the turn")
    club.attend()
    assert club.campaign.turn == 2
