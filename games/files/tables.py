"""A table with known columns, found under any title rows in a CSV file or a workbook."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice

from games.files.numbers import decimal_marks, read_number
from games.files.sheets import (
    MAX_CELLS,
    Row,
    Sheet,
    at_most,
    csv_rows,
    is_workbook,
    workbook_sheets,
)
from games.files.text import decode, fold, quoted
from rules.reasons import Refusal

MAX_ROWS = 50_000
MAX_TITLE_ROWS = 30
SEPARATORS = (",", ";", "\t", "|")
MAX_COLUMNS = 200

_TOP = 50_000  # the characters in which a CSV file's headings are sought
_LONGEST_HEADING = 100
_UNIT_IN_BRACKETS = re.compile(r"[(\[].*")
_folded = lru_cache(maxsize=1024)(fold)

Columns = Mapping[str, Sequence[str]]
"""Each column's name, which is its best heading, and its other headings in order of preference."""

Contents = str | Sequence[Sheet]
"""A CSV file's text, or a workbook's sheets."""


@dataclass(frozen=True)
class Table:
    """`separator` is None for a sheet of a workbook, and `sheet` is empty for CSV."""

    titles: tuple[Row, ...]
    header: Row
    rows: tuple[Row, ...]
    positions: Mapping[str, int]
    separator: str | None = None
    sheet: str = ""

    def __iter__(self) -> Iterator["Record"]:
        return map(self.record, self.rows)

    def __contains__(self, column: str) -> bool:
        return column in self.positions

    def heading(self, column: str) -> str:
        return self.header.cells[self.positions[column]] if column in self else column

    def record(self, row: Row) -> "Record":
        record = Record(self, row)
        if self.separator == "," and len(row.cells) > len(self.header.cells):
            raise record.refusal(
                "it has more cells than there are headings. Put quotation marks round any "
                "name or number that holds a comma."
            )
        return record

    @cached_property
    def decimal_marks(self) -> dict[str, str | None]:
        """Each column's, as its own numbers show, or failing that the other columns'."""
        shown = {
            column: decimal_marks(row.cells[at] for row in self.rows if at < len(row.cells))
            for column, at in self.positions.items()
        }
        anywhere = set().union(*shown.values()) or ({"."} if self.separator == "," else set())
        marks = {column: own or anywhere for column, own in shown.items()}
        return {column: min(each) if len(each) == 1 else None for column, each in marks.items()}


@dataclass(frozen=True)
class Record:
    """A row by column name. A column that the file lacks is empty."""

    table: Table
    row: Row

    def __getitem__(self, column: str) -> str:
        position = self.table.positions.get(column, len(self.row.cells))
        return self.row.cells[position] if position < len(self.row.cells) else ""

    def text(self, column: str) -> str:
        """A cell that must not be empty."""
        if not self[column]:
            raise self.refusal("the cell is empty.", column)
        return self[column]

    def number(
        self,
        column: str,
        minimum: Decimal | int | None = None,
        maximum: Decimal | int | None = None,
    ) -> Decimal:
        text, mark = self.text(column), self.table.decimal_marks[column]
        if self.table.separator == "," and mark == "." and "," in text:
            mark = None  # Commas between cells do not say what one inside a number is.
        try:
            return read_number(text, decimal_mark=mark, minimum=minimum, maximum=maximum)
        except Refusal as refusal:
            raise self.refusal(refusal.reason, column) from refusal

    def refusal(self, cause: str, column: str = "") -> Refusal:
        """To be raised: "Row 7, column “lat”: " and then the cause."""
        sheet = f" of sheet {quoted(self.table.sheet)}" if self.table.sheet else ""
        cell = f", column {quoted(self.table.heading(column))}" if column else ""
        return Refusal(f"Row {self.row.number}{sheet}{cell}: {cause}")


def contents_of(data: bytes) -> Contents:
    return workbook_sheets(data, MAX_ROWS + MAX_TITLE_ROWS) if is_workbook(data) else decode(data)


def find_table(
    contents: Contents, columns: Columns, required: Collection[str], max_rows: int = MAX_ROWS
) -> Table | None:
    """The one table in a file that has the required columns."""
    if isinstance(contents, str):
        return csv_table(contents, columns, required, max_rows)
    tables = [it for each in contents if (it := sheet_table(each, columns, required, max_rows))]
    if len(tables) > 1:
        names = " and ".join(quoted(table.sheet) for table in tables[:2])
        raise Refusal(f"Sheets {names} both have these headings. Keep only the one to be read.")
    return tables[0] if tables else None


