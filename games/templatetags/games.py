"""Dice, odds, results and links, wherever a game is drawn."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import segno
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games import verdicts
from games.access import Access
from games.history import narrative
from games.links import is_local, link
from games.models import Game, Report
from rules.reasons import Modifier, total
from rules.results import Party, Result
from rules.words import mid_sentence

register = template.Library()
register.filter(mid_sentence)
register.filter(is_local)

# Places on a three by three grid, read like a page.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


@register.filter
def percent(chance: float | Fraction) -> str:
    """Never rounds the merely unlikely to impossible, nor the likely to certain."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


@register.filter
def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


@register.inclusion_tag("games/parts/odds.html")
def odds(rows: Iterable[Sequence[Any]], out_of: int = 0) -> dict[str, Any]:
    """Each row is a label, a chance, and perhaps the party that it favours."""
    bars = [
        {
            "label": label,
            "chance": chance,
            "width": f"{float(chance):.2%}",
            "ways": round(chance * out_of),
            "party": next(iter(party), None) or "",
        }
        for label, chance, *party in rows
    ]
    return {"bars": bars, "out_of": out_of}


@register.inclusion_tag("games/parts/modifiers.html")
def modifiers(items: Sequence[Modifier], label: str = "Total", value: Any = None) -> dict[str, Any]:
    """`value` is for a total that a rule holds up or down."""
    return {"items": items, "label": label, "total": total(items) if value is None else value}


@register.simple_tag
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


@register.simple_tag
def headline(game: Game, result: Any) -> str:
    return verdicts.headline(game.names, result.winner, result.ending)


@register.filter
def side(game: Game, party: str) -> str:
    return game.names[Party(party)] if party else ""


@register.inclusion_tag("games/parts/remark.html")
def remark(access: Access, given: Report | None) -> dict[str, Any]:
    return {"given": given if given and access.may_read_reason(given) else None}


@register.inclusion_tag("games/parts/losses.html")
def losses(game: Game, outcome: Result) -> dict[str, Any]:
    return {"tables": verdicts.losses(game.names, game.rosters, outcome)}


@register.inclusion_tag("games/parts/departures.html")
def departures(game: Game) -> dict[str, Any]:
    return {"entries": narrative.departures(game)}


@register.simple_tag(takes_context=True)
def absolute(context: template.RequestContext, path: str) -> str:
    return link(path, context.request)


@register.simple_tag
def qr(url: str, label: str = "QR code") -> SafeString:
    """Black on white in either theme, which is what cameras read best."""
    drawing = segno.make(url, error="m", micro=False).svg_inline(
        scale=4, light="#fff", svgclass=None, lineclass=None
    )
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(drawing)
    )
