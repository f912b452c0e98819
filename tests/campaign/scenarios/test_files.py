import json

import pytest

from campaign.scenarios import edits, map_edits
from campaign.scenarios.files import (
    load_scenario,
    picture_from,
    read_scenario,
    shipped,
    shipped_keys,
    write_scenario,
)
from campaign.scenarios.opening import opening_state, still_to_do
from rules.reasons import Refusal
from tests.campaign.scenarios.examples import army, document, island, scenario

PLACES = document()["places"]


def with_units(*units):
    return {"armies": [army("first", "red", "west") | {"units": units}]}


@pytest.mark.parametrize("key", shipped_keys())
def test_a_shipped_scenario_is_ready_to_play_and_survives_saving(key):
    assert list(still_to_do(shipped(key))) == []
    assert read_scenario(write_scenario(shipped(key))) == shipped(key)


def test_the_picture_travels_in_the_file():
    original = map_edits.put_picture(scenario(), picture_from(island(80, 60)))
    loaded = read_scenario(write_scenario(original))
    assert (loaded.picture.width, loaded.picture.height) == (80, 60)
    assert loaded.picture.data[8:12] == b"WEBP"
    assert loaded.places == original.places


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_a_text_editor_is_read(encoding):
    text = json.dumps(document(title="Alésia"), ensure_ascii=False, indent=2)
    assert read_scenario(text.replace("\n", "\r\n").encode(encoding)) == scenario(title="Alésia")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "other"}, "not a scenario"),
        ({"version": 2}, "needs a later Praetorium"),
        ({"places": [PLACES[0] | {"lat": "north"}]}, "lat: it must be a number"),
        ({"places": [PLACES[0] | {"lat": 95}, *PLACES[1:]]}, "“West” is at latitude 95"),
        ({"places": [{"a": 1}] * 10_001}, "10,001 places, and the limit is 10,000"),
        ({"places": [{"a": 1}] * 10_000}, "places, number 1, "),
        ({"garrisons": {f"p{n}": [{}] for n in range(2000)}}, "garrisons, p0, number 1"),
        ({"settings": {"last_turn": "soon"}}, "“last_turn”: it must be a whole number"),
        ({"version": "1"}, "version must be a number"),
        ({"tittle": "Oops"}, "tittle: there is no such field"),
        ({"places": [*PLACES, PLACES[0]]}, "Two places are both “west”"),
        ({"places": [PLACES[0] | {"lon": 200}]}, r"places, number 1 \(“West”\), lon"),
        ({"places": [PLACES[0] | {"fortress": "castle"}]}, "“castle” is not one of"),
        ({"routes": [{"from": "west", "to": "moon"}]}, "names the place “moon”"),
        ({"routes": [{"from": "west", "to": "west"}]}, "two different places"),
        ({"armies": [army("first", "green", "west")]}, "names the side “green”"),
        (with_units({"class": "Tank"}), "“Tank” is not a class"),
        (with_units({"class": "Reg Wb(O)"}), "The army “First”: .* no Reg Wb"),
        (with_units({"class": "Cv", "role": "cinc", "count": 2}), "A general is one element"),
        (with_units({"class": "Bge"}), "must be able to fight"),
        ({"events": [{"turn": 1, "text": "Gold", "money": 5}]}, "need a side"),
        ({"settings": {"last_trun": 3}}, "no setting called “last_trun”"),
        ({"settings": {"last_turn": 0}}, "“last_turn”"),
        ({"settings": {"prices": {"ram": -1}}}, "“prices.ram”"),
        ({"picture": {"width": 1, "height": 1, "data": "AAAA"}}, "not a JPEG"),
    ],
)
def test_a_fault_is_named_with_its_place_in_the_file(changes, message):
    with pytest.raises(Refusal, match=message):
        read_scenario(json.dumps(document(**changes)).encode())


@pytest.mark.parametrize("data", [b"", b"[1]", b'{"format": NaN}', b"[" * 5000], ids=len)
def test_other_files_are_not_scenarios(data):
    with pytest.raises(Refusal, match="not a scenario"):
        read_scenario(data)


def test_a_command_is_told_the_shipped_scenarios_when_it_names_no_file():
    with pytest.raises(Refusal, match="gaul-52"):
        load_scenario("atlantis")


def test_troops_are_bought_at_the_scenarios_prices_unless_they_have_their_own():
    dear = {"prices": {"troops": {"Reg Bd(O)": 10}}}
    armies = [army("first", "red", "west"), army("second", "blue", "east")]
    armies[1]["units"][1]["price"] = 6
    state = opening_state(scenario(settings=dear, armies=armies))
    assert [each.ap for each in state.armies.values()] == [28 + 8 * 10, 28 + 8 * 6]


def test_a_side_with_no_recruiting_list_may_raise_what_it_starts_with():
    (recruit,) = opening_state(scenario()).sides["red"].recruiting
    assert (recruit.count, recruit.dbm_class) == (1, "Reg Bd(O)")


def test_an_unfinished_scenario_says_what_it_lacks_and_cannot_begin():
    assert [part for part, _ in still_to_do(edits.blank("New"))] == ["map", "sides"]
    astray = scenario(armies=[army("first", "red", "east")])
    with pytest.raises(Refusal, match=r"Give Blue an army\. First starts at East, which others"):
        opening_state(astray)


def test_a_picture_is_not_compressed_again_each_time_that_its_file_is_loaded():
    original = map_edits.put_picture(scenario(), picture_from(island(80, 60)))
    assert read_scenario(write_scenario(original)) == original


def test_only_an_upload_is_limited_in_the_units_of_all_its_armies(monkeypatch):
    monkeypatch.setattr("campaign.scenarios.counts.MOST_UNITS_UPLOADED", 3)
    data = write_scenario(scenario())
    with pytest.raises(Refusal, match="4 units, and the limit is 3"):
        read_scenario(data, uploaded=True)
    assert read_scenario(data) == scenario()
