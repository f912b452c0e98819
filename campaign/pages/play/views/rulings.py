"""The log of rulings, as much of it as the reader may see."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles
from campaign.services.rulings import rulings_for

RULINGS_A_PAGE = 50


@require_safe
@campaign_page
def rulings(request: HttpRequest, roles: Roles) -> HttpResponse:
    context = {
        "page": Paginator(rulings_for(roles), RULINGS_A_PAGE).get_page(request.GET.get("page")),
        "umpires": roles.campaign.members.filter(umpire=True).select_related("user"),
    }
    return show(request, roles, "campaign/pages/play/rulings/log.html", context)
