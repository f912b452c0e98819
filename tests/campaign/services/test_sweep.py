from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from campaign.models import Campaign, Heartbeat, Notice, Submission
from campaign.services import clock, history, sweep
from games.models import Game, Source
from rules.campaign.orders import March
from tests.campaign.clubs import Club
from tests.services.servers import wait_until

TO_ANTIUM = March(army="legions", path=("antium",))


@pytest.fixture
def queued(monkeypatch):
    """The campaigns that the sweep has handed to Celery."""
    campaigns = []
    monkeypatch.setattr(sweep, "queue", campaigns.append)
    return campaigns


def test_a_campaign_with_nothing_due_is_left_alone(club, queued):
    club.attend()

    sweep.sweep()

    assert queued == []


def test_a_due_campaign_is_queued_once_until_its_lease_runs_out(club, queued, time_machine):
    club.reach_deadline()

    sweep.sweep()
    sweep.sweep()
    assert queued == [club.campaign]

    time_machine.move_to(timezone.now() + sweep.LEASE)
    sweep.sweep()
    assert queued == [club.campaign] * 2


def test_a_report_brings_its_campaign_to_the_sweeps_notice(club, queued):
    club.give_battle()
    sweep.sweep()
    assert queued == []

    club.report(club.roman, club.roman_victory())
    sweep.sweep()

    assert queued == [club.campaign]


def test_a_deadline_that_fell_in_an_outage_is_put_back_and_nobody_is_absent(club):
    club.order(club.roman, TO_ANTIUM)
    Heartbeat.objects.create(pk=1, at=timezone.now() - timedelta(minutes=11))
    club.reach_deadline()

    sweep.wake()
    club.attend()

    assert club.campaign.turn == 1
    assert club.campaign.deadline > timezone.now() + timedelta(hours=23, minutes=59)
    for player in club.players:
        assert "put back by 24 hours" in club.told(player, Notice.Kind.CLOCK)[0]
        assert club.told(player, Notice.Kind.MISSED) == []


def test_a_short_restart_moves_no_deadline(club):
    club.order(club.roman, TO_ANTIUM)
    Heartbeat.objects.create(pk=1, at=timezone.now() - timedelta(seconds=50))
    club.reach_deadline()

    sweep.wake()
    club.attend()

    assert club.campaign.turn == 2


def test_workers_racing_for_one_turn_resolve_it_once(transactional_db):
    club = Club.found()
    club.order(club.roman, TO_ANTIUM)
    club.reach_deadline()

    def attend(_):
        sweep.attend(str(club.campaign.uid), 0, 1, "orders")
        connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(attend, range(4)))

    assert (club.fresh().turn, club.campaign.records.count(), club.campaign.failures) == (2, 2, 0)


def test_a_broken_campaign_is_set_aside_and_can_be_resumed(club):
    given = club.order(club.roman, TO_ANTIUM)
    Submission.objects.update(orders_json="not orders")
    club.reach_deadline()

    for _ in range(sweep.TRIES):
        sweep.attend(str(club.campaign.uid), 0, 1, "orders")

    assert (club.fresh().pause, club.campaign.records.count()) == (Campaign.Pause.BROKEN, 0)
    assert club.told(club.organiser, Notice.Kind.CLOCK) == [Campaign.Pause.BROKEN.label]

    given.save()
    clock.resume(club.campaign, club.organiser)
    club.pass_deadline()
    assert club.campaign.turn == 2


def test_beat_finds_a_deadline_behind_a_broken_campaign(background):
    broken, sound = Club.found(), Club.found()
    for club in (broken, sound):
        club.order(club.roman, TO_ANTIUM)
    Submission.objects.filter(side__campaign=broken.campaign).update(orders_json="not orders")

    broken.reach_deadline()
    sound.reach_deadline()

    wait_until(lambda: sound.fresh().turn == 2 and broken.fresh().failures, "the sweep")
    assert broken.campaign.turn == 1


def test_a_campaign_reaches_victory_though_a_player_vanishes_and_nobody_reports(background):
    club = Club.found()
    club.order(club.etruscan)  # and is never heard from again
    club.order(club.roman, March(army="legions", path=("veii",)))

    while not club.fresh().finished:
        phase = club.campaign.turn, club.campaign.phase
        if club.campaign.phase == "orders" and club.campaign.turn > 1:
            club.order(club.roman)
        club.reach_deadline()
        Campaign.objects.update(leased_until=None)
        sweep.sweep()  # what beat does, without the five seconds between
        wait_until(lambda: (club.fresh().turn, club.campaign.phase) != phase, "Celery")  # noqa: B023

    etruria = club.campaign.sides.get(key="etruria")
    assert etruria.submissions.last().source == Submission.Source.COMPUTER
    assert {game.result.source for game in Game.objects.all()} == {Source.COMPUTED}
    assert club.campaign.winner in {"rome", "etruria", "samnites"}
    assert "The campaign is over" in club.told(club.etruscan, Notice.Kind.TURN)[-1]
    assert history.discrepancies(club.campaign) == []
