"""A result given as two numbers, "We won 4 to 1", with the losses shared among the units."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rules.reasons import Refusal
from rules.results import Fate, Outcome, Party
from rules.troops import Role, Unit


def share_out(
    result: Outcome,
    armies: Mapping[Party, Sequence[Unit]],
    totals: Mapping[Party, int],
    generals_lost: Collection[Party] = (),
    *,
    generals_apart: bool = False,
) -> Outcome:
    """Losses that the result already gives count towards a total, and so does a general."""
    fates = {fate.unit: fate for fate in result.fates}
    for party, army in armies.items():
        gone = Counter({it.key: _gone(fates[it.key]) for it in army if it.key in fates})
        more = _general(party, army, gone) if party in generals_lost else Counter[str]()
        if party in totals:
            counted = [unit for unit in army if not (unit.role and generals_apart)]
            more += _troops(party, counted, gone + more, totals[party])
        for key, count in more.items():
            fate = fates.get(key, Fate(unit=key))
            fates[key] = replace(fate, destroyed=fate.destroyed + count)
    return replace(result, fates=tuple(fates.values()))


def _gone(fate: Fate) -> int:
    return fate.destroyed + fate.routed


def _general(party: Party, army: Sequence[Unit], gone: Counter[str]) -> Counter[str]:
    generals = [unit for unit in army if unit.role]
    if not generals:
        raise Refusal("This army has no general to lose.", field=f"{party}_general")
    chief = max(generals, key=lambda unit: unit.role is Role.COMMANDER_IN_CHIEF)
    return Counter() if any(gone[unit.key] for unit in generals) else Counter([chief.key])


def _troops(party: Party, army: Sequence[Unit], gone: Counter[str], total: int) -> Counter[str]:
    """One at a time, from whichever unit has suffered least for its size; the cheaper first."""
    troops = [unit for unit in army if unit.type.fights and not unit.role]
    least = sum(gone[unit.key] for unit in army)
    most = least + sum(unit.count - gone[unit.key] for unit in troops)
    if not least <= total <= most:
        why = "With the losses that are marked, give" if least else "Leaving out its generals, give"
        raise Refusal(f"{why} a number from {least} to {most}.", field=f"{party}_lost")
    lost = gone.copy()
    for _ in range(total - least):
        standing = (unit for unit in troops if lost[unit.key] < unit.count)
        lost[min(standing, key=lambda it: ((lost[it.key] + 0.5) / it.count, it.price)).key] += 1
    return lost - gone


def repicked(result: Outcome, army: Sequence[Unit], losses: Mapping[str, int]) -> Outcome:
    """The same number lost, from other units of this army. Its generals' fates stand.

    Whatever the rules worked out from the losses is left for them to work out again.
    """
    troops = {unit.key for unit in army if unit.type.fights and not unit.role}
    if not losses.keys() <= troops:
        raise Refusal("Choose among your own troops.", field="losses")
    total = sum(fate.destroyed for fate in result.fates if fate.unit in troops)
    if sum(losses.values()) != total:
        raise Refusal(f"Those come to {sum(losses.values())}, and the report has {total} lost.")
    kept = {fate.unit: fate.destroyed for fate in result.fates if fate.unit not in troops}
    fates = (Fate(unit=key, destroyed=count) for key, count in {**kept, **losses}.items() if count)
    return replace(result, fates=tuple(fates))
