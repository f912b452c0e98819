"""A file of any kind, opened as a layer of places and a layer of routes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from campaign.maps.readers.columns import COLUMNS, PLACE_COLUMNS, SHAPE_COLUMN
from campaign.maps.readers.features import (
    Feature,
    Line,
    Shapes,
    geojson_features,
    kml_features,
    wkt_lines,
)
from campaign.maps.readers.layers import Layer, Source
from games.files.archives import member_ending
from games.files.sheets import MAX_CELLS, Row
from games.files.tables import (
    MAX_COLUMNS,
    Columns,
    Table,
    contents_of,
    find_table,
    positions_in,
    widest_table,
)
from games.files.text import fold
from rules.reasons import Refusal


class MapFile:
    """`name` is what it was given as: "places", which may hold routes too, or "routes"."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.contents = contents_of(member_ending(data, ".kml") or data)
        self.drawing: Table | None = None
        self.shapes: dict[str, dict[int, tuple[Line, ...]]] = {"places": {}, "routes": {}}
        self.left_out: list[str] = []
        text = self.contents.lstrip() if isinstance(self.contents, str) else ""
        if not text and (isinstance(self.contents, str) or not self.contents):
            raise Refusal("The file is empty.")
        if re.match(r'\{\s*["}]|<[?!\w]', text):
            features = geojson_features(text) if text.startswith("{") else kml_features(text)
            self._draw(_tabled(features), [each.lines for each in features])
        elif table := find_table(self.contents, SHAPE_COLUMN, ["WKT"]):
            cells = [record["WKT"] for record in table]
            if any(any(wkt_lines(cell)) for cell in cells):
                self._draw(table, [wkt_lines(cell) for cell in cells])

    def _draw(self, table: Table, lines: Sequence[Iterable[Iterable[Any]]]) -> None:
        named = replace(
            table, positions=positions_in(table.header, {"name": PLACE_COLUMNS["name"]})
        )
        self.drawing, reader = table, Shapes()
        for row, each in zip(table.rows, lines, strict=True):
            try:
                shape = reader.read(each)
            except Refusal as refusal:
                raise Source(named, row).refusal(refusal.reason) from refusal
            if [len(line) for line in shape] == [1]:
                self.shapes["places"][row.number] = shape
            elif shape and all(len(line) > 1 for line in shape):
                self.shapes["routes"][row.number] = shape
            else:
                self.left_out.append(Source(named, row).label)

    def places(self) -> Layer:
        if self.drawing:
            return self._drawn(self.drawing, "places")
        table = (
            find_table(self.contents, PLACE_COLUMNS, ("name", "lon", "lat"))
            or find_table(self.contents, PLACE_COLUMNS, ("lon", "lat"))
            or self._widest(PLACE_COLUMNS)
        )
        return Layer(self.name, "places", table)

    def routes(self) -> Layer | None:
        if self.drawing:
            return self._drawn(self.drawing, "routes")
        if self.name == "places" and isinstance(self.contents, str):
            return None
        table = find_table(self.contents, COLUMNS["routes"], ("from", "to"))
        table = table or (self._widest(COLUMNS["routes"]) if self.name == "routes" else None)
        return Layer(self.name, "routes", table) if table else None

    def _widest(self, columns: Columns) -> Table:
        if table := widest_table(self.contents, columns):
            return table
        raise Refusal("No table was found. It needs a row of headings, and two columns or more.")

    def _drawn(self, table: Table, holds: str) -> Layer:
        shapes = self.shapes[holds]
        rows = tuple(row for row in table.rows if row.number in shapes)
        positions = positions_in(table.header, {**COLUMNS[holds], **SHAPE_COLUMN})
        table = replace(table, rows=rows, positions=positions)
        return Layer(self.name, holds, table, shapes, self.left_out)


def _tabled(features: Sequence[Feature]) -> Table:
    """Properties that are spelt alike, such as "Name" and "name", share a column."""
    names = list(dict.fromkeys(name for each in features for name in each.properties))
    if len(names) > MAX_COLUMNS or len(names) * len(features) > MAX_CELLS:
        raise Refusal("The features have more properties than the limit allows. Export fewer.")
    headings = {fold(name): name for name in reversed(names)}
    folded = {name: fold(name) for name in names}
    columns = list(dict.fromkeys(folded.values()))
    rows = []
    for number, feature in enumerate(features, start=1):
        cells = {folded[name]: cell for name, cell in feature.properties.items() if cell}
        rows.append(Row(number, tuple(cells.get(column, "") for column in columns)))
    return Table((), Row(0, tuple(map(headings.__getitem__, columns))), tuple(rows), {})
