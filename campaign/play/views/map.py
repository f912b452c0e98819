"""A campaign's home: what to do next, and the map to do it on."""

import hashlib
from functools import partial
from typing import Any

from django.contrib.messages import get_messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaign.play import annals, chart
from campaign.play.command import Command, commands_of
from campaign.play.council import Council
from campaign.play.duty import Duty
from campaign.play.forms import SIEGE_FORMS
from campaign.play.giving import order_page
from campaign.play.intelligence import PlaceReport
from campaign.play.scenario import scenario_of
from campaign.play.views.orders import suggestions
from campaign.roles import Roles
from campaign.services.history import report_for
from campaign.views.access import campaign_page
from rules.campaign.orders import Split

HEADLINES = 5
PICTURE_KEPT_SECONDS = 3600


@campaign_page
def campaign_map(request: HttpRequest, roles: Roles) -> HttpResponse:
    council = Council(roles)
    picked = _picked(request, council)
    context = partial(_context, request, council, picked)
    return order_page(request, council, "campaign/play/map.html", context, picked.get("forms", ()))


def _context(request: HttpRequest, council: Council, picked: dict[str, Any]) -> dict[str, Any]:
    roles, view, commands = council.roles, council.view, commands_of(council)
    news_of = annals.last_reported(view)
    news = report_for(roles, news_of) if news_of and not picked else []
    drawing = chart.chart(roles.campaign, view)
    digest = hashlib.sha256(repr(drawing).encode()).hexdigest()[:16]
    return {
        "duty": Duty(roles),
        "commands": commands,
        "chart": drawing,
        # A large map is most of the page, so it is not sent again with every tap.
        "is_chart_held": request.headers.get("Chart-Held") == digest,
        "marks": {"digest": digest, **_marks(council, commands, picked)},
        "winner": view.sides.get(view.winner or ""),
        "news_of": news_of,
        "news": annals.headlines(news, HEADLINES),
        # A receipt shows beside the map, where the thumb is, and not at the top of the page.
        "messages": (),
        "notes": list(get_messages(request)) if request.method != "POST" else (),
        **picked,
    }


def _picked(request: HttpRequest, council: Council) -> dict[str, Any]:
    """What the sheet beside the map is about."""
    view, place = council.view, request.GET.get("place", "")
    if army := view.armies.get(request.GET.get("army", "")):
        command = Command(council, army, request.GET.get("to", ""))
        forms = command.forms(SIEGE_FORMS, request.POST)
        there = PlaceReport(council, command.to or army.place)
        return {"command": command, "forms": forms, "there": there}
    if place in view.holdings:
        return {"there": PlaceReport(council, place)}
    if "suggest" in request.GET and council.is_open:
        return {"suggesting": True, "suggested": suggestions(council)}
    return {}


def _marks(council: Council, commands: list[Command], picked: dict[str, Any]) -> chart.Json:
    view, command = council.view, picked.get("command")
    if "suggested" in picked:
        return {"paths": chart.paths(view, (it for it, _ in picked["suggested"]), draft=True)}
    splits = [order for order in council.orders if isinstance(order, Split)]
    paths = chart.paths(view, [*(each.task for each in commands), *splits])
    if command is None:
        return {"paths": paths, "place": picked["there"].key if picked else ""}
    paths += chart.paths(view, (each.order for each in command.marches[:1]), draft=True)
    return {"paths": paths, **chart.reach(command)}


@require_safe
@campaign_page
def pulse(request: HttpRequest, roles: Roles) -> HttpResponse:
    """Asked every few seconds by an open page, to learn whether it is out of date."""
    duty = Duty(roles)
    return JsonResponse({"moment": duty.moment, "pulse": duty.pulse})


@require_safe
@campaign_page
def picture(request: HttpRequest, roles: Roles) -> HttpResponse:
    drawn = scenario_of(roles.campaign).picture
    if drawn is None:
        raise Http404
    response = HttpResponse(drawn.data, content_type="image/webp")
    patch_cache_control(response, private=True, max_age=PICTURE_KEPT_SECONDS)
    return response
