from decimal import Decimal

import pytest

from campaign.maps.readers.assembly import read_map
from campaign.scenarios import edits, map_edits
from campaign.scenarios.files import picture_from
from campaign.scenarios.map_edits import MapChanges
from campaign.scenarios.opening import opening_state
from campaign.scenarios.trial import play_trial
from games.errors import Stale
from rules.campaign.simulation import simulate
from rules.reasons import Refusal
from tests.campaign.scenarios.examples import document, island, scenario

WEST, FORD, EAST = scenario().places


def test_the_same_map_changes_sent_twice_act_once():
    mill = FORD.model_copy(update={"key": "mill"})
    changes = MapChanges(places=[mill], routes=[{"from": "mill", "to": "ford"}])
    once = map_edits.change_map(scenario(), changes)
    assert (len(once.places), len(once.routes)) == (4, 3)
    assert map_edits.change_map(once, changes) == once


def test_a_removed_place_takes_its_routes_and_garrison():
    held = scenario(garrisons={"ford": [{"class": "Sp"}]})
    left = map_edits.change_map(held, MapChanges(removed_places=[FORD]))
    assert (left.places, left.routes, left.garrisons) == ((WEST, EAST), (), {})


def test_a_capital_cannot_be_removed():
    with pytest.raises(Refusal, match="The capital of “Red” needs West"):
        map_edits.change_map(scenario(), MapChanges(removed_places=[WEST]))


def test_an_owner_in_a_file_is_the_side_of_that_name_or_a_new_one():
    read = read_map(
        b"name,lon,lat,owner,income\nWest,1,47,RED,1\nEast,4,47,Blue,1\n"
        b"Farm,2,48,Picts,1\nTown,3,48,Picts,5"
    )
    changed = map_edits.replace_map(scenario(), read)
    assert [place.owner for place in changed.places] == ["red", "blue", "picts", "picts"]
    picts = changed.sides[-1]
    assert (picts.name, picts.capital, picts.colour) == ("Picts", "town", "green")


def test_places_are_brought_on_to_a_new_picture():
    changed = map_edits.put_picture(scenario(), picture_from(island(80, 40)))
    assert all(0 < it.lon < 100 and 0 < it.lat < 50 for it in changed.places)


def test_proposing_adds_only_the_routes_that_are_missing():
    half = scenario(routes=[{"from": "ford", "to": "west", "kind": "river", "cost": 9}])
    routes = map_edits.with_proposed_routes(half).routes
    assert [(it.start, it.end, it.cost) for it in routes] == [
        ("ford", "west", 9),
        ("ford", "east", 2),
    ]


def test_a_neutral_place_is_shared_out_to_the_nearest_capital():
    owners = [place.owner for place in map_edits.shared_out(scenario()).places]
    assert owners == ["red", "red", "blue"]


def test_a_removed_side_leaves_nothing_behind():
    before = scenario(
        treaties=[{"sides": ["red", "blue"], "relation": "peace"}],
        events=[{"turn": 1, "text": "Gold", "side": "blue", "money": 5}],
    )
    assert "blue" not in edits.without_side(before, before.sides[1]).model_dump_json()


def test_an_event_changed_on_another_page_is_not_overwritten():
    before = scenario(events=[{"turn": 1, "text": "A comet"}])
    after = edits.put(before, "events", before.events[0], {"turn": 2})
    with pytest.raises(Stale):
        edits.put(after, "events", before.events[0], {"text": "An eclipse"})


def test_only_what_differs_from_the_published_rules_is_kept():
    values = {"last_turn": None, "prices.troops.Reg Bd(O)": Decimal("6.5"), "km_a_point": 90}
    assert edits.put_settings(scenario(), values).settings == {
        "prices": {"troops": {"Reg Bd(O)": 6.5}}
    }


def test_a_trial_plays_the_seeds_that_simulate_does():
    runs = [simulate(opening_state(scenario()), seed) for seed in "123"]
    trial = play_trial({"scenario": document(), "runs": 3}, lambda done, total: None)
    assert trial["turns"] == sum(run.turns for run in runs)
    assert sorted(trial["wins"].elements()) == sorted(run.winner for run in runs if run.winner)
