"""Numbers as they are written in different countries: 1,234.5 or 1.234,5 or 1 234,5."""

import re
from collections.abc import Iterable
from decimal import Decimal

from games.files.text import quoted
from rules.reasons import Refusal
from rules.words import figure

_LONGEST = 40


def _pattern(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|\d+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d\d?)?", re.ASCII)


_BY_DECIMAL_MARK = {".": _pattern(".", ","), ",": _pattern(",", ".")}


class Exact(str):
    """A spreadsheet cell that was stored as a number, so that its point is a decimal point."""


def read_number(
    text: str,
    *,
    decimal_mark: str | None = None,
    minimum: Decimal | int | None = None,
    maximum: Decimal | int | None = None,
) -> Decimal:
    """A number such as 1,234 is settled by the decimal mark or by the bounds, or else refused."""
    readings = _readings(text)
    if not readings:
        raise Refusal(f"{quoted(text)} is not a number.")
    values = {readings[decimal_mark]} if decimal_mark in readings else set(readings.values())
    possible = sorted(
        each
        for each in values
        if (minimum is None or each >= minimum) and (maximum is None or each <= maximum)
    )
    if not possible:
        too_small = minimum is not None and min(values) < minimum
        bound = f"less than {minimum}" if too_small else f"more than {maximum}"
        raise Refusal(f"{quoted(text)} is {bound}.")
    if len(possible) > 1:
        fraction, whole = sorted(possible, key=abs)
        raise Refusal(
            f"{quoted(text)} could have a decimal mark or a thousands mark. "
            f"Write {text}0 if it is about {fraction:.1f}, or else {whole}."
        )
    return possible[0]


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The decimal marks of those numbers that can be read in only one way."""
    marked = (it for it in texts if ("." in it or "," in it) and not isinstance(it, Exact))
    each_reading = map(_readings, marked)
    return {mark for readings in each_reading if len(readings) == 1 for mark in readings}


plain = figure


def _readings(text: str) -> dict[str, Decimal]:
    if len(text) > _LONGEST:
        return {}
    if isinstance(text, Exact):
        return {".": Decimal(text)} if Decimal(text).is_finite() else {}
    text = " ".join(re.sub("^[−–‐‑]", "-", text.strip()).split())
    return {
        mark: Decimal(re.sub(rf"[^\d{mark}eE+-]", "", text).replace(mark, "."))
        for mark, pattern in _BY_DECIMAL_MARK.items()
        if pattern.fullmatch(text)
    }
