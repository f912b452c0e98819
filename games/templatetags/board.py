"""How a board says what can be done. The logger's script does the rest."""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from pydantic_core import to_jsonable_python

from games.kinds import Deed, Table
from rules.offers import Offer

register = template.Library()


@register.simple_tag
def act(what: Any = None, /, **fields: Any) -> SafeString:
    """Has a button or a form carry an offer with its dice, or an action whole or in part."""
    action = what.action if isinstance(what, Offer) else what
    data = {**to_jsonable_python(action or {}), **to_jsonable_python(fields)}
    attributes = format_html('data-action="{}"', json.dumps(data))
    if isinstance(what, Offer) and what.dice:
        return format_html('{} data-throws="{}"', attributes, _json(what.dice))
    return attributes


@register.simple_tag
def do(deeds: Iterable[Deed]) -> SafeString:
    """Has a button carry several actions, to be entered one after another."""
    return format_html('data-steps="{}"', _json(_steps(deeds)))


@register.simple_tag
def aims(targets: Mapping[str, Iterable[Deed]]) -> SafeString:
    """While this element shows, the link to each of these selections does its deeds instead."""
    return format_html('data-aims="{}"', _json({to: _steps(it) for to, it in targets.items()}))


@register.simple_tag(takes_context=True)
def when(context: template.Context, *selection: object) -> SafeString:
    """Shows an element only with this selection, such as "site=" 3, or else with none at all."""
    query = "".join(map(str, selection))
    table: Table = context["table"]
    wanted = parse_qsl(query)
    shows = all(table.picked.get(k) == v for k, v in wanted) if wanted else not table.picked
    return format_html('data-for="{}"{}', query, "" if shows else " hidden")


def _steps(deeds: Iterable[Deed]) -> list[dict[str, Any]]:
    return [
        {"action": it.offer.action, "throws": it.offer.dice, "says": it.says, "about": it.about}
        for it in deeds
    ]


def _json(value: object) -> str:
    return json.dumps(to_jsonable_python(value), separators=(",", ":"), ensure_ascii=False)
