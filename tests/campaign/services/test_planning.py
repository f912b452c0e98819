import pytest
from django.db import connection

from campaign.services import history, planning
from campaign.services.umpire.resolving import resolve_now
from games.services import playing
from rules.campaign.orders import March
from tests.campaign.clubs import Club

TO_VEII = March(army="legions", path=("veii",))


@pytest.fixture
def slow_work(db, monkeypatch):
    """The name of each slow function that is called, and whether a lock was held."""
    calls, depth = [], len(connection.atomic_blocks)

    def watch(module, name):
        work = getattr(module, name)

        def watched(*arguments, **options):
            calls.append((name, len(connection.atomic_blocks) > depth))
            return work(*arguments, **options)

        monkeypatch.setattr(module, name, watched)

    watch(planning, "plan_orders")
    watch(planning.game, "resolve_orders")
    watch(planning.game, "resolve_aftermath")
    watch(playing, "_advance")
    return calls


@pytest.mark.parametrize(
    "close",
    [Club.pass_deadline, lambda club: resolve_now(club.campaign, club.umpire, "To get on")],
    ids=["by the clock", "by the umpire"],
)
def test_the_computer_plans_moves_and_fights_with_no_lock_held(slow_work, close):
    club = Club.found()
    club.seat(club.samnite)
    club.order(club.roman, TO_VEII)

    close(club)
    close(club)

    assert club.fresh().turn == 2
    slow = ("plan_orders", "resolve_orders", "resolve_aftermath", "_advance")
    assert set(slow_work) == {(name, False) for name in slow}
    assert history.discrepancies(club.campaign) == []


def test_a_new_game_that_nobody_is_there_for_is_fought_with_no_lock_held(slow_work, monkeypatch):
    club = Club.found()
    club.seat(club.roman)
    club.seat(club.etruscan)
    monkeypatch.setattr(planning, "plan_orders", lambda v, _: [TO_VEII] * (v.side.key == "rome"))
    club.order(club.samnite)

    club.pass_deadline()

    assert (club.campaign.turn, club.campaign.engagements.count()) == (2, 1)
    assert not any(locked for _, locked in slow_work)


def test_orders_changed_while_the_turn_is_being_worked_out_are_the_ones_that_run(club, monkeypatch):
    for player in club.players:
        club.order(player, ready=True)
    work_ahead = planning.Plan.work_ahead

    def interrupted(plan, **options):
        work_ahead(plan, **options)
        monkeypatch.undo()
        club.order(club.roman, March(army="legions", path=("antium",)), ready=True)

    monkeypatch.setattr(planning.Plan, "work_ahead", interrupted)
    club.attend()

    assert (club.campaign.turn, club.state.armies["legions"].place) == (2, "antium")
