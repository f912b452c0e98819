"""A table copied out as lines, so that one reader and one preview serve every kind of file.

Each row keeps its number. A cell that makes no sense in its column is copied as "[grade? Q]",
which stops the line from being read until somebody corrects it.
"""

import re
from collections.abc import Iterable, Iterator

from games.files.numbers import plain
from games.files.sheets import Row, Sheet, is_workbook, workbook_sheets
from games.files.tables import Record, Table, csv_table, sheet_table
from games.files.text import decode, fold
from games.lists.limits import MAX_CHARACTERS, MAX_LINES, tidy_name
from games.lists.reader.commands import heading_of
from games.lists.reader.tokens import Kind, tokens_of
from rules.reasons import Refusal

NOT_READ = "Not read:"

COLUMNS = {
    "count": ("quantity", "qty", "elements", "no of elements", "number of elements", "bases",
              "stands", "number", "num", "no", "#"),
    "type": ("troop type", "dbm type", "dbm class", "class", "classification", "code", "dbm"),
    "name": ("unit name", "unit", "description", "troop description", "troops", "troop", "element"),
    "drill": ("reg/irr", "reg/irreg", "regular/irregular", "r/i", "training"),
    "grade": ("dbm grade", "grading", "quality"),
    "role": ("general", "generals", "gen", "leader", "rank"),
    "command": ("cmd", "command no", "corps", "wing"),
    "Legio VI type": ("legio vi", "legio vi class", "legio type", "field type"),
    "Legio VI grade": ("legio grade", "field grade"),
    "traits": ("trait", "special", "abilities"),
    "AP each": ("price", "cost each", "points each", "price each", "each", "unit cost",
                "unit price", "ap per element", "cost per element", "points per element"),
    "total AP": ("total", "total cost", "total points", "ap total", "subtotal"),
    "AP": ("points", "pts", "cost"),
}  # fmt: skip

_DESCRIBING = ("type", "name", "Legio VI type")
_HEADING_WORDS = {
    fold(word)
    for name, others in COLUMNS.items()
    for each in (name, *others)
    for word in each.split()
} | {"me", "ee", "notes"}
_NOTHING = ("", "no", "n", "none", "false", "0", "na")
_YES = ("yes", "y", "x", "true", "1")
_TOTAL = re.compile(r"(?:sub-?|grand |army |command )?totals?\b[^a-z]*(?:ap|points)?$", re.I)


def file_as_text(data: bytes) -> str:
    """A text file as it is, or a CSV file or a workbook as lines."""
    if not is_workbook(data):
        return table_as_text(decode(data))
    sheets = workbook_sheets(data, MAX_LINES)
    if not sheets:
        return ""
    found = [(sheet, sheet_table(sheet, COLUMNS, (), MAX_LINES)) for sheet in sheets]
    sheet, table = max(found, key=lambda each: (_is_a_list(each[1]), _has_classes(each[0])))
    text = _page(_table_lines(table) if table and _is_a_list(table) else map(_as_typed, sheet.rows))
    others = [f"{NOT_READ} the sheet “{each.name}”" for each in sheets if each is not sheet]
    return "\n".join([text, *others])


