"""S20: attackers who lose more than a third give up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.troops import TroopType, Unit


def is_counted(troop_type: TroopType) -> bool:
    """Artillery and war wagons are left out of both losses and strength, as is baggage."""
    return troop_type.fights and not troop_type.is_engine


def counted(units: Iterable[Unit]) -> int:
    return sum(unit.count for unit in units if is_counted(unit.type))


@dataclass(frozen=True, kw_only=True)
class Tally:
    """Every element that has served in the siege, living or not, and how many have been lost."""

    strength: int = 0
    lost: int = 0

    @property
    def must_abandon(self) -> bool:
        return 3 * self.lost > self.strength

    @property
    def can_bear(self) -> int:
        """How many more may be lost with the siege still going on."""
        return max(0, self.strength // 3 - self.lost)

    def reinforced(self, units: Iterable[Unit]) -> "Tally":
        return Tally(strength=self.strength + counted(units), lost=self.lost)

    def after(self, units: Iterable[Unit], losses: Mapping[str, int]) -> "Tally":
        """The tally once these units have lost so many elements, by unit key."""
        lost = sum([losses[u.key] for u in units if u.key in losses and is_counted(u.type)])
        return Tally(strength=self.strength, lost=self.lost + lost)
