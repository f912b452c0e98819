import io
import json
import zipfile

import pytest

from campaign.maps.readers.assembly import read_map
from rules.reasons import Refusal

TOWNS = {"Tours": (0.69, 47.39), "Orléans": (1.91, 47.9), "Sens": (3.28, 48.2)}


def feature(shape, coordinates, **properties):
    geometry = {"type": shape, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def geojson(*others):
    points = [feature("Point", position, Name=name) for name, position in TOWNS.items()]
    return json.dumps({"type": "FeatureCollection", "features": [*points, *others]}).encode()


def kml(*others):
    points = [
        f"<Placemark><name>{name}</name><Point><coordinates>\n{lon}, {lat},0\n</coordinates>"
        "</Point></Placemark>"
        for name, (lon, lat) in TOWNS.items()
    ]
    return (
        '<?xml version="1.0" encoding="UTF-8"?><kml xmlns="http://www.opengis.net/kml/2.2">'
        f"<Document><Folder>{''.join([*points, *others])}</Folder></Document></kml>"
    ).encode()


def kmz(document):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("doc.kml", document)
    return file.getvalue()


def routes(data):
    return [(it.start, it.end, it.kind, it.cost) for it in read_map(data).routes]


def test_geojson_kml_and_kmz_give_the_same_map():
    found = read_map(geojson())
    assert {it.name: (it.lon, it.lat) for it in found.places} == TOWNS
    assert read_map(kml()) == read_map(kmz(kml())) == found


def test_a_line_drawn_roughly_joins_the_places_near_its_ends():
    line = feature("LineString", [[0.72, 47.4], [1.88, 47.86]], kind="river", days=7)
    assert routes(geojson(line)) == [("tours", "orleans", "river", 3)]


def test_a_line_through_a_place_is_two_routes():
    # Each leg is about 107 km.
    assert routes(geojson(feature("LineString", list(TOWNS.values())))) == [
        ("tours", "orleans", "road", 2),
        ("orleans", "sens", "road", 2),
    ]


def test_a_placemarks_extended_data_is_read():
    line = (
        '<Placemark><ExtendedData><Data name="Kind"><value>track</value></Data></ExtendedData>'
        "<LineString><coordinates>0.69,47.39 1.91,47.9</coordinates></LineString></Placemark>"
    )
    assert routes(kml(line)) == [("tours", "orleans", "track", 2)]


def test_a_line_that_joins_no_places_is_left_out_and_named():
    road = feature("LineString", [[0.69, 47.39], [1.91, 47.9]])
    found = read_map(geojson(road, feature("LineString", [[0.69, 47.39], [9, 40]], name="Wall")))
    assert len(found.routes) == 1
    assert found.notes == ["Lines left out for ending more than 25 km from any place: “Wall”."]


def test_places_with_no_name_take_one_from_their_other_words_and_it_says_so():
    points = [
        feature("Point", [1, 47], kind="fort", latin="Caesarodunum", modern="Tours"),
        feature("Point", [2, 47], kind="fort", latin=None, modern="Vierzon"),
    ]
    found = read_map(json.dumps({"features": points}).encode())
    assert [place.name for place in found.places] == ["Caesarodunum", "Vierzon"]
    assert found.notes[0] == "The places’ names were taken from “latin”, or else “modern”."


def test_an_area_is_left_out_and_named():
    area = feature("Polygon", [[[0, 47], [1, 47], [1, 48], [0, 47]]], name="Forest")
    assert "“Forest”" in read_map(geojson(area)).notes[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (geojson()[:-5], "not well-formed GeoJSON"),
        (b"{}", "not a GeoJSON collection"),
        (geojson(feature("Point", [261845, 6250564], name="Paris")), "“Paris”.*WGS 84"),
        (geojson(feature("Point", None, name="Paris")), "Feature 4 .* cannot be read"),
        (geojson(feature("Point", [2, 48])), "Feature 4, name: the place has no name"),
        (b'{"features":[' + b"[]," * 500_000, "more detail than the limit"),
        (b"<kml>" + b"<a/>" * 250_000, "more detail than the limit"),
        (b"<kml><NetworkLink/></kml>", "only links to a map"),
        (kml()[:-5], "not KML"),
        (b'<!DOCTYPE kml [<!ENTITY a "aaaa">]><kml>&a;</kml>', "not KML"),
        (kmz(b" " * 11_000_000), "limit of 10 MB"),
        (b'{"features":' + b"[" * 5000, "not well-formed GeoJSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named(data, message):
    with pytest.raises(Refusal, match=message):
        read_map(data)
