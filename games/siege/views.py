from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from games.errors import refusals_on
from games.files.numbers import plain
from games.siege import plan, wording
from games.siege.builder import STARTING_POINTS
from games.siege.forms import OPENING, SiegeForm
from games.views.visits import start_game
from rules.results import Party
from rules.siege.fortress import DITCH_COSTS, KEEP_COST, SECTION_COSTS
from rules.siege.setup import SiegeSetup


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    """Any post but the last only draws the page again, with its fortress and totals."""
    form = SiegeForm(request.POST.dict() if request.method == "POST" else OPENING, request.user)
    starting = "start" in request.POST
    if request.headers.get("HX-Request"):
        form.take_pasted_lists_as_read()
    if starting and form.is_valid():
        place, names = form.cleaned_data["title"], form.names()
        title = f"The siege of {place}" if place else " v ".join(names.values())
        with refusals_on(form):
            return start_game(request, "siege", form.setup(), title=title, names=names)
    context = _drawn(form) | {"refused": starting}
    return render(request, "games/siege/setup.html", context, status=400 if starting else 200)


def _drawn(form: SiegeForm) -> dict[str, Any]:
    setup = form.setup()
    return {
        "form": form,
        "plan": plan.draw(form.ring),
        "site": form.site,
        "section": form.ring.section(form.site),
        "presets": [(key, key.replace("-", " ").capitalize()) for key in STARTING_POINTS],
        "section_costs": SECTION_COSTS,
        "ditch_costs": DITCH_COSTS,
        "keep_cost": KEEP_COST,
        "budget": setup.settings.army_points,
        "sides": {party.value: _side(form, setup, party) for party in Party},
        "checklist": wording.CHECKLIST,
        "warning": wording.artillery_warning(setup.settings),
    }


def _side(form: SiegeForm, setup: SiegeSetup, party: Party) -> dict[str, Any]:
    reserve = setup.reserve(party)
    return {
        "party": party,
        "rows": form.rows(party),
        "train": form.train(party),
        "errors": form[party].errors,
        "spent": plain(setup.spent(party)),
        "reserve": plain(abs(reserve)),
        "is_over": reserve < 0,
    }
