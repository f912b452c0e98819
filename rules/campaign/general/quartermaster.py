"""How the computer general spends its treasury."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.campaign.conditions import MOST_BOUGHT_AT_ONCE
from rules.campaign.general.intelligence import Intelligence
from rules.campaign.orders import (
    Assault,
    Blockade,
    Fortify,
    Improve,
    March,
    Order,
    Purchase,
    Recruit,
    Repair,
)
from rules.campaign.position import is_depot
from rules.campaign.purchases import price
from rules.campaign.state import Army
from rules.siege.abandonment import is_counted
from rules.siege.fortress import Improvement

_CHEAPEST_WALLS = "hill-fort"
_FOR_RAMPS = 12
_FEWEST_RECRUITS = 2


class Quartermaster:
    """Garrisons in danger come first, then walls, and then the armies in the field."""

    def __init__(self, known: Intelligence, moves: Sequence[Order]) -> None:
        self._known, self._view = known, known.view
        besieging = any(
            isinstance(it, Assault | Blockade) or (isinstance(it, March) and it.on_arrival)
            for it in moves
        )
        self._purse = known.side.treasury - _FOR_RAMPS * besieging
        self._own = [place for place in self._view.holdings if known.is_own(place)]

    def orders(self) -> Iterator[Purchase]:
        known, view = self._known, self._view
        depots = [place for place in self._own if is_depot(view, known.side.key, place)]
        depots.sort(key=lambda place: (place != known.side.capital, not known.is_prized(place)))
        for place in filter(known.danger, filter(known.is_prized, depots)):
            short = known.garrison_wanted(place) - known.garrison(place)
            yield from self._recruits(place, None, min(self._purse, Decimal(int(short))))
        for order in self._works():
            if (cost := price(view, known.side, order)) <= self._purse:
                self._purse -= cost
                yield order
        at_depots = [it for it in known.field_armies() if is_depot(view, it.side, it.place)]
        if at_depots:
            yield from self._recruits(at_depots[0].place, at_depots[0], self._purse)
        elif depots and not known.field_armies():
            yield from self._recruits(depots[0], None, self._purse)

    def _works(self) -> Iterator[Purchase]:
        known, view = self._known, self._view
        for place in self._own:
            holding = view.holdings[place]
            if place in view.sieges or not known.danger(place):
                continue
            if holding.fortress and holding.works.frontages:
                yield Repair(place=place)
            elif known.temper.governs and known.is_prized(place) and view.armies_at(place):
                if holding.fortress is None:
                    yield Fortify(place=place, design=_CHEAPEST_WALLS)
                elif not holding.fortress.keep:
                    yield Improve(place=place, improvement=Improvement.KEEP)

    def _recruits(self, place: str, army: Army | None, budget: Decimal) -> Iterator[Recruit]:
        """Its best foot, which is worth more for the money than horse or cheap troops."""
        listed = self._known.side.recruiting
        kinds = [unit for unit in listed if unit.price and is_counted(unit.type) and not unit.role]
        kinds.sort(key=lambda unit: (unit.type.is_mounted, unit.field_grade, -unit.price, unit.key))
        for unit in kinds[:1]:
            if (count := min(MOST_BOUGHT_AT_ONCE, int(budget // unit.price))) >= _FEWEST_RECRUITS:
                self._purse -= count * unit.price
                joining = army.key if army else None
                yield Recruit(place=place, troops=unit.key, count=count, army=joining)
