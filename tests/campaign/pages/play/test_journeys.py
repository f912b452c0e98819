"""C5: the pages reckon a journey at the pace of those who will make it."""

import pytest

from rules.campaign.orders import Split
from tests.campaign.clubs import GENERAL, Club, army, small_war
from tests.campaign.pages.play.conftest import words

CAMP = "armies/host/"
HORSE, FOOT = {"Lars": 1, "Riders": 4}, {"Lars": 1, "Hoplites": 16}


def war():
    """From Arretium, Perusia is 1 point away, and Samnium 4 beyond it, and Rome 9 beyond that."""
    host = army("host", "etruria", "arretium", 16, "Reg Sp(O)")
    host["units"][1]["name"] = "Hoplites"
    host["units"].append(GENERAL | {"role": "sub", "name": "Lars"})
    host["units"].append({"class": "Reg Cv(O)", "count": 4, "name": "Riders"})
    roads = [("arretium", "perusia", 1), ("perusia", "samnium", 4)]
    roads += [("samnium", "antium", 3), ("antium", "ostia", 3), ("ostia", "rome", 3)]
    roads += [("arretium", "clusium", 1), ("clusium", "veii", 1)]
    return small_war(
        armies=[host, army("legions", "rome", "rome", 24), army("men", "samnites", "samnium", 6)],
        treaties=[{"sides": ["etruria", "samnites"], "relation": "alliance"}],
        routes=[{"from": start, "to": end, "cost": cost} for start, end, cost in roads],
    )


@pytest.fixture
def club(db):
    return Club.found(war())


def options(select):
    return [words(each) for each in select.select("option")]


def test_the_split_form_gives_each_pace_where_they_differ(club, read):
    offered = options(read(club.etruscan, CAMP).field("It marches to"))
    assert {"Perusia (this turn)", "Samnium (mounted: this turn; foot: 2 turns)"} <= set(offered)


def test_cavalry_split_off_arrive_when_the_form_said(club, read):
    read(club.etruscan, CAMP).press("Split", HORSE | {"It marches to": "Samnium"})
    club.pass_deadline()
    assert {each.name: each.place for each in club.state.armies.values()}[
        "Army of Lars"
    ] == "samnium"


def test_a_place_that_only_the_mounted_can_reach_is_refused_to_foot(club, read, saved):
    page = read(club.etruscan, CAMP).press("Split", FOOT | {"It marches to": "Rome"})
    assert (page.status, saved("etruria")) == (400, None)
    assert "These troops cannot reach Rome within 4 turns." in page.text

    read(club.etruscan, CAMP).press("Split", HORSE | {"It marches to": "Rome"})
    assert saved("etruria")[0].path[-1] == "rome"


def test_an_army_that_sends_its_foot_away_is_reckoned_as_mounted(club, read):
    assert "Samnium (2 turns)" in read(club.etruscan, CAMP).text
    club.order(club.etruscan, Split(army="host", units={"host-2": 16, "host-3": 1}))
    page = read(club.etruscan, CAMP)
    assert "Samnium (this turn)" in page.text
    assert "marches 6 points" in page.text
