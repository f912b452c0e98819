"""Playing an engagement with fewer figures than it has troops, and scaling its losses back up.

Both armies shrink by the same percentage. Every unit keeps its key and at least one base, so a
base on the table stands for a share of one unit on the map.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import TypeVar

from rules.campaign.kinds import kind_of
from rules.campaign.kinds.kind import Setup
from rules.campaign.rosters import count_by_key
from rules.campaign.thinning import HALF, shrinks
from rules.reasons import Refusal
from rules.results import Fate, Party, Result
from rules.troops import TroopType, Unit

FULL_SIZE = 100
SCALES = range(10, FULL_SIZE + 1)

Outcome = TypeVar("Outcome", bound=Result)
Figures = Mapping[tuple[Party, TroopType], int]


def roster(setup: Setup, party: Party) -> tuple[Unit, ...]:
    return tuple(kind_of(setup).rules.roster(setup, party))


def on_the_table(setup: Setup, party: Party) -> tuple[Unit, ...]:
    """The roster, less whatever this kind of game leaves off."""
    return tuple(kind_of(setup).rules.on_the_table(setup, party))


def figures_needed(setup: Setup) -> Figures:
    """Bases of each type. Generals, baggage and fortifications are never scaled."""
    needed: Counter[tuple[Party, TroopType]] = Counter()
    for party in Party:
        for unit in filter(shrinks, on_the_table(setup, party)):
            needed[party, unit.type] += unit.count
    return needed


def largest_scale(setup: Setup, owned: Figures) -> int:
    """The most that these figures allow. A type that is not listed is in plenty."""

    def shortages(percent: int) -> Figures:
        needed = figures_needed(scale_down(setup, percent))
        return {kind: bases for kind, bases in needed.items() if bases > owned.get(kind, bases)}

    for (party, troop_type), fewest in shortages(SCALES[0]).items():
        raise Refusal(
            f"These cannot go below {fewest}. Let other figures stand in for the rest.",
            field=f"{party}-{troop_type}",
        )
    return SCALES[bisect_left(SCALES, True, key=lambda percent: bool(shortages(percent))) - 1]


def scale_down(setup: Setup, percent: int) -> Setup:
    if percent not in SCALES:
        raise Refusal(f"A scale is from {SCALES[0]}% to {FULL_SIZE}%.", field="scale")
    if percent == FULL_SIZE:
        return setup
    return kind_of(setup).scale_down(setup, percent)


def scale_back(armies: Mapping[Party, Sequence[Unit]], played: Setup, result: Outcome) -> Outcome:
    """The result in the armies' own elements. What befalls a base befalls all that it stands for.

    The fraction left over from one unit's dead and prisoners is carried to the next, so an army's
    total is never out by more than half an element.
    """
    fates = {fate.unit: fate for fate in result.fates}
    for party in Party:
        bases, carry = count_by_key(roster(played, party)), HALF
        for unit in armies[party]:
            if fate := fates.get(unit.key):
                stands_for = Fraction(unit.count, bases[unit.key])
                fates[unit.key] = _enlarged(fate, stands_for, carry)
                carry = (carry + fate.lost * stands_for) % 1
    return replace(result, fates=tuple(fates.values()))


def _enlarged(fate: Fate, stands_for: Fraction, carry: Fraction) -> Fate:
    """Running totals are rounded, and not each fate, so that no element meets two of them."""
    counts: dict[str, int] = {}
    bases = 0
    for name in ("destroyed", "captured", "routed", "marched_out", "fled"):
        bases += getattr(fate, name)
        counts[name] = floor(bases * stands_for + carry) - sum(counts.values())
    return Fate(unit=fate.unit, **counts)
