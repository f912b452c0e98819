"""The pages that change a scenario's sides, armies, events and rules."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse

from campaign.pages.workshop.open_scenario import OpenScenario, for_the_author
from campaign.pages.workshop.parts import PartForm
from campaign.pages.workshop.rule_forms import CHAPTERS, RulesForm
from campaign.pages.workshop.side_forms import (
    BattlesForm,
    DescriptionForm,
    ObjectiveForm,
    SideForm,
    TreatiesForm,
)
from campaign.pages.workshop.troop_forms import ArmyForm, EventForm, GarrisonForm
from campaign.scenarios import classic
from campaign.scenarios.edits import put_settings
from games.errors import refusals_on

_GONE = (
    "This {} was changed or removed after this page was opened, so nothing was saved. "
    "Save again to add yours as a new one."
)
PARTS: dict[str, type[PartForm]] = {
    "description": DescriptionForm,
    "battles": BattlesForm,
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
    request, removing = opened.request, "remove" in opened.request.POST
    if form.is_gone and (removing or not form.is_bound):
        messages.warning(request, f"That {part} has been changed or removed already.")
        return opened.go_to(form.tab)
    if form.is_gone and not (form.is_valid() and form.was_sent_before()):
        form.add_error(None, _GONE.format(part))
    elif form.entry and removing:
        with refusals_on(form):
            if response := _remove(opened, form):
                return response
    elif form.is_valid():
        with refusals_on(form):
            if form.was_sent_before():
                messages.info(request, f"That {part} is here already, so nothing was added.")
            else:
                opened.revise(form.saved)
            return opened.go_to(form.tab)
    action = opened.url("edit", part) if form.is_gone else request.get_full_path()
    return opened.render("part", form.tab, form=form, action=action, back=opened.url(form.tab))


def _remove(opened: OpenScenario, form: PartForm) -> HttpResponse | None:
    if unseen := form.changed_elsewhere():
        for name, now in unseen.items():
            form.warn_of(name, now)
        return None
    if isinstance(form, SideForm):
        return opened.step(
            form.removed, opened.url(form.tab), "A side’s troops and plans go with it."
        )
    opened.revise(form.removed)
    return opened.go_to(form.tab)


@for_the_author
def rules(opened: OpenScenario, chapter: str) -> HttpResponse:
    if chapter not in CHAPTERS:
        raise Http404
    posted = opened.request.POST
    form = RulesForm(CHAPTERS[chapter], opened.scenario.rules(), posted or None)
    presets = {"reset": form.published(), "classic": classic.PRESET}
    preset = next((values for button, values in presets.items() if button in posted), None)
    if preset or form.is_valid():
        values = preset or form.cleaned_data
        with refusals_on(form):
            change, here = partial(put_settings, values=values), opened.url("rules", chapter)
            why = "The scenario would end before some of its events."
            return opened.step(change, here, why, ["The rules are saved."])
    return opened.render("rules", "rules", form=form, chapters=CHAPTERS, chapter=chapter)
