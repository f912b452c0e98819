from datetime import timedelta

from django.utils import timezone

from campaign.services import game_dates
from campaign.services.umpire.rewinding import rewind
from tests.campaign.clubs import Club, army, small_war


def test_a_one_sided_game_with_a_date_is_still_kept_from_the_computer_after_a_rewind(db):
    armies = [army("legions", "rome", "ostia", 40), army("host", "etruria", "veii", 5)]
    club = Club.found(small_war(armies=[*armies, army("hillmen", "samnites", "samnium", 6)]))
    table, date = club.give_battle(), timezone.now() + timedelta(days=5)
    assert club.engagement.computer_at is not None
    game_dates.offer_dates(club.campaign, club.roman, club.engagement.key, [date])
    game_dates.accept_date(club.campaign, club.etruscan, club.engagement.key, date)

    rewind(club.campaign, club.umpire, 1, "The Samnites' orders went astray.")
    club.pass_deadline()

    assert (club.engagement.table, club.engagement.table.agreed_date) == (table, date)
    assert club.engagement.computer_at is None
