"""A table of places or of routes, whatever kind of file it came from."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from campaign.maps.cautions import listed
from campaign.maps.entries import LONGEST_NAME
from campaign.maps.readers.columns import COLUMNS, TOOLS_OWN
from campaign.maps.readers.features import Line
from games.files.sheets import Row
from games.files.tables import MAX_COLUMNS, Record, Table
from games.files.text import fold, quoted
from rules.reasons import Refusal

_SAMPLE = 200


@dataclass(frozen=True)
class Source(Record):
    """A row, or a feature. `stand_ins` are where to look for a name when it has none."""

    lines: tuple[Line, ...] = ()
    stand_ins: tuple[int, ...] = ()

    def __getitem__(self, column: str) -> str:
        if (cell := super().__getitem__(column)) or column != "name":
            return cell
        cells = self.row.cells
        return next((cells[at] for at in self.stand_ins if at < len(cells) and cells[at]), "")

    @property
    def is_feature(self) -> bool:
        return self.table.header.number == 0  # Its headings were not a row of the file.

    @property
    def where(self) -> str:
        return f"{'Feature' if self.is_feature else 'Row'} {self.row.number}"

    @property
    def label(self) -> str:
        return quoted(self["name"]) if self["name"] else self.where.lower()

    def refusal(self, cause: str, column: str = "") -> Refusal:
        if not self.is_feature:
            return super().refusal(cause, column)
        name = f" ({self.label})" if self["name"] else ""
        return Refusal(f"{self.where}{name}{column and f', {column}'}: {cause}")


@dataclass(frozen=True)
class Layer:
    """What `file` `holds`: "places" or "routes". If it is drawn, `shapes` are by row number."""

    file: str
    holds: str
    table: Table
    shapes: Mapping[int, tuple[Line, ...]] = field(default_factory=dict)
    left_out: Sequence[str] = ()

    def with_columns(self, positions: Mapping[str, int]) -> "Layer":
        return replace(self, table=replace(self.table, positions=positions))

    def sources(self) -> list[Source]:
        needed = ("name", "lon", "lat") if self.holds == "places" else ("from", "to")
        has = {*self.table.positions, *(["name"] if self._stand_ins else [])}
        lacking = [it for it in needed if it not in has]
        if lacking and self.table.rows and not self.shapes:
            names = "; ".join(" or ".join([it, *COLUMNS[self.holds][it][:2]]) for it in lacking)
            raise Refusal(f"These headings that are needed were not found: {names}.")
        return [
            Source(self.table, it.row, self.shapes.get(it.row.number, ()), self._stand_ins)
            for it in self.table
        ]

    def notes(self) -> Iterator[str]:
        if self.left_out:
            yield f"Left out, being neither one point nor a line: {listed(self.left_out)}."
        used = self._used_for_names()
        if used:
            yield f"The places’ names were taken from {self._headings(used, ', or else ')}."
        if unread := [at for at in self._spare if at not in used]:
            headings = self._headings(unread, ", ")
            yield f"These columns of the {self.holds} were not read: {headings}."

    def _headings(self, positions: Collection[int], joint: str) -> str:
        return joint.join(quoted(self.table.header.cells[at]) for at in positions)

    def _cells(self, at: int, rows: Sequence[Row]) -> Iterator[str]:
        return (row.cells[at] for row in rows if at < len(row.cells) and row.cells[at])

    @cached_property
    def _spare(self) -> list[int]:
        """The columns that hold something and are not read."""
        return [
            at
            for at, heading in enumerate(self.table.header.cells[:MAX_COLUMNS])
            if heading and at not in self.table.positions.values()
            if fold(heading) not in TOOLS_OWN and any(self._cells(at, self.table.rows))
        ]

    @cached_property
    def _stand_ins(self) -> tuple[int, ...]:
        """A gazetteer may have "latin" and "modern" in place of a name: short words, all unlike."""
        found = []
        for at in self._spare if self.holds == "places" else ():
            cells = list(self._cells(at, self.table.rows[:_SAMPLE]))
            wordy = all(len(it) <= LONGEST_NAME and re.search(r"[^\W\d]", it) for it in cells)
            if cells and wordy and 10 * len(set(cells)) >= 8 * len(cells):
                found.append(at)
        named = [at for at in found if "name" in fold(self.table.header.cells[at])]
        return tuple(named or found)

    def _used_for_names(self) -> list[int]:
        nameless = [it.row for it in self.table if not it["name"]] if self._stand_ins else []
        firsts = {
            next((at for at in self._stand_ins if any(self._cells(at, [row]))), None)
            for row in nameless
        }
        return [at for at in self._stand_ins if at in firsts]
