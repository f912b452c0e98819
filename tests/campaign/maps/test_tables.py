import json

import pytest
from django.core.management import CommandError, call_command

from campaign.maps.readers.assembly import Region, read_map
from campaign.scenarios.opening import campaign_map
from games.files.writing import write_xlsx
from rules.campaign.settings import CampaignSettings
from rules.reasons import Refusal
from tests.campaign.scenarios import examples

PLACES = """\
id,name,lon,lat,owner,income,port,fortress
1,Narbo,3.004,43.184,Rome,4.5,yes,no
2,Nîmes,4.36,43.838,Rome,3,no,walled town
3,Alésia,4.504,47.537,Gauls,2,no,hill fort
"""
ROUTES = "from,to,kind,days\nNarbo,Nîmes,road,4.5\nNîmes,Alésia,track,14.25\n"


def read(places=PLACES, routes=ROUTES, **options):
    return read_map(places.encode(), routes and routes.encode(), **options)


def costs(routes, **options):
    return [(route.kind, route.cost) for route in read(routes=routes, **options).routes]


def test_every_column_of_a_place_is_read():
    found = read()
    narbo, nimes, alesia = found.places
    assert (narbo.lon, narbo.lat, narbo.income, narbo.port) == (3.004, 43.184, 4.5, True)
    assert (nimes.key, nimes.name, nimes.fortress) == ("nimes", "Nîmes", "walled-town")
    assert (alesia.owner, alesia.fortress) == ("gauls", "hill-fort")
    assert found.owners == {"rome": "Rome", "gauls": "Gauls"}


