"""The pages at the desk that only look: a campaign as it stands, its map, and a preview."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaign import store
from campaign.models import Campaign
from campaign.pages.desk.alerts import alerts_in
from campaign.pages.desk.forms.orders import order_sheet_of
from campaign.pages.play import chart
from campaign.pages.play.past_turns import last_reported
from campaign.pages.shared.access import show
from campaign.roles import Roles
from campaign.services.attendance import roll_call
from campaign.services.history import events_of_turn
from campaign.services.rulings import rulings_for
from campaign.services.umpire import resolving, rewinding
from rules.campaign import game, reports
from rules.campaign.events import Happening
from rules.campaign.orders import Order

LATEST_RULINGS = 5
SPECTATORS = "-"


def overview(request: HttpRequest, roles: Roles, campaign: Campaign) -> HttpResponse:
    state = store.load(campaign)
    roll = roll_call(campaign, state).values()
    events = game.umpire_view(state).scheduled
    context = {
        "alerts": alerts_in(campaign),
        "roll": [(each, order_sheet_of(roles, each.side, each.submission).given) for each in roll],
        "may_go_on": resolving.may_go_on(campaign),
        "may_rewind": bool(rewinding.points(campaign)),
        "events": [(each, state.sides.get(each.side or "")) for each in events],
        "rulings": rulings_for(roles)[:LATEST_RULINGS],
    }
    return show(request, roles, "campaign/pages/desk/overview.html", context)


def whole_map(request: HttpRequest, roles: Roles, campaign: Campaign) -> HttpResponse:
    """Everything or, with `?side=`, exactly what one side or a spectator is shown."""
    state, viewpoint = store.load(campaign), request.GET.get("side", "")
    if viewpoint not in ("", SPECTATORS, *state.sides):
        raise Http404
    side = viewpoint if viewpoint in state.sides else None
    view = game.view(state, side) if viewpoint else roles.view()
    reported = last_reported(view)
    events = events_of_turn(campaign, reported)
    context = {
        "viewpoint": viewpoint,
        "viewpoints": [
            ("", "Everything"),
            *((side.key, side.name) for side in state.sides.values()),
            (SPECTATORS, "Spectators"),
        ],
        "chart": chart.chart(campaign, view),
        "extras": {
            "marks": {"paths": chart.paths(view, _tasks(roles))},
            "armies": _pages(campaign.armies, "key"),
            "places": _pages(campaign.holdings, "place"),
        },
        "reported": reported,
        "lines": reports.report(view, events, side)
        if viewpoint
        else reports.full_report(view, events),
    }
    return show(request, roles, "campaign/pages/desk/map.html", context)


def _tasks(roles: Roles) -> Iterator[Order]:
    """Every side's. Only those of armies known in full are drawn."""
    for each in roll_call(roles.campaign, store.load(roles.campaign)).values():
        order_sheet = order_sheet_of(roles, each.side, each.submission)
        yield from (order_sheet.task_of(army) for army in order_sheet.view.armies.values())


def _pages(rows: Any, key: str) -> dict[str, str]:
    """Where a tap on each army or place leads."""
    name = f"admin:campaign_{rows.model._meta.model_name}_change"
    return {each: reverse(name, args=[pk]) for each, pk in rows.values_list(key, "pk")}


def preview(request: HttpRequest, roles: Roles, campaign: Campaign) -> HttpResponse:
    foreseen = resolving.preview(campaign, roles.account)
    view = game.umpire_view(foreseen.state)
    lines = reports.full_report(view, foreseen.events)
    context = {
        "lines": [line for line in lines if line.kind is not Happening.SIGHTED],
        "chart": chart.chart(campaign, view),
        "extras": {},
    }
    return show(request, roles, "campaign/pages/desk/preview.html", context)
