"""A list of meeting dates, as an organiser would type or paste it."""

import re
from datetime import date, datetime, time
from typing import Any

from dateutil import parser
from django import forms
from django.utils import timezone

MOST_DATES = 200
_YEAR_FIRST = re.compile(r"\d{4}\D")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)", re.IGNORECASE)
# A comma parts two dates, unless it follows a weekday or comes before a year.
_BETWEEN_DATES = re.compile(
    r"[\n;]|(?<!day)(?<!mon|tue|wed|thu|fri|sat|sun),(?!\s*\d{4}\s*(?:[\n;,]|$))", re.I
)


class DatesField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 5})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=40 * MOST_DATES, **options)

    def clean(self, value: Any) -> tuple[date, ...]:
        parts = (part.strip() for part in _BETWEEN_DATES.split(super().clean(value)))
        dates = {read_date(part, timezone.localdate()) for part in parts if part}
        if len(dates) > MOST_DATES:
            raise forms.ValidationError(f"Give {MOST_DATES} dates at most.")
        return tuple(sorted(dates))


def read_date(text: str, today: date) -> date:
    """With no year, the next such day. Anything that could be two dates is refused."""
    day = _only_reading(text, today.year)
    if day < today:
        day = _only_reading(text, today.year + 1)
    named = _WEEKDAY.search(text)
    if named and named[1].title() != f"{day:%a}":
        raise forms.ValidationError(f"“{text}” is a {day:%A} in {day.year}. Check the date.")
    if abs(day.year - today.year) > 20:
        raise forms.ValidationError(f"“{text}” reads as the year {day.year}. Check the date.")
    return day


def _only_reading(text: str, year: int) -> date:
    def read(default: date, *, dayfirst: bool) -> date:
        start = datetime.combine(default, time())
        return parser.parse(text, default=start, dayfirst=dayfirst, ignoretz=True).date()

    early, late = date(year, 1, 1), date(year, 12, 28)
    try:
        day = read(early, dayfirst=False)
        whole = day == read(late, dayfirst=False)
        other = day if _YEAR_FIRST.match(text) else read(early, dayfirst=True)
    except (ValueError, OverflowError):
        whole = False
    if not whole:
        raise forms.ValidationError(f"“{text}” is not a date. Write it as 13 January {year}.")
    if other != day:
        raise forms.ValidationError(
            f"“{text}” could be {other.day} {other:%B} or {day.day} {day:%B}. Name the month."
        )
    return day
