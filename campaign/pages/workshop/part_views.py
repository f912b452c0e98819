"""The pages that change a scenario's sides, armies, events and rules."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse

from campaign.pages.workshop.open_scenario import OpenScenario, for_the_author
from campaign.pages.workshop.parts import PartForm
from campaign.pages.workshop.rule_forms import CHAPTERS, RulesForm
from campaign.pages.workshop.side_forms import (
    DescriptionForm,
    ObjectiveForm,
    SideForm,
    TreatiesForm,
)
from campaign.pages.workshop.troop_forms import ArmyForm, EventForm, GarrisonForm
from campaign.scenarios.edits import put_settings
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
def edit(opened: OpenScenario, part: str, address: str | None = None) -> HttpResponse:
    if part not in PARTS:
        raise Http404
    form = PARTS[part](opened, address)
    if form.entry and "remove" in opened.request.POST:
        opened.revise(form.removed)
        return opened.go_to(form.tab)
    if form.is_valid():
        with refusals_on(form):
            opened.revise(form.saved)
            return opened.go_to(form.tab)
    return opened.render("part", form.tab, form=form, back=opened.url(form.tab))


@for_the_author
def rules(opened: OpenScenario, chapter: str) -> HttpResponse:
    if chapter not in CHAPTERS:
        raise Http404
    posted = opened.request.POST
    form = RulesForm(CHAPTERS[chapter], opened.scenario, posted or None)
    if "reset" in posted or form.is_valid():
        values = form.published() if "reset" in posted else form.cleaned_data
        with refusals_on(form):
            opened.revise(partial(put_settings, values=values))
            messages.success(opened.request, "The rules are saved.")
            return opened.go_to("rules", chapter)
    return opened.render("rules", "rules", form=form, chapters=CHAPTERS, chapter=chapter)
