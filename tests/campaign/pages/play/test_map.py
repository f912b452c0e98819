"""The map page: what to do next, and marching. tests/campaign/clubs.py draws the map."""

import json
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from campaign.models import Campaign, Engagement
from campaign.pages.play.chart import chart
from campaign.scenarios.format import PictureEntry
from campaign.services import campaigns, clock
from campaign.services.umpire.corrections import correct
from campaign.services.umpire.rewinding import rewind
from games import services as games
from rules.campaign.corrections import ChangeTreasury
from rules.campaign.orders import Hold, March, OnArrival, Propose, Relation
from rules.campaign.view import view
from tests.campaign.clubs import Club, small_war


def data(page, name):
    return json.loads(page.soup.find(id=name).string)


def next_step(page):
    return " ".join(page.soup.find(id="next-step").get_text(" ").split())


def test_the_map_opens_with_what_to_do_and_by_when_in_the_clubs_time(club, read):
    Campaign.objects.update(deadline=datetime(2099, 7, 5, 19, tzinfo=UTC))

    page = read(club.roman)

    assert page.text.startswith("Rome · Turn 1 of 6 · spring Give your orders")
    assert "Orders close Sun 5 Jul, 20:00 BST" in page.text


def test_c16_the_map_holds_own_armies_and_a_band_for_those_next_door(club, read):
    armies = data(read(club.roman), "chart")["armies"]

    assert [(it["key"], it["status"], it.get("name")) for it in armies] == [
        ("legions", "own", "Legions"),
        ("host", "seen", None),
    ]


def test_an_umpire_sees_every_army_and_can_order_none(club, read):
    page = read(club.umpire, "?army=legions")

    assert {it["key"] for it in data(page, "chart")["armies"]} == {"legions", "host", "hillmen"}
    assert page.buttons == ["Share who still owes orders"]


def test_a_spectator_sees_places_but_no_armies(club, read):
    campaigns.describe(club.campaign, club.organiser, name="Open", public=True)

    drawn = data(read(None), "chart")

    assert (len(drawn["places"]), drawn["armies"]) == (8, [])


def test_c5_the_rings_stop_at_an_enemy_in_sight(club, read):
    marks = data(read(club.roman, "?army=legions"), "marks")

    assert set(marks["reachable"]) == {"rome", "antium", "veii"}


def test_a_place_beyond_the_enemy_says_why_it_cannot_be_reached(club, read):
    page = read(club.roman, "?army=legions&to=arretium")

    assert "does not pass an enemy army or fortress" in page.text
    assert not any(label.startswith("March") for label in page.buttons)


def test_a_march_is_saved_with_a_receipt_and_drawn_on_the_map(club, read, saved):
    page = read(club.roman, "?army=legions&to=antium").press("March to Antium")

    assert saved() == [March(army="legions", path=("antium",))]
    assert "Legions marches to Antium. Receipt 1.1-" in page.text
    assert [path["places"] for path in data(page, "marks")["paths"]] == [["ostia", "antium"]]


def test_a_second_order_takes_the_place_of_the_first(club, read, saved):
    club.order(club.roman, March(army="legions", path=("antium",)))

    read(club.roman, "?army=legions").press("Hold here")

    assert saved() == [Hold(army="legions")]


def test_c4_a_march_on_a_fortress_says_what_to_do_on_arrival(club, read, saved):
    club.order(club.etruscan, March(army="host", path=("clusium", "arretium")))
    club.pass_deadline()

    read(club.roman, "?army=legions&to=clusium").press("March and assault")

    assert saved() == [
        March(army="legions", path=("veii", "clusium"), on_arrival=OnArrival.ASSAULT)
    ]


class TestWithShortSupplyLines:
    @pytest.fixture
    def club(self, db):
        club = Club.found(small_war(settings={"supply_range": 1}))
        club.order(club.etruscan, March(army="host", path=("clusium", "arretium")))
        club.pass_deadline()
        return club

    def test_c13_the_map_warns_before_an_order_would_starve_an_army(self, club, read):
        page = read(club.roman, "?army=legions&to=clusium")

        assert data(page, "marks")["warned"] == ["clusium"]
        assert "No supplies can reach Clusium" in page.text

    def test_c13_the_warning_stays_beside_ready(self, club, read):
        assert "hungry" not in next_step(read(club.roman))

        page = read(club.roman, "?army=legions&to=clusium").press("March and blockade")

        assert "Legions will go hungry" in next_step(page)


def test_ready_with_no_orders_is_a_deliberate_hold(club, read, saved):
    page = read(club.roman).press("Ready")

    assert saved() == []
    assert "You are ready" in next_step(page)
    assert "Etruria: not ready" in next_step(page)


def test_changing_an_order_takes_back_ready_and_says_so(club, read):
    club.order(club.roman, ready=True)

    page = read(club.roman, "?army=legions").press("Hold here")

    assert "You are no longer marked ready." in page.text
    assert not club.campaign.sides.get(key="rome").ready


def test_a_page_left_open_never_writes_to_the_next_turn(club, read, saved):
    old = read(club.roman, "?army=legions&to=antium")
    club.order(club.etruscan)
    club.pass_deadline()

    page = old.press("March to Antium")

    assert (page.status, saved()) == (409, None)
    assert "Those orders are for turn 1, and it is now turn 2." in page.text


