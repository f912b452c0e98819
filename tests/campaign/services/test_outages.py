from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Campaign, Notice
from campaign.services import sweep

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


@pytest.fixture
def site(club, time_machine, monkeypatch):
    """site(down=..., up=...) has the site down for so long, and then running for so long."""
    monkeypatch.setattr(sweep, "queue", lambda campaign: None)
    club.order(club.roman)
    time_machine.move_to(timezone.now(), tick=False)
    sweep.wake()

    def run(down, up=timedelta()):
        time_machine.shift(down)
        sweep.wake()
        for _ in range(up // timedelta(seconds=30)):
            time_machine.shift(30)
            sweep.sweep()

    return run


def due_in(club, wait):
    deadline = timezone.now() + wait
    Campaign.objects.filter(pk=club.campaign.pk).update(deadline=deadline)
    return deadline


@pytest.mark.parametrize(
    ("wait", "down", "later_by"),
    [
        (20 * HOUR + 2 * MINUTE, 20 * HOUR, 24 * HOUR),
        (12 * HOUR, 7 * HOUR, 24 * HOUR),
        (12 * HOUR, 5 * HOUR, 0 * HOUR),
        (26 * HOUR, 7 * HOUR, 0 * HOUR),
        (4 * MINUTE, 8 * MINUTE, 24 * HOUR + 4 * MINUTE),
        (MINUTE / 2, 8 * MINUTE, 24 * HOUR + 7.5 * MINUTE),
        (5 * MINUTE, 2 * MINUTE, 24 * HOUR),
        (5 * MINUTE, MINUTE, 0 * HOUR),
        (15 * MINUTE, 4 * MINUTE, 0 * HOUR),
    ],
)
def test_losing_six_hours_of_the_last_day_or_a_minute_of_the_last_ten_gives_a_day(
    club, site, wait, down, later_by
):
    deadline = due_in(club, wait)

    site(down)

    assert club.fresh().deadline == deadline + later_by
    assert bool(club.told(club.etruscan, Notice.Kind.CLOCK)) == bool(later_by)


def test_short_outages_add_up(club, site):
    deadline = due_in(club, 9 * MINUTE)

    site(down=0.75 * MINUTE, up=MINUTE)
    assert club.fresh().deadline == deadline
    site(down=0.75 * MINUTE)

    assert club.fresh().deadline == deadline + 24 * HOUR


def test_a_phase_is_put_back_once_and_nobody_is_absent_from_it(club, site):
    due_in(club, MINUTE)
    site(down=HOUR)

    site(down=25 * HOUR)
    club.attend()

    assert club.campaign.turn == 2
    assert club.told(club.etruscan, Notice.Kind.MISSED) == []


def test_the_next_phase_can_be_put_back_too(club, site):
    due_in(club, MINUTE)
    site(down=HOUR)
    club.pass_deadline()
    due_in(club, MINUTE)

    site(down=HOUR)

    assert (club.fresh().turn, club.campaign.deadline) == (2, timezone.now() + 24 * HOUR)


def test_a_backlog_that_keeps_the_sweep_waiting_is_no_outage(club, site, time_machine):
    deadline = due_in(club, 5 * MINUTE)

    for _ in range(8):
        time_machine.shift(15)
        club.attend()
    sweep.sweep()

    assert club.fresh().deadline == deadline
