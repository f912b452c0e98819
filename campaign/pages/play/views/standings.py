"""C15: who is ahead and why, and how it all ended."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.pages.play.past_turns import last_reported
from campaign.pages.play.prestige_chart import graph
from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles
from rules.campaign.prestige import Standing, standings
from rules.campaign.view import View
from rules.words import mid_sentence


@require_safe
@campaign_page
def campaign_standings(request: HttpRequest, roles: Roles) -> HttpResponse:
    view = roles.view()
    rows, turns = standings(view), last_reported(view)
    context = {
        "view": view,
        "rows": [(row, view.sides[row.side]) for row in rows],
        "graph": turns and graph(rows, view.sides, turns),
        "winner": view.sides.get(view.winner or ""),
        "verdict": _verdict(view, rows),
    }
    return show(request, roles, "campaign/pages/play/standings.html", context)


def _verdict(view: View, rows: list[Standing]) -> str:
    """How it was won, or drawn."""
    first, *others = sorted(rows, key=lambda row: row.side != view.winner)
    if view.winner is None or not others:
        return f"The leaders end on {first.total} prestige."
    if all(view.sides[row.side].overlord for row in others) or first.rank > 1:
        return "No other side is still free."
    rival = mid_sentence(view.sides[others[0].side].name)
    return f"{first.total} prestige, against {others[0].total} for {rival}."
