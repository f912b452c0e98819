"""A view in the shape that the map component draws, and the marks laid over it."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.urls import reverse

from campaign.models import Campaign
from campaign.pages.play.command import Command
from campaign.pages.play.intelligence import strength_in_words
from campaign.services.origins import scenario_of
from rules.campaign.orders import March, Order, Split
from rules.campaign.position import engaged_places, is_besieged
from rules.campaign.view import View

Json = dict[str, Any]


def chart(campaign: Campaign, view: View) -> Json:
    """The view may be of any turn, and anybody's."""
    picture = scenario_of(campaign).picture
    url = reverse("campaign:picture", args=[campaign.slug])
    return {
        "picture": picture and {"url": url, "width": picture.width, "height": picture.height},
        "sides": [
            {"key": side.key, "name": side.name, "colour": side.colour, "emblem": side.emblem}
            for side in view.sides.values()
        ],
        "places": _places(view),
        "routes": [
            {"from": route.start, "to": route.end, "kind": route.kind, "cost": route.cost}
            for route in view.map.routes
        ],
        "armies": [*_known_armies(view), *_sightings(view)],
    }


def _places(view: View) -> list[Json]:
    capitals, battles = {side.capital for side in view.sides.values()}, engaged_places(view)
    return [
        {
            "key": place.key,
            "name": place.name,
            "lon": place.lon,
            "lat": place.lat,
            "port": place.port,
            "income": float(place.income),
            "owner": view.holdings[place.key].owner,
            "fortress": view.holdings[place.key].fortress is not None,
            "capital": place.key in capitals,
            "besieged": place.key in view.sieges,
            "battle": place.key in battles,
        }
        for place in view.map.places
    ]


def _known_armies(view: View) -> Iterator[Json]:
    """A garrison gets a flag only under siege, when it has something to decide."""
    for army in view.armies.values():
        if not army.garrison or is_besieged(view, army):
            points = round(view.settings.terms.number(army.ap))
            yield {
                "key": army.key,
                "name": army.name,
                "side": army.side,
                "place": army.place,
                "status": "own",
                "badge": str(points),
                "note": f"{points} {view.settings.terms.measure}",
            }


def _sightings(view: View) -> Iterator[Json]:
    for status, sightings in (("seen", view.sightings), ("old", view.last_seen)):
        for each in sightings:
            if not each.garrison:
                dated = f", on turn {each.turn}" if status == "old" else ""
                yield {
                    "key": each.army,
                    "side": each.side,
                    "place": each.place,
                    "status": status,
                    "badge": f"turn {each.turn}" if dated else each.band,
                    "note": strength_in_words(view, each.band) + dated,
                }


def paths(view: View, orders: Iterable[Order], *, draft: bool = False) -> list[Json]:
    return [
        {"places": [army.place, *order.path], "side": army.side, "draft": draft}
        for order in orders
        if isinstance(order, March | Split) and order.path and (army := view.armies.get(order.army))
    ]


def reach(command: Command) -> Json:
    """Rings where an army can be this turn. A place further off can still be tapped."""
    near = [way for way in command.ways.values() if way.turns == 1 or way is command.way]
    return {
        "army": command.army.key,
        "place": command.to,
        "reachable": {way.place: f"{way.turns} turns" if way.turns > 1 else "" for way in near},
        "warned": [way.place for way in near if way.warnings],
    }