def table_as_text(text: str) -> str:
    """Text with a row of headings is a table. Any other is returned as it is."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"The list is longer than the limit of {MAX_CHARACTERS:,} characters.")
    table = csv_table(text, COLUMNS, (), MAX_LINES, least=2)
    return _page(_table_lines(table)) if table and _is_a_list(table) else text


def is_row_of_headings(text: str) -> bool:
    words = re.findall(r"[^\s,;|]+", text)
    return len(words) > 2 and all(fold(word) in _HEADING_WORDS for word in words)


def _is_a_list(table: Table | None) -> bool:
    return (
        table is not None
        and len(table.positions) > 1
        and not any("“" in cell for cell in table.header.cells)
        and any(column in table for column in _DESCRIBING)
        and ("count" in table or "type" in table)
    )


def _has_classes(sheet: Sheet) -> bool:
    return any(Kind.TROOPS in _kinds(cell) for row in sheet.rows[:20] for cell in row.cells[:10])


def _page(lines: Iterable[tuple[int, str]]) -> str:
    page: list[str] = []
    for number, line in lines:
        page += [""] * (number - 1 - len(page)) + [line]
    return "\n".join(page)


def _as_typed(row: Row) -> tuple[int, str]:
    return row.number, ", ".join(filter(None, row.cells))


def _table_lines(table: Table) -> Iterator[tuple[int, str]]:
    yield from map(_as_typed, table.titles)
    used = set(table.positions.values())
    unused = [f"“{cell}”" for at, cell in enumerate(table.header.cells) if cell and at not in used]
    headings = f"// Headings: {'/'.join(filter(None, table.header.cells))}"
    yield table.header.number, f"{NOT_READ} the column {', '.join(unused)}" if unused else headings
    for row in table.rows:
        yield row.number, _row_as_line(Record(table, row))


def _row_as_line(record: Record) -> str:
    filled = [cell for cell in record.row.cells if cell]
    if _TOTAL.match(filled[0]) and not _kinds(record["type"]) & {Kind.TROOPS}:
        total = record["total AP"] or record["AP"]
        return f"Total: {total} AP" if total else f"// {' '.join(filled)}"
    if filled == [record["command"]]:
        return _command(record["command"])
    if len(filled) == 1 or not any(record[column] for column in _DESCRIBING):
        return _as_typed(record.row)[1]
    parts = (
        _command(record["command"]),
        _number(record, "count", "{} x"),
        _role(record["role"]),
        _dbm_class(record),
        _legio_class(record),
        _name(record),
        _number(record, "AP each", "@ {} AP"),
        _number(
            record, "AP", "@ {} AP" if record["total AP"] and not record["AP each"] else "{} AP"
        ),
        _number(record, "total AP", "= {} AP"),
        _surplus(record),
    )
    return " ".join(filter(None, parts))


def _doubt(column: str, cell: str) -> str:
    return f"[{column.lower()}? {re.sub(r'[][“”]', ' ', cell)}]"


def _kinds(cell: str) -> set[Kind]:
    try:
        return {token.kind for token in tokens_of(cell[:200])}
    except Refusal:
        return set()


def _command(cell: str) -> str:
    if not fold(cell):
        return ""
    for text in (cell, f"Command {cell}"):
        if (heading := heading_of(text)) and not heading.rest:
            return f"{text}:"
    return f"Command “{tidy_name(cell)}”:"


def _number(record: Record, column: str, form: str) -> str:
    cell = record[column]
    if not fold(cell):
        return ""
    marked = {Kind.COUNT} if column == "count" else {Kind.POINTS}
    if _kinds(cell) == marked and cell[0].isalnum():
        return form.format(tokens_of(cell)[0].value)
    try:
        return form.format(plain(record.number(column, minimum=0)))
    except Refusal:
        return _doubt(column, cell)


def _role(cell: str) -> str:
    if fold(cell) in _NOTHING:
        return ""
    if fold(cell) in _YES:
        return "General"
    return cell if Kind.ROLE in _kinds(cell) else _doubt("role", cell)


def _dbm_class(record: Record) -> str:
    drill, grade = record["drill"], record["grade"]
    drill = {"r": "Reg", "i": "Irr"}.get(fold(drill), drill)
    if fold(drill) and _kinds(drill) != {Kind.DRILL}:
        drill = _doubt("drill", drill)
    if fold(grade):
        bracketed = f"({grade.strip('()')})"
        known = _kinds(bracketed) in ({Kind.GRADE}, {Kind.FIELD_GRADE})
        grade = bracketed if known else f" {_doubt('grade', grade)}"
    return f"{drill} {record['type']}{grade}".strip()


def _legio_class(record: Record) -> str:
    field_type, grade, traits = (record[c] for c in ("Legio VI type", "Legio VI grade", "traits"))
    if fold(field_type) and Kind.TROOPS not in _kinds(field_type):
        return _doubt("Legio VI type", field_type)
    if fold(grade) and _kinds(f"grade {grade}") != {Kind.FIELD_GRADE}:
        return _doubt("Legio VI grade", grade)
    if fold(traits) in _NOTHING:
        traits = ""
    elif not _kinds(traits) <= {Kind.TRAIT, Kind.TROOPS, Kind.BREAK}:
        return _doubt("traits", traits)
    graded = f"{field_type} grade {grade}" if fold(grade) else field_type
    inside = ", ".join(filter(None, (graded.strip(), traits)))
    return f"[{inside}]" if inside else ""


def _name(record: Record) -> str:
    """A name is left open to the reader where it may be what gives the class or the general."""
    name = record["name"]
    if not name or not (record["type"] or record["Legio VI type"]):
        return name
    telling = _kinds(name) - {Kind.WORD}
    open_to_reading = Kind.ROLE in telling and "role" not in record.table
    if "traits" not in record.table and telling and telling <= {Kind.TROOPS, Kind.TRAIT}:
        open_to_reading = not any(token.is_code for token in tokens_of(name[:200]))
    return name if open_to_reading else f"“{tidy_name(name)}”"


def _surplus(record: Record) -> str:
    beyond = record.row.cells[len(record.table.header.cells) :]
    return _doubt("cell with no heading", " ".join(beyond)) if beyond else ""
