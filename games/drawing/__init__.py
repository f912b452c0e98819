"""Boards, and the parts that they share with pages, are Jinja templates.

A board has some thousands of values and is drawn for every tap. With Django's own templates, a tap
took half as long again.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment, StrictUndefined

from games.drawing import controls, figures
from games.files.numbers import plain
from rules.reasons import Modifier, total
from rules.words import mid_sentence, with_capital

_MARKUP_KEPT = 1000


def draw(template: str, /, **context: Any) -> SafeString:
    return mark_safe(render_to_string(template, context, using="jinja2"))


def odds(rows: Iterable[Sequence[Any]], out_of: int = 0) -> SafeString:
    """Each row is a label, a chance, and perhaps the party that it favours."""
    return draw("games/parts/odds.jinja", rows=rows, out_of=out_of)


def modifiers(items: Sequence[Modifier], label: str = "Total", value: Any = None) -> SafeString:
    """`value` is for a total that a rule holds up or down."""
    value = total(items) if value is None else value
    return draw("games/parts/modifiers.jinja", items=items, label=label, total=value)


def environment(**options: Any) -> Environment:
    """A name that a template lacks is an error, or a slip would silently hide a button."""
    jinja = Environment(**options)
    jinja.undefined = StrictUndefined
    tools = controls.act, controls.do, controls.aims, controls.when, figures.die, modifiers, odds
    jinja.globals |= {each.__name__: each for each in tools}
    jinja.globals["remembered"] = lru_cache(_MARKUP_KEPT)
    jinja.filters |= {
        "capfirst": with_capital,
        "mid_sentence": mid_sentence,
        "percent": figures.percent,
        "pluralize": pluralize,
        "points": plain,
        "signed": figures.signed,
    }
    return jinja
