from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from games.errors import refusals_on
from games.field.flaws import flaws
from games.field.forms import BattleForm, drawn_up_as_before
from games.field.historical import BATTLES
from games.views.setups import SetupPage, start_game
from rules.field.setup import BattleSetup
from rules.results import Party


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    page = SetupPage(request, "field")
    form = BattleForm(page.answers, request.user)
    if form.is_valid() and page.starting:
        with refusals_on(form):
            setup = form.setup()
            if page.earlier:
                setup = drawn_up_as_before(setup, page.earlier.game.state.setup)
            names = _names(setup)
            title = form.cleaned_data["title"] or " v ".join(names.values())
            return page.start(setup, title=title, names=names)
    return page.show("games/field/start.html", flaws(form), form=form, battles=BATTLES)


@require_POST
def refight(request: HttpRequest, key: str) -> HttpResponse:
    if key not in BATTLES:
        raise Http404
    battle = BATTLES[key]
    return start_game(
        request, "field", battle.setup, title=battle.title, names=_names(battle.setup)
    )


def _names(setup: BattleSetup) -> dict[Party, str]:
    return {party: setup.army(party).name for party in Party}
