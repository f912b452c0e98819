import pytest
from django.core.exceptions import PermissionDenied

from campaign.accounts.tokens import issue_token
from campaign.models import Notice, Submission
from campaign.roles import roles_in
from campaign.services import departures, history, invitations, orders, seats
from games import services as games
from games.errors import Stale
from rules.campaign.orders import March
from rules.reasons import Refusal

TO_ANTIUM = March(army="legions", path=("antium",))


def news(club):
    return club.told(club.samnite, Notice.Kind.SEATS)


def side_of(club, user):
    return roles_in(club.fresh(), user).side_key


def test_a_successor_sees_the_pending_orders_and_starts_with_a_clean_record(club):
    club.order(club.etruscan)
    club.pass_deadline()
    club.order(club.roman, TO_ANTIUM)

    seats.hand_over(club.campaign, club.roman, club.member(club.spare))

    rome = club.campaign.sides.get(key="rome")
    assert orders.current_submission(rome, 2).orders == (TO_ANTIUM,)
    tenures = rome.tenures.order_by("pk").values_list("user", "last_turn", "missed_turns")
    assert list(tenures) == [(club.roman.pk, 2, 1), (club.spare.pk, None, 0)]
    assert side_of(club, club.roman) is None


def test_a_removed_player_loses_sight_of_the_side_and_its_games(club):
    club.give_battle()

    departures.remove_member(club.campaign, club.organiser, club.member(club.roman))

    assert not roles_in(club.campaign, club.roman).can_look
    with pytest.raises(PermissionDenied):
        club.report(club.roman, club.roman_victory())


def test_an_umpire_cannot_also_hold_a_side(club):
    with pytest.raises(Refusal, match="cannot hold a side"):
        club.seat(club.spare, "rome", umpire=True)


def test_a_former_umpire_taking_a_side_is_announced(club):
    club.seat(club.umpire, "rome")

    assert news(club)[-1] == (
        "umpire now plays Rome. As a former umpire, they have seen every side’s secrets."
    )


def test_a_superuser_sees_no_secrets_unasked(club):
    club.spare.is_superuser = True

    assert roles_in(club.campaign, club.spare).view().armies == {}


def test_a_member_stands_in_for_a_holiday_and_then_steps_down(club):
    seats.go_on_holiday(club.campaign, club.roman, 1, club.member(club.spare))
    club.order(club.spare, TO_ANTIUM)

    club.pass_deadline()

    assert club.state.armies["legions"].place == "antium"
    assert (side_of(club, club.roman), side_of(club, club.spare)) == ("rome", None)


def test_a_stand_in_cannot_give_the_seat_away(club):
    seats.go_on_holiday(club.campaign, club.roman, 3, club.member(club.spare))

    with pytest.raises(PermissionDenied):
        seats.hand_over(club.campaign, club.spare, club.member(club.organiser))


def test_the_computer_covers_a_holiday_and_no_turn_counts_as_missed(club):
    seats.go_on_holiday(club.campaign, club.roman, 1)
    club.order(club.etruscan)

    club.pass_deadline()

    rome = club.campaign.sides.get(key="rome")
    assert (rome.submissions.get().source, rome.missed_turns) == (Submission.Source.COMPUTER, 0)


def test_a_late_joiner_takes_a_free_side_but_a_former_player_must_ask(club, person):
    club.seat(club.samnite)
    samnites = club.campaign.sides.get(key="samnites")
    club.seat(club.roman)
    with pytest.raises(PermissionDenied):
        seats.take_side(club.campaign, club.roman, samnites)

    invitations.accept(invitations.invite(club.campaign, club.organiser), person("late"))
    seats.take_side(club.campaign, person("late"), samnites)

    assert side_of(club, person("late")) == "samnites"


def test_a_link_to_a_side_works_once_and_cannot_switch_a_players_side(club, person):
    link = invitations.invite(club.campaign, club.organiser, club.campaign.sides.get(key="rome"))

    invitations.accept(link, club.etruscan)
    invitations.accept(link, person("first"))

    assert (side_of(club, club.etruscan), side_of(club, person("first"))) == ("etruria", "rome")
    with pytest.raises(Stale, match="used or withdrawn"):
        invitations.accept(link, person("second"))


def test_a_revoked_link_lets_nobody_in(club, person):
    link = invitations.invite(club.campaign, club.organiser)
    invitations.revoke(club.campaign, club.organiser, link.token)

    with pytest.raises(Stale):
        invitations.accept(link, person("late"))


def test_the_last_organiser_cannot_leave(club):
    with pytest.raises(Refusal, match="somebody else an organiser"):
        departures.remove_member(club.campaign, club.organiser, club.member(club.organiser))


def test_a_deleted_account_is_anonymised_and_its_history_kept(club):
    table = club.give_battle()
    club.report(club.roman, club.roman_victory())
    games.confirm(table, games.Person(club.etruscan))
    club.attend()
    issue_token(club.roman)

    departures.delete_account(club.roman)

    assert str(table.reports.get().user) == "A former member"
    assert club.campaign.sides.get(key="rome").submissions.count() == 1
    assert [each for each in news(club) if "roman" in each] == []
    assert not club.roman.auth_token_set.exists()
    assert history.discrepancies(club.fresh()) == []


def test_a_campaign_whose_organiser_deletes_their_account_gets_another(club):
    departures.delete_account(club.organiser)

    assert club.campaign.members.filter(organiser=True).count() == 1
