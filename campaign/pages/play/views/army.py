"""One army: its roster, and every order that it can be given."""

from django.http import Http404, HttpRequest, HttpResponse

from campaign.pages.play.command import Command
from campaign.pages.play.forms import CAMP_FORMS, SIEGE_FORMS, SavedSplitForm
from campaign.pages.play.intelligence import PlaceReport
from campaign.pages.play.order_page import order_page
from campaign.pages.play.order_sheet import OrderSheet
from campaign.pages.shared.access import campaign_page
from campaign.roles import Roles
from games.errors import Stale
from rules.campaign.orders import Split


@campaign_page
def army(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    order_sheet = OrderSheet(roles)
    if key not in order_sheet.view.armies:
        # The same answer for a rival's army as for one that does not exist.
        if request.method == "POST" and roles.side:
            raise Stale("You have no such army now. The map shows those that you have.")
        raise Http404
    command = Command(order_sheet, order_sheet.view.armies[key], request.GET.get("to", ""))
    forms = command.forms((*SIEGE_FORMS, *CAMP_FORMS), request.POST)
    splits = (each.order for each in command.given if isinstance(each.order, Split))
    if command.takes_orders:
        forms[:0] = [SavedSplitForm(order_sheet, request.POST, command.army, it) for it in splits]
    context = {
        "command": command,
        "here": PlaceReport(order_sheet, command.army.place),
        "there": command.to and PlaceReport(order_sheet, command.to),
        "forms": forms,
    }
    return order_page(request, order_sheet, "campaign/pages/play/army.html", context, forms)
