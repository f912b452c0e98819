"""The page at the table, and the two requests by which its script keeps it going."""

import json
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from games import codec, services
from games.access import Access
from games.errors import Stale
from games.history import narrative
from games.history.positions import position_at, standing_entries
from games.kinds import Table
from games.models import Game
from games.services.playing import may_undo
from games.services.steps import Step
from games.views.results import result_status
from games.views.visits import game_page, show
from rules.dice import DiceWanted
from rules.reasons import Refusal

_ENTRIES_SHOWN = 6


@require_safe
@game_page
def table(request: HttpRequest, access: Access) -> HttpResponse:
    return _live(request, access, "logger/page")


@require_safe
@game_page
def live(request: HttpRequest, access: Access) -> HttpResponse:
    if request.headers.get("Game-Revision") == str(access.game.revision):
        return HttpResponse(status=204)
    return _live(request, access, "logger/live")


@require_POST
@game_page
def tap(request: HttpRequest, access: Access) -> HttpResponse:
    """Answers with the table as it now is, or with what must be asked first."""
    try:
        step = codec.parse(Step, _sent(request))
        services.enter(access.game, access.person, step, strict=False)
    except Stale as stale:
        return _live(request, access, "logger/live", status=409, stale=stale)
    except DiceWanted as wanted:
        keys = range(wanted.count + 1) if wanted.hits_on else sorted(set(wanted.faces))
        return show(request, access, "logger/pad", 400, wanted=wanted, keys=keys, typed=step.dice)
    except Refusal as refusal:
        return show(request, access, "logger/refusal", 400, refusal=refusal)
    return _live(request, access, "logger/live")


@require_safe
@game_page
def look_back(request: HttpRequest, access: Access, step: int) -> HttpResponse:
    game = access.game
    with suppress(KeyError, ValueError):
        step = max(int(request.GET["to"]), 0)
    if step > game.step or "to" in request.GET:
        return redirect("games:step", game.pk, min(step, game.step))
    entry = standing_entries(game).filter(step=step).select_related("user").first()
    board = _board(request, game, position_at(game, step), can_act=False)
    return show(request, access, "logger/step", step=step, entry=entry, **board)


def _sent(request: HttpRequest) -> Any:
    try:
        return json.loads(request.body)
    except (ValueError, RecursionError):
        raise Refusal("That tap was garbled on the way. Try it again.") from None


def _live(request: HttpRequest, access: Access, template: str, **context: Any) -> HttpResponse:
    game = access.game
    context |= _board(request, game, game.state, can_act=access.can_act) | result_status(access)
    latest = narrative.latest(game, _ENTRIES_SHOWN)
    return show(request, access, template, latest=latest, may_undo=may_undo(access), **context)


def _board(request: HttpRequest, game: Game, state: Any, *, can_act: bool) -> dict[str, Any]:
    picked = request.GET.copy()
    picked.pop("key", None)
    table = Table(setup=game.setup, state=state, names=game.names, picked=picked, can_act=can_act)
    drawn = {"table": table, "game": game, **game.game_kind.board(table)}
    return {
        "table": table,
        "board": render_to_string(game.game_kind.board_template, drawn, request),
    }
