"""Map files in the shapes that other programs write, uploaded through the page."""

import json

import pytest

from tests.campaign.maps.test_features import kmz
from tests.campaign.pages.workshop.conftest import FormValues
from tests.campaign.pages.workshop.test_pages import start, upload
from tests.games.files.excel import as_excel_saves

TOWNS = {"Tours": (0.69, 47.39), "Orléans": (1.91, 47.9), "Sens": (3.28, 48.2)}
ROAD = [(0.6912, 47.3911), (1.3, 47.6), (1.9088, 47.8993)]
WKT_ROAD = ", ".join(f"{lon} {lat}" for lon, lat in ROAD)
PLACES = [["Name", "Longitude", "Latitude"], *([name, *at] for name, at in TOWNS.items())]
ROUTES = [["From", "To"], ["Tours", "Orléans"]]


def my_maps_kml():
    points = "".join(
        f"""
      <Placemark>
        <name><![CDATA[{name}]]></name>
        <description><![CDATA[A town<br>on a river]]></description>
        <styleUrl>#icon-1899-0288D1</styleUrl>
        <ExtendedData><Data name="description"><value/></Data></ExtendedData>
        <Point>
          <coordinates>
            {lon},{lat},0
          </coordinates>
        </Point>
      </Placemark>"""
        for name, (lon, lat) in TOWNS.items()
    )
    road = "\n            ".join(f"{lon},{lat},0" for lon, lat in ROAD)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2">
  <Document>
    <name>Untitled map</name>
    <description/>
    <Style id="icon-1899-0288D1-normal">
      <IconStyle><color>ffd18802</color><Icon><href>images/icon-1.png</href></Icon></IconStyle>
    </Style>
    <StyleMap id="icon-1899-0288D1">
      <Pair><key>normal</key><styleUrl>#icon-1899-0288D1-normal</styleUrl></Pair>
    </StyleMap>
    <Folder><name>Untitled layer</name>{points}</Folder>
    <Folder>
      <name>Roads</name>
      <Placemark>
        <name>Line 1</name>
        <LineString>
          <tessellate>1</tessellate>
          <coordinates>
            {road}
          </coordinates>
        </LineString>
      </Placemark>
    </Folder>
  </Document>
</kml>
""".encode()


def my_maps_csv():
    rows = [f'"POINT ({lon} {lat})",{name},' for name, (lon, lat) in TOWNS.items()]
    rows += [f'"LINESTRING ({WKT_ROAD})",Line 1,"Paved,\nmostly"']
    rows += ['"POLYGON ((0 47, 1 47, 1 48, 0 47))",Polygon 2,']
    return "\n".join(["WKT,name,description", *rows]).encode()


def qgis_geojson(shape, features):
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:OGC:1.3:CRS84"}}
    features = [
        {
            "type": "Feature",
            "properties": {"fid": number, "id": None, "name": name},
            "geometry": {"type": shape, "coordinates": [coordinates]},
        }
        for number, (name, coordinates) in enumerate(features.items(), start=1)
    ]
    document = {"type": "FeatureCollection", "name": "layer", "crs": crs, "features": features}
    return json.dumps(document, ensure_ascii=False).encode()


def qgis_csv():
    rows = [f'{x},{y},"{n}",{name}\r\n' for n, (name, (x, y)) in enumerate(TOWNS.items(), start=1)]
    return "".join(["X,Y,fid,name\r\n", *rows]).encode()


def excel_text(rows, separator, encoding, mark="."):
    lines = (separator.join(map(str, row)).replace(".", mark) + "\r\n" for row in rows)
    return "".join(lines).encode(encoding)


FILES = {
    "Excel workbook": [as_excel_saves(Places=PLACES, Routes=ROUTES)],
    "Excel CSV UTF-8": [excel_text(it, ",", "utf-8-sig") for it in (PLACES, ROUTES)],
    "Excel CSV in France": [excel_text(it, ";", "cp1252", ",") for it in (PLACES, ROUTES)],
    "Excel Unicode text": [excel_text(it, "\t", "utf-16") for it in (PLACES, ROUTES)],
    "My Maps KML": [my_maps_kml()],
    "My Maps KMZ": [kmz(my_maps_kml())],
    "My Maps CSV": [my_maps_csv()],
    "QGIS GeoJSON": [
        qgis_geojson("MultiPoint", TOWNS),
        qgis_geojson("MultiLineString", {"": ROAD}),
    ],
    "QGIS CSV": [qgis_csv(), f'WKT,fid\r\n"MULTILINESTRING (({WKT_ROAD}))","1"\r\n'.encode()],
}


@pytest.mark.parametrize("files", FILES.values(), ids=FILES)
def test_the_same_map_is_stored_whichever_program_wrote_it(author, files):
    start(author, "files", **dict(zip(("places", "routes"), map(upload, files), strict=False)))
    assert {it.name: (it.lon, it.lat) for it in author.stored.places} == TOWNS
    # Tours to Orléans is about 107 km.
    assert [(it.start, it.end, it.cost) for it in author.stored.routes] == [("tours", "orleans", 2)]


def answer(author, page, **columns):
    """Sends the page back with no file, having chosen some of its columns."""
    sent = {name: value for name, value in FormValues(page.text).values.items() if name and value}
    names = {name.rpartition("-")[2]: name for name in FormValues(page.text).values if name}
    return start(author, "files", **sent | {names[it]: at for it, at in columns.items()})


def test_when_a_guess_fails_the_organiser_says_which_column_is_which_and_uploads_nothing(author):
    places = upload("Meine Karte\nOrt;Breite;Länge\nTrier;49,76;6,64\nMainz;50,0;8,27".encode())
    asked = start(author, "files", title="Rhine", places=places)
    assert "headings that are needed" in asked.text
    answer(author, asked, name=0, lat=1, lon=2)
    assert author.stored.title == "Rhine"
    assert [(it.name, it.lon) for it in author.stored.places] == [("Trier", 6.64), ("Mainz", 8.27)]


def test_a_column_that_would_be_passed_over_can_be_given_a_meaning(author):
    places = upload(b"name,lon,lat,Controlled by\nA,1,47,Rome\nB,2,47,Rome")
    answer(author, start(author, "files", places=places, choose="on"), owner=3)
    assert [place.owner for place in author.stored.places] == ["rome", "rome"]


def test_a_kept_file_that_has_been_damaged_is_asked_for_again(author):
    response = start(author, "files", places_kept="not a file")
    assert response.status_code == 400
    assert "places" in response.context["form"].errors
