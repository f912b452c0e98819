"""Giving a result without logging it, and answering one."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games import services
from games.access import Access, as_player, as_referee
from games.errors import refusals_on
from games.history.positions import logged_so_far
from games.models import Game, Result
from games.services import settling
from games.views.forms import OwnLossesForm, UpholdForm
from games.views.visits import game_page, show


def result_status(access: Access) -> dict[str, Any]:
    """Where the result stands, and what this person may do about it."""
    game = access.game
    if game.is_open:
        return {}
    reports = settling.standing_reports(game)
    waiting = game.status != Game.Status.SETTLED and not game.sealed
    theirs = [each for each in reports if settling.may_confirm(access, each)]
    return {
        "reports": reports,
        "result": Result.of(game),
        "to_confirm": theirs[-1] if waiting and theirs else None,
        "to_withdraw": reports[-1] if settling.may_withdraw(access) else None,
        "to_repick": settling.open_to_repicking(access),
        "may_dispute": settling.may_dispute(access),
        "may_decide": waiting and access.is_referee,
    }


@game_page
def result(request: HttpRequest, access: Access) -> HttpResponse:
    game, context = access.game, result_status(access)
    accounts = {each.number: each.in_brief for each in context.get("reports", ())}
    form = UpholdForm(request.POST or None, accounts)
    if form.is_valid():
        with refusals_on(form):
            reason, number = form.cleaned_data["reason"], form.cleaned_data["report"]
            services.decide(game, access.person, reason, number=number)
            return redirect("games:result", game.pk)
    return show(request, access, "result", 400 if form.errors else 200, form=form, **context)


@game_page
def report(request: HttpRequest, access: Access) -> HttpResponse:
    game = as_player(access.game, access.person).game
    if request.method != "POST" and not game.is_open:
        return redirect("games:result", game.pk)
    return _figures(request, access, services.report, "report")


@game_page
def dispute(request: HttpRequest, access: Access) -> HttpResponse:
    game = as_player(access.game, access.person).game
    if request.method != "POST" and not settling.may_dispute(access):
        return redirect("games:result", game.pk)
    return _figures(request, access, services.dispute, "dispute")


@game_page
def decide(request: HttpRequest, access: Access) -> HttpResponse:
    as_referee(access.game, access.person)
    return _figures(request, access, services.decide, "decide")


@game_page
def own_losses(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    game = as_player(access.game, access.person).game
    given = settling.open_to_repicking(access)
    if given is None and request.method != "POST":
        return redirect("games:result", game.pk)
    armies = {party: game.on_the_table[party] for party in access.parties}
    form = OwnLossesForm(request.POST or None, armies, given.outcome.fates if given else ())
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            for party in armies:
                services.repick(game, access.person, number, party, form.losses(party))
            return redirect("games:result", game.pk)
    return show(request, access, "own_losses", 400 if form.errors else 200, form=form)


@require_POST
@game_page
def confirm(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    services.confirm(access.game, access.person, number)
    return redirect("games:result", access.game.pk)


@require_POST
@game_page
def withdraw(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    services.withdraw(access.game, access.person, number)
    return redirect("games:result", access.game.pk)


@require_POST
@game_page
def computer(request: HttpRequest, access: Access) -> HttpResponse:
    services.ask_for_computer(access.game, access.person, wanted="decline" not in request.POST)
    return redirect("games:result", access.game.pk)


@require_POST
@game_page
def close(request: HttpRequest, access: Access) -> HttpResponse:
    services.close(access.game, access.person)
    return redirect("games:result", access.game.pk)


def _figures(
    request: HttpRequest, access: Access, give: Callable[..., Any], purpose: str
) -> HttpResponse:
    game = access.game
    reports = settling.standing_reports(game)
    earlier = reports[0].outcome if reports else None
    form = game.game_kind.result_form(request.POST or None, game, earlier, logged_so_far(game))
    if reports and reports[0].shared_out:
        form.start_from_totals(reports[0].outcome)
    if purpose != "report":
        form.fields["reason"].label = "Why?" if purpose == "decide" else "What is wrong?"
    if form.is_valid():
        with refusals_on(form):
            typed = {name: form.cleaned_data[name] for name in ("reason", "basis")}
            if purpose != "decide":
                typed["shared_out"] = not form.goes_by_unit
            give(game, access.person, outcome=form.outcome(), dice=form.typed_dice(), **typed)
            return redirect("games:result", game.pk)
    return show(request, access, "figures", 400 if form.errors else 200, form=form, purpose=purpose)
