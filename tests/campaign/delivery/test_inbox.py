import re
from datetime import UTC, datetime

from django.utils.html import strip_tags

from campaign.models import Delivery
from campaign.services import clock, game_dates, inbox
from campaign.services.notices import Kind, announce


def bell(client):
    link = re.search(r'<a class="bell".*?</a>', client.get("/").text, re.DOTALL)
    return link and " ".join(strip_tags(link[0]).split())


def choices(**changes):
    return {kind.value: "site" for kind in Kind} | {"time_zone": ""} | changes


def test_the_header_counts_what_is_unread_until_the_inbox_is_opened(club, client_for):
    inbox.mark_read(club.roman)
    announce(club.campaign, Kind.TURN, "One.")
    announce(club.campaign, Kind.TURN, "Two.")
    roman = client_for(club.roman)
    assert bell(roman) == "Notices 2 unread"
    page = roman.get("/notices/").text
    assert page.count('class="new"') == 2
    assert page.index("Two.") < page.index("One.")
    assert bell(roman) == "Notices"
    assert inbox.unread_count(club.etruscan) >= 2


def test_notices_on_later_pages_stay_unread_until_they_are_seen_or_cleared(club, client_for):
    inbox.mark_read(club.roman)
    for number in range(34):
        announce(club.campaign, Kind.TURN, f"Number {number}.")
    roman = client_for(club.roman)
    assert "Mark the other 4 as read" in roman.get("/notices/?page=nonsense").text
    roman.post("/notices/")
    assert inbox.unread_count(club.roman) == 0


def test_a_visitor_has_no_inbox(db, client):
    assert bell(client) is None
    assert client.get("/notices/").url.startswith("/accounts/login/")


def test_a_notice_stays_text(club, client_for):
    announce(club.campaign, Kind.RULING, "<script>alert(1)</script>")
    assert "&lt;script&gt;alert(1)" in client_for(club.roman).get("/notices/").text


def test_a_muted_notice_is_kept_but_not_counted(club, client_for):
    roman = client_for(club.roman)
    roman.post("/notices/choices/", choices(seats="muted", time_zone="Asia/Tokyo"))
    inbox.mark_read(club.roman)
    announce(club.campaign, Kind.SEATS, "A seat.")
    assert bell(roman) == "Notices"
    page = roman.get("/notices/").text
    assert "A seat." in page
    assert "JST." in page  # the first deadline, which was announced before the zone was chosen


def test_dates_offered_for_a_game_are_in_the_readers_zone(club, client_for, time_machine):
    time_machine.move_to(datetime(2090, 6, 1, tzinfo=UTC))
    clock.move_deadline(club.campaign, club.organiser, datetime(2090, 6, 2, tzinfo=UTC))
    club.give_battle()
    inbox.choose(club.etruscan, {}, "America/New_York")
    dates = [datetime(2090, 6, day, 18, tzinfo=UTC) for day in (5, 6)]
    game_dates.offer_dates(club.campaign, club.roman, club.engagement.key, dates)
    page = client_for(club.etruscan).get("/notices/").text
    assert re.search(r"5 June, 14:00 EDT or \w+ 6 June, 14:00 EDT", page)


def test_a_bad_choice_saves_nothing(club, client_for):
    form = choices(turn="muted", time_zone="Mars/Olympus")
    assert "Select a valid choice" in client_for(club.roman).post("/notices/choices/", form).text
    assert inbox.preferences_of(club.roman).ways == {}


def test_choices_saved_before_the_site_had_email_do_not_turn_it_off(club, client_for, request):
    client_for(club.roman).post("/notices/choices/", choices(letter="muted"))
    request.getfixturevalue("mailbox")
    announce(club.campaign, Kind.TURN, "News.")
    assert Delivery.objects.filter(user=club.roman).count() == 1


def test_email_can_be_stopped_and_resumed_from_the_page(club, mailbox, client_for):
    roman = client_for(club.roman)
    assert "You have stopped all email" in roman.post("/notices/email/", follow=True).text
    roman.post("/notices/email/", {"resume": ""})
    assert inbox.preferences_of(club.roman).wants_email(Kind.TURN)


def test_players_begin_with_one_unread_notice_however_many_were_seated(club):
    assert inbox.unread_count(club.roman) == 1
    assert inbox.unread_count(club.organiser) > 1

    announce(club.campaign, Kind.SEATS, "A seat changes hands in mid-war.")
    assert inbox.unread_count(club.roman) == 2


def test_a_new_turn_clears_the_last_ones_calls_from_the_bell_but_not_its_letters(club):
    announce(club.campaign, Kind.REMINDER, "Hurry.")
    announce(club.campaign, Kind.LETTER, "A letter.")

    club.order(club.roman)
    club.pass_deadline()

    unread = club.roman.inbox.filter(read=False).values_list("notice__kind", flat=True)
    assert sorted(unread) == [Kind.LETTER, Kind.TURN]
