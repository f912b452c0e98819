"""Joining, and who sits where."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.accounts.models import User
from campaign.models import Invitation
from campaign.pages.accounts.adapter import INVITATION
from campaign.pages.organise.forms import HolidayForm, RolesForm, SpareMemberForm
from campaign.pages.organise.seating import seating
from campaign.pages.shared.access import campaign_page, show
from campaign.pages.shared.buttons import button_value
from campaign.roles import Roles, as_member, as_organiser, as_player, roles_in
from campaign.services import departures, invitations, seats
from campaign.services.commands import parts_of
from campaign.throttles import Invitations
from games.errors import refusals_on
from games.views.visits import too_many


def join(request: HttpRequest, token: str) -> HttpResponse:
    if Invitations.refuses(request):
        return too_many(request)
    invitation = get_object_or_404(
        Invitation.objects.select_related("campaign", "side"), token=token
    )
    campaign = invitation.campaign
    roles = roles_in(campaign, request.user)
    if roles.member and (
        invitation.revoked or roles.side or roles.is_umpire or not invitation.side
    ):
        return redirect(campaign)
    if invitation.revoked:
        return render(request, "campaign/pages/organise/members/dead_link.html", status=404)
    if request.method != "POST":
        request.session[INVITATION] = token
        parts = parts_of(campaign, invitation.side) if invitation.side else []
        general = next((each.general for each in parts if each.key == invitation.army), None)
        context = {"invitation": invitation, "general": general}
        return render(request, "campaign/pages/organise/members/join.html", context)
    if not isinstance(request.user, User):
        return redirect_to_login(request.path)
    member = invitations.accept(invitation, request.user)
    return redirect(campaign) if member.side else redirect("campaign:members", campaign.slug)


def _page(request: HttpRequest, roles: Roles, **forms: Any) -> HttpResponse:
    campaign = roles.campaign
    member = as_member(campaign, roles.user) if not roles.is_organiser else roles.member
    context = {
        **seating(roles),
        "tenures": campaign.tenures.select_related("user", "side") if campaign.started else [],
        "away": roles.side and seats.is_looked_after(campaign, roles.side, member),
        "holiday_form": HolidayForm(campaign, prefix="holiday", initial={"until": campaign.turn}),
        "handover_form": SpareMemberForm(campaign, prefix="handover", own=roles.side),
    }
    return show(request, roles, "campaign/pages/organise/members/list.html", context | forms)


@campaign_page
def members(request: HttpRequest, roles: Roles) -> HttpResponse:
    return _page(request, roles)


@campaign_page
def member(request: HttpRequest, roles: Roles, member_id: int) -> HttpResponse:
    campaign = roles.campaign
    as_organiser(campaign, roles.user)
    member = get_object_or_404(campaign.members, pk=member_id)
    form = RolesForm(member, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            if "remove" in request.POST:
                departures.remove_member(campaign, roles.account, member)
            else:
                seats.set_roles(campaign, roles.account, member, **form.roles)
            still_organiser = roles_in(campaign, roles.user).is_organiser
            return (
                redirect("campaign:organise", campaign.slug)
                if still_organiser
                else redirect("home")
            )
    return show(
        request,
        roles,
        "campaign/pages/organise/members/roles.html",
        {"member": member, "form": form},
    )


@require_POST
@campaign_page
def take_side(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign = roles.campaign
    side = get_object_or_404(campaign.sides, key=button_value(request, "side"))
    seats.take_side(campaign, roles.account, side, button_value(request, "army"))
    setting_up = roles.is_organiser and not campaign.started
    return redirect("campaign:organise" if setting_up else "campaign:map", campaign.slug)


@require_POST
@campaign_page
def holiday(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign = roles.campaign
    as_player(campaign, roles.user)
    if "back" in request.POST:
        seats.come_back(campaign, roles.account)
        return redirect(campaign)
    form = HolidayForm(campaign, request.POST, prefix="holiday")
    if form.is_valid():
        with refusals_on(form):
            until, stand_in = form.cleaned_data["until"], form.cleaned_data["member"]
            seats.go_on_holiday(campaign, roles.account, until, stand_in)
            return redirect("campaign:members", campaign.slug)
    return _page(request, roles, holiday_form=form)


@require_POST
@campaign_page
def hand_over(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign = roles.campaign
    as_player(campaign, roles.user)
    form = SpareMemberForm(campaign, request.POST, prefix="handover", own=roles.side)
    if form.is_valid():
        with refusals_on(form):
            seats.hand_over(campaign, roles.account, form.cleaned_data["member"])
            return redirect("campaign:members", campaign.slug)
    return _page(request, roles, handover_form=form)


@require_POST
@campaign_page
def leave(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign = roles.campaign
    departures.remove_member(campaign, roles.account, as_member(campaign, roles.user))
    messages.success(request, f"You have left {campaign}.")
    return redirect("home")
