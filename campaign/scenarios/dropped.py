"""The work that a change would take out of a scenario, to be named before it is made."""

from collections.abc import Iterator

from campaign.maps.cautions import listed
from campaign.scenarios.format import Scenario
from games.files.text import quoted

_DETAILS = {"owner": "owner", "fortress": "walls", "income": "income"}


def dropped(before: Scenario, after: Scenario) -> list[str]:
    return [f"{what}: {listed(names)}" for what, names in _by_kind(before, after) if names]


def _by_kind(before: Scenario, after: Scenario) -> Iterator[tuple[str, list[str]]]:
    name = {place.key: place.name for place in before.places}
    places = {place.key: place for place in after.places}
    armies = {army.key for army in after.armies}
    joined = {frozenset((route.start, route.end)) for route in after.routes}
    aims = [objective for side in after.sides for objective in side.objectives]
    side = {side.key: side.name for side in before.sides}
    yield "Armies", [army.name for army in before.armies if army.key not in armies]
    yield "Garrisons", [name[key] for key in before.garrisons if key not in after.garrisons]
    events = [event for event in before.events if event not in after.events]
    yield "Events", [f"{quoted(event.text)} (turn {event.turn})" for event in events]
    objectives = [it for side in before.sides for it in side.objectives if it not in aims]
    yield "Objectives", [quoted(objective.text) for objective in objectives]
    treaties = [treaty.sides for treaty in before.treaties if treaty not in after.treaties]
    yield "Treaties", [f"{side[one]} and {side[other]}" for one, other in treaties]
    yield "Places", [name[key] for key in name if key not in places]
    routes = [it for it in before.routes if frozenset((it.start, it.end)) not in joined]
    yield "Routes", [f"{name[route.start]} to {name[route.end]}" for route in routes]
    for field, words in _DETAILS.items():
        kept = (it for it in before.places if it.key in places and getattr(it, field))
        changed = [it.name for it in kept if getattr(it, field) != getattr(places[it.key], field)]
        yield f"The present {words} of", changed
    yield "The picture", ["your own map"] if before.picture and not after.picture else []
