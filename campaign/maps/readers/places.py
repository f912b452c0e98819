"""Rows or points as places, and finding the place that a route means."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import TypeVar

from campaign.maps.distances import Position, km_between
from campaign.maps.entries import LONGEST_NAME, MAX_AMOUNT, KeyMaker, PlaceEntry
from campaign.maps.readers.columns import FLAGS, FORTRESSES
from campaign.maps.readers.layers import Source
from games.files.text import fold, quoted

USUAL_INCOME = Decimal(3)
RICHEST_INCOME = 10
SNAP_KM = 25

_CELLS = (0.01, 0.06, 0.5)  # degrees: the finest is searched first
_CELL_HOLDS = 30  # so that a heap of places on one spot cannot slow the search
_NEUTRAL = ("", "neutral", "none", "nobody")
_AXES = {"lon": "EW", "lat": "NS"}
_PART = r"([0-9]{1,3}(?:[.,][0-9]+)?) ?"
_DEGREES = re.compile(rf"{_PART}[°º]? ?(?:{_PART}['′’] ?)?(?:{_PART}[\"″”] ?)?([NSEWnsew])")

Meaning = TypeVar("Meaning")


def _word(source: Source, column: str, meanings: Mapping[str, Meaning], hint: str) -> Meaning:
    word = fold(source[column])
    if word and word not in meanings and word == fold(source.table.heading(column)):
        word = "yes"  # as in a column "Port" that holds "port" or nothing
    if word not in meanings or (not word and source[column].strip("-–— ")):
        raise source.refusal(f"{quoted(source[column])} is not understood. Write {hint}.", column)
    return meanings[word]


def _name(source: Source, column: str) -> str:
    if len(source[column]) > LONGEST_NAME or re.search(r"[\x00-\x1f]", source[column]):
        raise source.refusal(f"a name is plain text, {LONGEST_NAME} letters at most.", column)
    return str(source[column])


def _degrees(source: Source, column: str) -> float:
    """From -6.29, or 6.29 W, or degrees, minutes and seconds."""
    if not (match := _DEGREES.fullmatch(source[column])) or match[4].upper() not in _AXES[column]:
        return float(source.number(column, -180, 180))
    parts = (float(each.replace(",", ".")) for each in match.groups("0")[:3])
    degrees = sum(part / 60**place for place, part in enumerate(parts))
    if degrees > 180:
        raise source.refusal(f"{quoted(match[0])} is more than 180.", column)
    return -degrees if match[4] in "WSws" else degrees


def position_of(source: Source) -> Position:
    lon, lat = source.lines[0][0] if source.lines else (_degrees(source, it) for it in _AXES)
    if abs(lat) > 90:
        raise source.refusal("no latitude is beyond 90. Is it swapped with the longitude?", "lat")
    return Position(round(float(lon), 6), round(float(lat), 6))


def _spelling(reference: str) -> str:
    """A spreadsheet may turn the id 17 into 17.0."""
    return fold(re.sub(r"(?<=\d)[.,]0{1,2}$", "", reference))


class Gazetteer:
    """`places` is those that are kept; any that were cropped away are known, but have no key."""

    def __init__(self, sources: Sequence[Source], kept: Sequence[bool]) -> None:
        self.owners: dict[str, str] = {}
        self.places: dict[int, PlaceEntry] = {}
        self.positions = [position_of(source) for source in sources]
        self._new_key, self._new_side_key = KeyMaker(), KeyMaker()
        self._side_keys: dict[str, str] = {}
        self._known: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._cells: dict[tuple[float, int, int], list[int]] = defaultdict(list)
        ranks = (it.number("rank", 0, 10**9) for it in sources if it["rank"] and not it["income"])
        self.top_rank = max(ranks, default=Decimal(0))
        self._has_incomes = any(source["income"] for source in sources)
        for index, source in enumerate(sources):
            self._note(index, source)
            if kept[index]:
                self.places[index] = self._place(source, self.positions[index])

    def _note(self, index: int, source: Source) -> None:
        if source["id"] and ("id", source["id"]) in self._known:
            raise source.refusal(f"{quoted(source['id'])} is also another place’s.", "id")
        for column in ("id", "name"):
            if source[column]:
                self._known[column, source[column]].append(index)
                self._known[f"near {column}", _spelling(source[column])].append(index)
        lon, lat = self.positions[index]
        for size in _CELLS:
            cell = self._cells[size, int(lon // size), int(lat // size)]
            if len(cell) < _CELL_HOLDS:
                cell.append(index)

    def _place(self, source: Source, position: Position) -> PlaceEntry:
        name = _name(source, "name")
        if not name:
            raise source.refusal("the place has no name.", "name")
        return PlaceEntry(
            key=self._new_key(name, "place"),
            name=name,
            lon=position.lon,
            lat=position.lat,
            owner=self._owner(_name(source, "owner")),
            income=self._income(source),
            port=_word(source, "port", FLAGS, "yes or no"),
            fortress=_word(
                source, "fortress", FORTRESSES, "no, hill fort, walled town or legionary fortress"
            ),
        )

    def _owner(self, name: str) -> str | None:
        if fold(name) in _NEUTRAL:
            return None
        if fold(name) not in self._side_keys:
            key = self._side_keys[fold(name)] = self._new_side_key(name, "side")
            self.owners[key] = name
        return self._side_keys[fold(name)]

    def _income(self, source: Source) -> Decimal:
        if source["income"]:
            return round(source.number("income", 0, MAX_AMOUNT), 2)
        if self._has_incomes:
            return Decimal(0)
        if self.top_rank:
            rank = source.number("rank", 0, 10**9) if source["rank"] else Decimal(0)
            return Decimal(int(RICHEST_INCOME * rank / self.top_rank))
        return USUAL_INCOME

    def named(self, source: Source, column: str) -> int:
        """The place that one end of a route gives by id or by name."""
        reference = source[column]
        if not reference:
            raise source.refusal("the route has no place at this end.", column)
        spelling = _spelling(reference)
        tries = (
            ("id", reference),
            ("name", reference),
            ("near id", spelling),
            ("near name", spelling),
        )
        found = next((self._known[each] for each in tries if each[1] and each in self._known), [])
        if not found:
            raise source.refusal(f"{quoted(reference)} is not among the places.", column)
        if len(found) > 1:
            raise source.refusal(
                f"{len(found)} places are called {quoted(reference)}. Rename them, or give "
                "each an id and use that here.",
                column,
            )
        return found[0]

    def _around(self, position: Position, size: float) -> Iterator[int]:
        column, row = int(position.lon // size), int(position.lat // size)
        for east, north in product((-1, 0, 1), repeat=2):
            yield from self._cells.get((size, column + east, row + north), ())

    def at(self, position: Position, *, roughly: bool) -> int | None:
        """The place within about 500 m of a line's corner, or `roughly` within SNAP_KM."""
        for size in _CELLS if roughly else _CELLS[:1]:
            near = (
                (km_between(position, self.positions[it]), it)
                for it in self._around(position, size)
            )
            km, index = min(near, default=(0, None))
            if index is not None and km <= size / _CELLS[-1] * SNAP_KM:
                return index
        return None
