"""C2 and C15: peace, alliance, war, tribute and rebellion."""

from django.http import HttpRequest, HttpResponse

from campaign.play.council import Choice, Council
from campaign.play.giving import order_page
from campaign.play.relations import Neighbour
from campaign.roles import Roles
from campaign.services.letters import addressees
from campaign.views.access import campaign_page
from rules.campaign.orders import Rebel


@campaign_page
def politics(request: HttpRequest, roles: Roles) -> HttpResponse:
    council = Council(roles)
    view, own = council.view, council.view.side
    question = "Rebel? The tribute stops, and war begins next turn."
    context = {
        "neighbours": [Neighbour(council, it) for it in view.sides.values() if own and it != own],
        "treaties": [(each, [view.sides[key] for key in each.sides]) for each in view.treaties],
        "tributaries": [(it, view.sides[it.overlord]) for it in view.sides.values() if it.overlord],
        "overlord": own and view.sides.get(own.overlord or ""),
        "may_rebel_on": own and (own.subdued_on or 0) + view.settings.turns_a_year,
        "rebellion": council.choices([Choice(Rebel(), "Rebel", confirm=question)]),
        "correspondents": [side.key for side in addressees(roles) if side],
        "rebelling": council.given_with("kind", "rebel"),
    }
    return order_page(request, council, "campaign/play/politics.html", context)
