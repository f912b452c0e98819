"""The organiser's pages. They show nothing that a player may not know."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.pages.organise.forms import AddMemberForm, DeadlineForm, DetailsForm
from campaign.pages.organise.schedule_forms import ScheduleForm
from campaign.pages.organise.seating import seating
from campaign.pages.shared.access import campaign_page, show
from campaign.pages.shared.buttons import button_value
from campaign.roles import Roles, as_organiser
from campaign.services import campaigns, clock, invitations
from campaign.services.seats import set_level
from games.errors import refusals_on
from rules.campaign.levels import Level


def _page(request: HttpRequest, roles: Roles, **forms: Any) -> HttpResponse:
    campaign = roles.campaign
    context = {
        "deadline_form": DeadlineForm(initial={"deadline": campaign.deadline}),
        "add_form": AddMemberForm(),
        **seating(roles),
    }
    return show(request, roles, "campaign/pages/organise/overview.html", context | forms)


def _done(request: HttpRequest, roles: Roles, message: str = "") -> HttpResponse:
    if message:
        messages.success(request, message)
    return redirect("campaign:organise", roles.campaign.slug)


@campaign_page
def overview(request: HttpRequest, roles: Roles) -> HttpResponse:
    as_organiser(roles.campaign, roles.user)
    return _page(request, roles)


@require_POST
@campaign_page
def start(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaigns.start(roles.campaign, roles.account)
    return redirect(roles.campaign)


@require_POST
@campaign_page
def pause(request: HttpRequest, roles: Roles) -> HttpResponse:
    change = clock.resume if "resume" in request.POST else clock.pause
    change(roles.campaign, roles.account)
    return _done(request, roles)


@require_POST
@campaign_page
def deadline(request: HttpRequest, roles: Roles) -> HttpResponse:
    as_organiser(roles.campaign, roles.user)
    form = DeadlineForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            clock.move_deadline(roles.campaign, roles.account, form.cleaned_data["deadline"])
            return _done(request, roles, "The deadline is moved, and everybody has been told.")
    return _page(request, roles, deadline_form=form)


@require_POST
@campaign_page
def invite(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign = roles.campaign
    as_organiser(campaign, roles.user)
    if token := button_value(request, "revoke"):
        invitations.revoke(campaign, roles.account, token)
        return _done(request, roles, "That link no longer works.")
    key = button_value(request, "side")
    side = get_object_or_404(campaign.sides, key=key) if key else None
    if side and (level := button_value(request, "level")) in list(Level):
        set_level(campaign, roles.account, side, Level(level))
    else:
        invitations.invite(campaign, roles.account, side, button_value(request, "army"))
    return _done(request, roles)


@require_POST
@campaign_page
def add_member(request: HttpRequest, roles: Roles) -> HttpResponse:
    as_organiser(roles.campaign, roles.user)
    form = AddMemberForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            member = invitations.add_member(
                roles.campaign, roles.account, form.cleaned_data["username"]
            )
            return redirect("campaign:member", roles.campaign.slug, member.pk)
    return _page(request, roles, add_form=form)


@campaign_page
def schedule(request: HttpRequest, roles: Roles) -> HttpResponse:
    as_organiser(roles.campaign, roles.user)
    form = ScheduleForm(request.POST or None, initial=ScheduleForm.initial_for(roles.campaign))
    if form.is_valid():
        clock.set_schedule(roles.campaign, roles.account, **form.clock)
        return _done(request, roles, "The schedule is saved.")
    return show(request, roles, "campaign/pages/organise/schedule.html", {"form": form})


@campaign_page
def details(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign = roles.campaign
    as_organiser(campaign, roles.user)
    initial = {"name": campaign.name, "public": campaign.public}
    form = DetailsForm(request.POST or None, initial=initial)
    if form.is_valid():
        campaigns.describe(campaign, roles.account, **form.cleaned_data)
        return _done(request, roles, "Saved.")
    return show(request, roles, "campaign/pages/organise/details.html", {"form": form})


@require_POST
@campaign_page
def delete(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaigns.delete_campaign(roles.campaign, roles.account, request.POST.get("confirmation", ""))
    messages.success(request, "The campaign is deleted.")
    return redirect("home")
