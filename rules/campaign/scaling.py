"""Playing an engagement with fewer figures than it has troops, and scaling its losses back up.

Both armies shrink by the same percentage. Every unit keeps its key and at least one base, so a
base on the table stands for a share of one unit on the map.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import TypeVar

from rules.field.forming import form_army, takes_the_field
from rules.field.setup import BattleSetup
from rules.reasons import Refusal
from rules.results import Fate, Party, Result
from rules.siege.abandonment import Tally, counted
from rules.siege.roster import survivors
from rules.siege.setup import SiegeSetup
from rules.troops import TroopType, Unit

FULL_SIZE = 100
SCALES = range(10, FULL_SIZE + 1)
_HALF = Fraction(1, 2)

Setup = BattleSetup | SiegeSetup
Outcome = TypeVar("Outcome", bound=Result)
Figures = Mapping[tuple[Party, TroopType], int]


def roster(setup: Setup, party: Party) -> tuple[Unit, ...]:
    return setup.army(party).roster if isinstance(setup, BattleSetup) else setup.roster(party)


def on_the_table(setup: Setup, party: Party) -> tuple[Unit, ...]:
    """Engines stay with the baggage in a battle, and a siege leaves off what is over its points."""
    if isinstance(setup, BattleSetup):
        return tuple(unit for unit in roster(setup, party) if unit.role or takes_the_field(unit))
    return tuple(survivors(roster(setup, party), setup.left_off))


def figures_needed(setup: Setup) -> Figures:
    """Bases of each type. Generals, baggage and fortifications are never scaled."""
    needed: Counter[tuple[Party, TroopType]] = Counter()
    for party in Party:
        for unit in filter(_shrinks, on_the_table(setup, party)):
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
    if isinstance(setup, SiegeSetup):
        return _smaller_siege(setup, percent)
    attacker, defender = (
        form_army(setup.army(party).name, _thinned(roster(setup, party), percent), party)
        for party in Party
    )
    return replace(setup, attacker=attacker, defender=defender)


def _shrinks(unit: Unit) -> bool:
    return unit.type.fights and unit.role is None


def _thinned(units: Sequence[Unit], percent: int) -> list[Unit]:
    """Each type is rounded as a whole, so that many small units do not all round the same way."""
    bases: dict[str, int] = {}
    for troop_type in TroopType:
        alike = {
            unit.key: unit.count for unit in units if unit.type is troop_type and _shrinks(unit)
        }
        bases |= _shared_out(alike, floor(Fraction(sum(alike.values()) * percent, 100) + _HALF))
    return [replace(unit, count=bases.get(unit.key, unit.count)) for unit in units]


def _shared_out(strengths: Mapping[str, int], bases: int) -> dict[str, int]:
    """One each, and then one at a time to the unit that is furthest short of its share."""
    given = dict.fromkeys(strengths, 1)
    for _ in range(bases - len(given)):
        given[max(given, key=lambda key: strengths[key] / (given[key] + 0.5))] += 1
    return given


def _smaller_siege(setup: SiegeSetup, percent: int) -> SiegeSetup:
    """Those left off (C10) stay off, or the larger army would gain by the smaller scale."""
    rosters = {}
    left_off: dict[str, int] = {}
    for party in Party:
        units = setup.roster(party)
        waiting = [
            replace(u, count=setup.left_off[u.key]) for u in units if setup.left_off.get(u.key)
        ]
        off = _counts(_thinned(waiting, percent))
        on = _counts(_thinned(on_the_table(setup, party), percent))
        rosters[party] = tuple(replace(unit, count=on[unit.key] + off[unit.key]) for unit in units)
        left_off |= off
    attackers = rosters[Party.ATTACKER]
    share = Fraction(counted(attackers) or 1, counted(setup.attackers) or 1)
    return replace(
        setup,
        attackers=attackers,
        defenders=rosters[Party.DEFENDER],
        left_off=dict(left_off),
        tally=_smaller_tally(setup.opening_tally, share),
    )


def _counts(units: Iterable[Unit]) -> Counter[str]:
    return Counter({unit.key: unit.count for unit in units})


def _smaller_tally(tally: Tally, share: Fraction) -> Tally:
    """S20. Rounding must not end a siege before a die is thrown."""
    strength = round(tally.strength * share)
    return Tally(strength=strength, lost=min(round(tally.lost * share), strength // 3))


def scale_back(armies: Mapping[Party, Sequence[Unit]], played: Setup, result: Outcome) -> Outcome:
    """The result in the armies' own elements. What befalls a base befalls all that it stands for.

    The fraction left over from one unit's dead and prisoners is carried to the next, so an army's
    total is never out by more than half an element.
    """
    fates = {fate.unit: fate for fate in result.fates}
    for party in Party:
        bases, carry = _counts(roster(played, party)), _HALF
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
