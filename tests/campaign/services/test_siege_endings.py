"""S18 to S21 on a campaign's real rosters: Clusium has 8 spears, and the legions 25 elements."""

from campaign.services import history
from games import services as games
from rules.campaign.orders import OnArrival, Surrender
from rules.results import Ending, Fate
from rules.siege.setup import SiegeResult

GARRISON = "garrison-clusium"


def in_the_field(club, side):
    """Where the side's armies are, with the elements of each, the original host aside."""
    return [
        (army.place, sum(unit.count for unit in army.units))
        for army in club.state.armies.values()
        if army.side == side and army.key != "host"
    ]


def assault(club, ending, *fates, **details):
    club.lay_siege(OnArrival.ASSAULT)
    table = club.engagement.table
    club.report(club.roman, SiegeResult(winner=None, ending=ending, fates=fates, **details))
    games.confirm(table, games.Person(club.etruscan))
    club.attend()
    assert history.discrepancies(club.campaign) == []


def test_s18_a_typed_die_says_how_many_march_out_to_the_nearest_friendly_place(club):
    club.lay_siege()

    club.order(club.etruscan, Surrender(army=GARRISON, dice=(5,)))
    club.pass_deadline()

    assert club.state.holdings["clusium"].owner == "rome"
    # Both are one point from Clusium, and a tie is diced.
    assert in_the_field(club, "etruria") in ([("arretium", 5)], [("veii", 5)])


def test_s19_a_stormed_place_changes_hands_and_closed_lines_let_nobody_out(club):
    assault(club, Ending.STORMED, gaps=0)

    assert club.state.holdings["clusium"].owner == "rome"
    assert in_the_field(club, "etruria") == []


def test_s21_those_who_flee_through_a_gap_are_a_new_army_next_door(club):
    assault(club, Ending.STORMED, Fate(unit=f"{GARRISON}-1", destroyed=2, captured=1), gaps=1)

    assert in_the_field(club, "etruria") == [("arretium", 5)]


def test_s20_the_siege_goes_on_at_a_third_lost(club):
    assault(club, Ending.UNDECIDED, Fate(unit="legions-2", destroyed=8))

    assert "clusium" in club.state.sieges
    assert in_the_field(club, "rome") == [("clusium", 17)]


def test_s20_past_a_third_the_besiegers_fall_back(club):
    assault(club, Ending.UNDECIDED, Fate(unit="legions-2", destroyed=9))

    assert "clusium" not in club.state.sieges
    assert in_the_field(club, "rome") == [("veii", 16)]
