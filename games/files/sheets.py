"""CSV and XLSX as numbered rows of text, with the empty rows left out."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from openpyxl import Workbook, load_workbook

from games.files.archives import checked_workbook
from games.files.numbers import Exact
from games.files.text import MEGABYTE, narrowed, within_limit
from rules.reasons import Refusal

MAX_CELLS = 1_000_000
LAST_ROW = 100_000

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@])")
_WIDEST_ROW = 16_384  # as in Excel

csv.field_size_limit(MEGABYTE)  # A map tool puts a whole road's positions in one cell.


@dataclass(frozen=True)
class Row:
    """`number` is what an editor or a spreadsheet shows beside it."""

    number: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: tuple[Row, ...]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def csv_rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    number = 1
    try:
        for cells in reader:
            if number > 2 * LAST_ROW or len(cells) > _WIDEST_ROW:
                raise Refusal(
                    f"Row {number}: the file has more rows or columns than the limit allows."
                )
            is_fence = len(cells) == 1 and cells[0].startswith("```")  # as Markdown has round it
            if any(cells) and not is_fence and (row := _row(number, map(_unguarded, cells))):
                yield row
            number = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Row {number}: a quotation mark is out of place or never closed, or a cell is "
            "far too long."
        ) from error


def _unguarded(cell: str) -> str:
    return _FORMULA_GUARD.sub("", cell) if cell[:1] == "'" else cell


def workbook_sheets(data: bytes, max_rows: int) -> list[Sheet]:
    """The visible sheets that hold anything. A formula gives the value last saved with it."""
    if within_limit(data).startswith(_OLD_OFFICE):
        raise Refusal("This is an old or password-protected Office file. Save it as XLSX or CSV.")
    try:
        file = checked_workbook(data, max_rows)
        # openpyxl warns of styles and extensions that it skips; only the values matter here.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(file, read_only=True, data_only=True)
            return list(_sheets(book, max_rows))
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything from openpyxl.
        raise Refusal(
            "The file is not an XLSX workbook, or is damaged. Save it again as XLSX or CSV."
        ) from error


def at_most(rows: Iterable[Row], max_rows: int) -> tuple[Row, ...]:
    kept: list[Row] = []
    for row in rows:
        if len(kept) == max_rows:
            raise Refusal(f"Row {row.number}: the file has more rows than the limit allows.")
        kept.append(row)
    return tuple(kept)


def _sheets(book: Workbook, max_rows: int) -> Iterator[Sheet]:
    cells = 0

    def rows(values: Iterable[tuple[object, ...]]) -> Iterator[Row]:
        nonlocal cells
        for number, each in enumerate(values, start=1):
            if number > LAST_ROW:
                raise Refusal(
                    f"The workbook runs past the limit of row {LAST_ROW:,}. Save it as CSV."
                )
            cells += len(each) + 1
            if cells > MAX_CELLS:
                raise Refusal(f"The workbook spans more than the limit of {MAX_CELLS:,} cells.")
            if each and (row := _row(number, map(_cell_text, each))):
                yield row

    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            # Some programs record the wrong extent, and rows outside it would be lost.
            sheet.reset_dimensions()
            if found := at_most(rows(sheet.iter_rows(values_only=True)), max_rows):
                yield Sheet(sheet.title, found)


def _cell_text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        # Fifteen digits are what a spreadsheet shows, so 0.1 + 0.2 is 0.3.
        return Exact(f"{Decimal(f'{value:.15g}'):f}")
    return "" if value is None else unicodedata.normalize("NFC", str(value))


def _row(number: int, texts: Iterable[str]) -> Row | None:
    cells = [it if isinstance(it, Exact) else " ".join(narrowed(it).split()) for it in texts]
    while cells and not cells[-1]:
        cells.pop()
    return Row(number, tuple(cells)) if cells else None
