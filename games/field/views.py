from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from games.errors import refusals_on
from games.field.forms import BattleForm
from games.field.historical import BATTLES
from games.views.visits import start_game
from rules.field.setup import BattleSetup
from rules.results import Party


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    form = BattleForm(request.POST if request.method == "POST" else None, request.user)
    if form.is_valid():
        with refusals_on(form):
            return _start(request, form.setup(), form.cleaned_data["title"])
    context = {"form": form, "battles": BATTLES}
    return render(request, "games/field/start.html", context, status=400 if form.errors else 200)


@require_POST
def refight(request: HttpRequest, key: str) -> HttpResponse:
    if key not in BATTLES:
        raise Http404
    return _start(request, BATTLES[key].setup, BATTLES[key].title)


def _start(request: HttpRequest, setup: BattleSetup, title: str) -> HttpResponse:
    names = {party: setup.army(party).name for party in Party}
    return start_game(
        request, "field", setup, title=title or " v ".join(names.values()), names=names
    )
