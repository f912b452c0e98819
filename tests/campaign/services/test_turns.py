from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from campaign import store
from campaign.models import Campaign, Notice, Submission
from campaign.schedule import Unscheduled
from campaign.services import campaigns, clock, history, sweep
from rules.campaign.orders import March
from tests.campaign.clubs import Club, army, small_war

TO_ANTIUM = March(army="legions", path=("antium",))


def test_the_rows_hold_exactly_the_opening_position(gaul):
    assert store.read(gaul) == store.opening(gaul)


def test_c3_nothing_happens_before_the_deadline(club):
    club.order(club.roman, TO_ANTIUM)

    club.attend()

    assert (club.campaign.turn, club.state.armies["legions"].place) == (1, "ostia")


def test_saved_orders_count_without_ready(club):
    club.order(club.roman, TO_ANTIUM)

    club.pass_deadline()

    assert club.state.armies["legions"].place == "antium"
    assert club.told(club.roman, Notice.Kind.MISSED) == []


def test_c3_a_turn_with_no_engagements_goes_straight_on_to_the_next(club):
    club.order(club.roman, TO_ANTIUM)

    club.pass_deadline()

    assert (club.campaign.turn, club.campaign.phase) == (2, "orders")
    assert club.campaign.deadline > timezone.now() >= club.campaign.resolved_at
    assert history.discrepancies(club.campaign) == []


def test_c3_a_phase_ends_early_when_all_are_ready(club):
    for player in club.players:
        club.attend()
        assert club.campaign.turn == 1
        club.order(player, ready=True)

    club.attend()

    assert club.campaign.turn == 2


def test_c3_the_organiser_may_forbid_an_early_end(db):
    club = Club.found(ends_early=False)
    for player in club.players:
        club.order(player, ready=True)

    club.attend()

    assert club.campaign.turn == 1


def test_a_task_delivered_twice_changes_nothing(club):
    club.order(club.roman, TO_ANTIUM)
    club.pass_deadline()
    club.order(club.roman)
    club.reach_deadline()

    sweep.attend(str(club.campaign.uid), 0, 1, "orders")

    assert club.fresh().turn == 2


def test_the_database_refuses_a_second_record_of_one_phase(club):
    club.order(club.roman)
    club.pass_deadline()

    with pytest.raises(IntegrityError):
        club.campaign.records.create(turn=1, step="orders", events_json="[]", at=timezone.now())


def test_a_turn_with_nobody_to_wait_for_does_not_end_by_itself(db):
    club = Club.found(schedule=Unscheduled())
    for player in club.players:
        club.seat(player, None)

    club.attend()

    assert club.campaign.turn == 1


def test_a_new_turn_opens_with_nobody_ready(club):
    for player in club.players:
        club.order(player, ready=True)

    club.attend()
    club.attend()

    assert club.campaign.turn == 2


def test_a_deliberate_all_hold_is_not_a_missed_turn(club):
    club.order(club.roman)

    club.pass_deadline()

    missed = dict(club.campaign.sides.values_list("key", "missed_turns"))
    assert missed == {"rome": 0, "etruria": 1, "samnites": 1}
    assert len(club.told(club.etruscan, Notice.Kind.MISSED)) == 1


def test_a_side_with_nothing_to_order_is_never_late(db):
    armies = [army("legions", "rome", "ostia", 24), army("host", "etruria", "perusia", 50)]
    armies.append(army("hillmen", "samnites", "samnium", 1, "Irr Ps(O)"))
    club = Club.found(small_war(armies=armies, settings={"tribute": False}))
    club.order(club.etruscan, March(army="host", path=("samnium",)))
    club.pass_deadline()
    assert club.state.holdings["samnium"].owner == "etruria"

    club.order(club.roman, ready=True)
    club.order(club.etruscan, ready=True)
    club.attend()

    assert club.campaign.turn == 3
    assert len(club.told(club.samnite, Notice.Kind.MISSED)) == 1


def test_c18_the_computer_stands_in_after_two_missed_turns_until_the_player_returns(club):
    for turn in range(1, 5):
        club.order(club.roman)
        club.order(club.etruscan)
        if turn == 4:
            club.order(club.samnite)
        club.pass_deadline()

    given = Submission.objects.filter(side__key="samnites").values_list("turn", "source")
    assert list(given) == [(3, "computer"), (4, "player")]
    assert club.campaign.sides.get(key="samnites").missed_turns == 0


def test_with_everybody_away_the_campaign_pauses(club):
    club.pass_deadline()

    assert (club.campaign.turn, club.campaign.pause) == (1, Campaign.Pause.SILENCE)
    assert not club.campaign.sides.exclude(missed_turns=0).exists()


def test_c18_the_first_orders_end_a_pause_for_silence(club):
    club.pass_deadline()

    club.order(club.roman, TO_ANTIUM)

    assert club.campaign.running
    assert club.campaign.deadline > timezone.now()


def test_a_long_overdue_campaign_moves_one_phase_only(club):
    club.order(club.roman)
    Campaign.objects.update(deadline=timezone.now() - timedelta(days=700))

    club.attend()
    club.attend()

    assert club.campaign.turn == 2


def test_a_paused_campaign_does_not_resolve(club):
    club.order(club.roman)
    clock.pause(club.campaign, club.organiser)

    club.pass_deadline()

    assert club.campaign.turn == 1


def test_a_deadline_is_set_and_can_be_shortened_and_the_usual_hour_returns(club):
    soon = timezone.now() + timedelta(minutes=5)
    for deadline in (soon + timedelta(days=30), soon, soon):
        clock.move_deadline(club.campaign, club.organiser, deadline)
    assert club.fresh().deadline == soon

    club.order(club.roman)
    club.pass_deadline()

    assert f"{club.campaign.deadline.astimezone(club.campaign.zone):%A %H:%M}" == "Sunday 20:00"


def test_starting_twice_starts_once(db):
    club = Club.found(start=False)

    campaigns.start(club.campaign, club.organiser)
    campaigns.start(club.campaign, club.organiser)

    assert club.campaign.armies.count() == 4
    assert len(club.told(club.roman, Notice.Kind.TURN)) == 1


def test_an_interrupted_creation_leaves_nothing_behind(person, monkeypatch):
    create = store.create

    def create_and_fail(*arguments):
        create(*arguments)
        raise OSError("The power went")

    monkeypatch.setattr(store, "create", create_and_fail)
    with pytest.raises(OSError, match="power"):
        campaigns.create_campaign(person("organiser"), small_war())

    assert not Campaign.objects.exists()


def test_database_ids_and_the_order_of_entry_change_nothing(db):
    armies = [
        army("legions", "rome", "antium", 10),
        army("host", "etruria", "veii", 10),
        army("hillmen", "samnites", "samnium", 6),
    ]
    positions = []
    for step in (1, -1):
        club = Club.found(small_war(armies=armies[::step]))
        Campaign.objects.update(seed="the same")
        marches = [(club.roman, "legions"), (club.etruscan, "host")]
        for player, key in marches[::step]:
            club.order(player, March(army=key, path=("ostia",)))
        club.pass_deadline()
        club.pass_deadline()
        positions.append(club.state)

    assert positions[0] == positions[1]


def test_verifying_notices_a_row_changed_behind_the_services_back(club):
    club.campaign.armies.filter(key="legions").update(place="antium")

    assert history.discrepancies(club.campaign) == ["the armies differ"]
