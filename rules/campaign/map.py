"""C1: places joined by two-way routes. Nothing here changes during a campaign."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property


class RouteKind(StrEnum):
    ROAD = "road"
    TRACK = "track"
    RIVER = "river"
    SEA = "sea"


@dataclass(frozen=True, kw_only=True)
class Place:
    key: str
    name: str
    lon: float
    lat: float
    port: bool = False
    income: Decimal = Decimal(0)
    terrain: str = ""


@dataclass(frozen=True, kw_only=True)
class Route:
    """Two-way: it makes no difference which end is `start`."""

    start: str
    end: str
    kind: RouteKind = RouteKind.ROAD
    cost: int = 1


Links = Mapping[str, Mapping[str, int]]


@dataclass(frozen=True, kw_only=True)
class CampaignMap:
    """The look-ups are built on first use, so keep one map for a campaign's whole life."""

    places: tuple[Place, ...]
    routes: tuple[Route, ...]
    routes_alike: bool = False
    """C23: a crossing is marched as any other route is."""

    @cached_property
    def place(self) -> Mapping[str, Place]:
        return {place.key: place for place in self.places}

    @cached_property
    def land(self) -> Links:
        """For each place, its neighbours by road, track or river, and the cheapest way there."""
        return self._links(route for route in self.routes if not self._is_sailed(route))

    @cached_property
    def sea(self) -> Links:
        return self._links(filter(self._is_sailed, self.routes))

    @cached_property
    def adjacent(self) -> Links:
        return self._links(self.routes)

    def name(self, key: str) -> str:
        return self.place[key].name

    def _is_sailed(self, route: Route) -> bool:
        return route.kind is RouteKind.SEA and not self.routes_alike

    def _links(self, routes: Iterable[Route]) -> Links:
        # Sorted, so that nothing depends on the order in which the routes were listed (C5).
        links: dict[str, dict[str, int]] = {key: {} for key in self.place}
        for route in sorted(routes, key=lambda route: route.cost):
            # The places' own strings, which a dictionary finds without comparing letters.
            start, end = self.place[route.start].key, self.place[route.end].key
            links[start].setdefault(end, route.cost)
            links[end].setdefault(start, route.cost)
        return {key: dict(sorted(ends.items())) for key, ends in links.items()}


def spread(
    links: Links, starts: Iterable[str], passable: Callable[[str], bool] = lambda place: True
) -> Iterator[tuple[int, str, str]]:
    """Each place's distance from the nearest start, and the place before it, nearest first.

    A place that is not `passable` is reached, but not gone through unless it is a start.
    """
    frontier = [(0, start, start) for start in sorted(starts)]
    reached: set[str] = set()
    while frontier:
        distance, place, previous = step = heapq.heappop(frontier)
        if place in reached:
            continue
        reached.add(place)
        yield step
        if place == previous or passable(place):
            for onward, cost in links[place].items():
                if onward not in reached:
                    heapq.heappush(frontier, (distance + cost, onward, place))
