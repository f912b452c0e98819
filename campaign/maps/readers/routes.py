"""Rows or lines as two-way routes, at C1's costs."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from campaign.maps.distances import km_between, march_points
from campaign.maps.entries import MAX_COST, RouteEntry
from campaign.maps.readers.columns import KINDS
from campaign.maps.readers.features import Line
from campaign.maps.readers.layers import Source
from campaign.maps.readers.places import Gazetteer
from games.files.text import fold
from rules.campaign.map import RouteKind
from rules.campaign.settings import CampaignSettings

KM_A_MILE = Decimal("1.609344")


class Network:
    """Gathers journeys. Those of one kind between two places, either way, make one route."""

    def __init__(self, gazetteer: Gazetteer, settings: CampaignSettings) -> None:
        self.gazetteer, self.settings = gazetteer, settings
        self.unknown_kinds: dict[str, list[Source]] = defaultdict(list)
        self.strays: list[Source] = []
        self.loops = 0
        # Lengths are in 1/(days a point times km a point) of a point, so that no division rounds.
        self._a_point = settings.days_a_point * settings.km_a_point
        self._ways: dict[tuple[int, int, RouteKind], dict[int, Decimal]] = defaultdict(dict)

    def _add_row(self, source: Source) -> None:
        start, end = (self.gazetteer.named(source, column) for column in ("from", "to"))
        direct = km_between(self.gazetteer.positions[start], self.gazetteer.positions[end])
        stated = self._stated_length(source)
        self._add(source, start, end, self._from_km(direct) if stated is None else stated)

    def add(self, feature: Source) -> None:
        """A drawn line joins the places at its ends, by way of any that it has a corner on."""
        if not feature.lines or (feature["from"] and feature["to"]):
            self._add_row(feature)
            return
        ends = [
            [self.gazetteer.at(line[it], roughly=True) for it in (0, -1)] for line in feature.lines
        ]
        if strays := any(None in pair for pair in ends):
            self.strays.append(feature)
        legs = [
            leg
            for line, (start, end) in zip(feature.lines, ends, strict=True)
            if start is not None and end is not None
            for leg in self._legs(line, start, end)
        ]
        whole = sum(km for _, _, km in legs)
        stated = self._stated_length(feature)
        self.loops += not legs and not strays
        for start, end, km in legs:
            share = Decimal(km / whole) if whole else 1
            self._add(feature, start, end, stated * share if stated else self._from_km(km))

    def _legs(self, line: Line, start: int, end: int) -> Iterator[tuple[int, int, float]]:
        stops = [*(self.gazetteer.at(it, roughly=False) for it in line[1:-1]), end]
        km = 0.0
        for step, stop in zip(pairwise(line), stops, strict=False):
            km += km_between(*step)
            if stop is not None and stop != start:
                yield start, stop, km
                start, km = stop, 0.0

    def _from_km(self, km: float | Decimal) -> Decimal:
        return Decimal(km) * self.settings.days_a_point

    def _stated_length(self, source: Source) -> Decimal | None:
        """March points if the file gives them, else days, else distance."""
        if source["cost"]:
            return source.number("cost", 0, MAX_COST) * self._a_point
        if days := [source.number(it, 0, 365) for it in ("days", "days back") if source[it]]:
            return sum(days, Decimal(0)) / len(days) * self.settings.km_a_point
        if source["miles"]:
            return self._from_km(source.number("miles", 0, 12_500) * KM_A_MILE)
        return self._from_km(source.number("km", 0, 20_000)) if source["km"] else None

    def _add(self, source: Source, start: int, end: int, length: Decimal) -> None:
        if start == end:
            self.loops += 1
            return
        word = fold(source["kind"])
        if word and word not in KINDS:
            self.unknown_kinds[source["kind"]].append(source)
        ways = self._ways[min(start, end), max(start, end), KINDS.get(word, RouteKind.ROAD)]
        ways[start] = min(length, ways.get(start, length))

    def routes(self) -> Iterator[RouteEntry]:
        """A route costs the mean of its two directions, rounded up."""
        places = self.gazetteer.places
        for (start, end, kind), ways in self._ways.items():
            if start in places and end in places:
                cost = march_points(sum(ways.values(), Decimal(0)) / len(ways), self._a_point)
                yield RouteEntry(start=places[start].key, end=places[end].key, kind=kind, cost=cost)
