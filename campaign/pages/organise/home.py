"""The front page, and beginning a campaign."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.accounts.requests import SignedInRequest
from campaign.accounts.time_zones import zone_choices
from campaign.configuration.models import Site
from campaign.models import Member
from campaign.pages.organise.forms import NewCampaignForm
from campaign.roles import campaigns_for
from campaign.services import campaigns
from campaign.services.scenarios import scenario_by_ref, startable_scenarios
from campaign.throttles import NewCampaigns
from games.errors import refusals_on
from games.models import Game
from rules.campaign.levels import Level


def home(request: HttpRequest) -> HttpResponse:
    joined = Member.objects.filter(user=request.user.pk or 0).select_related("campaign", "side")
    memberships = sorted(joined, key=lambda each: (each.campaign.finished, -each.campaign_id))
    others = campaigns_for(request.user).exclude(pk__in=joined.values("campaign")).order_by("-pk")
    # A game outside any campaign sends no notices, so its players learn of a dispute here.
    own_games = Game.objects.filter(stands_alone=True, seats__user=request.user.pk or 0)
    unsettled = own_games.filter(status__in=(Game.Status.REPORTED, Game.Status.DISPUTED))
    context = {
        "memberships": memberships,
        "others": others,
        "unsettled": unsettled.filter(sealed=False).only("title", "status").distinct(),
    }
    return render(request, "campaign/pages/organise/home.html", context)


@login_required
def new(request: SignedInRequest) -> HttpResponse:
    scenarios = startable_scenarios(request.user)
    chosen = request.GET.get("scenario") or scenarios[0].ref
    initial = {"scenario": chosen, "time_zone": Site.current().time_zone}
    form = NewCampaignForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            NewCampaigns.insist(request, "campaigns have been made")
            campaign = campaigns.create_campaign(
                request.user,
                scenario_by_ref(request.user, form.cleaned_data["scenario"]),
                name=form.cleaned_data["name"],
                public=form.cleaned_data["public"],
                **form.clock,
            )
            return redirect("campaign:organise", campaign.slug)
    return render(
        request, "campaign/pages/organise/new.html", {"form": form, "scenarios": scenarios}
    )


@login_required
def solo(request: SignedInRequest) -> HttpResponse:
    scenarios = startable_scenarios(request.user)
    asked = request.POST if request.method == "POST" else request.GET
    ref = asked.get("scenario") or scenarios[0].ref
    scenario = scenario_by_ref(request.user, ref)
    if request.method == "POST":
        NewCampaigns.insist(request, "campaigns have been made")
        zone = asked.get("time_zone", "")
        known = zone if zone in dict(zone_choices()) else ""
        level = next((each for each in Level if each == asked.get("level")), Level.USUAL)
        side = asked.get("side", "")
        return redirect(campaigns.start_solo(request.user, scenario, side, known, level))
    context = {"scenarios": scenarios, "ref": ref, "scenario": scenario, "levels": list(Level)}
    return render(request, "campaign/pages/organise/solo.html", context)
