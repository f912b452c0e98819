from decimal import Decimal
from unittest.mock import ANY

import pytest

from campaign.maps.readers.assembly import read_map
from campaign.scenarios import edits, map_edits
from campaign.scenarios.files import picture_from
from campaign.scenarios.map_changes import MapChanges, change_map
from campaign.scenarios.opening import opening_state
from campaign.scenarios.trial import play_trial
from games.errors import Stale
from rules.campaign.simulation import simulate
from rules.reasons import Refusal
from tests.campaign.scenarios.examples import document, island, scenario

WEST, FORD, EAST = scenario().places


def changes(before=(), after=(), **others):
    """From the editor, with each entry's kind told by its type."""

    def layer(entries):
        places = [it for it in entries if isinstance(it, type(FORD))]
        return {"places": places, "routes": [it for it in entries if it not in places]}

    return MapChanges(before=layer(before), after=layer(after), **others)


def ford(**fields):
    return FORD.model_copy(update=fields)


def test_the_same_map_changes_sent_twice_act_once():
    made = changes(after=[ford(key="mill"), {"from": "mill", "to": "ford"}])
    once, _ = change_map(scenario(), made)
    assert (len(once.places), len(once.routes)) == (4, 3)
    assert change_map(once, made) == (once, [])


def test_a_removed_place_takes_its_routes_and_garrison_only_if_the_editor_knew_of_them():
    held = scenario(garrisons={"ford": [{"class": "Sp"}]})
    left, _ = change_map(held, changes([FORD, *held.routes], garrisons=["ford"]))
    assert (left.places, left.routes, left.garrisons) == ((WEST, EAST), (), {})
    for unaware in changes([FORD, *held.routes]), changes([FORD], garrisons=["ford"]):
        assert change_map(held, unaware) == (held, [ANY])


def test_a_capital_cannot_be_removed():
    with pytest.raises(Refusal, match="The capital of “Red” needs West"):
        change_map(scenario(), changes([WEST, scenario().routes[0]]))


def test_an_editor_that_is_behind_changes_only_what_was_touched_and_is_told_of_a_clash():
    present = scenario(places=[WEST, ford(owner="red", name="Bridge"), EAST])
    merged, clashes = change_map(present, changes([FORD], [ford(stores=2, name="Mill")]))
    assert merged.places[1] == ford(owner="red", name="Bridge", stores=2)
    assert clashes == ["Bridge: another page has changed its name, so yours was not saved."]


def test_the_editor_cannot_put_a_place_beyond_the_pole():
    with pytest.raises(Refusal, match="latitude 95"):
        change_map(scenario(), changes([FORD], [ford(lat=95)]))


@pytest.mark.parametrize("row", [b"Bridge,2,47", b"FORD,3,48"], ids=["renamed", "moved"])
def test_a_place_in_a_file_keeps_the_troops_and_owner_of_the_same_place_on_the_map(row):
    drawn = [WEST, ford(key="place-1", owner="red"), EAST]
    held = scenario(places=drawn, routes=[], garrisons={"place-1": [{"class": "Sp"}]})
    changed = map_edits.replace_map(held, read_map(b"name,lon,lat\nWest,1,47\nEast,4,47\n" + row))
    assert (changed.garrisons, changed.places[2].owner) == (held.garrisons, "red")


def test_swapping_back_gives_the_routes_and_ports_that_the_right_file_would():
    rows = b"\nLutetia,2.3,48.9\nAvaricum,2.4,47.1\nAlesia,4.5,47.5\nGergovia,3.1,45.7"
    right, wrong = (
        map_edits.replace_map(edits.blank("Gaul"), read_map(heading + rows))
        for heading in (b"name,lon,lat", b"name,lat,lon")
    )
    assert any(place.port for place in wrong.places)
    assert map_edits.swapped_back(wrong) == right


def test_places_keep_their_part_of_a_picture_of_another_shape():
    wide = map_edits.put_picture(scenario(), picture_from(island(80, 40)))
    tall = map_edits.put_picture(wide, picture_from(island(40, 80)))
    assert [(it.lon, it.lat) for it in tall.places[::2]] == [(5, 10), (45, 10)]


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
