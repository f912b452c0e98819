from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from games.errors import refusals_on
from games.files.numbers import plain
from games.siege import plan, wording
from games.siege.builder import STARTING_POINTS, is_built
from games.siege.flaws import flaws
from games.siege.forms import OPENING, TITLE, SiegeForm
from games.views.setups import SetupPage
from rules.results import Party
from rules.siege.fortress import DITCH_COSTS, KEEP_COST, SECTION_COSTS
from rules.siege.setup import SiegeSetup


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    """Any post but the last only draws the page again, with its fortress and totals."""
    page = SetupPage(request, "siege", starting="start" in request.POST)
    answers = page.answers
    form = SiegeForm(OPENING if answers is None else answers.dict(), request.user)
    setup = form.setup()
    if page.starting and form.is_valid():
        place, names = form.cleaned_data["title"], form.names()
        title = TITLE.format(place) if place else " v ".join(names.values())
        with refusals_on(form):
            return page.start(setup, title=title, names=names)
    return page.show("games/siege/setup.html", flaws(form, setup), **_drawn(form, setup))


def _drawn(form: SiegeForm, setup: SiegeSetup) -> dict[str, Any]:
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
        "is_built": is_built(form.ring),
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
