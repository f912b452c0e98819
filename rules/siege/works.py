"""What a siege has done to the ground. In a campaign this lasts from turn to turn (C9)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rules.siege.fortress import KEEP, KEEP_COST, SECTION_COSTS, Fortress

REPAIR_COST_A_HIT = Decimal(1)


@dataclass(frozen=True, kw_only=True)
class Frontage:
    """One section, or the keep, with the ground before it.

    `damage` is to whatever stands there now: the section, or the temporary wall behind its ruin.
    """

    damage: int = 0
    collapsed: bool = False
    temporary_wall: bool = False
    assaulted: bool = False  # since it collapsed, which rules out a temporary wall (S8)
    filled: bool = False
    ramp: int = 0
    line: bool = False
    line_damage: int = 0

    @property
    def is_breach(self) -> bool:
        return self.collapsed and not self.temporary_wall


UNTOUCHED = Frontage()


@dataclass(frozen=True, kw_only=True)
class Works:
    """Keyed by site. `Works()` is a fortress before any siege."""

    frontages: Mapping[int, Frontage] = field(default_factory=dict)

    def at(self, site: int) -> Frontage:
        return self.frontages.get(site, UNTOUCHED)

    def changed(self, frontages: Mapping[int, Frontage]) -> "Works":
        return Works(frontages={**self.frontages, **frontages})

    def gaps(self, fortress: Fortress) -> tuple[int, ...]:
        """The frontages with no siege line."""
        lines = {site for site, each in self.frontages.items() if each.line}
        return tuple([site for site in fortress.ring if site not in lines])

    @property
    def breaches(self) -> tuple[int, ...]:
        return tuple(sorted(site for site, each in self.frontages.items() if each.is_breach))

    def lifted(self) -> "Works":
        """What is left when the besiegers have gone (C12): only the harm to the walls."""
        return Works(
            frontages={
                site: Frontage(
                    damage=each.damage, collapsed=each.collapsed, temporary_wall=each.temporary_wall
                )
                for site, each in self.frontages.items()
                if each.damage or each.collapsed
            }
        )


def repair_cost(fortress: Fortress, works: Works, site: int) -> Decimal:
    """A ruin costs its price to rebuild; a standing section, a point for each hit up to that."""
    price = KEEP_COST if site == KEEP else SECTION_COSTS[fortress.section(site).kind]
    frontage = works.at(site)
    return price if frontage.collapsed else min(price, frontage.damage * REPAIR_COST_A_HIT)


def repair(fortress: Fortress, works: Works, budget: Decimal) -> tuple[Works, Decimal]:
    """Mends what the budget allows, ruins first. Returns the works and the points spent."""
    spent = Decimal(0)
    for site in sorted(works.frontages, key=lambda site: (not works.at(site).collapsed, site)):
        cost = repair_cost(fortress, works, site)
        if 0 < cost <= budget - spent:
            spent += cost
            mended = replace(
                works.at(site), damage=0, collapsed=False, temporary_wall=False, assaulted=False
            )
            works = works.changed({site: mended})
    return works, spent
