import time
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from campaign.delivery import mail
from campaign.models import Delivery, Postroom
from campaign.services import channels, outbox
from campaign.services.notices import Kind, announce


def eventually(condition):
    give_up = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)


def test_nothing_is_sent_for_a_change_that_is_rolled_back(club, mailbox, discord, deliver):
    with transaction.atomic():
        announce(club.campaign, Kind.TURN, "News.")
        transaction.set_rollback(True)
    deliver(seconds=2)
    assert mailbox.received == discord.requests == []


def test_a_worker_killed_while_sending_is_replaced_when_its_lease_ends(
    club, mailbox, deliver, monkeypatch
):
    def die(*arguments):
        raise SystemExit

    announce(club.campaign, Kind.TURN, "News.")
    with monkeypatch.context() as patch:
        patch.setattr(mail, "send", die)
        with pytest.raises(SystemExit):
            deliver()
    deliver(seconds=119)
    assert mailbox.received == []
    deliver(seconds=1)
    assert len(mailbox.received) == 6


def test_a_worker_that_has_lost_its_lease_stops(club, mailbox, deliver, monkeypatch):
    send = mail.send

    def send_and_be_overtaken(*arguments):
        send(*arguments)
        Postroom.objects.update(leased_until=timezone.now() + timedelta(hours=1))

    monkeypatch.setattr(mail, "send", send_and_be_overtaken)
    announce(club.campaign, Kind.TURN, "News.")
    deliver()
    outbox.deliver()
    assert len(mailbox.received) == 1


def test_a_turn_resolves_while_the_channel_hangs_and_the_sweep_alone_sends_the_news(
    background, club, chat
):
    chat.awake.clear()
    channels.set_channel(club.campaign, club.organiser, chat.discord, [Kind.TURN])
    eventually(lambda: chat.requests)
    for player in club.players:
        club.order(player, ready=True)
    eventually(lambda: club.fresh().turn == 2)
    assert chat.posts == []
    chat.awake.set()
    eventually(lambda: not Delivery.objects.exists())
    assert "Turn 1 is resolved." in chat.said[-1]
