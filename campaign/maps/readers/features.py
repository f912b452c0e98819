"""Points and lines from GeoJSON, KML and WKT."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from campaign.maps.distances import Position
from games.files.documents import NotJson, read_json
from games.files.numbers import Exact
from games.files.tables import MAX_COLUMNS, MAX_ROWS
from rules.reasons import Refusal

MAX_POSITIONS = 200_000
MAX_PARTS = 500_000  # lists and objects in JSON; in XML, which is slower to read, half as many

Line = tuple[Position, ...]

_WKT = re.compile(r"(?:SRID=\d+;)?(?:MULTI)?(POINT|LINESTRING)? ?Z?M? ?\(", re.I)


@dataclass(frozen=True)
class Feature:
    """`lines` has yet to be read, by `Shapes`."""

    properties: Mapping[str, str]
    lines: Iterable[Iterable[Any]]


class Shapes:
    """Reads the shapes of one file. A point is a line of one position, and an area has no lines."""

    def __init__(self) -> None:
        self.room = MAX_POSITIONS

    def read(self, lines: Iterable[Iterable[Any]]) -> tuple[Line, ...]:
        try:
            return tuple(tuple(map(self._position, line)) for line in lines)
        except (TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
            raise Refusal("its coordinates cannot be read.") from error

    def _position(self, numbers: Any) -> Position:
        self.room -= 1
        if self.room < 0:
            raise Refusal(f"the file passes the limit of {MAX_POSITIONS:,} positions. Simplify it.")
        position = Position(float(numbers[0]), float(numbers[1]))
        if not (abs(position.lon) <= 180 and abs(position.lat) <= 90):
            raise Refusal(
                "its coordinates are not longitude then latitude. "
                "Export the map in WGS 84 (EPSG:4326)."
            )
        return position


def wkt_lines(text: str) -> Iterator[Iterator[list[str]]]:
    """From "POINT (1 47)" or "MULTILINESTRING ((1 47, 2 48))", as My Maps and QGIS write CSV."""
    if (kind := _WKT.match(text)) and kind[1]:
        for line in re.finditer(r"\(([^()]++)\)", text):
            yield (each[0].split(maxsplit=2) for each in re.finditer("[^,]+", line[1]))


def _feature(properties: Mapping[str, Any], lines: Iterable[Iterable[Any]]) -> Feature:
    texts = {
        name: Exact(value) if type(value) in (int, float) else " ".join(str(value)[:1000].split())
        for name, value in islice(properties.items(), MAX_COLUMNS)
        if isinstance(value, str | int | float)
    }
    return Feature(texts, lines)


def _check_counts(parts: int, features: int) -> None:
    if features > MAX_ROWS:
        raise Refusal(f"The file has more than the limit of {MAX_ROWS:,} features.")
    if parts > MAX_PARTS:
        raise Refusal("The file has more detail than the limit allows. Crop or simplify it.")


def geojson_features(text: str) -> list[Feature]:
    _check_counts(text.count("[") + text.count("{") + text.count(":") // 2, 0)
    try:
        document = read_json(text.encode(), any_length=True)  # a line's corners are many values
    except NotJson as error:
        raise Refusal(f"The file is not well-formed GeoJSON: {error}.") from error
    features = [document] if document.get("type") == "Feature" else document.get("features")
    if not isinstance(features, list) or not all(isinstance(it, dict) for it in features):
        raise Refusal("The file is JSON, but not a GeoJSON collection of features.")
    _check_counts(0, len(features))
    return [
        _feature(_geojson_properties(it), _geojson_lines(it.get("geometry"))) for it in features
    ]


def _geojson_properties(feature: Mapping[str, Any]) -> dict[str, Any]:
    given = feature.get("properties")
    return {"id": feature.get("id"), **(given if isinstance(given, dict) else {})}


def _geojson_lines(geometry: Any) -> Iterator[Any]:
    match geometry and geometry["type"]:
        case "Point":
            yield [geometry["coordinates"]]
        case "MultiPoint":
            yield from ([point] for point in geometry["coordinates"])
        case "LineString":
            yield geometry["coordinates"]
        case "MultiLineString":
            yield from geometry["coordinates"]
        case "GeometryCollection":
            for part in geometry["geometries"]:
                yield from _geojson_lines(part)


def kml_features(text: str) -> list[Feature]:
    _check_counts(2 * (text.count("<") - text.count("</") + text.count("=") // 2), 0)
    try:
        root = ElementTree.fromstring(text.strip())
    except (ParseError, ValueError) as error:
        raise Refusal(f"The file is not KML that can be read ({error}).") from error
    placemarks = root.findall(".//{*}Placemark")
    _check_counts(0, len(placemarks))
    if not placemarks and root.find(".//{*}NetworkLink") is not None:
        raise Refusal("The file only links to a map. Export it without the network link.")
    # Each placemark is searched in full, so nesting them would cost the square of their number.
    if any(each.find(".//{*}Placemark") is not None for each in placemarks):
        raise Refusal("The file is not KML that can be read: one placemark is inside another.")
    return [_feature(_kml_properties(each), _kml_lines(each)) for each in placemarks]


def _kml_properties(placemark: Element) -> dict[str, str | None]:
    properties = {
        it.get("name", ""): it.findtext("{*}value") for it in placemark.iterfind(".//{*}Data")
    }
    properties |= {it.get("name", ""): it.text for it in placemark.iterfind(".//{*}SimpleData")}
    name = placemark.findtext("{*}name")
    return properties | {"name": name} if name else properties


def _kml_lines(placemark: Element) -> Iterator[Iterator[list[str]]]:
    for shape in ("Point", "LineString"):
        for coordinates in placemark.iterfind(f".//{{*}}{shape}/{{*}}coordinates"):
            tight = (coordinates.text or "").replace(", ", ",").replace(" ,", ",")
            yield (each[0].split(",", 2) for each in re.finditer(r"\S+", tight))
