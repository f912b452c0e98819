"""Thinning a list: to pay for a siege's walls, or to match a smaller army."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from rules.troops import Unit, army_points


def fit(units: Sequence[Unit], room: Decimal, chosen: Mapping[str, int]) -> dict[str, int]:
    """How many of each unit to bring: generals, those chosen, and an even share of the rest."""
    counts = {u.key: chosen.get(u.key, u.count) for u in units if u.role or u.key in chosen}
    rest = [unit for unit in units if unit.key not in counts]
    room -= sum(unit.price * counts.get(unit.key, 0) for unit in units)
    wanted = army_points(rest)
    share = min(Decimal(1), max(room, Decimal(0)) / wanted) if wanted else 1
    counts |= {unit.key: int(unit.count * share) if unit.price else unit.count for unit in rest}
    room -= sum(unit.price * counts[unit.key] for unit in rest)
    for unit in sorted(rest, key=lambda unit: counts[unit.key] - unit.count * share):
        if counts[unit.key] < unit.count and unit.price <= room:
            counts[unit.key] += 1
            room -= unit.price
    return counts
