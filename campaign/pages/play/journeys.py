"""Destinations as the options of a list: how long each takes, and whether it means hunger."""

from collections import defaultdict

from rules.campaign.marches import Destination, destinations
from rules.campaign.pace import Pace, detachments_by_pace
from rules.campaign.state import Army
from rules.campaign.view import View

_TROOPS = {Pace.MOUNTED: "mounted", Pace.FOOT: "foot", Pace.TRAIN: "engines"}


def destination_label(view: View, way: Destination) -> str:
    return f"{view.map.name(way.place)} ({_journey(way)})"


def detachment_labels(view: View, army: Army) -> list[tuple[str, str]]:
    """Who goes is not yet known, so a journey is given at each pace where that matters."""
    parts = detachments_by_pace(view, army)
    journeys: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for pace, part in parts.items():
        for place, way in destinations(view, part).items():
            journeys[place][_journey(way)].append(_TROOPS[pace])

    def in_words(troops_by_journey: dict[str, list[str]]) -> str:
        return "; ".join(
            journey if len(troops) == len(parts) else f"{' or '.join(troops)}: {journey}"
            for journey, troops in troops_by_journey.items()
        )

    return [(key, f"{view.map.name(key)} ({in_words(each)})") for key, each in journeys.items()]


def _journey(way: Destination) -> str:
    when = "this turn" if way.turns == 1 else f"{way.turns} turns"
    return f"{when}, would go hungry" if way.warnings else when
