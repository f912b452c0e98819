"""C4 and C14: recruits, engines and fortifications, paid for when the orders are carried out."""

from dataclasses import replace
from decimal import Decimal

from rules.campaign.draft import Draft
from rules.campaign.effects import Pay, PutArmy, PutHolding
from rules.campaign.events import Happening
from rules.campaign.orders import BuildEngine, Fortify, Improve, Purchase, Recruit, Repair
from rules.campaign.position import Position
from rules.campaign.reorganising import garrison_for
from rules.campaign.rosters import fresh_key, listed, with_recruits
from rules.campaign.state import Side
from rules.siege.fortress import PRESETS, improve
from rules.siege.roster import engines
from rules.siege.works import repair, repair_cost
from rules.troops import Unit


def troops_bought(position: Position, side: Side, order: Recruit | BuildEngine) -> Unit:
    if isinstance(order, BuildEngine):
        built = engines(order.engine, order.count, order.engine, prices=position.settings.prices)
        return position.settings.terms.listed(built)
    pattern = next(unit for unit in side.recruiting if unit.key == order.troops)
    return replace(pattern, count=order.count)


def price(position: Position, side: Side, order: Purchase) -> Decimal:
    """What an order that has passed its checks will cost."""
    if isinstance(order, Recruit | BuildEngine):
        return troops_bought(position, side, order).ap
    if isinstance(order, Fortify):
        return PRESETS[order.design].cost
    holding = position.holdings[order.place]
    assert holding.fortress
    if isinstance(order, Improve):
        return improve(holding.fortress, order.improvement)[1]
    costs = (repair_cost(holding.fortress, holding.works, site) for site in holding.works.frontages)
    return sum(costs, Decimal(0))


def buy(draft: Draft, side: str, order: Purchase, cost: Decimal) -> None:
    if isinstance(order, Recruit | BuildEngine):
        _raise_troops(draft, side, order, cost)
    else:
        _build(draft, side, order, cost)


def _raise_troops(draft: Draft, side: str, order: Recruit | BuildEngine, cost: Decimal) -> None:
    if isinstance(order, BuildEngine):
        army, how = draft.armies[order.army], Happening.ENGINES_BUILT
    else:
        army = draft.armies[order.army] if order.army else garrison_for(draft, order.place)
        how = Happening.RECRUITED
    troops = troops_bought(draft, draft.sides[side], order)
    key = fresh_key("unit", [troops.key, army.key, draft.turn], {unit.key for unit in army.units})
    grown = replace(army, units=with_recruits(army.units, replace(troops, key=key)))
    bought = listed([troops])
    paid = Pay(side=side, amount=-cost, reason=f"{bought}, for {army.name}")
    draft.tell_of(army, how, PutArmy(army=grown), paid, detail=bought)


def _build(draft: Draft, side: str, order: Fortify | Improve | Repair, cost: Decimal) -> None:
    holding, how = draft.holdings[order.place], Happening.FORTIFIED
    if isinstance(order, Fortify):
        built, what = replace(holding, fortress=PRESETS[order.design]), order.design
    elif isinstance(order, Improve):
        assert holding.fortress
        fortress, _ = improve(holding.fortress, order.improvement)
        built, what = replace(holding, fortress=fortress), order.improvement
    else:
        assert holding.fortress
        works, _ = repair(holding.fortress, holding.works, cost)
        built, what, how = replace(holding, works=works.lifted()), "repairs", Happening.REPAIRED
    what = what.replace("-", " ")
    reason = f"{what.capitalize()} at {draft.map.name(order.place)}"
    paid = Pay(side=side, amount=-cost, reason=reason)
    draft.announce(how, PutHolding(holding=built), paid, side=side, place=order.place, detail=what)
