"""Asking for other rules for one battle."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.pages.shared.access import campaign_page
from campaign.roles import Roles
from campaign.services import other_rules
from campaign.services.fixtures import Fixture
from rules.campaign.state import EngagementKind


def choice_of_rules(roles: Roles, fixture: Fixture) -> dict[str, Any] | None:
    """For the engagement's page, while they can still change."""
    if not fixture.may_rescale or fixture.engagement.kind != EngagementKind.BATTLE:
        return None
    settings = roles.view().settings
    on_offer, now = (
        other_rules.rules_on_offer(settings),
        other_rules.played_by(settings, fixture.game),
    )
    names = {key: other_rules.name_of(profile) for key, profile in on_offer.items()}
    return {
        "names": names,
        "now": now.key if now else other_rules.LEGIO,
        "name": other_rules.name_of(now),
        "asked": names.get(fixture.engagement.rules_asked),
    }


@require_POST
@campaign_page
def ask(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    other_rules.ask_for_rules(roles.campaign, roles.account, key, request.POST.get("rules", ""))
    return redirect("campaign:engagement", roles.campaign.slug, key)
