"""C15: who is ahead and why, and how it all ended."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.play.annals import last_reported
from campaign.play.graph import graph
from campaign.roles import Roles
from campaign.views.access import campaign_page, show
from rules.campaign.prestige import standings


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
        "margin": rows[0].total - rows[1].total if len(rows) > 1 else 0,
    }
    return show(request, roles, "campaign/play/standings.html", context)
