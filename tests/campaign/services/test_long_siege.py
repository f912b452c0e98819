"""C7 and C9 to C12: the siege of Clusium, turn after turn, through the database.

The hill fort has ten sections, each behind a ditch, and 8 spears to hold them. The legions have
24 blades and a general, who count for the tally, and two stone throwers, who do not.
"""

import pytest

from campaign.services import history
from games import services as games
from rules.campaign.orders import Assault, Blockade, HoldOut, LiftSiege, Sally
from rules.results import Party
from rules.siege import actions
from rules.siege.abandonment import Tally
from rules.siege.blockade import Priority
from rules.siege.factors import Approach, Conditions
from rules.siege.setup import Purpose
from rules.siege.state import Zone
from tests.campaign.clubs import Club, army, small_war
from tests.games.club import tap

GARRISON = "garrison-clusium"
ARTILLERY = {"class": "Reg Art(S)", "count": 2}


@pytest.fixture
def club(db):
    """Turn 3, with the siege laid on turn 2 and no work done yet."""
    legions = army("legions", "rome", "ostia", 24)
    legions["units"].append(ARTILLERY)
    armies = [legions, army("host", "etruria", "veii", 16, "Reg Sp(O)")]
    armies.append(army("hillmen", "samnites", "samnium", 6, "Reg Ax(O)"))
    settings = {"last_turn": 12, "turns_a_year": 12, "siege": {"bombardment": "beaten"}}
    club = Club.found(small_war(armies=armies, settings=settings))
    club.lay_siege(on_arrival=None)
    yield club
    assert history.discrepancies(club.campaign) == []


def turn(club, roman, etruscan=HoldOut(army=GARRISON)):  # noqa: B008
    club.order(club.roman, roman)
    club.order(club.etruscan, etruscan)
    club.order(club.samnite)
    club.pass_deadline()


def wait(club):
    turn(club, Blockade(army="legions", priorities=()))


def begin(club, roman=Assault(army="legions"), **orders):  # noqa: B008
    """Returns the game, and a way to tap into it."""
    turn(club, roman, **orders)
    table = club.engagement.table
    return table, lambda action, *dice, **more: tap(table, club.roman, action, dice=dice, **more)


def call_off(club, table):
    tap(table, club.roman, actions.CallOff())
    games.confirm(table, games.Person(club.etruscan))
    club.attend()


def die_on_the_ladders(do, *sites):
    """Overlapped on both flanks, blades score 1 + 2 against the spears' 6 + 6."""
    for site in sites:
        ladder = {"approach": Approach.LADDER, "conditions": Conditions(overlaps=2)}
        do(actions.Assault(attacker=f"legions-2#{site}", site=site, **ladder), 1, 6)


def close_the_lines(club):
    table, do = begin(club)
    do(actions.Move(elements=("legions-2#1",), zone=Zone.LINES, site=1))
    do(actions.ThrowPips(), 6)
    do(actions.BuildLines(sites=(1, 2, 3, 4, 5, 6)))
    do(actions.EndGo())
    do(actions.EndGo())
    do(actions.ThrowPips(), 4)
    do(actions.BuildLines(sites=(7, 8, 9, 10)))
    call_off(club, table)


def works(club):
    return club.state.holdings["clusium"].works


def test_c9_works_damage_and_the_tally_are_there_for_the_next_assault(club):
    table, do = begin(club)
    treasury = club.state.sides["rome"].treasury
    do(actions.ThrowPips(), 2)
    do(actions.FillDitch(site=2))
    do(actions.Bombard(engine="legions-3#1", site=3), 6, 1)
    die_on_the_ladders(do, 4, 5)
    do(actions.EndGo())
    do(actions.EndGo())
    do(actions.ThrowPips(), 2)
    do(actions.BuildRamp(site=2))
    do(actions.BuildLines(sites=(1,)))
    call_off(club, table)
    assert club.state.sides["rome"].treasury == treasury - 2 - 2

    table, _ = begin(club)
    carried = table.state.works
    assert (carried.at(2).filled, carried.at(2).ramp) == (True, 1)
    assert (carried.at(3).damage, carried.at(1).line) == (1, True)
    assert table.state.tally == Tally(strength=25, lost=2)
    assert table.setup.bound_limit == 12


