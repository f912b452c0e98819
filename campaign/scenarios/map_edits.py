"""The changes that the workshop makes to a scenario's map."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.maps.cautions import cautions
from campaign.maps.distances import direct_cost
from campaign.maps.entries import PICTURE_SPAN, PlaceEntry, RouteEntry
from campaign.maps.matching import keys_on_the_map
from campaign.maps.proposing import propose_routes, with_ports
from campaign.maps.readers.assembly import ReadMap
from campaign.scenarios.edits import revised, unused_looks
from campaign.scenarios.format import MAX_SIDES, PictureEntry, Scenario
from campaign.scenarios.opening import campaign_map
from games.files.text import fold
from rules.campaign.map import RouteKind, spread
from rules.reasons import Refusal


def identity(route: RouteEntry) -> tuple[str, ...]:
    return (*sorted((route.start, route.end)), route.kind)


def with_map(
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
    same = keys_on_the_map(places, scenario.places)
    places = _in_place_of(scenario.places, places, same)
    routes = [
        it.model_copy(update={"start": same[it.start], "end": same[it.end]}) for it in read.routes
    ]
    sides = [
        {"key": key, "name": read.owners[key], "capital": _likeliest_capital(places, key), **look}
        for key, look in zip(newcomers, unused_looks(scenario.sides), strict=False)
    ]
    return with_map(scenario, places, routes, sides=[*scenario.sides, *sides], picture=None)


def _in_place_of(
    present: Sequence[PlaceEntry], read: Sequence[PlaceEntry], keys: Mapping[str, str]
) -> list[PlaceEntry]:
    """A place that stays keeps its key, and whatever the file says nothing of."""
    unsaid = {"homeland", "stores", "owner", "fortress"}
    unsaid -= {field for field in unsaid if any(getattr(place, field) for place in read)}
    kept = {it.key: {field: getattr(it, field) for field in unsaid} for it in present}
    return [
        it.model_copy(update={"key": keys[it.key], **kept.get(keys[it.key], {})}) for it in read
    ]


def _likeliest_capital(places: Sequence[PlaceEntry], side: str) -> str:
    own = (place for place in places if place.owner == side)
    return max(own, key=lambda place: (bool(place.fortress), place.income)).key


def put_picture(scenario: Scenario, picture: PictureEntry) -> Scenario:
    """Places that stood on real geography are spread over the picture, to be dragged home.

    Those on an earlier picture stay as far across it, and as far up it, as they were.
    """
    width, height = _extent(picture)
    lons, lats = [it.lon for it in scenario.places], [it.lat for it in scenario.places]
    if scenario.picture:
        old_width, old_height = _extent(scenario.picture)
        lons, lats = _scaled(lons, old_width, width), _scaled(lats, old_height, height)
    elif scenario.places:
        lons, lats = _stretched(lons, width), _stretched(lats, height)
    places = [
        place.model_copy(update={"lon": lon, "lat": lat})
        for place, lon, lat in zip(scenario.places, lons, lats, strict=True)
    ]
    return revised(scenario, picture=picture, places=places)


def _extent(picture: PictureEntry) -> tuple[float, float]:
    longer = max(picture.width, picture.height)
    return PICTURE_SPAN * picture.width / longer, PICTURE_SPAN * picture.height / longer


def _scaled(values: Sequence[float], old: float, new: float) -> list[float]:
    return [round(new * min(max(value / old, 0), 1), 4) for value in values]


def _stretched(values: Sequence[float], length: float) -> list[float]:
    least, span = min(values), (max(values) - min(values)) or 1
    return [round(length * (0.1 + 0.8 * (value - least) / span), 4) for value in values]


def with_proposed_routes(scenario: Scenario) -> Scenario:
    joined = {identity(route)[:2] for route in scenario.routes}
    proposed = propose_routes(
        scenario.places, scenario.rules().km_a_point, on_picture=bool(scenario.picture)
    )
    new = [route for route in proposed if identity(route)[:2] not in joined]
    return revised(
        scenario, places=with_ports(scenario.places, new), routes=[*scenario.routes, *new]
    )


def swapped_back(scenario: Scenario) -> Scenario:
    """With the suspect positions swapped, and whatever was made from them made again."""
    found = cautions(scenario.places, scenario.routes, on_picture=bool(scenario.picture))
    keys = {key for caution in found if caution.swapped for key in caution.places}
    old = {place.key: place for place in scenario.places}
    new = old | {
        it.key: it.model_copy(update={"lon": it.lat, "lat": it.lon})
        for it in scenario.places
        if it.key in keys and abs(it.lon) <= 90
    }
    routes = _routes_again(scenario, old, new) if keys else scenario.routes
    stranded, coastal = _sea_ends(scenario.routes), _sea_ends(routes)
    places = [
        it.model_copy(update={"port": it.key in coastal}) if it.key in stranded ^ coastal else it
        for it in new.values()
    ]
    return revised(scenario, places=places, routes=routes)


def _routes_again(
    scenario: Scenario, old: Mapping[str, PlaceEntry], new: Mapping[str, PlaceEntry]
) -> Sequence[RouteEntry]:
    """Proposed routes are proposed afresh. Others stay, at their new length if they cost that."""
    km = scenario.rules().km_a_point
    proposed = {(identity(it), it.cost) for it in propose_routes([*old.values()], km)}
    own = [it for it in scenario.routes if (identity(it), it.cost) not in proposed]
    # A few of anybody's routes are those that would be proposed, and a few proposals get changed.
    were_proposed = len(scenario.routes) - len(own) > 0.75 * len(proposed)
    routes = [
        it.model_copy(update={"cost": direct_cost(new[it.start], new[it.end], km, False)})
        if it.cost == direct_cost(old[it.start], old[it.end], km, False)
        else it
        for it in (own if were_proposed else scenario.routes)
    ]
    if were_proposed:
        joined = {identity(route)[:2] for route in routes}
        routes += [
            it for it in propose_routes([*new.values()], km) if identity(it)[:2] not in joined
        ]
    return routes


def _sea_ends(routes: Sequence[RouteEntry]) -> set[str]:
    return {key for it in routes if it.kind is RouteKind.SEA for key in (it.start, it.end)}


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
