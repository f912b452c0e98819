"""Choosing who goes on the table, for a side with more than its game allows."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.pages.engagements.forms import LineUpForm
from campaign.pages.engagements.views import fixture_or_404
from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles
from campaign.services.line_ups import choose_line_up
from campaign.services.scales import full_setup
from games.errors import Stale, refusals_on
from rules.campaign.line_up import limit_on, line_up
from rules.campaign.scaling import roster


@campaign_page
def choose(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    fixture = fixture_or_404(roles, key)
    engagement, party, is_sent = fixture.engagement, fixture.party, request.method == "POST"
    if party is None:
        raise PermissionDenied("Only those who fight this game can choose its troops.")
    if is_sent and not fixture.may_rescale:
        raise Stale("The game has begun, so its armies can no longer change.")
    if not fixture.may_choose_line_up:
        return redirect(engagement)

    full = full_setup(engagement)
    limit, now = limit_on(full, party), line_up(full, party)
    units = [unit for unit in roster(full, party) if unit.key in now]
    form = LineUpForm(request.POST if is_sent else None, units, now)
    if form.is_valid():
        with refusals_on(form):
            choose_line_up(roles.campaign, roles.account, key, form.cleaned_data)
            return redirect(engagement)
    context = {
        "fixture": fixture,
        "game": fixture.game,
        "form": form,
        "view": roles.view(),
        "rows": zip(units, form, strict=True),
        "allowed": limit.allowed(full),
        "spent": limit.spent(full, party),
        "generals": sum(unit.price for unit in roster(full, party) if unit.role),
    }
    return show(
        request, roles, "campaign/pages/engagements/line_up.html", context, 400 if is_sent else 200
    )
