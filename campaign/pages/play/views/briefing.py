"""What a campaign is about, what each side wants, and the rules that it is played by."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles
from campaign.scenarios.rulebook import rulebook
from campaign.services.origins import scenario_of
from games.views.reference import reference_sheet
from rules.campaign.kinds import KINDS
from rules.campaign.state import Objective, Side
from rules.campaign.view import View


@require_safe
@campaign_page
def briefing(request: HttpRequest, roles: Roles) -> HttpResponse:
    view, scenario = roles.view(), scenario_of(roles.campaign)
    known = [side for side in view.sides.values() if isinstance(side, Side)]
    known.sort(key=lambda side: side.key != roles.side_key)
    context = {
        "view": view,
        "introduction": scenario.introduction,
        "credits": scenario.credits,
        "briefs": [
            (side, [(each, _wanting(view, side, each)) for each in side.objectives])
            for side in known
            if side.briefing or side.objectives
        ],
    }
    return show(request, roles, "campaign/pages/play/briefing.html", context)


def _wanting(view: View, side: Side, objective: Objective) -> list[str]:
    return [view.map.name(key) for key in objective.places if view.holdings[key].owner != side.key]


@require_safe
@campaign_page
def house_rules(request: HttpRequest, roles: Roles) -> HttpResponse:
    groups = rulebook(roles.view().settings)
    changed = [each for settings in groups.values() for each in settings if each.differs]
    context = {"groups": groups.items(), "changed": changed}
    return show(request, roles, "campaign/pages/play/house_rules.html", context)


@require_safe
@campaign_page
def reference(request: HttpRequest, roles: Roles) -> HttpResponse:
    settings, campaign = roles.view().settings, roles.campaign
    back = reverse("campaign:house-rules", args=[campaign.slug])
    tables = {kind.key: kind.house_rules(settings) for kind in KINDS}
    return reference_sheet(request, tables, campaign.name, back)
