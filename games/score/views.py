from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from games.errors import refusals_on
from games.score.forms import StartForm
from games.views.setups import SetupPage
from rules.results import Party


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    page = SetupPage(request, "score")
    form = StartForm(page.answers, request.user, request.GET.get("rules", ""))
    if form.is_valid() and page.starting:
        with refusals_on(form):
            setup = form.setup()
            names = {party: setup.army(party).name for party in Party}
            title = form.cleaned_data["title"] or " v ".join(names.values())
            return page.start(setup, title=title, names=names)
    return page.show("games/score/start.html", form=form)
