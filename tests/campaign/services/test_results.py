"""C7: every engagement gets a result, whoever turns up."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaign.models import Notice
from campaign.schedule import Unscheduled
from campaign.services import arrangements, deputies, history
from games import services as games
from games.errors import Stale
from games.models import Game, Source
from rules.reasons import Refusal
from tests.campaign.clubs import Club, army, small_war


def spears(club):
    return sum(unit.count for unit in club.state.armies["host"].units if unit.key == "host-2")


def source(table):
    return Game.objects.get(pk=table.pk).result.source


def arrange(club, user, kind, deputy=None):
    deputy = deputy and club.member(deputy)
    arrangements.arrange(club.campaign, user, club.engagement.key, kind, deputy)


def dispute(club):
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(destroyed=4))
    games.dispute(table, games.Person(club.etruscan), club.roman_victory(destroyed=2))
    club.attend()
    return table


def test_both_sides_are_called_to_a_game(club):
    club.give_battle()

    assert club.campaign.phase == "engagements"
    assert "Battle of Veii, against Etruria" in club.told(club.roman, Notice.Kind.GAME)[0]
    assert "against Rome" in club.told(club.etruscan, Notice.Kind.GAME)[0]
    assert club.told(club.samnite, Notice.Kind.GAME) == []


def test_a_confirmed_report_reaches_the_map_at_once(club):
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(destroyed=4))
    club.attend()
    assert "Confirm or dispute" in club.told(club.etruscan, Notice.Kind.RESULT)[0]

    games.confirm(table, games.Person(club.etruscan))
    club.attend()

    assert (club.campaign.turn, spears(club)) == (2, 12)
    assert club.state.holdings["veii"].owner == "rome"
    assert history.discrepancies(club.campaign) == []


def test_a_result_cannot_be_changed_once_the_phase_has_closed(club):
    table = club.give_battle()
    victory = club.roman_victory()
    club.pass_deadline()

    with pytest.raises(Stale):
        games.report(table, games.Person(club.roman), victory)


def test_the_computer_plays_a_game_that_nobody_reports(club):
    table = club.give_battle()

    club.pass_deadline()

    assert (club.campaign.turn, source(table)) == (2, Source.COMPUTED)
    assert history.discrepancies(club.campaign) == []


def test_the_computer_plays_early_only_when_both_agree(club):
    table = club.give_battle()
    games.ask_for_computer(table, games.Person(club.roman))
    club.attend()
    assert club.campaign.turn == 1

    games.ask_for_computer(table, games.Person(club.etruscan))
    club.attend()

    assert (club.campaign.turn, source(table)) == (2, Source.COMPUTED)


def test_a_late_report_leaves_24_hours_to_answer_and_then_stands(club, time_machine):
    club.give_battle()
    reported = club.report(club.roman, club.roman_victory(destroyed=4))

    club.pass_deadline()
    assert (club.campaign.turn, club.campaign.deadline) == (1, reported.at + timedelta(hours=24))

    time_machine.move_to(club.campaign.deadline + timedelta(seconds=1))
    club.attend()
    assert (club.campaign.turn, spears(club)) == (2, 12)


def test_reporting_again_does_not_win_another_day(club, time_machine):
    table = club.give_battle()
    first = club.report(club.roman, club.roman_victory(destroyed=4))
    club.pass_deadline()
    time_machine.move_to(timezone.now() + timedelta(hours=23))
    games.withdraw(table, games.Person(club.roman), first.number)
    club.report(club.roman, club.roman_victory(destroyed=3))

    time_machine.move_to(timezone.now() + timedelta(hours=2))
    club.attend()

    assert (club.campaign.turn, spears(club)) == (2, 13)


def test_a_dispute_goes_to_the_umpire_whose_decision_stands(club):
    table = dispute(club)
    assert "needs your decision" in club.told(club.umpire, Notice.Kind.RESULT)[0]

    games.decide(table, games.Person(club.umpire), "I watched it.", number=2)
    club.attend()

    assert (club.campaign.turn, spears(club)) == (2, 14)


def test_with_no_umpire_an_uninvolved_member_decides_but_never_a_party(club):
    club.seat(club.umpire)
    table = dispute(club)

    with pytest.raises(PermissionDenied):
        games.decide(table, games.Person(club.roman), "Mine is right.", number=1)
    games.decide(table, games.Person(club.samnite), "I watched it.", number=2)
    club.attend()

    assert spears(club) == 14


def test_an_undecided_dispute_gets_one_extension_and_then_the_first_report_stands(
    club, time_machine
):
    dispute(club)

    club.pass_deadline()
    assert club.campaign.turn == 1
    assert club.campaign.deadline > timezone.now() + timedelta(hours=47)

    time_machine.move_to(timezone.now() + timedelta(hours=49))
    club.attend()
    assert (club.campaign.turn, spears(club)) == (2, 12)


def test_a_game_is_held_over_when_both_agree_and_only_once(club):
    table = club.give_battle()
    arrange(club, club.roman, "hold-over")
    club.attend()
    assert club.campaign.turn == 1

    arrange(club, club.etruscan, "hold-over")
    club.attend()
    assert (club.campaign.turn, club.engagement.table, spears(club)) == (2, table, 16)

    club.order(club.roman)
    club.pass_deadline()
    with pytest.raises(Refusal, match="only once"):
        arrange(club, club.roman, "hold-over")
    club.pass_deadline()
    assert (club.campaign.turn, source(table)) == (3, Source.COMPUTED)


def test_a_deputy_reports_for_a_player_until_dismissed(club):
    club.give_battle()
    arrange(club, club.roman, "deputy", club.spare)
    assert club.report(club.spare, club.roman_victory()).party == club.engagement.party_of("rome")

    games.withdraw(club.engagement.table, games.Person(club.spare), 1)
    arrange(club, club.roman, "dismiss", club.spare)

    with pytest.raises(PermissionDenied):
        club.report(club.spare, club.roman_victory())


def test_a_report_against_a_side_that_nobody_holds_stands_at_once(club):
    club.give_battle()
    club.seat(club.etruscan)

    club.report(club.roman, club.roman_victory(destroyed=4))
    club.attend()

    assert (club.campaign.turn, spears(club)) == (2, 12)


@pytest.mark.parametrize(("objects", "turn"), [(False, 2), (True, 1)])
def test_at_three_to_one_the_computer_plays_after_a_day_unless_a_side_objects(
    db, time_machine, objects, turn
):
    armies = [
        army("legions", "rome", "ostia", 40),
        army("host", "etruria", "veii", 8, "Reg Sp(O)"),
        army("hillmen", "samnites", "samnium", 6),
    ]
    club = Club.found(small_war(armies=armies), schedule=Unscheduled())
    club.give_battle()
    if objects:
        arrange(club, club.etruscan, "object")

    time_machine.move_to(timezone.now() + timedelta(hours=25))
    club.attend()

    assert club.campaign.turn == turn


def test_the_computer_commands_a_side_that_nobody_holds_until_a_deputy_takes_it(club):
    club.give_battle()
    club.seat(club.etruscan)
    club.attend()
    etruria = club.engagement.party_of("etruria")
    assert club.engagement.table.computer_party == etruria

    deputies.appoint(club.engagement, etruria, club.member(club.spare), 0)
    club.attend()

    assert club.engagement.table.computer_party == ""


def test_the_computer_commands_neither_side_where_both_have_players(club):
    assert club.give_battle().computer_party == ""
