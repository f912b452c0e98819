"""Chances, modifiers, dice and data, as they are written into a page."""

from fractions import Fraction
from functools import cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from pydantic_core import to_json

# Places on a three by three grid, read like a page.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def percent(chance: float | Fraction) -> str:
    """Never rounds the merely unlikely to impossible, nor the likely to certain."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


@cache
def die(value: int, hits_on: int | None = None) -> SafeString:
    pips = format_html_join(
        "",
        '<circle cx="{}" cy="{}" r="2.2"/>',
        ((6 + 6 * (int(at) % 3), 6 + 6 * (int(at) // 3)) for at in _PIPS.get(value, "")),
    )
    return format_html(
        '<svg class="die{}" viewBox="0 0 24 24" role="img" aria-label="{}">{}</svg>',
        " hit" if hits_on and value >= hits_on else "",
        value,
        pips or format_html('<text x="12" y="17">{}</text>', value),
    )


def safe_json(value: object) -> Markup:
    """Safe in a script element, or between single quotes."""
    return htmlsafe_json_dumps(value, lambda it: to_json(it).decode())
