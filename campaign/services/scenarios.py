"""The scenarios that a member may use, and every change to the club's own.

A `ref` is a shipped scenario's key or the id of one of the club's.
"""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet

from campaign.accounts.models import User
from campaign.models.scenarios import ClubScenario
from campaign.scenarios.files import from_stored, shipped, shipped_keys, to_document
from campaign.scenarios.format import Scenario
from campaign.scenarios.opening import require_ready, still_to_do
from campaign.scenarios.trial import play_trial
from games.jobs.queue import job_for, start_job
from games.models import Job
from rules.reasons import Refusal

MAX_EACH = 100


class NoSuchScenario(Refusal):
    def __init__(self) -> None:
        super().__init__("That scenario is not here, or is not shared with you.", field="scenario")


@dataclass(frozen=True)
class Listing:
    """`author` is None for a shipped scenario."""

    ref: str
    title: str
    summary: str
    playable: bool = True
    author: User | None = None
    shared: bool = True


def _visible_to(user: User) -> QuerySet[ClubScenario]:
    return ClubScenario.objects.filter(Q(author=user) | Q(shared=True)).defer("picture")


def _listing(row: ClubScenario) -> Listing:
    return Listing(str(row.pk), row.title, row.summary, row.playable, row.author, row.shared)


def _shipped_listing(key: str) -> Listing:
    return Listing(key, shipped(key).title, shipped(key).summary)


def _row(rows: QuerySet[ClubScenario], ref: str) -> ClubScenario:
    try:
        return rows.get(pk=UUID(ref))
    except (ValueError, ClubScenario.DoesNotExist) as error:
        raise NoSuchScenario from error


def catalogue(user: User) -> list[Listing]:
    rows = _visible_to(user).defer("document").select_related("author")
    return [*map(_shipped_listing, shipped_keys()), *map(_listing, rows)]


def startable_scenarios(user: User) -> list[Listing]:
    return [listing for listing in catalogue(user) if listing.playable]


def look_up(user: User, ref: str) -> tuple[Listing, Scenario]:
    """Quick, for a picture comes without its bytes."""
    if ref in shipped_keys():
        return _shipped_listing(ref), shipped(ref)
    row = _row(_visible_to(user).select_related("author"), ref)
    return _listing(row), from_stored(json.loads(row.document))


def picture_of(user: User, ref: str) -> bytes:
    return bytes(_row(_visible_to(user).defer("document"), ref).picture)


def scenario_by_ref(user: User, ref: str) -> Scenario:
    _, scenario = look_up(user, ref)
    if scenario.picture is None:
        return scenario
    picture = scenario.picture.model_copy(update={"data": picture_of(user, ref)})
    return scenario.model_copy(update={"picture": picture})


def _columns(scenario: Scenario) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    if scenario.picture is None:
        columns["picture"] = b""
    elif scenario.picture.data:
        columns["picture"] = scenario.picture.data
        emptied = scenario.picture.model_copy(update={"data": b""})
        scenario = scenario.model_copy(update={"picture": emptied})
    return columns | {
        "title": scenario.title,
        "summary": scenario.summary,
        "playable": not any(still_to_do(scenario)),
        "document": json.dumps(to_document(scenario)),
    }


def same_as(user: User, scenario: Scenario) -> str | None:
    """The ref of one of the member's own that is exactly this."""
    same = user.scenarios.filter(**_columns(scenario)).values_list("pk", flat=True).first()
    return str(same) if same else None


def create(user: User, scenario: Scenario) -> str:
    """One that the member already has, exactly, is not made again: a double tap acts once."""
    if same := same_as(user, scenario):
        return same
    if user.scenarios.count() >= MAX_EACH:
        raise Refusal(f"You have {MAX_EACH} scenarios, which is the limit. Delete one first.")
    return str(ClubScenario.objects.create(author=user, **_columns(scenario)).pk)


def copy(user: User, ref: str) -> str:
    original = scenario_by_ref(user, ref)
    return create(user, original.model_copy(update={"title": f"{original.title[:73]} (copy)"}))


def require_author(user: User, author: User | None) -> None:
    if author != user:
        raise PermissionDenied("Only its author can change a scenario. Make a copy of your own.")


def _locked(user: User, ref: str) -> ClubScenario:
    row = _row(_visible_to(user).select_for_update(), ref)
    require_author(user, row.author)
    return row


@transaction.atomic
def revise(user: User, ref: str, edit: Callable[[Scenario], Scenario]) -> Scenario:
    """Applies one of `campaign.scenarios.edits`. A refusal changes nothing."""
    row = _locked(user, ref)
    before = from_stored(json.loads(row.document))
    if (scenario := edit(before)) == before:
        return scenario
    for column, value in _columns(scenario).items():
        setattr(row, column, value)
    row.save()
    return scenario


@transaction.atomic
def share(user: User, ref: str, shared: bool) -> None:
    row = _locked(user, ref)
    row.shared = shared
    row.save(update_fields=["shared"])


@transaction.atomic
def delete(user: User, ref: str) -> None:
    """Campaigns that began from it keep their own copy."""
    _locked(user, ref).delete()


def _trial_key(scenario: Scenario, runs: int) -> str:
    return f"trial:2:{hashlib.sha256(scenario.model_dump_json().encode()).hexdigest()}:{runs}"


def start_trial(scenario: Scenario, runs: int) -> Job:
    require_ready(scenario)
    arguments = {"scenario": to_document(scenario), "runs": runs}
    return start_job(play_trial, arguments, _trial_key(scenario, runs))


def trial_of(scenario: Scenario, runs: int) -> Job | None:
    """Only a trial of the scenario exactly as it now stands."""
    return job_for(_trial_key(scenario, runs))
