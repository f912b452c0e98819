"""Putting units together and taking them apart, with every key still unique."""

import hashlib
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from rules.troops import Role, Unit
from rules.words import and_list

_CHIEF = Role.COMMANDER_IN_CHIEF


def fresh_key(stem: str, origin: Iterable[object], taken: Container[str] = ()) -> str:
    """Made from its origin, since a serial number would tell rivals how busy a side has been."""
    text = "/".join(map(str, origin))
    keys = (f"{stem}-{hashlib.sha256(f'{text}/{n}'.encode()).hexdigest()[:10]}" for n in count())
    return next(key for key in keys if key not in taken)


def chosen(units: Iterable[Unit], counts: Mapping[str, int]) -> tuple[Unit, ...]:
    """So many elements of each unit, under the same keys."""
    return tuple(
        replace(unit, count=min(unit.count, counts[unit.key]))
        for unit in units
        if counts.get(unit.key, 0) > 0
    )


def count_by_key(units: Iterable[Unit]) -> Counter[str]:
    return Counter({unit.key: unit.count for unit in units})


def can_fight(units: Iterable[Unit]) -> bool:
    return any(unit.type.fights for unit in units)


def joined(*rosters: Sequence[Unit]) -> tuple[Unit, ...]:
    """One roster from several: one commander-in-chief, and a command for each general.

    The first roster's chief commands. Troops with no general of their own come under him.
    """
    if len(rosters) == 1 and _is_in_order(rosters[0]):
        return tuple(rosters[0])
    generals = sorted(
        (index, unit.role is not _CHIEF, unit.command, unit.key)
        for index, roster in enumerate(rosters)
        for unit in roster
        if unit.role
    )
    own = {key: number for number, (*_, key) in enumerate(generals, 1)}
    led = {(index, command): own[key] for index, _, command, key in reversed(generals)}
    return tuple(
        _posted(unit, own.get(unit.key) or led.get((index, unit.command), 1))
        for index, roster in enumerate(rosters)
        for unit in roster
    )


def _is_in_order(units: Sequence[Unit]) -> bool:
    generals, last_command = 0, 1
    for unit in units:
        if unit.role:
            generals += 1
            if unit.command != generals or (unit.role is _CHIEF) != (generals == 1):
                return False
        elif unit.command > last_command:
            last_command = unit.command
    return last_command <= generals


def _posted(unit: Unit, command: int) -> Unit:
    role = unit.role
    if role and command == 1:
        role = _CHIEF
    elif role is _CHIEF:
        role = Role.SUB_GENERAL
    if (role, command) == (unit.role, unit.command):
        return unit
    return replace(unit, role=role, command=command)


def with_recruits(units: Sequence[Unit], recruits: Unit) -> tuple[Unit, ...]:
    """They fill out a unit just like them, if there is one, to keep the roster short."""
    for index, unit in enumerate(units):
        alike = replace(recruits, key=unit.key, count=unit.count, command=unit.command) == unit
        if alike and not unit.role:
            grown = replace(unit, count=unit.count + recruits.count)
            return (*units[:index], grown, *units[index + 1 :])
    return joined(units, [recruits])


def listed(units: Iterable[Unit]) -> str:
    """Leaders by name, and other units with their number of elements."""
    return and_list([unit.name if unit.role else f"{unit.count} × {unit.name}" for unit in units])
