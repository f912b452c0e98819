"""Merging what the editor has done into a map that another page may have changed meanwhile."""

from collections.abc import Iterator
from typing import TypeVar

from pydantic import Field, ValidationError

from campaign.maps.entries import MAX_PLACES, MAX_ROUTES, Entry, Key, PlaceEntry, RouteEntry
from campaign.scenarios.counts import check_counts
from campaign.scenarios.files import check_latitudes, explained
from campaign.scenarios.format import Scenario
from campaign.scenarios.map_edits import identity, with_map
from games.files.documents import NotJson, read_json
from rules.reasons import Refusal
from rules.words import and_list

Part = TypeVar("Part", PlaceEntry, RouteEntry)
_WORDS = {"lon": "position", "lat": "position", "cost": "march points"}


class Layer(Entry):
    places: tuple[PlaceEntry, ...] = Field(default=(), max_length=MAX_PLACES, fail_fast=True)
    routes: tuple[RouteEntry, ...] = Field(default=(), max_length=MAX_ROUTES, fail_fast=True)


class MapChanges(Entry):
    """The entries that the editor has changed, as it found them and as it has left them.

    Sent twice, it has the same effect. `garrisons` are those that the editor knows of.
    """

    before: Layer = Layer()
    after: Layer = Layer()
    garrisons: tuple[Key, ...] = Field(default=(), max_length=MAX_PLACES, fail_fast=True)


def read_changes(data: bytes) -> MapChanges:
    try:
        check_counts(read_json(data), uploaded=True)
        return MapChanges.model_validate_json(data)
    except NotJson as fault:
        raise Refusal(f"The changes could not be read: {fault}.") from fault
    except ValidationError as error:
        raise Refusal(explained(error, {})) from error


def change_map(scenario: Scenario, changes: MapChanges) -> tuple[Scenario, list[str]]:
    """With a sentence for each change that was left out, lest it replace another page's."""
    places = {place.key: place for place in scenario.places}
    routes = {identity(route): route for route in scenario.routes}
    names = {it.key: it.name for it in (*changes.before.places, *scenario.places)}
    clashes = []
    built_on = _built_on(scenario, changes)
    spared = set()
    for was, mine in _pairs(changes.before.places, changes.after.places):
        place = mine or was
        assert place
        present = places.get(place.key)
        if present and not mine and (place.key in built_on or present != was):
            spared.add(place.key)
            clashes.append(f"{present.name} has been worked on in another page, so it was kept.")
            continue
        merged, clash = _merged(was, mine, present)
        clashes += [f"{names[place.key]}: {clash}"] if clash else []
        if merged:
            if not scenario.picture and not (present and present.lat == merged.lat):
                check_latitudes([merged])
            places[place.key] = merged
        else:
            places.pop(place.key, None)
    names |= {key: place.name for key, place in places.items()}
    for old, new in _pairs(changes.before.routes, changes.after.routes):
        route = new or old
        assert route
        ends = {route.start, route.end}
        if ends & spared:
            continue
        kept, clash = _merged(old, new, routes.get(identity(route)))
        if new and not ends <= places.keys():
            clash = "another page has removed one of its ends."
        start, end = (names.get(key, "a place") for key in (route.start, route.end))
        clashes += [f"The route from {start} to {end}: {clash}"] if clash else []
        if kept:
            routes[identity(route)] = kept
        else:
            routes.pop(identity(route), None)
    return with_map(scenario, [*places.values()], [*routes.values()]), clashes


def _built_on(scenario: Scenario, changes: MapChanges) -> set[str]:
    """The places that would take a garrison or a route with them, unknown to the editor."""
    known = {identity(route) for route in changes.before.routes}
    ends = {
        key for it in scenario.routes if identity(it) not in known for key in (it.start, it.end)
    }
    return ends | (scenario.garrisons.keys() - set(changes.garrisons))


def _pairs(
    before: tuple[Part, ...], after: tuple[Part, ...]
) -> Iterator[tuple[Part | None, Part | None]]:
    was, now = ({_id(entry): entry for entry in entries} for entries in (before, after))
    return ((was.get(key), now.get(key)) for key in was | now)


def _id(entry: PlaceEntry | RouteEntry) -> object:
    return entry.key if isinstance(entry, PlaceEntry) else identity(entry)


def _merged(was: Part | None, mine: Part | None, present: Part | None) -> tuple[Part | None, str]:
    """Field by field. Where both pages changed one, the other's stands, and the reason is given."""
    if present in (was, mine):
        return mine, ""
    if present is None:
        return None, "another page has removed it."
    if mine is None:
        return present, "another page has changed it, so it was kept."
    old, new, now = dict(was or ()), dict(mine), dict(present)
    changed = [it for it in new if it not in ("start", "end") and new[it] != old.get(it)]
    both: list[str] = [it for it in changed if now[it] not in (old.get(it), new[it])]
    merged = present.model_copy(update={it: new[it] for it in changed if it not in both})
    words = and_list([*dict.fromkeys(_WORDS.get(it, it) for it in both)])
    return merged, words and f"another page has changed its {words}, so yours was not saved."
