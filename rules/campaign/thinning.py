"""A roster with fewer bases, in which every unit keeps its key and at least one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor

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


def _shared_out(strengths: Mapping[str, int], bases: int) -> dict[str, int]:
    """One each, and then one at a time to the unit that is furthest short of its share."""
    given = dict.fromkeys(strengths, 1)
    for _ in range(bases - len(given)):
        given[max(given, key=lambda key: strengths[key] / (given[key] + 0.5))] += 1
    return given
