"""The list of scenarios, and each one's overview."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from campaign.pages.workshop import starts
from campaign.pages.workshop.classic_start import ClassicStart
from campaign.pages.workshop.contents import Contents
from campaign.pages.workshop.open_scenario import (
    OpenScenario,
    for_readers,
    for_the_author,
    form_status,
    member,
)
from campaign.pages.workshop.rule_forms import house_rules_of
from campaign.scenarios.drawing import map_data
from campaign.scenarios.files import write_scenario
from campaign.services import scenarios as services
from campaign.throttles import MapReadings
from games.errors import refusals_on
from games.files.downloads import attachment

_HAD_ALREADY = (
    "You have exactly this scenario already, so nothing was added. "
    "For a second, choose “Make a copy to change” below."
)
STARTS: dict[str, type[starts.Start]] = {
    "classic": ClassicStart,
    "geography": starts.Groundwork,
    "picture": starts.PictureForm,
    "files": starts.MapFilesForm,
    "scenario": starts.ScenarioFileStart,
}


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    listings, user = services.catalogue(member(request)), request.user
    shelves = {
        "mine": [each for each in listings if each.author == user],
        "shipped": [each for each in listings if each.author is None],
        "others": [each for each in listings if each.author not in (user, None)],
    }
    return render(request, "campaign/pages/workshop/index.html", shelves)


@login_required
def new(request: HttpRequest, way: str = "picture") -> HttpResponse:
    if way not in STARTS:
        raise Http404
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = STARTS[way](*sent, user=request.user)
    if form.is_valid():
        with refusals_on(form):
            MapReadings.insist(request, "maps have been made")
            scenario = form.made()
            if ref := services.same_as(member(request), scenario):
                messages.warning(request, _HAD_ALREADY)
                return redirect("workshop:overview", ref)
            ref = services.create(member(request), scenario)
            for note in form.notes:
                messages.info(request, note)
            return redirect(f"workshop:{form.lands_on}", ref)
    context = {"form": form, "way": way}
    return render(request, "campaign/pages/workshop/new.html", context, status=form_status(form))


@require_safe
@for_readers
def overview(opened: OpenScenario) -> HttpResponse:
    return opened.render(
        "overview",
        "overview",
        map=map_data(opened.scenario, opened.url("picture")),
        contents=Contents(opened.scenario),
        last_turn=opened.scenario.rules().last_turn,
        house_rules=list(house_rules_of(opened.scenario)),
    )


@require_safe
@for_readers
def listed(opened: OpenScenario, tab: str) -> HttpResponse:
    return opened.render(tab, tab, contents=Contents(opened.scenario))


@require_safe
@for_readers
def picture(opened: OpenScenario) -> HttpResponse:
    if opened.scenario.picture is None:
        raise Http404
    data = services.picture_of(opened.user, opened.ref)
    return HttpResponse(data, "image/webp", headers={"Cache-Control": "private, no-cache"})


@require_safe
@for_readers
def download(opened: OpenScenario) -> HttpResponse:
    data = write_scenario(services.scenario_by_ref(opened.user, opened.ref))
    name = f"{slugify(opened.scenario.title) or 'scenario'}.json"
    return attachment(data, "application/json", name)


@require_POST
@for_readers
def copy(opened: OpenScenario) -> HttpResponse:
    had = opened.user.scenarios.count()
    ref = services.copy(opened.user, opened.ref)
    if opened.user.scenarios.count() > had:
        messages.success(opened.request, "This copy is yours to change.")
    else:
        messages.warning(opened.request, _HAD_ALREADY)
    return redirect("workshop:overview", ref)


@require_POST
@for_the_author
def go_ahead(opened: OpenScenario) -> HttpResponse:
    return opened.go_ahead(opened.request.POST.get("step", ""))


@require_POST
@for_the_author
def share(opened: OpenScenario) -> HttpResponse:
    services.share(opened.user, opened.ref, opened.request.POST.get("shared") == "yes")
    return opened.go_to("overview")


@require_POST
@for_the_author
def delete(opened: OpenScenario) -> HttpResponse:
    services.delete(opened.user, opened.ref)
    messages.success(opened.request, f"“{opened.scenario.title}” is deleted.")
    return redirect("workshop:index")
