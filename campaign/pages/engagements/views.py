"""The games that the map has thrown up, and what may be arranged about them."""

from dataclasses import replace
from datetime import datetime, time
from typing import Any

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaign.models import Campaign, Engagement
from campaign.pages.engagements import game_sheet
from campaign.pages.engagements.forms import AcceptForm, ArrangementForm, DatesForm
from campaign.pages.engagements.rules_views import choice_of_rules
from campaign.pages.shared.access import Undone, campaign_page, guests_page, show
from campaign.roles import Roles, as_member, as_spectator
from campaign.schedule import Meetings
from campaign.services import arrangements, deputies, game_dates
from campaign.services.engagements import uninvolved
from campaign.services.fixtures import Fixture, fixtures, fixtures_since, standing_engagements
from games.access import access_to
from games.errors import refusals_on
from games.views.results import result_status
from games.views.visits import person_of
from rules.campaign.tables import may_hold_over
from rules.results import Party

TURNS_LISTED = 6
_USUAL_START = time(19)


def fixture_or_404(roles: Roles, key: str) -> Fixture:
    for fixture in fixtures(roles, standing_engagements(roles).filter(key=key)):
        return fixture
    if void := roles.campaign.engagements.filter(key=key).last():
        raise Undone(f"The {void} was called off, or undone by a rewind.")
    raise Http404


def _fixture_for_visitor(request: HttpRequest, roles: Roles, key: str) -> Fixture:
    """A guest's link to a game opens its page and its sheet, and no more of the campaign."""
    game = standing_engagements(roles).filter(key=key).values("game")
    is_guest = person_of(request).seats().exclude(key="").filter(game__in=game).exists()
    if not (is_guest or roles.can_look):
        as_spectator(roles.campaign, roles.user)
    return replace(fixture_or_404(roles, key), is_guest=is_guest)


@require_safe
@campaign_page
def engagements(request: HttpRequest, roles: Roles) -> HttpResponse:
    since = 1 if "all" in request.GET else roles.campaign.turn - TURNS_LISTED
    listed = fixtures_since(roles, since)
    to_fight = [each for each in listed if each.engagement.stage == Engagement.Stage.OPEN]
    context = {
        "to_fight": sorted(to_fight, key=lambda each: not each.party),
        "fought": [each for each in listed if each.engagement.stage == Engagement.Stage.FOUGHT],
        "has_earlier": since > 1,
    }
    return show(request, roles, "campaign/pages/engagements/list.html", context)


@require_safe
@guests_page
def engagement(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    return _page(request, roles, key)


@require_safe
@guests_page
def sheet(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    fixture = _fixture_for_visitor(request, roles, key)
    if not fixture.may_open:
        raise PermissionDenied("The troops are known only to those who fight, until the end.")
    context = {
        "fixture": fixture,
        "game": fixture.game,
        "armies": game_sheet.orders_of_battle(fixture.engagement, fixture.game.setup),
        "stakes": game_sheet.at_stake(fixture.engagement),
    }
    return show(request, roles, "campaign/pages/engagements/sheet.html", context)


@require_POST
@campaign_page
def arrange(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    campaign, form = roles.campaign, ArrangementForm(request.POST)
    as_member(campaign, roles.user)
    if not form.is_valid():
        raise BadRequest
    kind, member, command, party = form.cleaned_data.values()
    deputy = get_object_or_404(campaign.members, pk=member) if member else None
    if kind == "deputy" and deputy is None:
        kind = "offer-command"
    arrangements.arrange(
        campaign, roles.account, key, kind, deputy, command=command or 0, party=party
    )
    return redirect("campaign:engagement", campaign.slug, key)


@require_POST
@campaign_page
def date(request: HttpRequest, roles: Roles, key: str) -> HttpResponse:
    campaign, by = roles.campaign, roles.account
    if "call-off" in request.POST:
        game_dates.call_off_date(campaign, by, key)
    elif (choice := AcceptForm(request.POST)).is_valid():
        game_dates.accept_date(campaign, by, key, choice.cleaned_data["accept"])
    else:
        form = DatesForm(request.POST)
        if form.is_valid():
            with refusals_on(form):
                game_dates.offer_dates(campaign, by, key, form.dates())
        if form.errors:
            return _page(request, roles, key, form)
    return redirect("campaign:engagement", campaign.slug, key)


def _page(
    request: HttpRequest, roles: Roles, key: str, faulty: DatesForm | None = None
) -> HttpResponse:
    fixture = _fixture_for_visitor(request, roles, key)
    context: dict[str, Any] = {"fixture": fixture, "game": fixture.game}
    if fixture.may_open:
        context |= _result(request, fixture) | {"stakes": game_sheet.at_stake(fixture.engagement)}
    if fixture.party and fixture.game.is_open:
        context |= _arrangements(roles, fixture, fixture.party)
        context["dates_form"] = faulty or DatesForm(suggested=_next_meeting(roles.campaign))
    status = 400 if faulty else 200
    return show(request, roles, "campaign/pages/engagements/engagement.html", context, status)


def _result(request: HttpRequest, fixture: Fixture) -> dict[str, Any]:
    """The result or, until there is one, the report that awaits an answer."""
    access = access_to(fixture.game, person_of(request))
    context = {"access": access, **result_status(access)}
    reports = context.get("reports", ())
    if given := context.get("result") or (reports[0] if len(reports) == 1 else None):
        outcome = given.outcome
        context |= {"outcome": outcome, "tolls": game_sheet.tolls(fixture.engagement, outcome)}
    return context


def _arrangements(roles: Roles, fixture: Fixture, party: Party) -> dict[str, Any]:
    row, view = fixture.engagement, roles.view()
    fight, commands = view.engagements.get(row.key), deputies.commands_of(row, party)
    own = [each for each in row.deputies.all() if each.party == party]
    return {
        "dates": game_dates.dates_on_offer(row),
        "rules": choice_of_rules(roles, fixture),
        "may_hold_over": fight and may_hold_over(view, fight),
        "spare": uninvolved(row, fixture.members),
        "commands": commands,
        "deputies": [(each, commands.get(each.command)) for each in own],
        "offers": [(each, commands.get(each)) for each in deputies.on_offer(row, party)],
    }


def _next_meeting(campaign: Campaign) -> datetime | None:
    schedule = campaign.schedule
    days = schedule.dates if isinstance(schedule, Meetings) else ()
    evenings = (datetime.combine(day, _USUAL_START, campaign.zone) for day in days)
    return min((each for each in evenings if each > timezone.now()), default=None)
