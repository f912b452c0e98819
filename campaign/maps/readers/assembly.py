"""One or two files, of any of the kinds that are read, as a map."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from campaign.maps.cautions import listed
from campaign.maps.distances import Position
from campaign.maps.entries import MAX_PLACES, MAX_ROUTES, PlaceEntry, RouteEntry
from campaign.maps.proposing import propose_routes, with_ports
from campaign.maps.readers.columns import PLACE_COLUMNS, ROUTE_COLUMNS, Source
from campaign.maps.readers.features import Feature, geojson_features, kml_features, kml_inside
from campaign.maps.readers.places import Gazetteer, position_of
from campaign.maps.readers.routes import Network
from games.files.sheets import is_workbook, workbook_sheets
from games.files.tables import MAX_ROWS, Table, read_table, sheet_table
from games.files.text import decode, fold, quoted
from rules.campaign.settings import CampaignSettings
from rules.reasons import Refusal

_ENDS = ("from", "to")
_UNITS = {"km": ("km", "kms", "kilometres", "kilometers"), "days": ("d", "days")}


class Region(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    def holds(self, position: Position) -> bool:
        return self.west <= position.lon <= self.east and self.south <= position.lat <= self.north


@dataclass(frozen=True)
class ReadMap:
    """`owners` names each side that the file mentions; `notes` say what was assumed or left out."""

    places: Sequence[PlaceEntry]
    routes: Sequence[RouteEntry]
    owners: Mapping[str, str]
    notes: Sequence[str]

    @property
    def bounds(self) -> Region:
        lons, lats = [it.lon for it in self.places], [it.lat for it in self.places]
        return Region(min(lons), min(lats), max(lons), max(lats))


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"In the {file} file: {refusal.reason}", field=file) from refusal


def read_map(
    places_file: bytes,
    routes_file: bytes | None = None,
    *,
    region: Region | None = None,
    settings: CampaignSettings = CampaignSettings(),  # noqa: B008
) -> ReadMap:
    """With no routes file, the routes are those in the places file, or else are proposed."""
    notes: list[str] = []
    with _blaming("places"):
        features = _features(places_file, notes)
        sources = _place_sources(places_file, features)
        gazetteer = _gazetteer(sources, region)
    network = Network(gazetteer, settings)
    with _blaming("places" if routes_file is None else "routes"):
        if routes_file is None:
            _add_routes(network, features, _routes_sheet(places_file) if features is None else None)
        elif (lines := _features(routes_file, notes)) is not None:
            _add_routes(network, lines, None)
        else:
            _add_routes(network, None, read_table(routes_file, ROUTE_COLUMNS, _ENDS))
        routes = list(network.routes())
        if len(routes) > MAX_ROUTES:
            raise Refusal(f"There are more than the limit of {MAX_ROUTES:,} routes.")
    places = list(gazetteer.places.values())
    notes += _doubts(network)
    if not routes and (routes := list(propose_routes(places, settings.km_a_point))):
        notes.append("No routes were given, so each place was joined to its nearest neighbours.")
    if not any(source["port"] for source in sources):
        places = with_ports(places, routes)
    return ReadMap(places, routes, gazetteer.owners, notes)


def _features(data: bytes, notes: list[str]) -> list[Feature] | None:
    """None for a table."""
    data = kml_inside(data) or data
    text = "" if is_workbook(data) else decode(data).lstrip("\ufeff \t\r\n")
    if not text and not is_workbook(data):
        raise Refusal("The file is empty.")
    if not re.match(r'\{\s*["}]|<[?!\w]', text):
        return None
    features = geojson_features(text) if text.startswith("{") else kml_features(text)
    shapes = [it for it in features if not it.is_point and not _is_line(it)]
    if shapes:
        names = listed([quoted(it["name"] or f"feature {it.number_in_file}") for it in shapes])
        notes.append(f"Left out, being neither one point nor a line: {names}.")
    return features


def _is_line(feature: Feature) -> bool:
    return bool(feature.lines) and all(len(line) > 1 for line in feature.lines)


def _place_sources(data: bytes, features: Sequence[Feature] | None) -> Sequence[Source]:
    if features is None:
        return list(read_table(data, PLACE_COLUMNS, ("name", "lon", "lat")))
    return [feature for feature in features if feature.is_point]


def _gazetteer(sources: Sequence[Source], region: Region | None) -> Gazetteer:
    kept = [region is None or region.holds(position_of(source)) for source in sources]
    if not any(kept):
        raise Refusal("There are no places in that region." if sources else "There are no places.")
    if sum(kept) > MAX_PLACES:
        raise Refusal(
            f"There are {sum(kept):,} places, and the limit is {MAX_PLACES:,}. "
            "Crop the map to a smaller region."
        )
    return Gazetteer(sources, kept)


def _routes_sheet(data: bytes) -> Table | None:
    sheets = workbook_sheets(data, MAX_ROWS) if is_workbook(data) else []
    has_routes = any(sheet_table(sheet, ROUTE_COLUMNS, _ENDS) for sheet in sheets)
    return read_table(data, ROUTE_COLUMNS, _ENDS) if has_routes else None


def _add_routes(network: Network, features: Sequence[Feature] | None, table: Table | None) -> None:
    for feature in filter(_is_line, features or ()):
        network.add_line(feature)
    if table is not None:
        _check_units(table)
        for record in table:
            network.add_row(record)


def _check_units(table: Table) -> None:
    """A heading such as "Distance (stadia)" must not be read as kilometres."""
    for column, units in _UNITS.items():
        heading = table.heading(column)
        unit = re.search(r"[(\[](.*)", heading)
        if unit and fold(unit[1]) not in units:
            raise Refusal(f"The column {quoted(heading)} must be in days, km or miles.")


def _doubts(network: Network) -> Iterator[str]:
    if network.unknown_kinds:
        words = listed([quoted(word) for word in network.unknown_kinds])
        yield f"These kinds of route are unknown, and were taken as roads: {words}."
    if network.loops:
        yield f"Routes left out for ending where they began: {network.loops:,}."