def test_a_stale_ready_does_not_hurry_the_next_turn(club, read):
    old = read(club.roman)
    club.order(club.etruscan)
    club.pass_deadline()

    assert old.press("Ready").status == 409
    assert not club.campaign.sides.get(key="rome").ready


def test_an_order_after_the_deadline_is_refused_before_the_sweep_comes(club, read, saved):
    old = read(club.roman, "?army=legions&to=antium")
    club.reach_deadline()

    page = old.press("March to Antium")

    assert (page.status, saved()) == (409, None)
    assert "The deadline has passed" in next_step(page)


def test_a_page_from_before_a_rewind_is_stale(club, read, saved):
    old = read(club.roman, "?army=legions&to=antium")
    club.order(club.etruscan)
    club.pass_deadline()
    rewind(club.campaign, club.umpire, 1, "A mistake")

    assert (old.press("March to Antium").status, saved()) == (409, None)


def test_each_side_is_told_what_its_game_wants_of_it(club, read):
    club.give_battle()
    assert "You have a game to fight" in next_step(read(club.etruscan))
    assert "Games are being fought" in next_step(read(club.samnite))

    club.report(club.roman, club.roman_victory())

    assert "Answer a report" in next_step(read(club.etruscan))
    assert "Your report awaits your opponent’s answer." in next_step(read(club.roman))


def test_c7_the_computer_fights_once_both_have_asked(club, read):
    club.give_battle()

    read(club.roman).press("Let the computer fight")
    club.attend()
    assert club.fresh().turn == 1
    read(club.etruscan).press("Let the computer fight")
    club.attend()

    assert club.fresh().turn == 2


def test_an_offer_waits_on_the_map_until_it_is_answered(club, read):
    club.order(club.etruscan, Propose(side="rome", relation=Relation.PEACE))
    club.pass_deadline()
    assert "An offer of peace from Etruria." in next_step(read(club.roman))

    read(club.roman, "politics/").press("Accept peace")

    assert "An offer" not in next_step(read(club.roman))


def test_c18_a_returning_player_is_told_that_the_computer_stands_in(club, read):
    for _ in range(2):
        club.order(club.etruscan)
        club.pass_deadline()

    assert "The computer stands in for you" in next_step(read(club.roman))


def test_a_pause_takes_the_place_of_the_deadline(club, read):
    clock.pause(club.campaign, club.organiser)

    assert "The organiser has paused the campaign." in next_step(read(club.roman))


def test_before_the_start_there_is_a_map_and_nothing_to_order(db, client_for):
    club = Club.found(start=False)

    html = client_for(club.roman).get(club.campaign.get_absolute_url() + "?army=legions").text

    assert "Not yet begun" in html
    assert 'name="give"' not in html


def test_the_pulse_tells_an_open_page_that_the_turn_has_moved_on(club, client_for):
    client, url = client_for(club.roman), club.campaign.get_absolute_url() + "pulse/"
    before = client.get(url).json()

    club.order(club.etruscan)
    club.pass_deadline()

    assert client.get(url).json()["moment"] != before["moment"]


def test_a_ruling_changes_the_pulse_of_only_those_who_are_told_of_it(club, client_for):
    url = club.campaign.get_absolute_url() + "pulse/"
    roman, etruscan = client_for(club.roman), client_for(club.etruscan)
    before = roman.get(url).json(), etruscan.get(url).json()

    correct(club.campaign, club.umpire, [ChangeTreasury(side="rome", treasury=Decimal(9))], "Slip")

    assert roman.get(url).json() != before[0]
    assert etruscan.get(url).json() == before[1]


def test_the_map_is_sent_again_only_when_it_has_changed(club, read, client_for):
    held = {"Chart-Held": data(read(club.roman), "marks")["digest"]}
    client, url = client_for(club.roman), club.campaign.get_absolute_url()
    assert 'id="chart"' not in client.get(url + "?army=legions", headers=held).text

    club.order(club.roman, March(army="legions", path=("antium",)))
    club.pass_deadline()

    assert 'id="chart"' in client.get(url, headers=held).text


def test_c7_a_dispute_waits_for_the_umpire_or_else_for_somebody_uninvolved(club, read):
    table = club.give_battle()
    club.report(club.roman, club.roman_victory())
    games.dispute(table, games.Person(club.etruscan), club.roman_victory(destroyed=1))
    assert "Decide a dispute" in next_step(read(club.umpire))
    assert "Decide a dispute" not in next_step(read(club.spare))

    club.seat(club.umpire)

    assert "Decide a dispute" in next_step(read(club.spare))


def test_c7_a_one_sided_game_says_when_the_computer_will_play_it(club, read):
    club.give_battle()

    Engagement.objects.update(computer_at=datetime(2099, 1, 5, 9, tzinfo=UTC))

    assert "the computer plays it on Mon 5 Jan, 09:00" in next_step(read(club.roman))


def test_a_clubs_own_picture_is_served_to_its_members_alone(db, client_for, person):
    picture = PictureEntry(width=4, height=3, data=b"a picture")
    club = Club.found(small_war().model_copy(update={"picture": picture}))
    url = chart(club.campaign, view(club.state, "rome"))["picture"]["url"]

    assert client_for(club.roman).get(url).content == b"a picture"
    assert client_for(person("stranger")).get(url).status_code == 403


def test_a_free_side_is_offered_only_to_a_member_who_could_take_it(club, read):
    club.seat(club.samnite)

    assert "Take a side" in next_step(read(club.spare))
    assert "Take a side" not in next_step(read(club.samnite))
