"""What is probably wrong with a map that can nonetheless be used."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import quantiles

from campaign.maps.distances import Position, km_between
from campaign.maps.entries import PlaceEntry, RouteEntry
from campaign.maps.land import is_land
from campaign.maps.regions import Regions
from games.files.text import fold, quoted
from rules.campaign.map import RouteKind

_MOST_NAMED = 8
_FAR_KM = 300


@dataclass(frozen=True)
class Caution:
    """If `swapped`, exchanging each place's longitude and latitude should mend it."""

    text: str
    places: tuple[str, ...]
    swapped: bool = False


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _about(lead: str, places: Sequence[PlaceEntry], *, swapped: bool = False) -> Iterator[Caution]:
    if places:
        names = listed([quoted(place.name) for place in places])
        yield Caution(f"{lead}: {names}.", tuple(place.key for place in places), swapped)


def cautions(
    places: Sequence[PlaceEntry], routes: Sequence[RouteEntry], *, on_picture: bool = False
) -> Iterator[Caution]:
    yield from _about("These places cannot be reached from the rest", _cut_off(places, routes))
    yield from _repeated_names(places)
    coastal = {key for it in routes if it.kind is RouteKind.SEA for key in (it.start, it.end)}
    yield from _about(
        "No army can sail from these, for they have a sea route but no port",
        [place for place in places if place.key in coastal and not place.port],
    )
    if on_picture:
        return
    yield from _about("No latitude is beyond 90, so move", [it for it in places if it.lat > 90])
    if _all_seem_swapped(places):
        text = "Longitude and latitude may be swapped throughout. Check the two headings."
        yield Caution(text, tuple(place.key for place in places), swapped=True)
    else:
        suspects = _swapped(places, routes)
        yield from _about("Longitude and latitude may be swapped for", suspects, swapped=True)


def _cut_off(places: Sequence[PlaceEntry], routes: Sequence[RouteEntry]) -> list[PlaceEntry]:
    regions: Regions[str] = Regions()
    for route in routes:
        regions.join(route.start, route.end)
    sizes = Counter(regions.of(place.key) for place in places)
    mainland = max(sizes, key=sizes.__getitem__, default=None)
    return [place for place in places if regions.of(place.key) != mainland]


def _repeated_names(places: Sequence[PlaceEntry]) -> Iterator[Caution]:
    by_name = defaultdict(list)
    for place in places:
        by_name[fold(place.name) or place.name].append(place)
    if repeats := [group for group in by_name.values() if len(group) > 1]:
        names = listed([f"{quoted(group[0].name)} ({len(group)} places)" for group in repeats])
        keys = tuple(place.key for group in repeats for place in group)
        yield Caution(f"Some names are repeated, and orders would be unclear: {names}.", keys)


def _is_in_the_ancient_world(lon: float, lat: float) -> bool:
    return -11 <= lon <= 80 and 20 <= lat <= 60 and is_land(lon, lat)


def _all_seem_swapped(places: Sequence[PlaceEntry]) -> bool:
    as_given = sum(_is_in_the_ancient_world(place.lon, place.lat) for place in places)
    swapped = sum(_is_in_the_ancient_world(place.lat, place.lon) for place in places)
    return swapped - as_given > len(places) / 4


def _swapped(places: Sequence[PlaceEntry], routes: Sequence[RouteEntry]) -> list[PlaceEntry]:
    """Places far out from the rest, which would be among their neighbours the other way round."""
    if len(places) < 3:
        return []
    by_key, neighbours = {place.key: place for place in places}, defaultdict(list)
    for route in routes:
        neighbours[route.start].append(by_key[route.end])
        neighbours[route.end].append(by_key[route.start])
    lons = quantiles((place.lon for place in places), method="inclusive")
    lats = quantiles((place.lat for place in places), method="inclusive")
    middle = Position(lons[1], lats[1])
    spread = km_between(Position(lons[0], lats[0]), Position(lons[2], lats[2]))

    def is_suspect(place: PlaceEntry) -> bool:
        swapped = Position(place.lat, place.lon)
        if km_between(place, middle) > max(1.5 * spread, 4 * km_between(swapped, middle), _FAR_KM):
            return True
        given, other_way = (
            min((km_between(position, other) for other in neighbours[place.key]), default=0)
            for position in (place, swapped)
        )
        astray = km_between(place, middle) > km_between(swapped, middle)
        return given > max(4 * other_way, _FAR_KM) and (astray or len(neighbours[place.key]) > 1)

    return [place for place in places if is_suspect(place)]
