"""The usual week: orders close on Sundays at 20:00, and results on Thursdays at 23:00."""

import pytest
from django.urls import reverse

from campaign import store
from campaign.models import Campaign
from campaign.services import arrangements, clock, orders, sweep
from campaign.services.campaigns import start_solo
from campaign.services.umpire.resolving import let_go_on
from rules.campaign.orders import March
from rules.campaign.tables import is_lopsided
from tests.campaign.clubs import Club, army, small_war
from tests.campaign.test_schedule import london

TO_VEII = March(army="legions", path=("veii",))


@pytest.fixture
def club(db, time_machine):
    time_machine.move_to(london("2027-01-05 12:00"))
    return Club.found()


def all_ready(club, *roman_orders):
    club.order(club.roman, *roman_orders, ready=True)
    for other in club.etruscan, club.samnite:
        club.order(other, ready=True)
    club.attend()


def hold_over(club, time_machine):
    club.order(club.roman, TO_VEII)
    time_machine.move_to(london("2027-01-10 20:01"))
    club.attend()
    for player in club.roman, club.etruscan:
        arrangements.arrange(club.campaign, player, club.engagement.key, "hold-over")
    club.attend()


def test_a_turn_that_ends_early_gives_the_next_the_following_deadline_and_no_later(club):
    assert club.campaign.deadline == london("2027-01-10 20:00")

    for turn in 2, 3:
        all_ready(club)
        assert (club.campaign.turn, club.campaign.deadline) == (turn, london("2027-01-17 20:00"))


def test_c7_a_game_never_falls_due_on_the_date_that_it_was_held_over_from(club, time_machine):
    hold_over(club, time_machine)

    all_ready(club)

    assert (club.campaign.turn, club.campaign.phase) == (2, "engagements")
    assert club.campaign.deadline == london("2027-01-21 23:00")


def test_c7_a_held_over_game_is_due_with_the_results_not_the_orders(club, time_machine, client_for):
    hold_over(club, time_machine)

    page = client_for(club.roman).get(club.engagement.get_absolute_url())

    assert club.campaign.deadline == london("2027-01-17 20:00")
    assert "The result is due by Thursday 21 January" in page.text


def test_a_campaign_games_pages_are_in_the_clubs_time(db, client_for):
    club = Club.found(time_zone="Asia/Tokyo")
    game = club.give_battle()
    game.agreed_date = london("2027-01-13 10:30")
    game.save()

    shown = client_for(club.roman).get(reverse("games:players", args=[game.pk])).text

    assert "19:30" in shown
    assert "10:30" not in shown


def test_an_umpire_can_lift_the_organisers_pause(club):
    clock.pause(club.campaign, club.organiser)

    let_go_on(club.campaign, club.umpire, "The organiser is losing")

    assert club.fresh().running


def test_a_solo_campaign_is_in_its_players_zone(person, client_for):
    asked = {"scenario": "gaul-52", "side": "rome", "time_zone": "America/Chicago"}

    client_for(person("marius")).post(reverse("campaign:solo"), asked)

    assert Campaign.objects.get().time_zone == "America/Chicago"


def test_a_one_sided_game_waits_for_a_solo_player(person):
    player = person("marius")
    armies = [
        army("legions", "rome", "ostia", 30),
        army("host", "etruria", "veii", 5),
        army("hillmen", "samnites", "samnium", 6),
    ]
    campaign = start_solo(player, small_war(armies=armies), "rome")
    orders.save_orders(campaign, player, [TO_VEII], turn=1, ready=True)
    orders.file_orders(campaign, campaign.sides.get(key="etruria"), [], "umpire")
    campaign.sides.update(ready=True)

    sweep.attend(str(campaign.uid), 0, 1, "orders")

    state = store.load(Campaign.objects.get())
    [fight] = state.engagements.values()
    assert is_lopsided(state, fight)
    assert campaign.engagements.get().computer_at is None
