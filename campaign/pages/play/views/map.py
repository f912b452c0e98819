"""A campaign's home: what to do next, and the map to do it on."""

import hashlib
from functools import partial
from typing import Any

from django.contrib.messages import get_messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaign.pages.play import chart, past_turns
from campaign.pages.play.command import Command, commands_of
from campaign.pages.play.forms import SIEGE_FORMS
from campaign.pages.play.intelligence import PlaceReport
from campaign.pages.play.next_step import NextStep
from campaign.pages.play.order_page import order_page
from campaign.pages.play.order_sheet import OrderSheet
from campaign.pages.play.views.orders import advice
from campaign.pages.shared.access import campaign_page
from campaign.roles import Roles
from campaign.services.history import report_for
from campaign.services.origins import scenario_of
from games.drawing.figures import safe_json
from rules.campaign.orders import Split

HEADLINES = 5
PICTURE_KEPT_SECONDS = 3600


@campaign_page
def campaign_map(request: HttpRequest, roles: Roles) -> HttpResponse:
    order_sheet = OrderSheet(roles)
    picked = _picked(request, order_sheet)
    context = partial(_context, request, order_sheet, picked)
    return order_page(
        request, order_sheet, "campaign/pages/play/map.html", context, picked.get("forms", ())
    )


def _context(
    request: HttpRequest, order_sheet: OrderSheet, picked: dict[str, Any]
) -> dict[str, Any]:
    roles, view, commands = order_sheet.roles, order_sheet.view, commands_of(order_sheet)
    news_of = past_turns.last_reported(view)
    news = report_for(roles, news_of) if news_of and not picked else []
    drawing = chart.chart(roles.campaign, view)
    written = safe_json(drawing)
    digest = hashlib.sha256(written.encode()).hexdigest()[:16]
    return {
        "next_step": NextStep(roles),
        "commands": commands,
        "chart": drawing,
        # A large map is most of the page, so it is not sent again with every tap.
        "chart_json": "" if request.headers.get("Chart-Held") == digest else written,
        "marks": {"digest": digest, **_marks(order_sheet, commands, picked)},
        "winner": view.sides.get(view.winner or ""),
        "news_of": news_of,
        "news": past_turns.headlines(news, HEADLINES),
        # A receipt shows beside the map, where the thumb is, and not at the top of the page.
        "messages": (),
        "notes": list(get_messages(request)) if request.method != "POST" else (),
        **picked,
    }


def _picked(request: HttpRequest, order_sheet: OrderSheet) -> dict[str, Any]:
    """What the sheet beside the map is about."""
    view, place = order_sheet.view, request.GET.get("place", "")
    # C21: a commander's map opens on their army, until they have given it an order.
    is_due = not request.GET and order_sheet.is_open and not order_sheet.roles.is_ready
    own = order_sheet.own_army if is_due and order_sheet.own_army not in order_sheet.tasks else ""
    if army := view.armies.get(request.GET.get("army", own)):
        command = Command(order_sheet, army, request.GET.get("to", ""))
        forms = command.forms(SIEGE_FORMS, request.POST)
        there = PlaceReport(order_sheet, command.to or army.place)
        drawn = command.marches and not any(each.chosen for each in command.marches)
        unsaved = f"The march to {there.place.name} is not saved yet." if drawn else ""
        return {"command": command, "forms": forms, "there": there, "unsaved": unsaved}
    if place in view.holdings:
        return {"there": PlaceReport(order_sheet, place)}
    if "suggest" in request.GET and order_sheet.is_open:
        return advice(order_sheet)
    return {}


def _marks(order_sheet: OrderSheet, commands: list[Command], picked: dict[str, Any]) -> chart.Json:
    view, command = order_sheet.view, picked.get("command")
    if "suggested" in picked:
        return {"paths": chart.paths(view, (it for it, _ in picked["suggested"]), draft=True)}
    splits = [order for order in order_sheet.orders if isinstance(order, Split)]
    paths = chart.paths(view, [*(each.task for each in commands), *splits])
    if command is None:
        return {"paths": paths, "place": picked["there"].key if picked else ""}
    paths += chart.paths(view, (each.order for each in command.marches[:1]), draft=True)
    return {"paths": paths, **chart.reach(command)}


@require_safe
@campaign_page
def pulse(request: HttpRequest, roles: Roles) -> HttpResponse:
    """Asked every few seconds by an open page, to learn whether it is out of date."""
    next_step = NextStep(roles)
    return JsonResponse({"moment": next_step.moment, "pulse": next_step.pulse})


@require_safe
@campaign_page
def picture(request: HttpRequest, roles: Roles) -> HttpResponse:
    drawn = scenario_of(roles.campaign).picture
    if drawn is None:
        raise Http404
    response = HttpResponse(drawn.data, content_type="image/webp")
    patch_cache_control(response, private=True, max_age=PICTURE_KEPT_SECONDS)
    return response
