"""A roster with fewer bases, in which every unit keeps its key and at least one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor

from rules.campaign.rosters import chosen, count_by_key
from rules.siege.roster import survivors
from rules.troops import TroopType, Unit

HALF = Fraction(1, 2)


def shrinks(unit: Unit) -> bool:
    return unit.type.fights and unit.role is None


def thinned(units: Sequence[Unit], percent: int) -> list[Unit]:
    """Each type is rounded as a whole, so that many small units do not all round the same way."""
    bases: dict[str, int] = {}
    for troop_type in TroopType:
        alike = {
            unit.key: unit.count for unit in units if unit.type is troop_type and shrinks(unit)
        }
        bases |= _shared_out(alike, floor(Fraction(sum(alike.values()) * percent, 100) + HALF))
    return [replace(unit, count=bases.get(unit.key, unit.count)) for unit in units]


def thinned_apart(
    units: Sequence[Unit], left_off: Mapping[str, int], percent: int
) -> tuple[tuple[Unit, ...], dict[str, int]]:
    """The roster, and those of it left off. They stay off, or the larger army would gain."""
    off = count_by_key(thinned(chosen(units, left_off), percent))
    on = count_by_key(thinned(survivors(units, left_off), percent))
    return tuple(replace(unit, count=on[unit.key] + off[unit.key]) for unit in units), dict(off)


def _shared_out(strengths: Mapping[str, int], bases: int) -> dict[str, int]:
    """One each, and then one at a time to the unit that is furthest short of its share."""
    given = dict.fromkeys(strengths, 1)
    for _ in range(bases - len(given)):
        given[max(given, key=lambda key: strengths[key] / (given[key] + 0.5))] += 1
    return given
