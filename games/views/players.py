"""Who is playing, and when: guests' links, the host's side, and the agreed date."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games import services
from games.access import Access
from games.errors import refusals_on
from games.models import Seat
from games.views.forms import DateForm, GuestForm, SideForm
from games.views.visits import game_page, show


@require_safe
@game_page
def players(request: HttpRequest, access: Access) -> HttpResponse:
    return _page(request, access)


@require_POST
@game_page
def invite(request: HttpRequest, access: Access) -> HttpResponse:
    form = GuestForm(request.POST, access.game.names)
    if form.is_valid():
        with refusals_on(form):
            services.invite_guest(access.game, access.person, **form.cleaned_data)
            return redirect("games:players", access.game.pk)
    return _page(request, access, guest_form=form)


@require_POST
@game_page
def revoke(request: HttpRequest, access: Access, seat_id: int) -> HttpResponse:
    services.revoke_guest(access.game, access.person, seat_id)
    messages.success(request, "That link no longer works.")
    return redirect("games:players", access.game.pk)


@require_POST
@game_page
def take_side(request: HttpRequest, access: Access) -> HttpResponse:
    form = SideForm(request.POST)
    if form.is_valid():
        services.take_side(access.game, access.person, form.cleaned_data["party"])
    return redirect("games:players", access.game.pk)


@require_POST
@game_page
def choose_computer(request: HttpRequest, access: Access) -> HttpResponse:
    form = SideForm(request.POST)
    if form.is_valid():
        services.choose_computer(access.game, access.person, form.cleaned_data["party"])
    return redirect("games:game" if access.game.computer_party else "games:players", access.game.pk)


@require_POST
@game_page
def claim(request: HttpRequest, access: Access) -> HttpResponse:
    services.claim_seat(access.game, access.person)
    return redirect("games:players", access.game.pk)


@require_POST
@game_page
def agree_date(request: HttpRequest, access: Access) -> HttpResponse:
    form = DateForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            services.agree_date(access.game, access.person, form.cleaned_data["when"])
            messages.success(request, "The date is saved.")
            return redirect("games:players", access.game.pk)
    return _page(request, access, date_form=form)


@require_POST
@game_page
def delete(request: HttpRequest, access: Access) -> HttpResponse:
    services.delete_game(access.game, access.person)
    messages.success(request, "The game has been deleted.")
    return redirect("games:index")


def _page(
    request: HttpRequest,
    access: Access,
    guest_form: GuestForm | None = None,
    date_form: DateForm | None = None,
) -> HttpResponse:
    game = access.game
    seats = list(game.seats.select_related("user"))
    guests = [seat for seat in seats if seat.key and seat.role == Seat.Role.PLAYER]
    host = next((seat for seat in access.seats if seat.role == Seat.Role.HOST), None)
    sides = {party: game.names[party] for party in access.may_invite}
    if host and host.party:  # the other side goes last, which is the one offered
        sides = dict(sorted(sides.items(), key=lambda side: side[0] != host.party))
    return show(
        request,
        access,
        "players",
        400 if guest_form or date_form else 200,
        sides=[(party, [seat for seat in seats if seat.party == party]) for party in game.names],
        guests=[seat for seat in guests if seat.party in sides],
        host=host,
        guest_form=guest_form or GuestForm(None, sides),
        date_form=date_form or DateForm(initial={"when": game.agreed_date}),
    )
