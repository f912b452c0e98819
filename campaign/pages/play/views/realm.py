"""C14: a side's treasury and places, and what it raises and builds there."""

from django.http import Http404, HttpRequest, HttpResponse

from campaign.pages.play.forms import RecruitForm
from campaign.pages.play.intelligence import PlaceReport
from campaign.pages.play.order_page import order_page
from campaign.pages.play.order_sheet import OrderSheet
from campaign.pages.shared.access import campaign_page
from campaign.roles import Roles, as_player
from campaign.services.history import ledger_of

LEDGER_TURNS = 3


@campaign_page
def realm(request: HttpRequest, roles: Roles) -> HttpResponse:
    side = as_player(roles.campaign, roles.user)
    order_sheet = OrderSheet(roles)
    view = order_sheet.view
    own = [
        PlaceReport(order_sheet, key) for key, it in view.holdings.items() if it.owner == side.key
    ]
    recruiting = RecruitForm(order_sheet, request.POST)
    may_spend = order_sheet.is_open and order_sheet.leads
    can_recruit = may_spend and recruiting.depots and view.side and view.side.recruiting
    forms = [recruiting] if can_recruit else []
    since = 1 if "all" in request.GET else view.turn - LEDGER_TURNS
    context = {
        "places": sorted(own, key=lambda each: (-each.place.income, each.place.name)),
        "income": sum(each.place.income for each in own),
        "overlord": view.sides.get(side.overlord or ""),
        "besieging": any(siege.besieger == side.key for siege in view.sieges.values()),
        "ledger": ledger_of(roles.campaign, side, since)[::-1],
        "has_earlier": since > 1,
        "forms": forms,
    }
    return order_page(request, order_sheet, "campaign/pages/play/realm.html", context, forms)


@campaign_page
def place(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    order_sheet = OrderSheet(roles)
    if key not in order_sheet.view.holdings:
        raise Http404
    context = {"there": PlaceReport(order_sheet, key)}
    return order_page(request, order_sheet, "campaign/pages/play/place.html", context)
