"""How a board says what can be done. The logger's script does the rest."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape
from pydantic_core import to_jsonable_python

from games.drawing.figures import safe_json
from games.kinds import Deed, Table
from rules.offers import Offer


def act(what: Any = None, /, **fields: Any) -> Markup:
    """Has a button or a form carry an offer with its dice, or an action whole or in part."""
    action, dice = (what.action, what.dice) if isinstance(what, Offer) else (what, ())
    if fields or not action:
        action = to_jsonable_python(action or {}) | fields
    attributes = f"data-action='{safe_json(action)}'"
    return Markup(f"{attributes} data-throws='{safe_json(dice)}'" if dice else attributes)


def do(deeds: Iterable[Deed]) -> Markup:
    """Has a button carry several actions, to be entered one after another."""
    return Markup(f"data-steps='{safe_json(_steps(deeds))}'")


def aims(targets: Mapping[str, Iterable[Deed]]) -> Markup:
    """While this element shows, the link to each of these selections does its deeds instead."""
    return Markup(f"data-aims='{safe_json({to: _steps(it) for to, it in targets.items()})}'")


@pass_context
def when(context: Context, *selection: object) -> Markup:
    """Shows an element only with this selection, such as "site=", 3, or else with none at all."""
    query = "".join(map(str, selection))
    table: Table = context["table"]
    wanted = parse_qsl(query)
    shows = all(table.picked.get(k) == v for k, v in wanted) if wanted else not table.picked
    return Markup(f'data-for="{escape(query)}"{"" if shows else " hidden"}')


def _steps(deeds: Iterable[Deed]) -> list[dict[str, Any]]:
    return [
        {"action": it.offer.action, "throws": it.offer.dice, "says": it.says, "about": it.about}
        for it in deeds
    ]
