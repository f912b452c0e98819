import re
import socket
from datetime import UTC, datetime

import pytest
from django.test import Client

from campaign.models import Delivery, Postroom
from campaign.services import clock, inbox, outbox
from campaign.services.departures import delete_account
from campaign.services.notices import Kind, announce, tell
from tests.campaign.clubs import Club


def tell_roman(club, text="News.", kind=Kind.RULING):
    tell(club.campaign, [club.member(club.roman)], kind, text)


def test_without_a_mail_server_notices_reach_the_inbox_and_nothing_is_queued(club):
    club.roman.email = "roman@club.example"
    club.roman.save()
    tell_roman(club)
    assert club.told(club.roman, Kind.RULING) == ["News."]
    assert not Delivery.objects.exists()


def test_all_that_a_turn_brings_somebody_comes_in_one_email(club, mailbox, deliver):
    club.give_battle()
    deliver()
    (message,) = mailbox.to(club.etruscan)
    assert message["Subject"].startswith("[A small war] You have a game to fight")
    body = message.get_content()
    assert "Etruria gave no orders for turn 1" in body
    assert "The armies have moved in turn 1." in body
    assert f"http://127.0.0.1:8000{club.engagement.get_absolute_url()}" in body
    assert "game to fight" not in mailbox.bodies(club.samnite)[0]
    assert all(len(addresses) == 1 for addresses, _ in mailbox.received)


def test_a_task_delivered_twice_sends_once(club, mailbox, deliver):
    tell_roman(club)
    deliver()
    deliver(hours=1)
    assert len(mailbox.received) == 1


def test_only_the_kinds_that_somebody_chose_are_emailed(club, mailbox, deliver):
    inbox.choose(club.roman, {"ruling": "site", "seats": "email"}, "")
    announce(club.campaign, Kind.RULING, "A ruling.")
    announce(club.campaign, Kind.SEATS, "A seat.")
    deliver()
    (roman,), (etruscan,) = mailbox.bodies(club.roman), mailbox.bodies(club.etruscan)
    assert ("A seat." in roman, "A ruling." in roman) == (True, False)
    assert ("A seat." in etruscan, "A ruling." in etruscan) == (False, True)


def test_a_deadline_is_given_in_each_readers_own_zone(club, mailbox, deliver):
    inbox.choose(club.roman, {}, "Asia/Tokyo")
    clock.move_deadline(club.campaign, club.organiser, datetime(2091, 1, 7, 20, tzinfo=UTC))
    deliver()
    assert "Monday 8 January, 05:00 JST" in mailbox.bodies(club.roman)[0]
    assert "Sunday 7 January, 20:00 GMT" in mailbox.bodies(club.etruscan)[0]


@pytest.mark.parametrize(
    "name",
    [
        "War\r\nBcc: spy@club.example",
        "War\x85Bcc: spy@club.example\u2028X: y",
        "=?utf-8?q?War=0ABcc:_spy@club.example?=",
        "Πόλεμος <b>Bcc: spy@club.example</b>",
    ],
)
def test_a_campaigns_name_stays_text_in_the_headers(club, mailbox, deliver, name):
    club.campaign.name = name
    club.campaign.save()
    tell_roman(club, "One.\nTo: spy@club.example\n.\nTwo.")
    deliver()
    ((addresses, message),) = mailbox.received
    assert addresses == message.get_all("To") == ["roman@club.example"]
    assert "Bcc" not in message
    assert "spy@club.example" in message["Subject"]
    assert len(message["Subject"].splitlines()) == 1
    assert message.get_content_type() == "text/plain"
    assert "Two." in message.get_content()


def test_a_mail_program_can_unsubscribe_in_one_click(club, mailbox, deliver):
    tell_roman(club)
    deliver()
    (message,) = mailbox.to(club.roman)
    as_sent = dict(message.raw_items())["List-Unsubscribe"]  # mail programs do not decode it
    address = re.fullmatch(r"\s*<(\S+)>", as_sent)[1]
    assert address in message.get_content()
    tell_roman(club, "Already queued.")
    stranger = Client(enforce_csrf_checks=True)

    assert stranger.get(address).status_code == 200
    assert not inbox.preferences_of(club.roman).unsubscribed
    stranger.post(address, {"List-Unsubscribe": "One-Click"})
    tell_roman(club, "Later.")
    deliver()

    assert len(mailbox.received) == 1
    assert club.told(club.roman)[-1] == "Later."


