"""One or two files, of any of the kinds that are read, as a map."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from campaign.maps.cautions import listed
from campaign.maps.distances import Position
from campaign.maps.entries import MAX_PLACES, MAX_ROUTES, PlaceEntry, RouteEntry
from campaign.maps.proposing import propose_routes, with_ports
from campaign.maps.readers.layers import Layer, Source
from campaign.maps.readers.opening import MapFile
from campaign.maps.readers.places import SNAP_KM, Gazetteer, position_of
from campaign.maps.readers.routes import Network
from games.files.tables import Table
from games.files.text import fold, quoted
from rules.campaign.settings import CampaignSettings
from rules.reasons import Refusal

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


def layers_of(places_file: bytes, routes_file: bytes | None) -> Iterator[Layer]:
    """The places, and then the routes if there are any, with their columns as they are guessed."""
    with _blaming("places"):
        file = MapFile(places_file, "places")
        yield file.places()
    with _blaming("places" if routes_file is None else "routes"):
        if routes := (file if routes_file is None else MapFile(routes_file, "routes")).routes():
            yield routes


def read_map(
    places_file: bytes,
    routes_file: bytes | None = None,
    *,
    region: Region | None = None,
    settings: CampaignSettings = CampaignSettings(),  # noqa: B008
) -> ReadMap:
    """With no routes file, the routes are those in the places file, or else are proposed."""
    return assemble(list(layers_of(places_file, routes_file)), region, settings)


def assemble(layers: Sequence[Layer], region: Region | None, settings: CampaignSettings) -> ReadMap:
    with _blaming("places"):
        sources = layers[0].sources()
        gazetteer = _gazetteer(sources, region)
    network = Network(gazetteer, settings)
    for layer in layers[1:]:
        with _blaming(layer.file):
            _check_units(layer.table)
            for source in layer.sources():
                network.add(source)
    routes = list(islice(network.routes(), MAX_ROUTES + 1))
    if len(routes) > MAX_ROUTES:
        raise Refusal(f"There are more than the limit of {MAX_ROUTES:,} routes.")
    places = list(gazetteer.places.values())
    notes = list(dict.fromkeys(note for layer in layers for note in layer.notes()))
    notes += _doubts(network)
    if not routes and (routes := list(propose_routes(places, settings.km_a_point))):
        notes.append("No routes were given, so each place was joined to its nearest neighbours.")
    if not any(source["port"] for source in sources):
        places = with_ports(places, routes)
    return ReadMap(places, routes, gazetteer.owners, notes)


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


def _check_units(table: Table) -> None:
    """A heading such as "Distance (stadia)" must not be read as kilometres."""
    for column, units in _UNITS.items():
        heading = table.heading(column)
        unit = re.search(r"[(\[](.*)", heading)
        if unit and fold(unit[1]) not in units:
            raise Refusal(f"The column {quoted(heading)} must be in days, km or miles.")


def _doubts(network: Network) -> Iterator[str]:
    if network.unknown_kinds:
        words = [
            f"{quoted(word)} ({listed([each.where.lower() for each in sources])})"
            for word, sources in network.unknown_kinds.items()
        ]
        yield f"These kinds of route are unknown, and were taken as roads: {listed(words)}."
    if network.strays:
        names = listed([each.label for each in network.strays])
        yield f"Lines left out for ending more than {SNAP_KM} km from any place: {names}."
    if network.loops:
        yield f"Routes left out for ending where they began: {network.loops:,}."
