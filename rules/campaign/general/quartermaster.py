"""How the computer general spends its treasury."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.campaign.conditions import MOST_BOUGHT_AT_ONCE
from rules.campaign.general.intelligence import Intelligence
from rules.campaign.orders import Blockade, BuildEngine, Engine, Order, Purchase, Recruit, Repair
from rules.campaign.position import is_friendly_fortress
from rules.campaign.purchases import price
from rules.campaign.state import Army
from rules.siege.abandonment import is_counted

ENGINES_FOR_A_SIEGE = 2


def spend(known: Intelligence, moves: Sequence[Order]) -> Iterator[Purchase]:
    """Repairs, then engines, then recruits. It keeps enough back to pay for siege works."""
    view, side = known.view, known.side
    purse = side.treasury - view.settings.works_allowance
    works: list[Purchase] = [*_repairs(known), *_engines(known, moves)]
    for order in works:
        if (cost := price(view, side, order)) <= purse:
            purse -= cost
            yield order
    if depot := _depot(known):
        yield from _recruits(known, *depot, purse)


def _repairs(known: Intelligence) -> Iterator[Repair]:
    for place, holding in known.view.holdings.items():
        damaged = holding.works.frontages and place not in known.view.sieges
        if holding.owner == known.side.key and damaged:
            yield Repair(place=place)


def _engines(known: Intelligence, moves: Sequence[Order]) -> Iterator[BuildEngine]:
    for army in (known.view.armies[order.army] for order in moves if isinstance(order, Blockade)):
        if not any(unit.type.is_engine for unit in army.units):
            yield BuildEngine(army=army.key, engine=Engine.STONE_THROWER, count=ENGINES_FOR_A_SIEGE)


def _depot(known: Intelligence) -> tuple[str, Army | None] | None:
    """Recruits join a field army if one is at a fortress, or else guard what is most in danger."""
    view, side = known.view, known.side.key

    def can_recruit(place: str) -> bool:
        return is_friendly_fortress(view, side, place) and place not in view.sieges

    armies = known.field_armies()
    if army := next((each for each in armies if can_recruit(each.place)), None):
        return army.place, army
    own = [p for p, holding in view.holdings.items() if holding.owner == side and can_recruit(p)]
    exposed = [place for place in own if known.needs_guard(place)]
    is_rich = known.side.treasury >= view.settings.large_army / 2
    if exposed or (own and (is_rich or not armies)):
        return max(exposed or own, key=known.worth), None
    return None


def _recruits(
    known: Intelligence, place: str, army: Army | None, purse: Decimal
) -> Iterator[Recruit]:
    """Its best foot, and a quarter of the money on horse for an army in the field."""
    kinds = [u for u in known.side.recruiting if u.price and is_counted(u.type) and not u.role]
    kinds.sort(key=lambda unit: (unit.field_grade, -unit.price, unit.key))
    horse = [unit for unit in kinds if unit.type.is_mounted]
    foot = [unit for unit in kinds if not unit.type.is_mounted]
    wanted = [(unit, 4) for unit in horse[:1] if army] + [(unit, 1) for unit in (foot or horse)[:1]]
    for unit, share in wanted:
        if (count := min(MOST_BOUGHT_AT_ONCE, int(purse / share // unit.price))) >= 2:
            purse -= count * unit.price
            yield Recruit(
                place=place, troops=unit.key, count=count, army=army.key if army else None
            )
