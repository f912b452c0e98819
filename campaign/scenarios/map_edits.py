"""The changes that the workshop makes to a scenario's map."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field, ValidationError

from campaign.maps.entries import (
    MAX_PLACES,
    MAX_ROUTES,
    PICTURE_SPAN,
    Entry,
    PlaceEntry,
    RouteEntry,
)
from campaign.maps.proposing import propose_routes, with_ports
from campaign.maps.readers.assembly import ReadMap
from campaign.scenarios.edits import revised, unused_looks
from campaign.scenarios.files import explained
from campaign.scenarios.format import MAX_SIDES, PictureEntry, Scenario
from campaign.scenarios.opening import campaign_map
from games.files.text import fold
from rules.campaign.map import spread
from rules.reasons import Refusal


class MapChanges(Entry):
    """What the editor has done since it last saved. Sent twice, it has the same effect."""

    places: tuple[PlaceEntry, ...] = Field(default=(), max_length=MAX_PLACES)
    routes: tuple[RouteEntry, ...] = Field(default=(), max_length=MAX_ROUTES)
    removed_places: tuple[PlaceEntry, ...] = Field(default=(), max_length=MAX_PLACES)
    removed_routes: tuple[RouteEntry, ...] = Field(default=(), max_length=MAX_ROUTES)


def read_changes(data: bytes) -> MapChanges:
    try:
        return MapChanges.model_validate_json(data)
    except ValidationError as error:
        raise Refusal(explained(error, {})) from error


def _identity(route: RouteEntry) -> tuple[str, ...]:
    return (*sorted((route.start, route.end)), route.kind)


def _with_map(
    scenario: Scenario, places: Sequence[PlaceEntry], routes: Sequence[RouteEntry], **parts: Any
) -> Scenario:
    """Routes and garrisons go with their places. Anything else left stranded is refused."""
    kept = {place.key for place in places}
    for who, key in scenario.place_mentions(garrisons=False):
        if key and key not in kept:
            name = next(place.name for place in scenario.places if place.key == key)
            raise Refusal(f"{who} needs {name}, which would leave the map. Change that first.")
    return revised(
        scenario,
        places=places,
        routes=[route for route in routes if route.start in kept and route.end in kept],
        garrisons={key: units for key, units in scenario.garrisons.items() if key in kept},
        **parts,
    )


def change_map(scenario: Scenario, changes: MapChanges) -> Scenario:
    places = {place.key: place for place in (*scenario.places, *changes.places)}
    routes = {_identity(route): route for route in (*scenario.routes, *changes.routes)}
    for place in changes.removed_places:
        places.pop(place.key, None)
    for route in changes.removed_routes:
        routes.pop(_identity(route), None)
    return _with_map(scenario, [*places.values()], [*routes.values()])


def replace_map(scenario: Scenario, read: ReadMap) -> Scenario:
    """An owner in the file is the side of that name, or else becomes a new side."""
    known = {fold(word): side.key for side in scenario.sides for word in (side.key, side.name)}
    keys = {
        key: known.get(fold(name)) or known.get(fold(key), key) for key, name in read.owners.items()
    }
    newcomers = [key for key in read.owners if keys[key] not in known.values()]
    if len(scenario.sides) + len(newcomers) > MAX_SIDES:
        raise Refusal(f"The places have {len(keys):,} owners, and the limit is {MAX_SIDES} sides.")
    places = [it.model_copy(update={"owner": keys.get(it.owner or "")}) for it in read.places]
    sides = [
        {"key": key, "name": read.owners[key], "capital": _likeliest_capital(places, key), **look}
        for key, look in zip(newcomers, unused_looks(scenario.sides), strict=False)
    ]
    return _with_map(scenario, places, read.routes, sides=[*scenario.sides, *sides], picture=None)


def _likeliest_capital(places: Sequence[PlaceEntry], side: str) -> str:
    own = (place for place in places if place.owner == side)
    return max(own, key=lambda place: (bool(place.fortress), place.income)).key


def put_picture(scenario: Scenario, picture: PictureEntry) -> Scenario:
    """Places that stood on real geography are spread over the picture, to be dragged home."""
    places = scenario.places
    if places and not scenario.picture:
        unit = PICTURE_SPAN / max(picture.width, picture.height)
        lons = _stretched([place.lon for place in places], picture.width * unit)
        lats = _stretched([place.lat for place in places], picture.height * unit)
        places = tuple(
            place.model_copy(update={"lon": lon, "lat": lat})
            for place, lon, lat in zip(places, lons, lats, strict=True)
        )
    return revised(scenario, picture=picture, places=places)


def _stretched(values: Sequence[float], length: float) -> list[float]:
    least, span = min(values), (max(values) - min(values)) or 1
    return [round(length * (0.1 + 0.8 * (value - least) / span), 4) for value in values]


def with_proposed_routes(scenario: Scenario) -> Scenario:
    joined = {_identity(route)[:2] for route in scenario.routes}
    proposed = propose_routes(
        scenario.places, scenario.rules().km_a_point, on_picture=bool(scenario.picture)
    )
    new = [route for route in proposed if _identity(route)[:2] not in joined]
    return revised(
        scenario, places=with_ports(scenario.places, new), routes=[*scenario.routes, *new]
    )


def shared_out(scenario: Scenario) -> Scenario:
    """Each neutral place goes to the side whose capital is fewest march points away."""
    capitals: Mapping[str, str] = {it.capital: it.key for it in scenario.sides if it.capital}
    if not capitals:
        raise Refusal("Give the sides their capitals first.")
    nearest = dict(capitals)
    for _, place, previous in spread(campaign_map(scenario).adjacent, capitals):
        nearest[place] = nearest[previous]
    places = [it.as_json() | {"owner": it.owner or nearest.get(it.key)} for it in scenario.places]
    return revised(scenario, places=places)
