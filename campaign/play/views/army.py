"""One army: its roster, and every order that it can be given."""

from django.http import Http404, HttpRequest, HttpResponse

from campaign.play.command import Command
from campaign.play.council import Council
from campaign.play.forms import CAMP_FORMS, SIEGE_FORMS
from campaign.play.giving import order_page
from campaign.play.intelligence import PlaceReport
from campaign.roles import Roles
from campaign.views.access import campaign_page
from games.errors import Stale


@campaign_page
def army(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    council = Council(roles)
    if key not in council.view.armies:
        # The same answer for a rival's army as for one that does not exist.
        if request.method == "POST" and roles.side:
            raise Stale("You have no such army now. The map shows those that you have.")
        raise Http404
    command = Command(council, council.view.armies[key], request.GET.get("to", ""))
    forms = command.forms((*SIEGE_FORMS, *CAMP_FORMS), request.POST)
    context = {
        "command": command,
        "here": PlaceReport(council, command.army.place),
        "there": command.to and PlaceReport(council, command.to),
        "forms": forms,
    }
    return order_page(request, council, "campaign/play/army.html", context, forms)
