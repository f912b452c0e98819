import pytest
from django.core.exceptions import PermissionDenied

from campaign.services import history, scales
from campaign.services.umpire.rewinding import rewind
from games import services as games
from games.errors import Stale
from rules.campaign.orders import OnArrival
from rules.campaign.scaling import roster
from rules.results import Ending, Fate, Party, Result


def ask(club, user, percent):
    scales.ask_for_scale(club.campaign, user, club.engagement.key, percent)


def agree(club, percent):
    for user in (club.roman, club.etruscan):
        ask(club, user, percent)


def bases(club):
    setup = club.engagement.table.setup
    return [roster(setup, party)[1].count for party in Party]


def settle(club, result):
    club.report(club.roman, result)
    games.confirm(club.engagement.table, games.Person(club.etruscan))
    club.attend()


def test_the_armies_shrink_only_when_both_sides_have_asked(club, table):
    ask(club, club.roman, 50)
    ask(club, club.roman, 50)
    assert bases(club) == [24, 16]
    ask(club, club.etruscan, 50)
    assert bases(club) == [12, 8]


def test_asking_for_another_scale_is_a_new_request(club, table):
    ask(club, club.roman, 50)
    ask(club, club.etruscan, 75)
    assert bases(club) == [24, 16]
    ask(club, club.roman, 75)
    assert bases(club) == [18, 12]


def test_a_request_can_be_turned_down(club, table):
    ask(club, club.roman, 50)
    ask(club, club.etruscan, 100)
    assert club.engagement.scale_asked is None
    assert "chose to keep the Battle of Veii at full size" in club.told(club.roman)[-1]


def test_a_second_scale_is_taken_from_the_full_armies(club, table):
    whole = table.setup
    agree(club, 50)
    agree(club, 75)
    assert bases(club) == [18, 12]
    agree(club, 100)
    assert club.engagement.table.setup == whole


def test_losses_at_half_scale_reach_the_map_doubled(club, table):
    agree(club, 50)
    settle(club, club.roman_victory(destroyed=3))
    assert club.state.armies["host"].units[1].count == 16 - 6
    assert history.discrepancies(club.campaign) == []


def test_a_scaled_game_still_counts_when_its_turn_is_rewound_and_resolved_again(club, table):
    agree(club, 50)
    settle(club, club.roman_victory(destroyed=3))
    rewind(club.campaign, club.umpire, 1, "The Samnites' orders were lost")
    club.pass_deadline()
    assert club.campaign.engagements.get().game == table
    assert club.state.armies["host"].units[1].count == 16 - 6


def test_the_computer_finishes_a_scaled_game_that_nobody_plays(club, table):
    agree(club, 50)
    club.pass_deadline()
    assert club.state.turn == 2
    assert history.discrepancies(club.campaign) == []


def test_a_third_of_the_bases_lost_at_half_scale_ends_the_real_siege(club):
    club.lay_siege(OnArrival.ASSAULT)
    agree(club, 50)
    fates = (Fate(unit="legions-2", destroyed=5),)
    settle(club, Result(winner=Party.DEFENDER, ending=Ending.ABANDONED, fates=fates))
    assert club.state.sieges == {}
    assert club.state.armies["legions"].units[1].count == 24 - 10


def test_the_scale_cannot_change_once_a_result_is_reported(club, table):
    ask(club, club.roman, 50)
    club.report(club.roman, club.roman_victory())
    with pytest.raises(Stale):
        ask(club, club.etruscan, 50)


def test_a_rival_can_neither_ask_for_a_scale_nor_see_the_page(club, url, client_for):
    with pytest.raises(PermissionDenied):
        ask(club, club.samnite, 50)
    assert client_for(club.samnite).get(f"{url}scale/").status_code == 403


def test_the_page_finds_the_scale_for_the_figures_owned(club, url, client_for):
    page = client_for(club.roman).get(f"{url}scale/", {"fit": "", "attacker-Bd": 12})
    assert "13 bases against 9" in page.text


def test_the_page_says_how_few_figures_would_do(club, url, client_for):
    page = client_for(club.roman).get(f"{url}scale/", {"fit": "", "attacker-Bd": 1})
    assert (page.status_code, "cannot go below 2" in page.text) == (400, True)


def test_a_report_is_shown_scaled_back_before_it_is_confirmed(club, url, client_for):
    agree(club, 50)
    club.report(club.roman, club.roman_victory(destroyed=3))
    page = client_for(club.etruscan).get(url).text
    assert "Spears: 6 destroyed" in page
    assert "Confirm this result" in page
