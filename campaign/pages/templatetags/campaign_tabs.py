"""A campaign's pages in five groups at most, as one person may use them."""

from collections.abc import Iterator
from dataclasses import dataclass

from django import template
from django.urls import reverse

from campaign.roles import Roles

register = template.Library()


@dataclass(frozen=True)
class Tab:
    label: str
    url: str
    is_current: bool
    pages: tuple["Tab", ...] = ()


@register.simple_tag
def tabs_for(roles: Roles, here: str) -> list[Tab]:
    """`here` is the name of the route being shown. A group opens on its first page."""
    return [
        Tab(label, pages[0].url, any(page.is_current for page in pages), pages)
        for label, listed in _groups(roles, here)
        if (pages := tuple(page for page in listed if page))
    ]


def _groups(roles: Roles, here: str) -> Iterator[tuple[str, list[Tab | None]]]:
    campaign = roles.campaign

    def page(label: str, route: str, *under: str, shown: object = True) -> Tab | None:
        """It is also current on the routes that begin with its own name, or with one `under`."""
        if not shown:
            return None
        url = reverse(f"campaign:{route}", args=[campaign.slug])
        return Tab(label, url, here.startswith((route, *under)))

    organise = page("Organise", "organise", shown=roles.is_organiser)
    letters = page("Letters", "letters", shown=roles.member)
    yield "Map", [page("Map", "map", "place")]
    if roles.side:
        orders = page("Orders", "orders", "revisions", "army")
        yield "Your side", [orders, page("Realm", "realm"), page("Politics", "politics"), letters]
        letters = None
    elif roles.is_umpire:
        desk = reverse("admin:campaign_campaign_change", args=[campaign.pk])
        yield "Desk", [Tab("Desk", desk, False)]
    else:
        yield "Organise", [organise]
        organise = None
    yield "Games", [page("Games", "engagements", "engagement")]
    news = [page("Report", "reports", "report"), page("Standings", "standings")]
    yield "News", [*news, page("Chronicle", "chronicle"), page("Rulings", "rulings")]
    club = [page("Briefing", "briefing", "house-rules"), page("Members", "members", "member")]
    yield "Club", [*club, letters, page("Export", "data", shown=roles.sees_everything), organise]
