"""A table copied out as lines, so that one reader and one preview serve every kind of file.

Each row keeps its number. A cell that makes no sense in its column is copied as "[grade? Q]",
which stops the line from being read until somebody corrects it.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from games.files.numbers import plain
from games.files.sheets import Row, is_workbook, workbook_sheets
from games.files.tables import Record, Table, csv_table, sheet_table
from games.files.text import decode, fold
from games.lists.limits import MAX_LINES, check_length, tidy_name
from games.lists.reader.commands import as_heading
from games.lists.reader.tokens import Kind, tokens_of
from games.lists.reader.words import COLUMNS, NEVER_A_COUNT, SHORT_CELLS, Sureness
from rules.reasons import Refusal

ABOUT_THE_FILE = "About the file:"

# How a line says what each column says, and what it may then hold.
_SAYINGS = {
    "count": ("{} x", {Kind.COUNT}),
    "role": ("{}", {Kind.RANK, Kind.QUALITY, Kind.TRAIT, Kind.WORD}),
    "drill": ("{}", {Kind.DRILL}),
    "type": ("{}", set(Kind)),
    "grade": ("({})", {Kind.GRADE, Kind.FIELD_GRADE, Kind.QUALITY}),
    "Legio VI type": ("[{}]", {Kind.TROOPS}),
    "Legio VI grade": ("[grade {}]", {Kind.FIELD_GRADE}),
    "traits": ("[{}]", {Kind.TRAIT, Kind.TROOPS, Kind.SEPARATOR}),
    "worth": ("worth {}", {Kind.WORTH}),
    "AP each": ("@ {}", {Kind.PRICE}),
    "AP": ("{} pts", {Kind.POINTS}),
    "total AP": ("= {}", {Kind.TOTAL}),
}
_KNOWN_BY_CONTENTS = ("drill", "grade", "role", "type", "count")
_DESCRIBING = ("type", "name", "Legio VI type")
_TOTAL = re.compile(r"(?:sub-?|grand |army |command )?totals?\b[^a-z]*(?:ap|points)?$", re.I)


def file_as_text(data: bytes) -> str:
    """A text file as it is, or a CSV file or a workbook as lines."""
    if not is_workbook(data):
        return table_as_text(decode(data))
    sheets = workbook_sheets(data, MAX_LINES)
    check_length(" ".join(it[:100] for sheet in sheets for row in sheet.rows for it in row.cells))
    pages = {
        sheet.name: _as_text(sheet_table(sheet, COLUMNS, (), MAX_LINES))
        or _page(map(_as_typed, sheet.rows))
        for sheet in sheets
    }
    best = max(pages, key=lambda name: tokens_of(pages[name][:2000]).has_class, default="")
    others = [f"{ABOUT_THE_FILE} The sheet “{name}” is not read." for name in pages if name != best]
    return "\n".join([pages.get(best, ""), *others])


def table_as_text(text: str) -> str:
    """Text with a row of headings is a table. Any other is returned as it is."""
    check_length(text)
    return _as_text(csv_table(text, COLUMNS, (), MAX_LINES, least=2)) or text


def _as_text(headed: Table | None) -> str:
    if not headed or len(headed.positions) < 2 or "“" in "".join(headed.header.cells):
        return ""
    table = replace(headed, positions=_by_contents(headed))
    if not any(it in table for it in _DESCRIBING) or not ("count" in table or "type" in table):
        return ""
    header = table.header.number, _about_the_columns(headed, table)
    rows = ((row.number, _row_as_line(Record(table, row))) for row in table.rows)
    return _page([*map(_as_typed, table.titles), header, *rows])


def _by_contents(table: Table) -> dict[str, int]:
    """Where each column is. What its cells hold counts for more than its heading."""
    rows = [row.cells for row in table.rows[:30] if sum(map(bool, row.cells)) > 1]

    def holds(at: int, column: str) -> bool:
        cells = [row[at] for row in rows if at < len(row) and row[at]]
        if column == "count" and cells[:3] == ["1", "2", "3"]:  # the rows' own numbers
            return False
        said = [_said(column, cell) for cell in cells]
        sure = [it for it in said if it and (column != "type" or _is_a_type(it))]
        return bool(sure) and 2 * len(sure) >= len(said) - said.count("")

    names = {at: column for column, at in table.positions.items()}
    for column in _KNOWN_BY_CONTENTS:
        if any(holds(at, column) for at in names if names[at] == column):
            continue
        for at, heading in enumerate(table.header.cells[:30]):
            free = at not in names or (names[at] in _KNOWN_BY_CONTENTS and not holds(at, names[at]))
            if free and holds(at, column) and not re.search(NEVER_A_COUNT, heading, re.I):
                # A "Type" that holds no classes beside a column that does is the troops' name.
                instead = "name" if column == "type" and "name" not in table else ""
                names = {n: instead if it == column else it for n, it in names.items()}
                names[at] = column
                break
    return {column: at for at, column in names.items() if column}


def _is_a_type(cell: str) -> bool:
    tokens = tokens_of(cell[:40])
    return tokens.has_class or [it.sureness for it in tokens] == [Sureness.TYPE]


def _about_the_columns(headed: Table, table: Table) -> str:
    names = {at: column for column, at in table.positions.items()}
    odd = [
        f"“{cell}” is read as the {names[at]}" if at in names else f"“{cell}” is not read"
        for at, cell in enumerate(table.header.cells)
        if cell and headed.positions.get(names.get(at, "")) != at
    ]
    return f"{ABOUT_THE_FILE} The column {'; '.join(odd)}." if odd else "// The headings"


def _page(lines: Iterable[tuple[int, str]]) -> str:
    page: list[str] = []
    for number, line in lines:
        page += [""] * (number - 1 - len(page)) + [line]
    return "\n".join(page)


def _as_typed(row: Row) -> tuple[int, str]:
    return row.number, ", ".join(filter(None, row.cells))


def _row_as_line(record: Record) -> str:
    filled = [cell for cell in record.row.cells if cell]
    if _TOTAL.match(filled[0]) and not tokens_of(record["type"][:100]).has_class:
        total = record["total AP"] or record["AP"]
        return f"Total: {total}" if total else f"// {' '.join(filled)}"
    if filled == [record["command"]]:
        return as_heading(record["command"])
    if len(filled) == 1 or not any(record[column] for column in _DESCRIBING):
        return _as_typed(record.row)[1]
    parts = [_cell(record, column) for column in _SAYINGS]
    beyond = " ".join(record.row.cells[len(record.table.header.cells) :])
    surplus = beyond and _doubt("cell with no heading", beyond)
    parts = [as_heading(record["command"]), *parts[:-3], _name(record), *parts[-3:], surplus]
    return " ".join(filter(None, parts))


def _cell(record: Record, column: str) -> str:
    cell = record[column]
    if cell and (column in ("count", "worth") or "AP" in column):
        with suppress(Refusal):
            cell = plain(record.number(column, minimum=0))
    said = _said(column, cell)
    return _doubt(column, cell) if said is None else said


def _said(column: str, cell: str) -> str | None:
    """The cell as a line would say it, or None if it does not belong in the column."""
    cell = SHORT_CELLS.get(column, {}).get(fold(cell), cell)
    if not fold(cell):
        return ""
    saying, kinds = _SAYINGS[column]
    for text in (saying.format(cell), cell):  # The cell may have its own brackets or "AP".
        found = {token.kind for token in tokens_of(text[:100])}
        if column == "type" or (found - {Kind.WORD} and found <= kinds and cell[0] not in "-−"):
            return text
    return None


def _doubt(column: str, cell: str) -> str:
    return f"[{column.lower()}? {re.sub(r'[][“”]', ' ', cell)}]"


def _name(record: Record) -> str:
    """A name is left open to the reader where it may give the class, the general or a trait."""
    name = record["name"]
    if not name or not (record["type"] or record["Legio VI type"]):
        return name
    tokens = tokens_of(name[:100])
    has_rank = tokens.of(Kind.RANK) and "role" not in record.table
    only_words = tokens == tokens.of(Kind.WORD, Kind.TROOPS, Kind.TRAIT) and not tokens.has_class
    has_trait = only_words and tokens != tokens.of(Kind.WORD) and "traits" not in record.table
    return name if has_rank or has_trait else f"“{tidy_name(name)}”"
