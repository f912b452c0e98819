"""The pages that are only read: the history, the replay, the dice and the files."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.pages.chronicle import tables, viewpoints
from campaign.pages.chronicle.audit import Finding, audit
from campaign.pages.chronicle.chapters import chapters
from campaign.pages.chronicle.forms import HashForm
from campaign.pages.chronicle.replay import film
from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles
from campaign.services.origins import scenario_of
from games.files.downloads import attachment
from games.files.writing import CSV_TYPE, Cell, write_csv
from rules.dice import D6

_TURNS_TOLD = 3
_WRONG_THROWS_SHOWN = 20


@require_safe
@campaign_page
def history(request: HttpRequest, roles: Roles) -> HttpResponse:
    """A running campaign opens on its latest turns, and a finished one is read whole."""
    context, campaign = _seen_by(request, roles), roles.campaign
    is_whole = campaign.finished or "all" in request.GET
    since = 1 if is_whole else max(campaign.turn - _TURNS_TOLD, 1)
    context |= {"chapters": chapters(roles, context["viewpoint"], since), "has_earlier": since > 1}
    context["summary"] = scenario_of(campaign).summary
    return show(request, roles, "campaign/pages/chronicle/history.html", context)


@require_safe
@campaign_page
def replay(request: HttpRequest, roles: Roles) -> HttpResponse:
    context = _seen_by(request, roles)
    context["film"] = film(roles.campaign, context["viewpoint"])
    return show(request, roles, "campaign/pages/chronicle/replay.html", context)


@require_safe
@campaign_page
def dice(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign, checked = roles.campaign, audit(roles.campaign)
    former = list(campaign.former_seeds.all())
    form = HashForm(request.GET if "noted" in request.GET else None)
    context: dict[str, Any] = {"audit": checked, "former": former, "form": form}
    if form.is_valid():
        hashes = [campaign.seed_hash, *(each.seed_hash for each in former)]
        context["same"] = any(it.startswith(form.cleaned_data["noted"].lower()) for it in hashes)
    if checked:
        faces = checked.faces
        context |= {
            "found": {each.name.lower(): checked.findings[each] for each in Finding},
            "wrong": checked.wrong[:_WRONG_THROWS_SHOWN] if roles.sees_everything else [],
            "sixes": faces.total(),
            "faces": [(face, Fraction(faces[face], faces.total() or 1)) for face in D6],
        }
    return show(request, roles, "campaign/pages/chronicle/dice.html", context)


@require_safe
@campaign_page
def throws(request: HttpRequest, roles: Roles) -> HttpResponse:
    checked = audit(roles.campaign)
    if checked is None or not roles.sees_everything:
        raise PermissionDenied("The throws open to the members when the campaign ends.")
    rows = (
        (
            it.where,
            it.seed,
            it.game,
            it.roll.purpose,
            _spaced(it.roll.faces),
            _spaced(it.roll.values),
        )
        for it in checked.throws
        if it.seed
    )
    return _download(roles, "dice", [("Where", "Seed", "Game", "Purpose", "Faces", "Dice"), *rows])


@require_safe
@campaign_page
def results(request: HttpRequest, roles: Roles) -> HttpResponse:
    return _download(roles, "results", tables.results(roles))


@require_safe
@campaign_page
def standings(request: HttpRequest, roles: Roles) -> HttpResponse:
    return _download(roles, "standings", tables.standings(roles))


def _seen_by(request: HttpRequest, roles: Roles) -> dict[str, Any]:
    return {
        "viewpoint": viewpoints.chosen(roles, request.GET.get("as")),
        "offered": viewpoints.offered(roles),
    }


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def _download(roles: Roles, name: str, rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    return attachment(write_csv(rows), CSV_TYPE, f"{roles.campaign.slug}-{name}.csv")
