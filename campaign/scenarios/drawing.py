"""A scenario in the shape that the map component draws."""

from typing import Any

from campaign.scenarios.format import Scenario
from campaign.scenarios.units import roster
from rules.troops import army_points


def map_data(scenario: Scenario, picture_url: str) -> dict[str, Any]:
    settings, picture = scenario.rules(), scenario.picture
    capitals = {side.capital for side in scenario.sides}
    strengths = [army_points(roster(it.units, "", settings)) for it in scenario.armies]
    terms = settings.terms
    return {
        "picture": picture
        and {"url": picture_url, "width": picture.width, "height": picture.height},
        "sides": [
            side.model_dump(mode="json", include={"key", "name", "colour", "emblem"})
            for side in scenario.sides
        ],
        "places": [it.as_json() | {"capital": it.key in capitals} for it in scenario.places],
        "routes": [route.model_dump(mode="json", by_alias=True) for route in scenario.routes],
        "armies": [
            army.model_dump(include={"key", "name", "side", "place"})
            | {"status": "own", "badge": str(round(terms.number(ap))), "note": terms.amount(ap)}
            for army, ap in zip(scenario.armies, strengths, strict=True)
        ],
    }
