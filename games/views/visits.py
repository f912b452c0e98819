"""Who is looking at a game's pages: an account, the holder of a link, or both."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from games import services
from games.access import Access, Person, as_spectator, usable_key
from games.models import Game

_KEYS = "game_keys"
_MOST_KEYS = 100


def person_of(request: HttpRequest) -> Person:
    user = request.user if request.user.is_authenticated else None
    return Person(user, request.session.get(_KEYS, ()))


def too_many(request: HttpRequest) -> HttpResponse:
    return render(request, "429.html", status=429)


def game_page(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Calls `view(request, access)` for somebody who may see the game named in the address."""

    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, game_id: UUID, **arguments: Any) -> HttpResponseBase:
        game = get_object_or_404(Game, pk=game_id)
        if "key" in request.GET:
            _remember(request, game, request.GET["key"])
        try:
            access = as_spectator(game, person_of(request))
        except PermissionDenied:
            if request.user.is_authenticated or _KEYS in request.session or request.method != "GET":
                raise
            return redirect_to_login(request.get_full_path())
        if "key" in request.GET and access.may_claim and not access.is_host:
            services.claim_seat(game, access.person)
            messages.success(request, "You have joined this game, and it counts in your record.")
            access = as_spectator(game, access.person)
        return view(request, access, **arguments)

    return checked


def show(
    request: HttpRequest, access: Access, template: str, /, status: int = 200, **context: Any
) -> HttpResponse:
    game = access.game
    context |= {"game": game, "kind": game.game_kind, "access": access}
    return render(request, f"games/{template}.html", context, status=status)


def _remember(request: HttpRequest, game: Game, key: str) -> None:
    if not (usable_key(key) and game.seats.filter(key=key).exists()):
        raise PermissionDenied("This link no longer works. Ask a player for a new one.")
    keys = request.session.get(_KEYS, [])
    if key not in keys:
        request.session[_KEYS] = [*keys, key][-_MOST_KEYS:]
