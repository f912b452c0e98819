"""C14: a side's treasury and places, and what it raises and builds there."""

from django.http import Http404, HttpRequest, HttpResponse

from campaign.play.council import Council
from campaign.play.forms import RecruitForm
from campaign.play.giving import order_page
from campaign.play.intelligence import PlaceReport
from campaign.roles import Roles, as_player
from campaign.services.history import ledger_of
from campaign.views.access import campaign_page


@campaign_page
def realm(request: HttpRequest, roles: Roles) -> HttpResponse:
    side = as_player(roles.campaign, roles.user)
    council = Council(roles)
    view = council.view
    own = [PlaceReport(council, key) for key, it in view.holdings.items() if it.owner == side.key]
    recruiting = RecruitForm(council, request.POST)
    can_recruit = council.is_open and recruiting.depots and view.side and view.side.recruiting
    forms = [recruiting] if can_recruit else []
    context = {
        "places": sorted(own, key=lambda each: (-each.place.income, each.place.name)),
        "income": sum(each.place.income for each in own),
        "overlord": view.sides.get(side.overlord or ""),
        "besieging": any(siege.besieger == side.key for siege in view.sieges.values()),
        "ledger": ledger_of(roles.campaign, side)[::-1],
        "forms": forms,
    }
    return order_page(request, council, "campaign/play/realm.html", context, forms)


@campaign_page
def place(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    council = Council(roles)
    if key not in council.view.holdings:
        raise Http404
    context = {"there": PlaceReport(council, key)}
    return order_page(request, council, "campaign/play/place.html", context)
