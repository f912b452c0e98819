from hypothesis import given
from hypothesis import strategies as st

from campaign.maps.cautions import cautions
from campaign.maps.entries import PlaceEntry, RouteEntry
from campaign.maps.proposing import propose_routes
from campaign.scenarios.files import shipped, shipped_keys


def places_at(*positions):
    return [
        PlaceEntry(key=f"p{n}", name=f"Place {n}", lon=lon, lat=lat)
        for n, (lon, lat) in enumerate(positions)
    ]


def swapped(place):
    return place.model_copy(update={"lon": place.lat, "lat": place.lon})


def test_the_shipped_maps_raise_no_warning():
    for scenario in map(shipped, shipped_keys()):
        assert list(cautions(scenario.places, scenario.routes)) == []


def test_the_smaller_part_of_a_split_map_cannot_be_reached():
    places = places_at((1, 47), (2, 47), (3, 47))
    (caution,) = cautions(places, [RouteEntry(start="p1", end="p2")])
    assert caution.places == ("p0",)
    assert "cannot be reached" in caution.text


def test_names_that_differ_only_by_case_or_accent_are_repeats():
    places = [
        PlaceEntry(key="a", name="Nîmes", lon=4, lat=44),
        PlaceEntry(key="b", name="NIMES", lon=5, lat=44),
    ]
    (caution,) = cautions(places, [RouteEntry(start="a", end="b")])
    assert "“Nîmes” (2 places)" in caution.text


def test_a_sea_route_with_no_port_is_warned_of():
    (caution,) = cautions(
        places_at((3, 43), (5, 43.3)), [RouteEntry(start="p0", end="p1", kind="sea")]
    )
    assert "no port" in caution.text


def test_one_swapped_place_is_named_unless_the_map_is_a_picture():
    gaul = shipped("gaul-52")
    places = [swapped(it) if it.key == "alesia" else it for it in gaul.places]
    assert [each.places for each in cautions(places, gaul.routes)] == [("alesia",)]
    assert list(cautions(places, gaul.routes, on_picture=True)) == []


def test_swapped_headings_are_warned_of_once():
    gaul = shipped("gaul-52")
    (caution,) = cautions([swapped(place) for place in gaul.places], gaul.routes)
    assert "swapped throughout" in caution.text


def test_places_in_a_row_are_joined_only_to_their_neighbours():
    routes = propose_routes(places_at((1, 47), (3, 47), (2, 47), (4, 47)), 90)
    assert {(it.start, it.end) for it in routes} == {("p0", "p2"), ("p1", "p2"), ("p1", "p3")}


def test_a_proposed_route_from_sicily_to_africa_goes_by_sea():
    (route,) = propose_routes(places_at((12.43, 37.8), (10.32, 36.85)), 90)
    assert route.kind == "sea"


@given(st.lists(st.tuples(st.floats(0, 100), st.floats(0, 100)), min_size=2, max_size=40))
def test_proposed_routes_reach_every_place(positions):
    places = places_at(*positions)
    routes = list(propose_routes(places, 90, on_picture=True))
    reached = {"p0"}
    for _ in places:
        reached |= {
            end for it in routes if {it.start, it.end} & reached for end in (it.start, it.end)
        }
    assert reached == {place.key for place in places}