def test_c12_losses_over_two_assaults_end_the_siege_and_cost_the_engines(club):
    table, do = begin(club)
    do(actions.ThrowPips(), 1)
    do(actions.BuildLines(sites=(table.state.weak_point,)))
    do(actions.Bombard(engine="legions-3#1", site=3), 6, 1)
    die_on_the_ladders(do, 1, 2, 3, 4, 5)
    call_off(club, table)

    table, do = begin(club)
    do(actions.ThrowPips(), 1)
    die_on_the_ladders(do, 1, 2, 3)
    assert table.is_open
    die_on_the_ladders(do, 4)
    assert "9 of 25" in " ".join(table.entries.last().sentences)
    games.confirm(table, games.Person(club.etruscan))
    club.attend()

    state = club.state
    legions = state.armies["legions"]
    assert (legions.place, [unit.count for unit in legions.units]) == ("veii", [1, 15])
    assert (state.sieges, state.holdings["clusium"].barred) == ({}, ("rome",))
    assert (works(club).at(3).damage, len(works(club).gaps(table.setup.fortress))) == (1, 10)


def test_c10_a_blockade_works_only_at_its_priorities_and_a_lifted_siege_loses_them(club):
    turn(club, Blockade(army="legions", priorities=(Priority.DITCHES,)))
    touched = works(club).frontages.values()
    assert sum(each.filled for each in touched) >= 2  # a PIP at least in each of two bounds
    assert not any(each.ramp or each.damage for each in touched)

    turn(club, LiftSiege(army="legions"))
    assert (club.state.sieges, works(club).frontages) == ({}, {})


def test_c11_closed_lines_starve_the_garrison_out_while_the_besiegers_sicken(club):
    close_the_lines(club)
    stores = [club.state.holdings["clusium"].stores]
    for _ in range(2):
        wait(club)
        stores.append(club.state.holdings["clusium"].stores)
    assert stores == [2, 1, 0]
    assert club.state.sieges["clusium"].tally.lost >= 2  # on the siege's third and fourth turns

    wait(club)
    assert 8 - 6 <= club.state.armies[GARRISON].units[0].count <= 8 - 1
    wait(club)
    assert club.state.holdings["clusium"].owner == "rome"


def test_c10_a_sally_that_opens_the_lines_stops_the_stores_running_down(club):
    close_the_lines(club)
    table, do = begin(club, Blockade(army="legions"), etruscan=Sally(army=GARRISON))
    assert (table.setup.purpose, table.state.active) == (Purpose.SALLY, Party.DEFENDER)
    do(actions.Sally(elements=(f"{GARRISON}-1#1",), gate=1))
    do(actions.ThrowPips(), 1)
    do(actions.ThrowDown(site=2, work=actions.Work.LINE))
    call_off(club, table)

    assert works(club).gaps(table.setup.fortress) == (2,)
    assert club.state.holdings["clusium"].stores == 2


def test_c7_an_unfinished_log_is_played_on_from_where_it_stands_at_the_deadline(club):
    table, do = begin(club)
    do(actions.ThrowPips(), 1)
    die_on_the_ladders(do, 4)
    logged = list(table.entries.values_list("events_json", flat=True))
    club.pass_deadline()

    table.refresh_from_db()
    assert list(table.entries.values_list("events_json", flat=True))[:2] == logged
    blades = next(fate for fate in games.result_of(table).fates if fate.unit == "legions-2")
    assert blades.destroyed >= 1
    assert club.state.armies["legions"].units[1].count == 24 - blades.destroyed
