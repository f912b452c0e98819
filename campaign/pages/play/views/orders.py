"""A side's orders without the map, and every revision of them."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign.pages.play.command import commands_of
from campaign.pages.play.next_step import NextStep
from campaign.pages.play.order_page import order_page
from campaign.pages.play.order_sheet import OrderSheet
from campaign.pages.play.past_turns import view_at
from campaign.pages.play.staff_form import StaffForm
from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles, as_player
from campaign.services.commands import direct
from games.errors import refusals_on
from rules.campaign.general import plan_orders
from rules.campaign.wording import describe_order

REVISIONS_A_PAGE = 20


def advice(order_sheet: OrderSheet) -> dict[str, Any]:
    view = order_sheet.view
    own = filter(order_sheet.may_give, plan_orders(view))
    suggested = [(order, describe_order(view, order)) for order in own]
    unsaved = "The suggested orders are not saved yet." if suggested else ""
    return {"suggesting": True, "suggested": suggested, "unsaved": unsaved}


@campaign_page
def orders(request: HttpRequest, roles: Roles) -> HttpResponse:
    as_player(roles.campaign, roles.user)
    order_sheet = OrderSheet(roles)
    staff_form = StaffForm(order_sheet, request.POST if "direct" in request.POST else None)
    if staff_form.is_valid():
        with refusals_on(staff_form):
            direct(roles.campaign, roles.account, staff_form.armies, staff_form.new_plan)
            messages.success(request, "Saved, and your commanders have been told of any change.")
            return redirect(request.path)
    suggesting = "suggest" in request.GET and order_sheet.is_open
    context = {
        "next_step": NextStep(roles),
        "staff_form": staff_form,
        "commands": [each for each in commands_of(order_sheet) if order_sheet.owns(each.army)],
        "winner": order_sheet.view.sides.get(order_sheet.view.winner or ""),
        **(advice(order_sheet) if suggesting else {}),
        **_revisions(request, order_sheet, order_sheet.turn),
    }
    if staff_form.is_bound:
        shown = {"order_sheet": order_sheet, "view": order_sheet.view, **context}
        return show(request, roles, "campaign/pages/play/orders.html", shown, 400)
    return order_page(request, order_sheet, "campaign/pages/play/orders.html", context)


@require_safe
@campaign_page
def revisions(request: HttpRequest, roles: Roles, turn: int) -> HttpResponse:
    order_sheet = OrderSheet(roles)
    if not 1 <= turn <= order_sheet.turn:
        raise Http404
    context = _revisions(request, order_sheet, turn)
    return order_page(request, order_sheet, "campaign/pages/play/revisions.html", context)


def _revisions(request: HttpRequest, order_sheet: OrderSheet, turn: int) -> dict[str, object]:
    side = as_player(order_sheet.campaign, order_sheet.roles.user)
    filed = side.submissions.filter(turn=turn).select_related("user").reverse()
    page = Paginator(filed, REVISIONS_A_PAGE).get_page(request.GET.get("page"))
    is_open = order_sheet.is_open and turn == order_sheet.turn
    then = order_sheet.view if is_open else view_at(order_sheet.roles, turn)
    return {
        "turn": turn,
        "turns": range(1, order_sheet.turn + 1),
        "page": page,
        "can_restore": is_open,
        "counting": filed.filter(superseded=False).first(),
        "revisions": [
            (each, [(order, describe_order(then, order)) for order in each.orders]) for each in page
        ],
    }
