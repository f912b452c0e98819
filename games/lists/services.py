"""Every change to a saved list. A list is seen and changed by its owner alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from games.errors import Stale
from games.lists.limits import MAX_NAME, MAX_UNITS, tidy_name
from games.models.lists import ArmyList, ListedUnit
from games.profiles import all_profiles
from rules.reasons import Refusal
from rules.score.profile import Profile
from rules.score.shipped import FREE, PROFILES
from rules.troops import Unit


def lists_of(user: Any) -> QuerySet[ArmyList]:
    """Nobody, or a visitor who has not signed in, has none."""
    if user is None or not user.is_authenticated:
        return ArmyList.objects.none()
    return ArmyList.objects.filter(owner=user).prefetch_related("rows")


def profile_of(army: object) -> Profile | None:
    """A list outlives the club's rules that it was written for, and keeps its points."""
    key = getattr(army, "rules", "")
    return (PROFILES.get(key) or all_profiles().get(key, FREE)) if key else None


@transaction.atomic
def create_list(user: Any, name: str, units: Sequence[Unit], rules: str = "") -> ArmyList:
    """One that the member already has, exactly, is not made again: a double tap acts once."""
    name = _checked_name(name)
    for namesake in lists_of(user).filter(name=name, rules=rules):
        if _troops(namesake.units) == _troops(units):
            return namesake
    army_list = ArmyList.objects.create(owner=user, name=name, rules=rules)
    _write_units(army_list, units)
    return army_list


@transaction.atomic
def revise_list(
    user: Any, list_id: UUID, revision: int, name: str, units: Sequence[Unit]
) -> ArmyList:
    """`revision` is the one that was edited, so that two phones cannot overwrite each other."""
    army_list = get_object_or_404(ArmyList.objects.select_for_update(), owner=user, pk=list_id)
    if army_list.revision != revision:
        raise Stale("This list has been changed since you opened it. Save yours as a new list.")
    army_list.name = _checked_name(name)
    army_list.revision += 1
    army_list.save()
    army_list.rows.all().delete()
    _write_units(army_list, units)
    return army_list


def copy_list(user: Any, name: str, units: Sequence[Unit], rules: str = "") -> ArmyList:
    """The copy costs what the original did, whatever the price list says now."""
    ending = " (copy)"
    return create_list(user, name[: MAX_NAME - len(ending)] + ending, units, rules)


def delete_list(user: Any, list_id: UUID) -> None:
    """Games and campaigns hold their own copies of the troops, and are untouched."""
    get_object_or_404(ArmyList, owner=user, pk=list_id).delete()


def check_units(units: Sequence[Unit]) -> None:
    if not units:
        raise Refusal("Add at least one unit.")
    if len(units) > MAX_UNITS:
        raise Refusal(f"A list holds {MAX_UNITS} units at most, and this has {len(units):,}.")
    for command, generals in Counter(unit.command for unit in units if unit.role).items():
        if generals > 1:
            raise Refusal(f"Command {command} has {generals} generals. Each leads his own command.")


def _troops(units: Sequence[Unit]) -> list[Unit]:
    return [replace(unit, key="") for unit in sorted(units, key=lambda unit: unit.command)]


def _checked_name(name: str) -> str:
    if not 0 < len(name := tidy_name(name)) <= MAX_NAME:
        raise Refusal(f"Give the list a name of up to {MAX_NAME} letters.", field="name")
    return name


def _write_units(army_list: ArmyList, units: Sequence[Unit]) -> None:
    check_units(units)
    by_command = sorted(units, key=lambda unit: unit.command)
    ListedUnit.objects.bulk_create(
        ListedUnit.of(unit, army_list, position) for position, unit in enumerate(by_command, 1)
    )
