"""Routes for a map that has only places: each is joined to its natural neighbours."""

import math
from collections.abc import Iterable, Iterator, Sequence

from campaign.maps.distances import direct_cost
from campaign.maps.entries import PlaceEntry, RouteEntry
from campaign.maps.land import is_land
from campaign.maps.regions import Regions
from rules.campaign.map import RouteKind

_NEAREST = 8
_WINDOW = 8
_SHIFTS = (0, 0.2, 0.4, 0.6, 0.8)

Pair = tuple[int, int]


def _z_order(x: float, y: float) -> int:
    """Binary digits read in base four are spread apart, so that two numbers interleave."""
    return int(f"{int(x * 2**20):b}", 4) * 2 + int(f"{int(y * 2**20):b}", 4)


def _near_pairs(points: Sequence[complex]) -> set[Pair]:
    """Points close together along some shifted Z-order curve.

    This finds nearly all near neighbours without comparing every pair, and links every point.
    """
    corner = complex(min(it.real for it in points), min(it.imag for it in points))
    span = max(abs(it - corner) for it in points) or 1
    scaled = [(it - corner) / span for it in points]
    pairs: set[Pair] = set()
    for shift in _SHIFTS:
        codes = [_z_order(it.real + shift, it.imag + shift) for it in scaled]
        order = sorted(range(len(points)), key=codes.__getitem__)
        for step in range(1, _WINDOW + 1):
            pairs.update(
                (a, b) if a < b else (b, a) for a, b in zip(order, order[step:], strict=False)
            )
    return pairs


def _natural_pairs(points: Sequence[complex]) -> Iterator[Pair]:
    """Near pairs with no third point between them, and the shortest links that join the rest."""
    pairs = sorted((abs(points[a] - points[b]), a, b) for a, b in _near_pairs(points))
    nearest: list[list[int]] = [[] for _ in points]
    regions: Regions[int] = Regions()

    def has_one_between(a: int, b: int, length: float) -> bool:
        return any(
            abs(points[a] - points[c]) ** 3 + abs(points[b] - points[c]) ** 3 <= length**3
            for c in (*nearest[a], *nearest[b])
        )

    for length, a, b in pairs:
        is_near = len(nearest[a]) < _NEAREST and len(nearest[b]) < _NEAREST
        if regions.join(a, b) or (is_near and not has_one_between(a, b, length)):
            yield a, b
        for one, other in ((a, b), (b, a)):
            if len(nearest[one]) < _NEAREST:
                nearest[one].append(other)


def _crosses_the_sea(one: PlaceEntry, other: PlaceEntry) -> bool:
    afloat = sum(
        not is_land(one.lon + (other.lon - one.lon) * part, one.lat + (other.lat - one.lat) * part)
        for part in (0.2, 0.35, 0.5, 0.65, 0.8)
    )
    return afloat >= 3


def propose_routes(
    places: Sequence[PlaceEntry], km_a_point: int, *, on_picture: bool = False
) -> Iterator[RouteEntry]:
    if len(places) < 2:
        return
    middle = sum(place.lat for place in places) / len(places)
    narrowing = 1 if on_picture else math.cos(math.radians(middle))
    for a, b in _natural_pairs([complex(it.lon * narrowing, it.lat) for it in places]):
        one, other = places[a], places[b]
        by_sea = not on_picture and _crosses_the_sea(one, other)
        yield RouteEntry(
            start=one.key,
            end=other.key,
            kind=RouteKind.SEA if by_sea else RouteKind.ROAD,
            cost=direct_cost(one, other, km_a_point, on_picture),
        )


def with_ports(places: Iterable[PlaceEntry], routes: Iterable[RouteEntry]) -> list[PlaceEntry]:
    """C1: a sea move starts from a port, so both ends of a sea route become ports."""
    ports = {key for it in routes if it.kind is RouteKind.SEA for key in (it.start, it.end)}
    return [it.model_copy(update={"port": True}) if it.key in ports else it for it in places]
