"""The changes that the workshop makes. Each gives a new scenario, checked as a file would be."""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

from campaign.maps.entries import Entry, KeyMaker
from campaign.scenarios.files import from_stored, to_document
from campaign.scenarios.format import (
    FORMAT,
    VERSION,
    ArmyEntry,
    Colour,
    Emblem,
    ObjectiveEntry,
    Scenario,
    SideEntry,
)
from campaign.scenarios.house_rules import DEFAULTS, Flat, differences_in, values_of
from games.errors import Stale
from rules.campaign.orders import Relation
from rules.score.profile import Profile
from rules.score.shipped import PROFILES

Fields = Mapping[str, Any]

ON_IN_NEW_SCENARIOS = "conquest", "last_assault", "summons", "field_limit", "commanders"


def blank(title: str) -> Scenario:
    settings = dict.fromkeys(ON_IN_NEW_SCENARIOS, True)
    return from_stored({"format": FORMAT, "version": VERSION, "title": title, "settings": settings})


def revised(scenario: Scenario, **parts: Any) -> Scenario:
    return from_stored(to_document(scenario) | parts)


def address(entry: Entry) -> str:
    """An entry's key or, if it has none, a digest: a position would change under an open page."""
    digest = hashlib.sha256(str(entry.as_json()).encode()).hexdigest()[:12]
    return getattr(entry, "key", digest)


def _replaced(entries: Sequence[Entry], old: Entry | None, new: Fields | None) -> list[Any]:
    """Adds `new` if there is no `old`, removes `old` if there is no `new`, or else changes it."""
    if old is None:
        return [*entries, new]
    addresses = [address(entry) for entry in entries]
    if address(old) not in addresses:
        raise Stale("That has been changed or removed on another page.")
    index = addresses.index(address(old))
    changed = [] if new is None else [{**entries[index].as_json(), **new}]
    return [*entries[:index], *changed, *entries[index + 1 :]]


def put(scenario: Scenario, part: str, old: Entry | None, new: Fields | None) -> Scenario:
    """Adds, changes or removes one of the armies or events."""
    return revised(scenario, **{part: _replaced(getattr(scenario, part), old, new)})


def new_key(entries: Iterable[Entry], name: str, otherwise: str) -> str:
    return KeyMaker([address(entry) for entry in entries])(name, otherwise)


def unused_looks(sides: Collection[SideEntry]) -> Iterable[dict[str, str]]:
    """Colours and emblems for new sides, beginning with those that nobody has."""
    colours = sorted(Colour, key=lambda each: any(side.colour == each for side in sides))
    emblems = sorted(Emblem, key=lambda each: any(side.emblem == each for side in sides))
    return ({"colour": a, "emblem": b} for a, b in zip(cycle(colours), cycle(emblems)))


def put_side(scenario: Scenario, old: SideEntry | None, new: Fields) -> Scenario:
    """A side is given its capital."""
    places = [
        it.as_json() | {"owner": new["key"]} if it.key == new["capital"] else it
        for it in scenario.places
    ]
    return revised(scenario, sides=_replaced(scenario.sides, old, new), places=places)


def without_side(scenario: Scenario, side: SideEntry) -> Scenario:
    """Its places become neutral; its armies, events and treaties go."""
    claims = ("owner", "homeland")
    return revised(
        scenario,
        sides=_replaced(scenario.sides, side, None),
        places=[
            place.as_json() | {it: None for it in claims if getattr(place, it) == side.key}
            for place in scenario.places
        ],
        armies=[army for army in scenario.armies if army.side != side.key],
        events=[event for event in scenario.events if event.side != side.key],
        treaties=[treaty for treaty in scenario.treaties if side.key not in treaty.sides],
    )


def put_objective(
    scenario: Scenario, side_key: str, old: ObjectiveEntry | None, new: Fields | None
) -> Scenario:
    side = next((side for side in scenario.sides if side.key == side_key), None)
    if side is None:
        raise Stale("That side has been removed on another page.")
    return put(scenario, "sides", side, {"objectives": _replaced(side.objectives, old, new)})


def put_army(scenario: Scenario, old: ArmyEntry | None, new: Fields) -> Scenario:
    key = old.key if old else new_key(scenario.armies, new["name"], "army")
    return put(scenario, "armies", old, {**new, "key": key})


def put_garrison(scenario: Scenario, place: str, units: Sequence[Any] | None) -> Scenario:
    garrisons = {**scenario.garrisons, place: units}
    return revised(scenario, garrisons={key: each for key, each in garrisons.items() if each})


def put_treaties(scenario: Scenario, relations: Mapping[tuple[str, str], str]) -> Scenario:
    treaties = [
        {"sides": sides, "relation": relation}
        for sides, relation in relations.items()
        if relation != Relation.WAR
    ]
    return revised(scenario, treaties=treaties)


def put_profile(scenario: Scenario, profile: Profile | None) -> Scenario:
    """A club's own is written out whole, so that the scenario stands by itself."""
    is_shipped = profile and PROFILES.get(profile.key) == profile
    return revised(scenario, profile=profile and (profile.key if is_shipped else profile))


def put_settings(scenario: Scenario, values: Flat) -> Scenario:
    """Shortening a scenario drops the events that would no longer happen."""
    before = scenario.rules()
    changed = revised(
        scenario, settings=differences_in(dict.fromkeys(DEFAULTS) | values_of(before) | values)
    )
    last_turn = changed.rules().last_turn
    if last_turn >= before.last_turn:
        return changed
    return revised(changed, events=[it for it in changed.events if it.turn <= last_turn])
