"""What every kind's set-up page shares: starting, changing a set-up, and beginning from another.

`?from=ID` fills the page in from a stand-alone game, and `?change=ID` also offers to replace it.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode

from games import services
from games.access import Access, as_spectator
from games.lists.fields import as_pasted, taken_as_read
from games.lists.flaws import Flaw
from games.lists.services import lists_of
from games.models import Game
from games.services.lifecycle import may_change_setup
from games.throttles import NewGames
from games.views.visits import person_of, too_many
from rules.results import Party

_NOT_ANSWERS = ("csrfmiddlewaretoken", "start", "edit", "changing")


def start_game(
    request: HttpRequest,
    kind: str,
    setup: Any,
    *,
    title: str,
    names: Mapping[Party, str],
    answers: str = "",
) -> HttpResponse:
    """Starts a stand-alone game and goes to it: for a visitor, by the link that keeps it."""
    if NewGames.refuses(request):
        return too_many(request)
    creator = person_of(request).user
    game = services.create_game(
        kind, setup, title=title, names=names, creator=creator, answers=answers
    )
    return redirect(game if creator else game.seats.get().link)


class SetupPage:
    """One request for a set-up page, whose template extends `games/setup.html`."""

    def __init__(self, request: HttpRequest, kind: str, *, starting: bool = True) -> None:
        """`starting` is False for a post that only edits the page."""
        self.request, self.kind = request, kind
        self.earlier = _earlier(request, kind)
        sent = request.method == "POST" and "HX-Request" not in request.headers
        self.starting = starting and sent

    @property
    def answers(self) -> QueryDict | None:
        """What to bind the form to. None for a page that opens with its defaults."""
        if self.request.method == "POST":
            answers = self.request.POST.copy()
        elif self.earlier:
            answers = _answers_of(self.earlier).copy()
        else:
            return None
        for party in () if self.starting else Party:
            answers.update(taken_as_read(answers, party))
        return answers

    def start(self, setup: Any, *, title: str, names: Mapping[Party, str]) -> HttpResponse:
        sent = {name: each for name, each in self.request.POST.lists() if name not in _NOT_ANSWERS}
        told: dict[str, Any] = {
            "title": title,
            "names": names,
            "answers": urlencode(sent, doseq=True),
        }
        if self.earlier and "changing" in self.request.POST:
            services.change_setup(self.earlier.game, self.earlier.person, setup, **told)
            return redirect(self.earlier.game)
        return start_game(self.request, self.kind, setup, **told)

    def show(self, template: str, flaws: Iterable[Flaw] = (), **context: Any) -> HttpResponse:
        """A page that was sent to start a game and comes back has been refused."""
        earlier, asked = self.earlier, "change" in self.request.GET
        changing = asked and earlier and may_change_setup(earlier, earlier.game.state)
        context |= {
            "earlier": earlier and earlier.game,
            "changing": changing,
            "too_late": asked and not changing,
            "refused": self.starting,
            "flaws": [(flaw, json.dumps(flaw.changes)) for flaw in flaws],
        }
        return render(self.request, template, context, status=400 if self.starting else 200)


def _earlier(request: HttpRequest, kind: str) -> Access | None:
    """Never a campaign's game: a copy would show its armies to the whole club."""
    if not (named := request.GET.get("change") or request.GET.get("from")):
        return None
    try:
        game = get_object_or_404(Game, pk=UUID(named), kind=kind, stands_alone=True)
    except ValueError:
        raise Http404 from None
    return as_spectator(game, person_of(request))


def _answers_of(access: Access) -> QueryDict:
    """As the host gave them. Failing that, worked out from the game, with its armies as text."""
    game = access.game
    given = QueryDict(game.opening.answers)
    own = {f"saved:{each.pk}" for each in lists_of(access.person.user)}
    saved = {choice for party in Party if (choice := given.get(party, "")).startswith("saved:")}
    if given and access.is_host and saved <= own:
        return given
    title = "" if game.title == " v ".join(game.names.values()) else game.title
    answers = dict(game.game_kind.answers(game.setup, title))
    for party, roster in game.rosters.items():
        answers = as_pasted(party, game.names[party], roster) | answers
    filled = {name: each for name, each in answers.items() if each not in (None, "")}
    return QueryDict(urlencode(filled, doseq=True))
