"""The map editor, and the pages that bring a map into it."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from campaign.maps.cautions import cautions
from campaign.maps.distances import PICTURE_UNITS_A_POINT
from campaign.maps.entries import MAX_COST
from campaign.pages.workshop.open_scenario import OpenScenario, for_the_author, revision
from campaign.pages.workshop.starts import Groundwork
from campaign.scenarios import map_changes, map_edits
from campaign.scenarios.drawing import map_data
from campaign.scenarios.format import Scenario
from campaign.services import scenarios as services
from campaign.throttles import MapReadings
from games.errors import refusals_on
from rules.campaign.map import RouteKind
from rules.reasons import Refusal
from rules.siege.fortress import PRESETS


def _cautions(scenario: Scenario) -> list[dict[str, Any]]:
    found = cautions(scenario.places, scenario.routes, on_picture=bool(scenario.picture))
    return [asdict(caution) for caution in found]


def _editor_data(opened: OpenScenario, scenario: Scenario) -> dict[str, Any]:
    return {
        "revision": revision(scenario),
        "map": map_data(scenario, opened.url("picture")),
        "cautions": _cautions(scenario),
        "needed": {key: who for who, key in scenario.place_mentions(garrisons=False) if key},
        "garrisons": list(scenario.garrisons),
        "aPoint": PICTURE_UNITS_A_POINT if scenario.picture else scenario.rules().km_a_point,
        "mostCost": MAX_COST,
    }


@require_safe
@for_the_author
def editor(opened: OpenScenario) -> HttpResponse:
    data = _editor_data(opened, opened.scenario)
    fortresses = {key: key.replace("-", " ").capitalize() for key in PRESETS}
    choices = {"fortresses": fortresses, "kinds": list(RouteKind)}
    return opened.render("map", "map", data=data, terms=opened.scenario.rules().terms, **choices)


@require_POST
@for_the_author
def changes(opened: OpenScenario) -> HttpResponse:
    """The reply has the whole map only if the editor's is behind."""
    clashes: list[str] = []
    found: list[str] = []

    def merge(scenario: Scenario) -> Scenario:
        found.append(revision(scenario))
        merged, clashes[:] = map_changes.change_map(scenario, made)
        return merged

    try:
        made = map_changes.read_changes(opened.request.body)
        scenario = services.revise(opened.user, opened.ref, merge)
    except Refusal as refusal:
        return JsonResponse({"reason": str(refusal)}, status=400)
    data = _editor_data(opened, scenario) | {"clashes": clashes}
    if opened.request.GET.get("revision") in found and not clashes:
        del data["map"]
    return JsonResponse(data)


@require_safe
@for_the_author
def swapped(opened: OpenScenario) -> HttpResponse:
    """It stores nothing: the editor takes it as a change of its own, which can be undone."""
    return JsonResponse(map_data(map_edits.swapped_back(opened.scenario), ""))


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
            why = "The new map takes the place of the present one."
            return opened.step(form.applied, opened.url("map"), why, form.notes)
    return opened.render("bring_in", "map", form=form)
