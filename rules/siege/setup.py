"""What a siege starts from (S1, S2, S17, C10), and what it leaves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from rules.reasons import Refusal
from rules.results import Party, Result
from rules.siege.abandonment import Tally
from rules.siege.fortress import Fortress, check_fortress
from rules.siege.roster import survivors
from rules.siege.settings import SiegeSettings, check_settings
from rules.siege.works import Works
from rules.troops import TroopType, Unit, army_points, elements

MOST_ELEMENTS_A_SIDE = 5000


class Purpose(StrEnum):
    """A whole siege in one game, or one engagement of a campaign's siege (C10).

    In an assault or a sally, whoever began it may call it off, and the garrison's mounted and
    pikes serve on the walls as Ax(I) (C9).
    """

    SIEGE = "siege"
    ASSAULT = "assault"
    SALLY = "sally"


@dataclass(frozen=True, kw_only=True)
class SiegeSetup:
    """The attackers are the besiegers, in a sally too. Rosters include those `left_off`."""

    fortress: Fortress
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    settings: SiegeSettings = field(default_factory=SiegeSettings)
    bound_limit: int | None = None  # S17
    field_army: tuple[str, ...] = ()  # S2: keys of defending units that stay outside
    # Points for works. None is whatever the side left unspent (S1); a campaign gives a treasury.
    attacker_reserve: Decimal | None = None
    defender_reserve: Decimal | None = None
    purpose: Purpose = Purpose.SIEGE
    works: Works = field(default_factory=Works)
    tally: Tally | None = None  # S20 so far, with these attackers already in its strength
    left_off: Mapping[str, int] = field(default_factory=dict)  # C10: elements, by unit key
    fortress_is_free: bool = False  # C10

    def roster(self, party: Party) -> tuple[Unit, ...]:
        return self.attackers if party is Party.ATTACKER else self.defenders

    def spent(self, party: Party) -> Decimal:
        """The points on the table. A list's temporary walls are points kept back, so not these."""
        troops = survivors(self.roster(party), self.left_off)
        cost = army_points(u for u in troops if u.type is not TroopType.TEMPORARY_FORTIFICATION)
        pays_for_walls = party is Party.DEFENDER and not self.fortress_is_free
        return cost + self.fortress.cost if pays_for_walls else cost

    def reserve(self, party: Party) -> Decimal:
        given = self.attacker_reserve if party is Party.ATTACKER else self.defender_reserve
        return self.settings.army_points - self.spent(party) if given is None else given

    @property
    def opening_tally(self) -> Tally:
        return self.tally or Tally().reinforced(self.attackers)


@dataclass(frozen=True, kw_only=True)
class SiegeResult(Result):
    """`gaps` is how many there were when the city fell, and None for any other ending."""

    works: Works = field(default_factory=Works)
    tally: Tally = field(default_factory=Tally)
    attacker_spent: Decimal = Decimal(0)
    defender_spent: Decimal = Decimal(0)
    gaps: int | None = None


def leave_off(units: Sequence[Unit], budget: int) -> dict[str, int]:
    """C10: what to leave off the table, by unit key, to bring an army within the budget.

    Generals go on first, then engines up to a third of the points, foot, and mounted last.
    """
    left, for_engines, off = Decimal(budget), Decimal(budget) / 3, {}
    if army_points(units) <= budget:
        return {}
    for unit in sorted(
        units, key=lambda u: (not u.role, not u.type.is_engine, u.type.is_mounted, -u.price, u.key)
    ):
        room = min(left, for_engines) if unit.type.is_engine else left
        count = min(unit.count, int(room // unit.price)) if unit.price else unit.count
        left -= count * unit.price
        for_engines -= count * unit.price if unit.type.is_engine else 0
        if count < unit.count:
            off[unit.key] = unit.count - count
    return off


def check_setup(setup: SiegeSetup) -> None:
    check_fortress(setup.fortress)
    check_settings(setup.settings)
    counts = {unit.key: unit.count for unit in (*setup.attackers, *setup.defenders)}
    if len(counts) < len(setup.attackers) + len(setup.defenders):
        raise Refusal("Two units have the same key.", field="defenders")
    if any(not 0 <= off <= counts.get(key, 0) for key, off in setup.left_off.items()):
        raise Refusal("Only troops in the armies can be left off.", "C10", field="left_off")
    if not set(setup.field_army) <= {unit.key for unit in setup.defenders}:
        raise Refusal("The field army is drawn from the defenders.", "S2", field="field_army")
    if setup.bound_limit is not None and setup.bound_limit < 1:
        raise Refusal("Agree on one bound or more, or on no limit.", "S17", field="bound_limit")
    for site in setup.works.frontages:
        setup.fortress.check_site(site)
    for party in Party:
        _check_side(setup, party)


def _check_side(setup: SiegeSetup, party: Party) -> None:
    roster, name = setup.roster(party), f"{party}s"
    if any(unit.count < 1 for unit in roster) or elements(roster) > MOST_ELEMENTS_A_SIDE:
        raise Refusal(
            f"Each unit needs an element, and a side has {MOST_ELEMENTS_A_SIDE} at most.",
            field=name,
        )
    if not any(unit.type.fights and unit.key not in setup.field_army for unit in roster):
        where = "" if party is Party.ATTACKER else " inside the walls"
        raise Refusal(f"The {name} need some troops{where}.", "S2", field=name)
    spent, budget = setup.spent(party), setup.settings.army_points
    if spent > budget:
        raise Refusal(f"The {name} come to {spent:f} AP, over the {budget}.", "S1", field=name)
    if setup.reserve(party) < 0:
        raise Refusal("A reserve cannot be less than nothing.", "S1", field=f"{party}_reserve")
