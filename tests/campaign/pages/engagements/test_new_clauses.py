"""C19 and C20 as a club meets them."""

import pytest
from django.urls import reverse

from campaign.services import history
from campaign.services.line_ups import choose_line_up
from rules.campaign.orders import AskForGame, HoldOut, OnArrival
from tests.campaign.clubs import Club, small_war


@pytest.fixture
def club(db):
    return Club.found(small_war(settings={"summons": True, "field_limit": True}))


def test_c19_a_garrison_can_be_told_to_hold_out_before_the_enemy_comes(club, client_for):
    url = reverse("campaign:army", args=[club.campaign.slug, "garrison-clusium"])
    page = client_for(club.etruscan).get(url).text
    assert "Take terms if outmatched" in page
    assert "Refuse a summons, even at 3 to 1." in page


@pytest.mark.parametrize("is_asked", [False, True])
def test_c19_a_forlorn_defence_holds_up_the_turn_only_if_a_player_asks(club, is_asked):
    asking = AskForGame(army="garrison-clusium", wanted=is_asked)
    club.order(club.etruscan, HoldOut(army="garrison-clusium"), asking)
    club.pass_deadline()
    club.lay_siege(OnArrival.ASSAULT)
    assert club.campaign.engagements.count() == 1
    assert club.fresh().phase == ("engagements" if is_asked else "orders")
    assert any("a game to fight" in told for told in club.told(club.roman)) is is_asked


def test_c20_the_stronger_side_chooses_its_troops_and_both_are_told_of_the_edge(db, client_for):
    club = Club.found(small_war(settings={"field_limit": True, "field_limit_percent": 100}))
    club.give_battle()
    url = club.engagement.get_absolute_url()
    assert "Choose who goes on" in client_for(club.roman).get(url).text
    assert "The field holds only 108 AP of Rome" in client_for(club.etruscan).get(url).text
    assert "You may field 108 AP" in client_for(club.roman).get(f"{url}line-up/").text
    choose_line_up(club.campaign, club.roman, club.engagement.key, {"legions-2": 10})
    assert sum(unit.bases for unit in club.engagement.table.setup.attacker.units) == 10
    club.pass_deadline()
    assert not history.discrepancies(club.fresh())
