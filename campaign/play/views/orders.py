"""A side's orders without the map, and every revision of them."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.play.annals import view_at
from campaign.play.command import commands_of
from campaign.play.council import Council
from campaign.play.duty import Duty
from campaign.play.giving import order_page
from campaign.roles import Roles, as_player
from campaign.views.access import campaign_page
from rules.campaign.general import plan_orders
from rules.campaign.orders import Order
from rules.campaign.wording import describe_order

REVISIONS_A_PAGE = 20


def suggestions(council: Council) -> list[tuple[Order, str]]:
    return [(order, describe_order(council.view, order)) for order in plan_orders(council.view)]


@campaign_page
def orders(request: HttpRequest, roles: Roles) -> HttpResponse:
    as_player(roles.campaign, roles.user)
    council = Council(roles)
    suggesting = "suggest" in request.GET and council.is_open
    context = {
        "duty": Duty(roles),
        "commands": [each for each in commands_of(council) if council.owns(each.army)],
        "winner": council.view.sides.get(council.view.winner or ""),
        "suggesting": suggesting,
        "suggested": suggestions(council) if suggesting else (),
        **_revisions(request, council, council.turn),
    }
    return order_page(request, council, "campaign/play/orders.html", context)


@require_safe
@campaign_page
def revisions(request: HttpRequest, roles: Roles, turn: int) -> HttpResponse:
    council = Council(roles)
    if not 1 <= turn <= council.turn:
        raise Http404
    context = _revisions(request, council, turn)
    return order_page(request, council, "campaign/play/revisions.html", context)


def _revisions(request: HttpRequest, council: Council, turn: int) -> dict[str, object]:
    side = as_player(council.campaign, council.roles.user)
    filed = side.submissions.filter(turn=turn).select_related("user").reverse()
    page = Paginator(filed, REVISIONS_A_PAGE).get_page(request.GET.get("page"))
    is_open = council.is_open and turn == council.turn
    then = council.view if is_open else view_at(council.roles, turn)
    return {
        "turn": turn,
        "turns": range(1, council.turn + 1),
        "page": page,
        "can_restore": is_open,
        "counting": filed.filter(superseded=False).first(),
        "revisions": [
            (each, [(order, describe_order(then, order)) for order in each.orders]) for each in page
        ],
    }
