"""Dice, odds, results and links, wherever a game is drawn."""

from typing import Any

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games import drawing, verdicts
from games.access import Access
from games.drawing import figures
from games.history import narrative
from games.links import is_local, link
from games.models import Game, Report
from rules.results import Party, Result
from rules.words import mid_sentence

register = template.Library()
register.filter(mid_sentence)
register.filter(is_local)
register.filter(figures.percent)
register.filter(figures.signed)
register.simple_tag(figures.die)
register.simple_tag(drawing.modifiers)
register.simple_tag(drawing.odds)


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
