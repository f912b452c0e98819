"""Points and lines from GeoJSON, KML and KMZ."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree
from pydantic_core import from_json

from campaign.maps.distances import Position
from campaign.maps.readers.columns import PLACE_COLUMNS, ROUTE_COLUMNS
from games.files.numbers import Exact, read_number
from games.files.tables import MAX_ROWS, Columns
from games.files.text import fold, quoted, read_upload
from rules.reasons import Refusal

Line = tuple[Position, ...]


def _folded(columns: Columns) -> dict[str, list[str]]:
    return {name: [fold(each) for each in (name, *others)] for name, others in columns.items()}


_PROPERTIES = _folded({**PLACE_COLUMNS, **ROUTE_COLUMNS})


@dataclass
class Feature:
    """A point has one position in its one line. Anything else that is not a line has no lines."""

    number_in_file: int
    properties: Mapping[str, str]
    lines: list[Line] = field(default_factory=list)

    @property
    def is_point(self) -> bool:
        return len(self.lines) == 1 and len(self.lines[0]) == 1

    def __getitem__(self, column: str) -> str:
        return next(filter(None, map(self.properties.get, _PROPERTIES[column])), "")

    def number(self, column: str, minimum: int, maximum: int) -> Decimal:
        if column in Position._fields:
            return Decimal(getattr(self.lines[0][0], column))
        try:
            return read_number(self[column], minimum=minimum, maximum=maximum)
        except Refusal as refusal:
            raise self.refusal(refusal.reason, column) from refusal

    def refusal(self, cause: str, column: str = "") -> Refusal:
        name = f" ({quoted(self['name'])})" if self["name"] else ""
        return Refusal(f"Feature {self.number_in_file}{name}{column and f', {column}'}: {cause}")


def _feature(number: int, properties: Mapping[str, Any], lines: Iterable[Iterable[Any]]) -> Feature:
    if number > MAX_ROWS:
        raise Refusal(f"The file has more than the limit of {MAX_ROWS:,} features.")
    texts = {
        fold(name): Exact(value) if type(value) in (int, float) else " ".join(str(value).split())
        for name, value in properties.items()
        if isinstance(value, str | int | float)
    }
    feature = Feature(number, texts)
    try:
        feature.lines = [tuple(Position(*map(float, it[:2])) for it in line) for line in lines]
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError) as error:
        raise feature.refusal("its coordinates cannot be read.") from error
    if not all(abs(lon) <= 180 and abs(lat) <= 90 for line in feature.lines for lon, lat in line):
        raise feature.refusal(
            "its coordinates are not longitude then latitude. Export the map in WGS 84 (EPSG:4326)."
        )
    return feature


def geojson_features(text: str) -> list[Feature]:
    try:
        document = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"The file is not well-formed GeoJSON ({error}).") from error
    features = [document] if document.get("type") == "Feature" else document.get("features")
    if not isinstance(features, list) or not all(isinstance(it, dict) for it in features):
        raise Refusal("The file is JSON, but not a GeoJSON collection of features.")
    return [
        _feature(number, _geojson_properties(each), _geojson_lines(each.get("geometry")))
        for number, each in enumerate(features, start=1)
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
    try:
        root = ElementTree.fromstring(text.strip())
    except (ParseError, ValueError) as error:
        raise Refusal(f"The file is not KML that can be read ({error}).") from error
    placemarks = root.findall(".//{*}Placemark")
    # Each placemark is searched in full, so nesting them would cost the square of their number.
    if any(each.find(".//{*}Placemark") is not None for each in placemarks):
        raise Refusal("The file is not KML that can be read: one placemark is inside another.")
    return [
        _feature(number, _kml_properties(each), _kml_lines(each))
        for number, each in enumerate(placemarks, start=1)
    ]


def _kml_properties(placemark: Element) -> dict[str, str | None]:
    properties = {
        it.get("name", ""): it.findtext("{*}value") for it in placemark.iterfind(".//{*}Data")
    }
    properties |= {it.get("name", ""): it.text for it in placemark.iterfind(".//{*}SimpleData")}
    name = placemark.findtext("{*}name")
    return properties | {"name": name} if name else properties


def _kml_lines(placemark: Element) -> Iterator[list[list[str]]]:
    for shape in ("Point", "LineString"):
        for coordinates in placemark.iterfind(f".//{{*}}{shape}/{{*}}coordinates"):
            tight = ",".join(part.strip() for part in (coordinates.text or "").split(","))
            yield [position.split(",") for position in tight.split()]


def kml_inside(data: bytes) -> bytes | None:
    """The KML of a KMZ archive, or None for any other file."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                if name.lower().endswith(".kml"):
                    with archive.open(name) as member:
                        return read_upload(member)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError) as error:
        raise Refusal("The file is a damaged or locked archive. Save it again.") from error
    return None
