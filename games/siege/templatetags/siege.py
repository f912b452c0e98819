"""`{% fortress_plan fortress works %}` draws a fortress on any page that links siege/plan.css."""

from django import template
from django.utils.safestring import SafeString

from games import drawing
from games.siege.plan import Plan, draw
from rules.siege.fortress import Fortress
from rules.siege.places import facts
from rules.siege.setup import SiegeSetup
from rules.siege.works import Works

register = template.Library()


@register.simple_tag
def draw_plan(plan: Plan, link: str = "", site: int | None = None) -> SafeString:
    return drawing.draw("games/siege/plan.jinja", plan=plan, link=link, site=site)


@register.simple_tag
def fortress_plan(fortress: Fortress, works: Works | None = None) -> SafeString:
    return draw_plan(draw(fortress, works))


@register.filter
def state_of_walls(setup: SiegeSetup) -> list[tuple[str, str]]:
    """What the plan shows, in words. Sections that are alike are given together."""
    alike: dict[str, list[str]] = {}
    for site in setup.fortress.sites:
        seen = ", ".join(facts(setup.fortress, site, setup.works.at(site)))
        alike.setdefault(seen or "untouched", []).append(str(site or "keep"))
    if len(alike) == 1:
        return [("All round", seen) for seen in alike]
    return [(", ".join(sites), seen) for seen, sites in alike.items()]
