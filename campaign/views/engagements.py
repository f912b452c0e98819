"""The games that the map has thrown up, and what may be arranged about them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.models import Engagement
from campaign.order_of_play import fixtures, standing_engagements
from campaign.roles import Roles, as_member
from campaign.services import arrangements
from campaign.services.engagements import uninvolved
from campaign.views.access import campaign_page, show
from rules.campaign.tables import may_hold_over


@campaign_page
def engagements(request: HttpRequest, roles: Roles) -> HttpResponse:
    listed = fixtures(roles)
    context = {
        "to_fight": [each for each in listed if each.engagement.stage == Engagement.Stage.OPEN],
        "fought": [each for each in listed if each.engagement.stage == Engagement.Stage.FOUGHT],
    }
    return show(request, roles, "campaign/engagements/list.html", context)


@campaign_page
def engagement(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    found = fixtures(roles, standing_engagements(roles).filter(key=key))
    if not found:
        raise Http404
    fixture, view = found[0], roles.view()
    fight = view.engagements.get(key)
    context = {
        "fixture": fixture,
        "game": fixture.game,
        "may_hold_over": fight and may_hold_over(view, fight),
        "spare": uninvolved(fixture.engagement, fixture.members),
        "deputies": [
            each for each in fixture.engagement.deputies.all() if each.party == fixture.party
        ],
    }
    return show(request, roles, "campaign/engagements/engagement.html", context)


@require_POST
@campaign_page
def arrange(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    campaign, chosen = roles.campaign, request.POST.get("member", "")
    as_member(campaign, roles.user)
    deputy = get_object_or_404(campaign.members, pk=chosen) if chosen.isdecimal() else None
    arrangements.arrange(campaign, roles.account, key, request.POST.get("kind", ""), deputy)
    return redirect("campaign:engagement", campaign.slug, key)
