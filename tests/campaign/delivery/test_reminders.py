from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Campaign
from campaign.services import clock as clocks
from campaign.services import reminders
from campaign.services.notices import Kind
from tests.campaign.clubs import Club


@pytest.fixture
def sweep_at(club, clock):
    """sweep_at(hours=3) looks for reminders that long before the deadline."""

    def sweep_at(**before):
        clock.move_to(club.fresh().deadline - timedelta(**before), tick=False)
        reminders.remind()

    return sweep_at


@pytest.fixture(autouse=True)
def _three_days_to_go(club, clock):
    set_deadline(club, days=3)


def set_deadline(club, **ahead):
    clocks.move_deadline(club.campaign, club.organiser, timezone.now() + timedelta(**ahead))


def reminded(club):
    people = (club.organiser, club.umpire, club.spare, *club.players)
    counts = {user.username: len(club.told(user, Kind.REMINDER)) for user in people}
    return {name: count for name, count in counts.items() if count}


def test_only_those_who_have_not_ordered_are_reminded(club, sweep_at):
    club.order(club.roman)  # saved, though not marked ready
    sweep_at(hours=24)
    assert reminded(club) == {"etruscan": 1, "samnite": 1}
    assert club.told(club.samnite)[-1].startswith("Samnites has given no orders yet. Orders for")


def test_reminders_come_a_day_and_two_hours_before_and_once_each(club, sweep_at):
    counts = []
    for minutes in (24 * 60 + 1, 24 * 60, 24 * 60 - 1, 121, 120, 119, 1):
        sweep_at(minutes=minutes)
        counts.append(reminded(club).get("roman", 0))
    assert counts == [0, 1, 1, 1, 2, 2, 2]


def test_ordering_after_the_first_reminder_spares_the_second(club, sweep_at):
    sweep_at(hours=24)
    club.order(club.roman)
    sweep_at(hours=2)
    assert reminded(club) == {"roman": 1, "etruscan": 2, "samnite": 2}


def test_after_an_outage_one_reminder_stands_for_both(club, sweep_at):
    sweep_at(minutes=30)
    sweep_at(minutes=29)
    assert reminded(club)["roman"] == 1


def test_a_deadline_that_is_put_back_gets_its_own_reminders(club, sweep_at):
    sweep_at(hours=2)
    set_deadline(club, days=2)
    sweep_at(hours=30)
    assert reminded(club)["roman"] == 1
    sweep_at(hours=24)
    assert reminded(club)["roman"] == 2


def test_a_short_turn_does_not_open_with_a_reminder(club, sweep_at):
    set_deadline(club, hours=10)
    sweep_at(hours=9)
    assert reminded(club) == {}


def test_nobody_is_chased_while_paused_or_once_it_is_too_late(club, sweep_at):
    sweep_at(minutes=-1)
    Campaign.objects.update(pause=Campaign.Pause.ORGANISER)
    sweep_at(hours=1)
    assert reminded(club) == {}


def test_a_player_on_holiday_is_left_in_peace(club, sweep_at):
    club.campaign.sides.filter(key="rome").update(away_until=2)
    sweep_at(hours=24)
    assert "roman" not in reminded(club)


def test_a_game_chases_both_players_and_then_the_one_who_must_answer(club, sweep_at):
    club.give_battle()
    set_deadline(club, days=3)
    sweep_at(hours=24)
    assert reminded(club) == {"roman": 1, "etruscan": 1}
    club.report(club.roman, club.roman_victory())
    sweep_at(hours=2)
    assert reminded(club) == {"roman": 1, "etruscan": 2}
    assert "waiting for your answer" in club.told(club.etruscan)[-1]


def test_a_reminder_that_was_held_up_is_not_sent_once_orders_are_in(
    club, mailbox, sweep_at, deliver
):
    sweep_at(hours=24)
    club.order(club.roman)
    deliver()
    assert mailbox.to(club.roman) == []
    assert "has given no orders yet" in mailbox.to(club.etruscan)[0]["Subject"]


def test_a_broken_campaign_does_not_keep_the_others_from_their_reminders(club, sweep_at):
    broken = Club.found(slug="broken").campaign
    Campaign.objects.filter(pk=broken.pk).update(
        deadline=club.fresh().deadline - timedelta(minutes=1), treaties=[{"not": "a treaty"}]
    )
    sweep_at(hours=24)
    assert not broken.notices.filter(kind=Kind.REMINDER).exists()
    assert reminded(club)["roman"] == 1
