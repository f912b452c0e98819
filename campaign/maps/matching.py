"""Which of the places in a file are those that a map has already."""

from collections.abc import Callable, Hashable, Sequence

from campaign.maps.entries import KeyMaker, PlaceEntry
from games.files.text import fold


def _name(place: PlaceEntry) -> str:
    return fold(place.name) or place.name


def _spot(place: PlaceEntry) -> tuple[float, float]:
    return round(place.lon, 3), round(place.lat, 3)


# The surest first. A key was made from the name that its place had when it was first read.
_LIKENESSES: tuple[Callable[[PlaceEntry], Hashable], ...] = (
    lambda place: (_name(place), _spot(place)),
    _name,
    _spot,
    lambda place: place.key,
)


def keys_on_the_map(read: Sequence[PlaceEntry], present: Sequence[PlaceEntry]) -> dict[str, str]:
    """For each key in the file, that of the same place on the map, or else an unused one."""
    keys: dict[str, str] = {}
    for likeness in _LIKENESSES:
        taken = set(keys.values())
        free = {likeness(it): it.key for it in reversed(present) if it.key not in taken}
        for place in read:
            if place.key not in keys and (key := free.pop(likeness(place), None)):
                keys[place.key] = key
    new_key = KeyMaker([place.key for place in present])
    return {place.key: keys.get(place.key) or new_key(place.key, "place") for place in read}
