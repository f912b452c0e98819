"""Tables for download, in which nobody's text can become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from games.files.numbers import plain

Cell = str | int | float | Decimal | None

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_LOOKS_LIKE_FORMULA = re.compile(r"[\s']*[=+\-@]")
_WIDEST_COLUMN = 40


def write_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Pass numbers as numbers, or -5 is guarded as text.

    Text is always quoted, for a spreadsheet set to semicolons would split a bare cell at one.
    """
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_guarded(cell) for cell in row] for row in rows)
    return output.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Iterable[Sequence[Cell]], header_row: int = 1) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate(rows, start=1):
        for position, value in enumerate(row, start=1):
            cell = sheet.cell(number, position)
            if isinstance(value, str):
                cell.value = ILLEGAL_CHARACTERS_RE.sub("", value)
                cell.data_type = "s"
            else:
                cell.value = value
            if number <= header_row:
                cell.font = Font(bold=True)
            column = sheet.column_dimensions[get_column_letter(position)]
            column.width = min(max(column.width, len(str(value)) + 2), _WIDEST_COLUMN)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _guarded(cell: Cell) -> Cell:
    if isinstance(cell, Decimal):
        return Decimal(plain(cell))
    return f"'{cell}" if isinstance(cell, str) and _LOOKS_LIKE_FORMULA.match(cell) else cell
