"""C18: who counts as absent, and what counts as coming back."""

import pytest
from django.urls import reverse

from campaign.models import Notice, Submission
from campaign.services import arrangements, departures, letters, seats
from campaign.services.campaigns import start_solo
from rules.campaign.orders import March
from tests.campaign.clubs import small_war


def miss_a_turn(club):
    club.order(club.roman)
    club.pass_deadline()


def etruria(club):
    return club.campaign.sides.get(key="etruria")


def test_c18_somebody_who_takes_a_side_part_way_is_absent_only_from_the_next_turn(club):
    club.seat(club.etruscan)
    seats.take_side(club.campaign, club.spare, etruria(club))

    miss_a_turn(club)
    assert club.told(club.spare, Notice.Kind.MISSED) == []
    miss_a_turn(club)
    assert etruria(club).missed_turns == 1


@pytest.mark.parametrize(
    "deed",
    [
        lambda club: seats.come_back(club.campaign, club.etruscan),
        lambda club: letters.send_letter(club.campaign, club.etruscan, "rome", "I am back."),
        lambda club: club.order(club.etruscan),
    ],
    ids=["saying so", "a letter", "orders"],
)
def test_c18_any_deed_ends_a_holiday_and_that_turn_is_not_missed(club, deed):
    seats.go_on_holiday(club.campaign, club.etruscan, 5)

    deed(club)
    miss_a_turn(club)

    assert (etruria(club).away_until, etruria(club).missed_turns) == (0, 0)
    assert "is back" in club.told(club.roman, Notice.Kind.SEATS)[-1]
    miss_a_turn(club)
    assert not etruria(club).submissions.filter(source=Submission.Source.COMPUTER).exists()


@pytest.mark.parametrize("at_the_table", [True, False])
def test_c18_a_deed_among_the_games_is_a_return_too(club, client_for, at_the_table):
    miss_a_turn(club)
    game = club.give_battle()
    assert etruria(club).missed_turns == 2

    if at_the_table:
        client_for(club.etruscan).post(reverse("games:computer", args=[game.pk]))
    else:
        arrangements.arrange(club.campaign, club.etruscan, club.engagement.key, "hold-over")

    assert etruria(club).missed_turns == 0


def test_a_stand_in_leaves_the_side_ready_and_a_successor_does_not(club):
    club.order(club.roman, March(army="legions", path=("antium",)), ready=True)
    club.order(club.etruscan, ready=True)

    seats.go_on_holiday(club.campaign, club.roman, 3, club.member(club.spare))
    seats.hand_over(club.campaign, club.etruscan, club.member(club.organiser))

    assert [side.ready for side in club.campaign.sides.all()] == [True, False, False]


def test_the_organiser_makes_a_stand_in_permanent_only_by_choosing_to(club, client_for):
    seats.go_on_holiday(club.campaign, club.roman, 3, club.member(club.spare))
    stand_in, organiser = club.member(club.spare), client_for(club.organiser)
    page = reverse("campaign:member", args=[club.campaign.slug, stand_in.pk])

    as_shown = organiser.get(page).context["form"].initial["seat"]
    organiser.post(page, {"seat": as_shown, "organiser": "on"})
    assert club.member(club.spare).stands_in_until == 3

    organiser.post(page, {"seat": stand_in.side_id})
    assert club.member(club.spare).stands_in_until is None
    assert "spare now plays Rome." in club.told(club.samnite, Notice.Kind.SEATS)


def test_a_player_can_hand_the_side_for_good_to_their_stand_in(club, client_for):
    seats.go_on_holiday(club.campaign, club.roman, 3, club.member(club.spare))

    page = reverse("campaign:member-hand-over", args=[club.campaign.slug])
    client_for(club.roman).post(page, {"handover-member": club.member(club.spare).pk})

    heir = club.member(club.spare)
    assert (heir.side_key, heir.stands_in_until, club.member(club.roman).side) == (
        "rome",
        None,
        None,
    )


def test_a_solo_player_can_leave(person):
    player = person("marius")
    campaign = start_solo(player, small_war(), "rome")

    departures.remove_member(campaign, player, campaign.members.get())

    assert not player.memberships.exists()
