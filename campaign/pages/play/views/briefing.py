"""What a campaign is about, what each side wants, and the rules that it is played by."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles
from campaign.scenarios.rulebook import changes, rulebook
from campaign.services.origins import scenario_of
from games.models import Credit, Game, Source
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
    general = roles.member and roles.member.general
    own = [army for army in scenario.armies if army.side == roles.side_key]
    context = {
        "view": view,
        "introduction": scenario.introduction,
        "credits": scenario.credits,
        "part": general and next((it for it in own if it.general == general), None),
        "record": roles.side and _record(roles),
        "briefs": [
            (side, [(each, _wanting(view, side, each)) for each in side.objectives])
            for side in known
            if side.briefing or side.objectives
        ],
    }
    return show(request, roles, "campaign/pages/play/briefing.html", context)


def _record(roles: Roles) -> list[tuple[Game, str]]:
    """The games that this person has fought in the campaign, and how each went for them."""
    fought = Credit.objects.filter(
        user=roles.account, game__engagement__campaign=roles.campaign, game__void=False
    ).exclude(game__result__source=Source.COMPUTED)
    rows = fought.filter(game__result__isnull=False).select_related("game__result").order_by("pk")
    return [
        (it.game, {it.party: "won", "": "drawn"}.get(it.game.result.winner or "", "lost"))
        for it in rows.defer("game__setup_json", "game__state_json")
    ]


def _wanting(view: View, side: Side, objective: Objective) -> list[str]:
    return [view.map.name(key) for key in objective.places if view.holdings[key].owner != side.key]


@require_safe
@campaign_page
def house_rules(request: HttpRequest, roles: Roles) -> HttpResponse:
    view = roles.view()
    groups = rulebook(view.settings)
    changed = [each for settings in groups.values() for each in settings if each.differs]
    context = {"groups": groups.items(), "changed": changed, "view": view}
    if view.next_settings:
        context["coming"] = changes(view.settings, view.next_settings)
    return show(request, roles, "campaign/pages/play/house_rules.html", context)


@require_safe
@campaign_page
def reference(request: HttpRequest, roles: Roles) -> HttpResponse:
    settings, campaign = roles.view().settings, roles.campaign
    back = reverse("campaign:house-rules", args=[campaign.slug])
    tables = {kind.key: kind.house_rules(settings) for kind in KINDS}
    return reference_sheet(request, tables, campaign.name, back)
