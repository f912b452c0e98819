"""A hidden fact never changes what a rival or the channel is told."""

import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from campaign.delivery import calendars
from campaign.models import Campaign, Ruling, Side
from campaign.services import reminders
from campaign.services.letters import send_letter
from campaign.services.rulings import log_ruling
from rules.campaign.orders import March


def order_a_march_and_think_better_of_it(club):
    club.order(club.etruscan, March(army="host", path=("clusium",)))
    club.order(club.etruscan)


def write_to_the_umpire(club):
    send_letter(club.campaign, club.etruscan, None, "May I bribe the Samnites?")


def grow_rich(club):
    Side.objects.filter(key="etruria").update(treasury=900)


def get_a_private_ruling(club):
    log_ruling(club.fresh(), club.umpire, Ruling.Kind.RESULT, "Gold.", "Why", known_to=["etruria"])


def have_an_event_planned(club):
    log_ruling(club.fresh(), club.umpire, Ruling.Kind.RESULT, "Plague.", "Why", event="plague")


@pytest.fixture
def what_outsiders_hear(club, mailbox, discord, clock, flush, client_for):
    """Plays a turn with a battle, after some secret deed of Etruria's, and then takes it back."""
    start = timezone.now()

    def play(deed):
        clock.move_to(start, tick=False)
        Campaign.objects.update(deadline=start + timedelta(days=3))
        deed(club)
        clock.shift(timedelta(days=2))
        reminders.remind()
        flush()
        clock.move_to(start + timedelta(days=2, hours=1), tick=False)
        club.give_battle()
        flush()
        clock.move_to(start + timedelta(days=2, hours=2), tick=False)
        rivals = (club.roman, club.samnite, club.organiser)
        pages = [client_for(rival).get("/notices/").text for rival in rivals]
        return {
            "channel": list(discord.posts),
            "email": [(m["Subject"], m.get_content()) for r in rivals for m in mailbox.to(r)],
            "inbox": [re.sub(r"\b[a-zA-Z0-9]{64}\b", "CSRF", page) for page in pages],
            "calendar": [calendars.feed(rival) for rival in rivals],
        }

    def what_outsiders_hear(deed):
        discord.forget()
        mailbox.received.clear()
        with transaction.atomic():
            heard = play(deed)
            transaction.set_rollback(True)
        club.fresh()
        return heard

    return what_outsiders_hear


@pytest.mark.parametrize(
    "deed",
    [
        order_a_march_and_think_better_of_it,
        write_to_the_umpire,
        grow_rich,
        get_a_private_ruling,
        have_an_event_planned,
    ],
)
def test_a_secret_changes_nothing_that_a_rival_or_the_channel_hears(what_outsiders_hear, deed):
    usual = what_outsiders_hear(lambda club: None)
    assert all(usual.values())
    assert what_outsiders_hear(deed) == usual


def test_the_comparison_does_see_a_public_deed(what_outsiders_hear):
    def get_a_public_ruling(club):
        log_ruling(club.fresh(), club.umpire, Ruling.Kind.RESULT, "Gold.", "Why")

    usual, changed = map(what_outsiders_hear, (lambda club: None, get_a_public_ruling))
    assert [way for way in usual if usual[way] == changed[way]] == []
