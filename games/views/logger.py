"""The page at the table, and the two requests by which its script keeps it going."""

import json
from contextlib import suppress
from typing import Any

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games import codec
from games.access import Access
from games.drawing import draw
from games.errors import Stale
from games.history import narrative
from games.history.opponent import commander_of
from games.history.positions import position_at, recent_actions, standing_entries
from games.kinds import Deed, Table
from games.models import Game
from games.services.lifecycle import may_change_setup
from games.services.playing import may_undo
from games.services.taps import Overtaken, Tap, enter_tap
from games.views.results import result_status
from games.views.visits import game_page, show
from rules.dice import DiceWanted
from rules.offers import Throw
from rules.reasons import Refusal

_ENTRIES_SHOWN = 6
_OVERTAKERS_SHOWN = 2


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
    """Answers with the table as it now is, the throw that is still wanted, or why not."""
    game = access.game
    try:
        enter_tap(game, access.person, codec.parse(Tap, _sent(request)))
    except DiceWanted as wanted:
        throw = Throw(wanted.label, wanted.count, wanted.faces, wanted.hits_on)
        return JsonResponse({"wanted": codec.dump(Throw, throw)}, status=400)
    except Overtaken as refusal:
        others = narrative.worded(game, refusal.entries[:_OVERTAKERS_SHOWN])
        return show(request, access, "logger/refusal", 409, refusal=refusal, others=others)
    except Refusal as refusal:
        status = 409 if isinstance(refusal, Stale) else 400
        return show(request, access, "logger/refusal", status, refusal=refusal)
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
    table = _table(request, game, position_at(game, step), can_act=False)
    board = _drawn(game, table)["board"]
    return show(request, access, "logger/step", step=step, entry=entry, table=table, board=board)


def _sent(request: HttpRequest) -> Any:
    try:
        return json.loads(request.body)
    except (ValueError, RecursionError):
        raise Refusal("That tap was garbled on the way. Try it again.") from None


def _live(request: HttpRequest, access: Access, template: str, **context: Any) -> HttpResponse:
    game = access.game
    table = _table(request, game, game.state, can_act=access.can_act)
    context |= _drawn_once(game, table) | result_status(access)
    context |= {"table": table, "moment": game.game_kind.moment_of(table.state)}
    context["may_change_setup"] = may_change_setup(access, table.state)
    latest = narrative.latest(game, _ENTRIES_SHOWN)
    return show(request, access, template, latest=latest, may_undo=may_undo(access), **context)


def _table(request: HttpRequest, game: Game, state: Any, *, can_act: bool) -> Table:
    picked = request.GET.copy()
    picked.pop("key", None)
    return Table(
        setup=game.setup,
        state=state,
        names=game.names,
        picked=picked,
        can_act=can_act,
        recent=lambda: recent_actions(game),
        computer=game.computer,
    )


def _drawn(game: Game, table: Table) -> dict[str, str]:
    """With no request in sight, so that nothing of one person's can be on a board."""
    kind = game.game_kind
    context = {"table": table, "game": game, **kind.board(table)}
    drawn: dict[str, str] = {"board": draw(kind.board_template, **context)}
    computer = commander_of(game, table.state) if table.can_act else None
    if computer and (intends := computer.intentions()).orders:
        orders = [Deed(each.offer, each.says) for each in intends.orders]
        context |= {"intends": intends, "orders": orders, "moment": kind.moment_of(table.state)}
        drawn["orders"] = draw("games/logger/orders.jinja", **context)
        drawn["next"] = draw("games/logger/obey.jinja", **context)
    elif table.can_act and kind.next_template:
        drawn["next"] = draw(kind.next_template, **context)
    return drawn


def _drawn_once(game: Game, table: Table) -> Any:
    """The phone that taps and the phones that follow are all shown the same."""
    facts = game.pk, game.revision, game.state_json, table.can_act, table.picked.urlencode()
    key = make_template_fragment_key("board", facts)
    return caches["boards"].get_or_set(key, lambda: _drawn(game, table))
