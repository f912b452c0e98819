import pytest

from campaign.models import Campaign
from campaign.services.departures import remove_member
from campaign.services.umpire.rewinding import rewind
from games import services as games
from games.history.records import records
from tests.campaign.archive.veterans import document_of, imported
from tests.campaign.pages.chronicle.wars import rows


def win(club, winner):
    club.report(winner, club.roman_victory())
    games.confirm(club.engagement.table, games.Person(club.etruscan))
    club.attend()


def tallies(reader):
    return {str(row["user"]): (row["won"], row["lost"]) for row in records(games.Person(reader))}


@pytest.fixture
def fought(club, table):
    win(club, club.roman)


def test_a_game_and_its_imported_copy_count_once(club, fought):
    imported(document_of(club.campaign))
    assert tallies(club.umpire) == {"roman": (1, 0), "etruscan": (0, 1)}


def test_a_game_stays_with_whoever_played_it_when_the_side_changes_hands(
    club, url, fought, client_for
):
    remove_member(club.campaign, club.roman, club.member(club.roman))
    club.seat(club.spare, "rome")
    imported(document_of(club.campaign))
    assert tallies(club.umpire) == tallies(club.roman) == {"roman": (1, 0), "etruscan": (0, 1)}
    assert ">roman<" in client_for(club.samnite).get(url).text


def test_a_rewound_game_counts_only_once_it_is_taken_up_again(club, table, fought, client_for):
    rewind(club.campaign, club.umpire, 1, "Lost orders")
    assert tallies(club.umpire) == {}
    assert "no longer counts" in client_for(club.roman).get(f"/games/{table.pk}/result/").text
    club.pass_deadline()
    assert tallies(club.umpire) == {"roman": (1, 0), "etruscan": (0, 1)}


def test_a_player_who_has_left_is_not_credited_with_the_newcomers_battle(club, client_for):
    club.order(club.roman)
    club.pass_deadline()
    remove_member(club.campaign, club.roman, club.member(club.roman))
    club.seat(club.spare, "rome")
    rewind(club.campaign, club.umpire, 1, "Start afresh")
    club.roman = club.spare
    club.give_battle()
    win(club, club.spare)

    files = f"/campaigns/{club.campaign.slug}/chronicle/"
    reader = client_for(club.umpire)
    assert rows(reader.get(f"{files}results.csv"))[0]["Attacker's players"] == "spare"
    assert tallies(club.umpire) == {"spare": (1, 0), "etruscan": (0, 1)}


def test_a_game_of_long_ago_is_a_tap_away(club, fought, client_for):
    Campaign.objects.update(turn=8)
    client, url = client_for(club.roman), f"{club.campaign.get_absolute_url()}games/"

    recent, whole = client.get(url).text, client.get(f"{url}?all").text

    assert ("Veii" in recent, 'href="?all"' in recent) == (False, True)
    assert ("Veii" in whole, 'href="?all"' in whole) == (True, False)
