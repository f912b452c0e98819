"""C2 and C15: peace, alliance, war, tribute and rebellion."""

from django.http import HttpRequest, HttpResponse

from campaign.pages.play.order_page import order_page
from campaign.pages.play.order_sheet import Choice, OrderSheet
from campaign.pages.play.relations import Neighbour
from campaign.pages.shared.access import campaign_page
from campaign.roles import Roles
from campaign.services.letters import addressees
from rules.campaign.conditions import first_turn_to_rebel
from rules.campaign.orders import Rebel


@campaign_page
def politics(request: HttpRequest, roles: Roles) -> HttpResponse:
    order_sheet = OrderSheet(roles)
    view, own = order_sheet.view, order_sheet.view.side
    question = "Rebel? The tribute stops, and war begins next turn."
    context = {
        "neighbours": [
            Neighbour(order_sheet, it) for it in view.sides.values() if own and it != own
        ],
        "treaties": [(each, [view.sides[key] for key in each.sides]) for each in view.treaties],
        "tributaries": [(it, view.sides[it.overlord]) for it in view.sides.values() if it.overlord],
        "overlord": own and view.sides.get(own.overlord or ""),
        "may_rebel_on": own and first_turn_to_rebel(view, own),
        "rebellion": order_sheet.choices([Choice(Rebel(), "Rebel", confirm=question)]),
        "correspondents": [side.key for side in addressees(roles) if side],
        "rebelling": order_sheet.given_with("kind", "rebel"),
    }
    return order_page(request, order_sheet, "campaign/pages/play/politics.html", context)
