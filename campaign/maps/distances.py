"""C1: how far apart places are, and what a route between them costs."""

import math
from decimal import Decimal
from typing import NamedTuple

from campaign.maps.entries import MAX_COST, PlaceEntry

EARTH_KM = 6371
PICTURE_UNITS_A_POINT = 12  # about eight march points across a picture


class Position(NamedTuple):
    lon: float
    lat: float


def km_between(one: Position | PlaceEntry, other: Position | PlaceEntry) -> float:
    lon, lat, other_lon, other_lat = map(math.radians, (one.lon, one.lat, other.lon, other.lat))
    haversine = (
        math.sin((lat - other_lat) / 2) ** 2
        + math.cos(lat) * math.cos(other_lat) * math.sin((lon - other_lon) / 2) ** 2
    )
    return 2 * EARTH_KM * math.asin(math.sqrt(min(max(haversine, 0), 1)))


def march_points(length: Decimal | float, a_point: int = 1) -> int:
    """Rounded up, and never free."""
    return min(max(math.ceil(length / a_point), 1), MAX_COST)


def direct_cost(one: PlaceEntry, other: PlaceEntry, km_a_point: int, on_picture: bool) -> int:
    if on_picture:
        units = math.hypot(one.lon - other.lon, one.lat - other.lat)
        return march_points(units, PICTURE_UNITS_A_POINT)
    return march_points(km_between(one, other), km_a_point)
