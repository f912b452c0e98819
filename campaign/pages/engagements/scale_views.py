"""Finding the scale at which the club's figures will do for a game, and asking for it."""

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.pages.engagements import game_sheet
from campaign.pages.engagements.forms import FiguresForm, ScaleForm
from campaign.pages.engagements.views import fixture_or_404
from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles
from campaign.services import scales
from games.errors import refusals_on
from rules.campaign.scaling import figures_needed, largest_scale, scale_down

_USUAL_SCALES = {100: "Full size", 75: "¾", 67: "⅔", 50: "½", 33: "⅓", 25: "¼"}


@campaign_page
def scale(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    fixture = fixture_or_404(roles, key)
    engagement = fixture.engagement
    if not fixture.party:
        raise PermissionDenied("Only those who fight this game can change its scale.")
    if request.method == "POST":
        if not (asked := ScaleForm(request.POST)).is_valid():
            raise BadRequest
        scales.ask_for_scale(roles.campaign, roles.account, key, asked.cleaned_data["scale"])
    if request.method == "POST" or not fixture.may_rescale:
        return redirect(engagement)

    full = scales.full_setup(engagement)
    needed = figures_needed(full)
    form = FiguresForm(request.GET if "fit" in request.GET else None, needed)
    percent = engagement.scale_asked or engagement.scale
    if (chosen := ScaleForm(request.GET)).is_valid():
        percent = chosen.cleaned_data["scale"]
    if form.is_valid():
        with refusals_on(form):
            percent = largest_scale(full, form.owned())
    setup = scale_down(full, percent)
    fewer = figures_needed(setup)
    rows = [(kind[0], form[name], needed[kind], fewer[kind]) for name, kind in form.kinds.items()]
    context = {
        "fixture": fixture,
        "game": fixture.game,
        "form": form,
        "percent": percent,
        "usual": _USUAL_SCALES,
        "rows": rows,
        "armies": game_sheet.orders_of_battle(engagement, setup),
    }
    return show(
        request,
        roles,
        "campaign/pages/engagements/scale.html",
        context,
        400 if form.errors else 200,
    )