SAVED_AS = {
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "Windows text": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "a title and empty rows": lambda text: ("Our map\n\n" + text.replace("\n", "\n,,\n")).encode(),
    "capital headings": lambda text: (text[:12].upper() + text[12:]).encode("utf-8-sig"),
    "full-width digits": lambda text: text.replace("4", "４").encode(),
    "a workbook": lambda text: write_xlsx([row.split(",") for row in text.splitlines()]),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_map_reads_the_same_however_it_was_saved(save):
    assert read_map(save(PLACES), save(ROUTES)) == read()


@pytest.mark.parametrize(
    ("heading", "length", "cost"),
    [
        ("days", "3", 1),
        ("days", "3.01", 2),
        ("days", "0", 1),
        ("km", "180", 2),
        ("Distance (km)", "181", 3),
        ("miles", "56", 2),
        ("cost", "7", 7),
    ],
)
def test_c1_a_march_point_is_three_days_or_90_km_rounded_up(heading, length, cost):
    assert costs(f"from,to,{heading}\n1,2,{length}") == [("road", cost)]


def test_c1_the_scale_is_a_setting():
    assert costs("from,to,km\n1,2,180", settings=CampaignSettings(km_a_point=30)) == [("road", 6)]


def test_a_route_with_no_length_is_measured_as_the_crow_flies():
    # Nîmes to Alésia is 3.7 degrees of latitude, or 411 km.
    assert costs("from,to\nnimes,ALESIA") == [("road", 5)]


def test_two_directions_make_one_route_of_each_kind_at_their_mean():
    rows = "1,2,2,downstream\n2,1,10,upstream\n1,2,1,coastal\n1,2,30,slowcoast"
    assert costs(f"source,target,days,type\n{rows}") == [("river", 2), ("sea", 1)]


def test_what_is_guessed_or_left_out_is_noted():
    assert read(routes="from,to,kind\n1,2,balloon\n3,3,road").notes == [
        "These kinds of route are unknown, and were taken as roads: “balloon” (row 2).",
        "Routes left out for ending where they began: 1.",
    ]


def test_columns_that_are_passed_over_are_named():
    places = "name,lon,lat,Controlled by,Empty\nA,1,47,Rome\nB,2,47,Rome"
    assert read(places, "from,to,Toll\nA,B,3").notes == [
        "These columns of the places were not read: “Controlled by”.",
        "These columns of the routes were not read: “Toll”.",
    ]


def test_a_cell_that_repeats_its_heading_means_yes():
    found = read("Burg,Latitude,Longitude,Port,Walls\nA,47,1,port,\nB,47,2,,walls", None)
    assert [(it.port, it.fortress) for it in found.places] == [(True, None), (False, "walled-town")]


@pytest.mark.parametrize("lon", ["−6.25", "–6.25", "6.25 W", "6.25°W", "6°15'W", "6° 15′ 0″ W"])
def test_a_longitude_west_is_read_however_it_is_written(lon):
    assert read(f"name,lon,lat\nGades,{lon},36.5 N", None).bounds == (-6.25, 36.5, -6.25, 36.5)


def test_both_ends_of_a_sea_route_are_ports_when_the_file_names_none():
    places = "name,x,y\nA,1,47\nB,2,47\nC,3,47"
    found = read(places, "from,to,kind\nA,B,sea\nB,C,road")
    assert [place.port for place in found.places] == [True, True, False]


def test_rank_gives_income_up_to_ten():
    found = read("label,x,y,rank\nA,1,47,100\nB,2,47,60\nC,3,47,6", None)
    assert [place.income for place in found.places] == [10, 6, 0]


def test_places_of_one_name_are_kept_apart_and_found_by_id():
    places = "id,label,x,y\n1,x,1,47\n2,x,2,47"
    (route,) = read(places, "from,to\n1.0,2").routes
    assert (route.start, route.end) == ("x", "x-2")
    with pytest.raises(Refusal, match="2 places are called “x”"):
        read(places, "from,to\nx,2")


def test_cropping_drops_the_places_outside_and_their_routes():
    found = read(region=Region(0, 43, 5, 44))
    assert [place.key for place in found.places] == ["narbo", "nimes"]
    assert len(found.routes) == 1


@pytest.mark.parametrize(
    ("places", "routes", "message"),
    [
        ("", None, "places file: The file is empty"),
        ("name,lon\nA,1", None, "headings that are needed"),
        ("name,lon,lat", None, "There are no places"),
        ("name,lon,lat\n\nA,east,47", None, "Row 3, column “lon”: “east” is not a number"),
        ("name,lon,lat\nA,35,120", None, "Row 2, column “lat”: .* swapped"),
        ("name,lon,lat\nA,1,5,47,5", None, "Row 2: it has more cells"),
        ("name,lon,lat\n,1,47", None, "Row 2, column “name”: the place has no name"),
        ("name,lon,lat\nA\x1b,1,47", None, "a name is plain text"),
        ("name,lon,lat,port\nA,1,47,maybe", None, "“maybe” is not understood"),
        ("id,name,lon,lat\n1,A,1,47\n1,B,2,47", None, "Row 3, column “id”"),
        (PLACES, "from,to\n1,2\n2,Atlantis", "routes file: Row 3, column “to”: “Atlantis”"),
        (PLACES, "from,to,days\n1,2,-1", "less than 0"),
        (PLACES, "from,to,Distance (stadia)\n1,2,700", "must be in days, km or miles"),
    ],
)
def test_a_fault_is_named_with_its_row(places, routes, message):
    with pytest.raises(Refusal, match=message):
        read(places, routes)


def test_a_map_past_the_limit_is_refused_until_it_is_cropped():
    places = examples.scattered_places(10_001)
    with pytest.raises(Refusal, match="10,001 places, and the limit is 10,000"):
        read_map(places)
    assert 0 < len(read_map(places, region=Region(0, 44, 1, 46)).places) < 200


def test_check_map_prints_one_json_document(tmp_path, capsys):
    (tmp_path / "places.csv").write_bytes(PLACES.encode())
    (tmp_path / "routes.csv").write_bytes(ROUTES.encode())
    call_command("check_map", tmp_path / "places.csv", tmp_path / "routes.csv", "--json")
    assert json.loads(capsys.readouterr().out) == {
        "places": 3,
        "routes": 2,
        "total_cost": 2 + 5,
        "bounds": [3.004, 43.184, 4.504, 47.537],
        "warnings": [],
    }


def test_check_map_names_a_file_that_is_not_there(tmp_path):
    with pytest.raises(CommandError, match=r"lost\.csv cannot be read"):
        call_command("check_map", tmp_path / "lost.csv")


def test_a_map_that_has_been_read_can_be_given_to_the_rules_with_no_scenario():
    assert set(campaign_map(read()).place) == {it.key for it in read().places}
