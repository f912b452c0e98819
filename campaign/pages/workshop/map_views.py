"""The map editor, and the pages that bring a map into it."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.maps.cautions import cautions
from campaign.maps.distances import PICTURE_UNITS_A_POINT
from campaign.maps.entries import MAX_COST
from campaign.pages.workshop.open_scenario import OpenScenario, for_the_author
from campaign.pages.workshop.starts import Groundwork
from campaign.scenarios import map_edits
from campaign.scenarios.drawing import map_data
from campaign.scenarios.format import Scenario
from campaign.throttles import MapReadings
from games.errors import refusals_on
from rules.campaign.map import RouteKind
from rules.reasons import Refusal
from rules.siege.fortress import PRESETS


def _cautions(scenario: Scenario) -> list[dict[str, Any]]:
    found = cautions(scenario.places, scenario.routes, on_picture=bool(scenario.picture))
    return [asdict(caution) for caution in found]


@require_safe
@for_the_author
def editor(opened: OpenScenario) -> HttpResponse:
    scenario = opened.scenario
    data = {
        "map": map_data(scenario, opened.url("picture")),
        "cautions": _cautions(scenario),
        "needed": {key: who for who, key in scenario.place_mentions(garrisons=False) if key},
        "garrisons": list(scenario.garrisons),
        "aPoint": PICTURE_UNITS_A_POINT if scenario.picture else scenario.rules().km_a_point,
        "mostCost": MAX_COST,
    }
    fortresses = {key: key.replace("-", " ").capitalize() for key in PRESETS}
    return opened.render("map", "map", data=data, fortresses=fortresses, kinds=list(RouteKind))


@require_POST
@for_the_author
def changes(opened: OpenScenario) -> HttpResponse:
    try:
        made = map_edits.read_changes(opened.request.body)
        scenario = opened.revise(partial(map_edits.change_map, changes=made))
    except Refusal as refusal:
        return JsonResponse({"reason": str(refusal)}, status=400)
    return JsonResponse({"cautions": _cautions(scenario)})


@require_POST
@for_the_author
def fill_in(opened: OpenScenario, edit: Callable[[Scenario], Scenario], then: str) -> HttpResponse:
    unchanged = opened.revise(edit) == opened.scenario
    messages.info(opened.request, "There was nothing to add." if unchanged else "Done.")
    return opened.go_to(then)


@for_the_author
def bring_in(opened: OpenScenario, form_class: type[Groundwork]) -> HttpResponse:
    request = opened.request
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = form_class(*sent, scenario=opened.scenario)
    if form.is_valid():
        with refusals_on(form):
            MapReadings.insist(request, "maps have been made")
            form.read()
            opened.revise(form.applied)
            for note in form.notes:
                messages.info(request, note)
            return opened.go_to("map")
    return opened.render("bring_in", "map", form=form)