def test_an_unsubscribe_link_cannot_be_turned_on_somebody_else(club, mailbox, deliver, client):
    tell_roman(club)
    deliver()
    address = mailbox.to(club.roman)[0]["List-Unsubscribe"].strip(" <>")
    forged = address.replace(f"/{club.roman.pk}:", f"/{club.etruscan.pk}:")
    assert client.post(forged).status_code == 404


def test_mail_waits_for_a_server_that_is_down(club, mailbox, deliver, settings):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = closed.getsockname()[1]
        announce(club.campaign, Kind.TURN, "News.")
        deliver()
    assert Postroom.objects.get().failures == 1  # one try, and not one for each member
    settings.EMAIL_PORT = mailbox.port
    deliver(seconds=29)
    assert mailbox.received == []
    deliver(seconds=1)
    assert len(mailbox.received) == 6
    assert Postroom.objects.get().error == ""


@pytest.mark.parametrize("answer", ["451 Too fast", "421 Closing", "530 Sign in first"])
def test_a_passing_refusal_by_the_server_loses_nothing(club, mailbox, deliver, answer):
    mailbox.answers = [answer]
    tell_roman(club)
    deliver()
    assert mailbox.received == []
    deliver(seconds=30)
    assert len(mailbox.received) == 1


def test_a_full_mailbox_holds_up_nobody_else(club, mailbox, deliver):
    mailbox.refusals = {club.organiser.email: "452 Full"}
    announce(club.campaign, Kind.TURN, "News.")
    deliver()
    assert len(mailbox.received) == 5
    mailbox.refusals = {}
    deliver(minutes=15)
    assert len(mailbox.to(club.organiser)) == 1


def test_a_refused_address_is_shown_to_its_owner(club, mailbox, deliver, client_for):
    mailbox.refusals = {club.roman.email: "550 No such user"}
    tell_roman(club)
    deliver()
    assert not Delivery.objects.exists()
    assert "refused the last email" in client_for(club.roman).get("/notices/choices/").text


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("sender", "553 Not yours"),
        ("reader", "504 5.5.2 <praetorium@localhost>: Sender address rejected: need a full name"),
        ("reader", "553 5.1.8 Domain not found"),
        ("reader", "554 5.7.1 Access denied"),
        ("reader", "550 relay not permitted"),
        ("message", "554 Message rejected: Email address is not verified"),
    ],
)
def test_a_refusal_of_the_site_is_not_blamed_on_the_reader_and_loses_nothing(
    club, mailbox, deliver, step, answer
):
    if step == "message":
        mailbox.answers = [answer]
    else:
        mailbox.refusals = {
            club.roman.email if step == "reader" else "praetorium@localhost": answer
        }
    tell_roman(club)
    deliver()
    assert inbox.preferences_of(club.roman).refused_address == ""
    assert "EMAIL_FROM" in Postroom.objects.get().error
    mailbox.refusals = {}
    deliver(hours=1)
    assert len(mailbox.to(club.roman)) == 1


def test_an_email_that_the_server_will_not_relay_holds_up_nobody_else(club, mailbox, deliver):
    mailbox.refusals = {club.organiser.email: "554 5.7.1 Relay access denied"}
    announce(club.campaign, Kind.TURN, "News.")
    deliver()
    assert len(mailbox.received) == 5


def test_an_address_that_cannot_be_written_holds_up_nobody_else(club, mailbox, deliver):
    club.organiser.email = "two\nlines@club.example"
    club.organiser.save()
    announce(club.campaign, Kind.TURN, "News.")
    deliver()
    assert len(mailbox.received) == 5


def test_what_no_server_takes_in_three_days_is_given_up(club, mailbox, clock):
    tell_roman(club)
    clock.shift(outbox.KEPT_FOR * 1.01)
    outbox.sweep()
    assert not Delivery.objects.exists()


def test_a_deleted_account_is_sent_nothing_more(club, mailbox, deliver):
    tell_roman(club)
    delete_account(club.roman)
    deliver()
    assert mailbox.received == []


def test_a_campaign_of_one_with_no_clock_makes_no_noise(club, mailbox):
    solo = Club.found(slug="solo").campaign
    solo.members.exclude(user=club.roman).delete()
    solo.schedule_data = {"kind": "none"}
    Delivery.objects.all().delete()
    inbox.mark_read(club.roman)
    announce(solo, Kind.TURN, "News.")
    assert not Delivery.objects.exists()
    assert inbox.unread_count(club.roman) == 0
