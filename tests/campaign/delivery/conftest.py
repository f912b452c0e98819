from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Delivery
from campaign.pages.notices.forms import CHANNEL_KINDS
from campaign.services import channels, outbox
from tests.campaign.delivery.servers import chat_server, mail_server


@pytest.fixture
def clock(time_machine):
    """Time stands still until it is moved."""
    time_machine.move_to(timezone.now().replace(microsecond=0) + timedelta(seconds=1), tick=False)
    return time_machine


@pytest.fixture
def deliver(clock):
    """deliver(minutes=5) lets that long pass, and then sends what is due."""

    def deliver(**later):
        clock.shift(timedelta(**later))
        outbox.deliver()

    return deliver


@pytest.fixture
def flush(deliver):
    """Sends everything, at the pace that a channel allows."""

    def flush():
        for _ in range(Delivery.objects.count()):
            deliver(seconds=2)

    return flush


@pytest.fixture
def mailbox(club, settings):
    """From here on the site sends email, and everybody in the club has an address."""
    for user in User.objects.all():
        user.email = f"{user.username}@club.example"
        user.save()
    for user in (club.organiser, club.umpire, club.spare, *club.players):
        user.refresh_from_db()
    with mail_server() as mailbox:
        settings.SENDS_EMAIL = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox


@pytest.fixture
def chat(settings):
    with chat_server() as chat:
        settings.CHANNEL_HOSTS = [chat.origin]
        yield chat


@pytest.fixture
def link(club, chat, deliver):
    """link(url) gives the club that channel, with its test message out of the way."""

    def link(url, kinds=CHANNEL_KINDS):
        channels.set_channel(club.campaign, club.organiser, url, kinds)
        deliver()
        chat.forget()

    return link


@pytest.fixture
def discord(chat, link):
    link(chat.discord)
    return chat