def widest_table(contents: Contents, columns: Columns) -> Table | None:
    """For when the headings are not known: they are the fullest row near the top."""
    tops: list[tuple[Sequence[Row], str | None, str]] = []
    if isinstance(contents, str):
        for each in SEPARATORS:
            with suppress(Refusal):
                tops.append((_top(contents, each), each, ""))
    else:
        tops = [(sheet.rows, None, sheet.name) for sheet in contents]
    found = [(row, *top) for top in tops for row in top[0][:MAX_TITLE_ROWS] if len(row.cells) > 1]
    if not found:
        return None
    header, rows, separator, sheet = max(found, key=lambda it: _words_in(it[0]))
    every_row = _all_rows(str(contents), separator) if separator else rows
    below = at_most((row for row in every_row if row.number > header.number), MAX_ROWS)
    return Table((), header, below, positions_in(header, columns), separator, sheet)


def _words_in(row: Row) -> int:
    return sum(cell[:1].isalpha() for cell in row.cells[:MAX_COLUMNS])


def _top(text: str, separator: str) -> list[Row]:
    return list(islice(csv_rows(text[:_TOP], separator, strict=False), MAX_TITLE_ROWS + 1))


def _all_rows(text: str, separator: str) -> Iterator[Row]:
    text = text.rstrip(f"{separator}\r\n")  # Excel may write a million empty rows.
    if text.count(separator) > MAX_CELLS:
        raise Refusal(f"The file has more than the limit of {MAX_CELLS:,} cells.")
    return csv_rows(text, separator)


def csv_table(
    text: str, columns: Columns, required: Collection[str], max_rows: int = MAX_ROWS, least: int = 1
) -> Table | None:
    """The separator is whichever one brings out the most headings, and no fewer than `least`."""
    most, best = least - 1, None
    for separator in SEPARATORS:
        with suppress(Refusal):
            header = _find_header(_top(text, separator), columns, required)
            if header and (known := len(_matches(header, columns))) > most:
                most, best = known, separator
    if best is None:
        return None
    return _table(_all_rows(text, best), columns, required, max_rows, best, "")


def sheet_table(
    sheet: Sheet, columns: Columns, required: Collection[str], max_rows: int = MAX_ROWS
) -> Table | None:
    return _table(iter(sheet.rows), columns, required, max_rows, None, sheet.name)


def _table(
    rows: Iterator[Row],
    columns: Columns,
    required: Collection[str],
    max_rows: int,
    separator: str | None,
    sheet: str,
) -> Table | None:
    top = list(islice(rows, MAX_TITLE_ROWS + 1))
    header = _find_header(top, columns, required)
    if header is None:
        return None
    positions = positions_in(header, columns)
    start = top.index(header)
    below = (row for part in (top[start + 1 :], rows) for row in part if row.cells != header.cells)
    return Table(tuple(top[:start]), header, at_most(below, max_rows), positions, separator, sheet)


def positions_in(header: Row, columns: Columns) -> dict[str, int]:
    positions = {}
    for column, (first, *others) in _matches(header, columns).items():
        if others:
            twice = quoted(header.cells[first])
            raise Refusal(f"Row {header.number}: two columns are headed {twice}. Rename one.")
        positions[column] = first
    return positions


def _find_header(rows: Iterable[Row], columns: Columns, required: Collection[str]) -> Row | None:
    """Of the rows with the required headings, the first with the most."""
    found = [(row, _matches(row, columns)) for row in islice(rows, MAX_TITLE_ROWS + 1)]
    headers = [(row, len(known)) for row, known in found if known and known.keys() >= {*required}]
    return max(headers, key=lambda each: each[1])[0] if headers else None


def _matches(row: Row, columns: Columns) -> dict[str, list[int]]:
    """Where each column's best heading stands. "Length (km)" also answers to "length"."""
    whole: dict[str, list[int]] = {}
    shortened: dict[str, list[int]] = {}
    for position, cell in enumerate(row.cells[:MAX_COLUMNS]):
        if len(cell) <= _LONGEST_HEADING:
            whole.setdefault(_folded(cell), []).append(position)
            shortened.setdefault(_folded(_UNIT_IN_BRACKETS.sub("", cell)), []).append(position)
    found: dict[str, list[int]] = {}
    taken: set[int] = set()
    for headings in (whole, shortened):
        for column, synonyms in columns.items():
            for synonym in map(_folded, (column, *synonyms)):
                free = [each for each in headings.get(synonym, ()) if each not in taken]
                if free and column not in found:
                    found[column] = free
                    taken.update(free)
    return found
