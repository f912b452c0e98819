from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaign.configuration.models import Site
from campaign.models import Campaign
from campaign.services import game_dates
from games.errors import Stale
from rules.reasons import Refusal

pytestmark = pytest.mark.usefixtures("table")


def in_days(days):
    return timezone.now().replace(microsecond=0) + timedelta(days)


def offer(club, user, *dates):
    game_dates.offer_dates(club.campaign, user, club.engagement.key, dates)


def accept(club, user, date):
    game_dates.accept_date(club.campaign, user, club.engagement.key, date)


def test_a_date_is_agreed_only_when_the_opponent_picks_it(club):
    first, second = in_days(1), in_days(2)
    offer(club, club.roman, first, second)
    assert club.engagement.table.agreed_date is None
    assert "Rome offered to play the Battle of Veii" in club.told(club.etruscan)[-1]
    accept(club, club.etruscan, second)
    assert club.engagement.table.agreed_date == second
    assert "Etruria agreed to play" in club.told(club.roman)[-1]


def test_nobody_can_accept_their_own_offer(club):
    offer(club, club.roman, date := in_days(1))
    with pytest.raises(Stale):
        accept(club, club.roman, date)


def test_a_date_from_an_offer_since_replaced_is_refused(club):
    offer(club, club.roman, date := in_days(1))
    offer(club, club.roman, in_days(2))
    with pytest.raises(Stale):
        accept(club, club.etruscan, date)


def test_an_offer_lapses_when_its_day_has_gone(club):
    offer(club, club.roman, date := in_days(1))
    with time_machine.travel(in_days(2)), pytest.raises(Stale):
        accept(club, club.etruscan, date)


def test_offering_and_accepting_twice_tells_the_opponent_once(club):
    date = in_days(1)
    for _ in range(2):
        offer(club, club.roman, date)
    for _ in range(2):
        accept(club, club.etruscan, date)
    assert sum("offered" in text for text in club.told(club.etruscan)) == 1
    assert sum("agreed" in text for text in club.told(club.roman)) == 1


def test_either_side_can_call_a_date_off(club):
    offer(club, club.roman, date := in_days(1))
    accept(club, club.etruscan, date)
    game_dates.call_off_date(club.campaign, club.roman, club.engagement.key)
    assert club.engagement.table.agreed_date is None
    assert "called off" in club.told(club.etruscan)[-1]


def test_with_no_opponent_to_ask_the_earliest_date_stands(club):
    club.seat(club.etruscan)
    offer(club, club.roman, in_days(2), first := in_days(1))
    assert club.engagement.table.agreed_date == first


def test_agreeing_a_date_keeps_a_one_sided_game_from_the_computer(club):
    club.campaign.engagements.update(computer_at=in_days(1))
    offer(club, club.roman, date := in_days(2))
    accept(club, club.etruscan, date)
    assert club.engagement.computer_at is None


@pytest.mark.parametrize("days", [(), (-1,), (400,), (1, 2, 3, 4)])
def test_no_dates_past_dates_far_dates_and_too_many_are_refused(club, days):
    with pytest.raises(Refusal):
        offer(club, club.roman, *map(in_days, days))


@pytest.mark.parametrize("who", ["samnite", "spare", "organiser", "umpire"])
def test_only_those_who_fight_can_offer_a_date(club, who):
    with pytest.raises(PermissionDenied):
        offer(club, getattr(club, who), in_days(1))


def test_a_typed_date_is_on_the_clubs_clock(club, url, client_for):
    with time_machine.travel(datetime(2031, 6, 1, tzinfo=UTC)):
        client_for(club.roman).post(f"{url}date/", {"date1": "2031-06-10T19:30"})
    assert club.engagement.dates_offered == ["2031-06-10T18:30:00+00:00"]


def test_a_refused_date_comes_back_as_it_was_typed(club, url, client_for):
    page = client_for(club.roman).post(f"{url}date/", {"date2": "2001-06-10T19:30"})
    assert page.status_code == 400
    assert "already gone by" in page.text
    assert 'value="2001-06-10T19:30"' in page.text


def test_a_date_after_the_deadline_is_warned_of(club, url, client_for):
    offer(club, club.roman, date := in_days(30))
    accept(club, club.etruscan, date)
    assert "That is after the deadline" in client_for(club.roman).get(url).text


def test_a_date_and_a_scale_can_be_agreed_through_the_api(club, api_for):
    listed = f"/api/v1/campaigns/{club.campaign.slug}/engagements/"
    date = in_days(1).isoformat()
    for user, kind in ((club.roman, "offer-dates"), (club.etruscan, "accept-date")):
        for body in ({"kind": kind, "dates": [date]}, {"kind": "scale", "scale": 50}):
            api_for(user).post(f"{listed}{club.engagement.key}/arrangements/", body, format="json")
    [own], [rivals] = (api_for(user).get(listed).json() for user in (club.roman, club.samnite))
    assert datetime.fromisoformat(own["agreed_date"]).isoformat() == date
    assert (own["table"]["scale"], rivals["table"]) == (50, None)


def test_one_player_cannot_fix_the_date_through_the_games_own_routes(club, client_for, api_for):
    game, date = club.engagement.table, in_days(1)

    page = client_for(club.roman).post(
        f"/games/{game.pk}/date/", {"when": f"{date:%Y-%m-%dT%H:%M}"}
    )
    reply = api_for(club.roman).put(f"/api/v1/games/{game.pk}/date/", {"when": date.isoformat()})

    assert (page.status_code, reply.status_code) == (403, 403)
    assert club.engagement.table.agreed_date is None


def test_the_list_of_games_has_the_sites_zone_and_a_game_its_campaigns(club, client_for):
    offer(club, club.roman, date := in_days(2).replace(hour=18, minute=0))
    accept(club, club.etruscan, date)

    Site.change(time_zone="Asia/Tokyo")
    Campaign.objects.update(time_zone="Asia/Kolkata")
    client = client_for(club.roman)
    assert "03:00 JST" in client.get("/games/").text
    assert "23:30 IST" in client.get(f"/games/{club.engagement.table.pk}/players/").text
