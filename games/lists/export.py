"""A list as a file. Each says everything about each unit, so it reads back just the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.files.numbers import plain
from games.files.writing import CSV_TYPE, XLSX_TYPE, Cell, write_csv, write_xlsx
from games.lists.limits import tidy_name
from games.lists.roster import commands_of, has_listed_price
from games.lists.wording import ROLE_NAMES, legio_class, unit_in_brief
from rules.prices import PriceList
from rules.troops import Unit, army_points

_HEADINGS = (
    *("Command", "Name", "Count", "Drill", "Type", "Grade", "Role"),
    *("Legio VI type", "Legio VI grade", "Traits", "AP each", "Total AP"),
)


def as_text(name: str, units: Sequence[Unit]) -> str:
    if any(unit.points is not None for unit in units):
        return f"{_commands(name, units, None)}\n"
    return f"{_commands(name, units, None)}\n\nTotal: {plain(army_points(units))} AP\n"


def as_text_to_change(name: str, units: Sequence[Unit], prices: PriceList) -> str:
    """With no total and no listed prices, which would go stale as a line was changed."""
    return _commands(name, units, prices)


def _commands(name: str, units: Sequence[Unit], prices: PriceList | None) -> str:
    lines = [_title(name)]
    for command in commands_of(units):
        lines += ["", command.name, *(_line(it, prices) for it in command.units)]
    return "\n".join(lines)


def _title(name: str) -> str:
    return f"Army: “{tidy_name(name)}”"


def _line(unit: Unit, prices: PriceList | None) -> str:
    if unit.points is not None:
        points = f" @ {plain(unit.points)}" if unit.points else ""
        worth = "" if unit.worth is None else f" worth {plain(unit.worth)}"
        return f"{unit_in_brief(unit)}{points}{worth}"
    details = ", ".join([legio_class(unit) or f"grade {unit.field_grade}", *unit.traits])
    price = "" if prices and has_listed_price(unit, prices) else f" @ {plain(unit.price)} AP"
    return f"{unit_in_brief(unit)} [{details}]{price}"


def _rows(name: str, units: Sequence[Unit]) -> list[Sequence[Cell]]:
    total = ("Total", *[None] * (len(_HEADINGS) - 2), army_points(units))
    return [(_title(name),), _HEADINGS, *map(_row, units), total]


def _row(unit: Unit) -> Sequence[Cell]:
    dbm = (unit.drill, unit.type, unit.grade, unit.role and ROLE_NAMES[unit.role])
    legio = (unit.field_type, unit.field_grade, ", ".join(unit.traits))
    words = [str(each) if each else None for each in (*dbm, *legio)]
    return (unit.command, unit.name, unit.count, *words, unit.price, unit.ap)


@dataclass(frozen=True)
class Format:
    label: str
    content_type: str
    write: Callable[[str, Sequence[Unit]], bytes]


FORMATS = {
    "txt": Format("Text", "text/plain; charset=utf-8", lambda *army: as_text(*army).encode()),
    "csv": Format("CSV", CSV_TYPE, lambda *army: write_csv(_rows(*army))),
    "xlsx": Format("Excel", XLSX_TYPE, lambda *army: write_xlsx(_rows(*army), header_row=2)),
}
