"""`{% fortress_plan fortress works %}` draws a fortress on any page that links siege/plan.css."""

from typing import Any

from django import template

from games.siege.plan import draw
from rules.siege.fortress import Fortress
from rules.siege.works import Works

register = template.Library()


@register.inclusion_tag("games/siege/plan.html")
def fortress_plan(fortress: Fortress, works: Works | None = None) -> dict[str, Any]:
    return {"plan": draw(fortress, works)}
