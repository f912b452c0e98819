"""The pages that change a scenario's sides, armies, events and rules."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse

from campaign.scenarios.edits import put_settings
from campaign.workshop.bench import Bench, for_the_author
from campaign.workshop.parts import PartForm
from campaign.workshop.rule_forms import CHAPTERS, RulesForm
from campaign.workshop.side_forms import DescriptionForm, ObjectiveForm, SideForm, TreatiesForm
from campaign.workshop.troop_forms import ArmyForm, EventForm, GarrisonForm
from games.errors import refusals_on

PARTS: dict[str, type[PartForm]] = {
    "description": DescriptionForm,
    "side": SideForm,
    "objective": ObjectiveForm,
    "treaties": TreatiesForm,
    "army": ArmyForm,
    "garrison": GarrisonForm,
    "event": EventForm,
}


@for_the_author
def edit(bench: Bench, part: str, address: str | None = None) -> HttpResponse:
    if part not in PARTS:
        raise Http404
    form = PARTS[part](bench, address)
    if form.entry and "remove" in bench.request.POST:
        bench.revise(form.removed)
        return bench.go_to(form.tab)
    if form.is_valid():
        with refusals_on(form):
            bench.revise(form.saved)
            return bench.go_to(form.tab)
    return bench.render("part", form.tab, form=form, back=bench.url(form.tab))


@for_the_author
def rules(bench: Bench, chapter: str) -> HttpResponse:
    if chapter not in CHAPTERS:
        raise Http404
    posted = bench.request.POST
    form = RulesForm(CHAPTERS[chapter], bench.scenario, posted or None)
    if "reset" in posted or form.is_valid():
        values = form.published() if "reset" in posted else form.cleaned_data
        with refusals_on(form):
            bench.revise(partial(put_settings, values=values))
            messages.success(bench.request, "The rules are saved.")
            return bench.go_to("rules", chapter)
    return bench.render("rules", "rules", form=form, chapters=CHAPTERS, chapter=chapter)
