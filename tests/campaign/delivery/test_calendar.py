from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from campaign.models import Campaign, Engagement
from campaign.services import clock, inbox
from campaign.services.departures import delete_account
from campaign.services.umpire.rewinding import rewind
from games import services as games

CLUB_NIGHT = datetime.now(UTC).replace(microsecond=0) + timedelta(days=40)


def address(user):
    inbox.renew_calendar(user)
    return f"/notices/calendar/{inbox.preferences_of(user).calendar_token}.ics"


@pytest.fixture
def events(client):
    def events(user):
        reply = client.get(address(user))
        assert reply["Content-Type"] == "text/calendar; charset=utf-8"
        return Calendar.from_ical(reply.content).walk("VEVENT")

    return events


def agree(club):
    games.set_date(club.give_battle(), CLUB_NIGHT)


def test_a_moved_deadline_moves_its_entry(club, events):
    (before,) = events(club.roman)
    assert before["summary"] == "A small war: orders for turn 1 are due"
    assert before.start == club.fresh().deadline
    clock.move_deadline(club.campaign, club.organiser, CLUB_NIGHT)
    (after,) = events(club.roman)
    assert (after["uid"], after.start) == (before["uid"], CLUB_NIGHT)


def test_an_entry_is_revised_when_it_moves_and_not_when_it_is_read(club, events, time_machine):
    agree(club)

    def revisions():
        return [(each["sequence"], each["dtstamp"].dt) for each in events(club.roman)]

    before = revisions()
    moved = datetime.now(UTC).replace(microsecond=0) + timedelta(minutes=1)
    time_machine.move_to(moved, tick=False)
    assert revisions() == before

    clock.move_deadline(club.campaign, club.organiser, CLUB_NIGHT + timedelta(days=2))
    games.set_date(club.engagement.table, CLUB_NIGHT + timedelta(days=1))
    time_machine.shift(timedelta(minutes=1))
    assert revisions() == [(sequence + 1, moved) for sequence, _ in before]


def test_a_rewind_revises_the_deadline_that_it_brings_back(club, events):
    (before,) = events(club.roman)
    club.give_battle()
    (results,) = events(club.roman)
    rewind(club.campaign, club.umpire, 1, "A slip.")
    (after,) = events(club.roman)
    assert after["uid"] == before["uid"]
    assert after["sequence"] > results["sequence"] > before["sequence"]


def test_a_deadline_that_returns_after_a_pause_supersedes_the_one_before(club, events):
    (before,) = events(club.roman)
    clock.pause(club.campaign, club.organiser)
    assert events(club.roman) == []
    clock.resume(club.campaign, club.organiser)
    clock.move_deadline(club.campaign, club.organiser, CLUB_NIGHT)
    (after,) = events(club.roman)
    assert after["sequence"] > before["sequence"]


def test_a_feed_with_no_dates_still_has_a_component(person, client):
    (zone,) = Calendar.from_ical(client.get(address(person("newcomer"))).content).subcomponents
    assert zone.to_tz(lookup_tzid=False).utcoffset(CLUB_NIGHT) == timedelta(0)


def test_there_is_no_deadline_for_an_outsider_or_in_a_pause(club, events, person):
    assert events(person("outsider")) == []
    clock.pause(club.campaign, club.organiser)
    assert events(club.roman) == []


def test_an_agreed_game_is_in_the_calendars_of_its_players_alone(club, events):
    agree(club)
    for player in (club.roman, club.etruscan):
        _, game = events(player)
        assert game["summary"] == "Battle of Veii: Rome against Etruria"
        assert (game.start, game.end) == (CLUB_NIGHT, CLUB_NIGHT + timedelta(hours=3))
    assert len(events(club.samnite)) == len(events(club.umpire)) == 1


def test_a_game_that_is_called_off_leaves_the_calendar(club, events):
    agree(club)
    Engagement.objects.update(stage=Engagement.Stage.VOID)
    assert len(events(club.roman)) == 1


def test_a_game_settled_before_its_date_leaves_the_calendar(club, events):
    agree(club)
    games.play_out(club.engagement.table)
    assert len(events(club.roman)) == 1


def test_a_campaigns_name_stays_text(club, events):
    Campaign.objects.update(name="Gaul; 52, «à» \\\r\nEND:VEVENT\rBEGIN:VEVENT\nSUMMARY:x")
    (event,) = events(club.roman)
    assert event["summary"] == (
        "Gaul; 52, «à» \\ END:VEVENT BEGIN:VEVENT SUMMARY:x: orders for turn 1 are due"
    )


def test_a_revoked_or_replaced_address_stops_working(club, client, client_for):
    first, second = address(club.roman), address(club.roman)
    assert [client.get(each).status_code for each in (first, second)] == [404, 200]
    client_for(club.roman).post("/notices/calendar/", {"revoke": ""})
    assert client.get(second).status_code == 404
    assert client.get("/notices/calendar/.ics").status_code == 404


def test_the_address_goes_with_the_account(club, client):
    feed = address(club.roman)
    delete_account(club.roman)
    assert client.get(feed).status_code == 404
