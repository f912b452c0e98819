"""What must be true of any position, whether it came from a scenario, an import or an umpire."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rules.campaign.orders import Relation
from rules.campaign.rosters import can_fight
from rules.campaign.state import Army, Holding, ScheduledEvent, State
from rules.reasons import Refusal
from rules.siege.fortress import check_fortress
from rules.troops import Unit


def _require(condition: object, reason: str, field: str = "") -> None:
    if not condition:
        raise Refusal(reason, field=field)


def check_state(state: State) -> None:
    _check_map(state)
    for side in state.sides.values():
        _require(side.capital in state.holdings, f"The capital of {side.name} is not on the map.")
        _require(side.treasury >= 0, f"The treasury of {side.name} cannot be in debt.", "treasury")
        _require(_is_side(state, side.overlord), f"The overlord of {side.name} is not a side.")
        goals = {place for objective in side.objectives for place in objective.places}
        _require(goals <= state.holdings.keys(), f"An objective of {side.name} is not on the map.")
    for treaty in state.treaties:
        parties = set(treaty.sides) & state.sides.keys()
        valid = len(parties) == 2 and treaty.relation is not Relation.WAR
        _require(valid, "A treaty is a peace or an alliance between two of the sides.")
    for holding in state.holdings.values():
        _check_holding(state, holding)
    for army in state.armies.values():
        _check_army(state, army)
    for event in state.scheduled.values():
        _check_event(state, event)
    _check_nothing_is_doubled(state)
    _check_fighting(state)


def _is_side(state: State, side: str | None) -> bool:
    return side is None or side in state.sides


def _check_map(state: State) -> None:
    places = state.map.place
    _require(len(places) == len(state.map.places), "Two places have the same key.")
    _require(places.keys() == state.holdings.keys(), "Every place needs one holding.")
    for route in state.map.routes:
        joins = route.start != route.end and route.start in places and route.end in places
        _require(joins, f"The route from {route.start} to {route.end} must join two places.")
        _require(route.cost >= 1, "A route costs a march point or more.")


def _check_holding(state: State, holding: Holding) -> None:
    name = state.map.name(holding.place)
    _require(_is_side(state, holding.owner), f"The owner of {name} is not a side.", "owner")
    _require(holding.stores >= 0, f"The stores of {name} cannot be less than none.", "stores")
    if holding.fortress:
        check_fortress(holding.fortress)
        for site in holding.works.frontages:
            holding.fortress.check_site(site)


def _check_army(state: State, army: Army) -> None:
    _require(army.name.strip(), "An army needs a name.", "name")
    _require(army.place in state.holdings, f"{army.name} is not on the map.", "place")
    _require(_is_side(state, army.side), f"{army.name} belongs to no known side.", "side")
    _check_units(army.name, army.units)
    holding = state.holdings[army.place]
    owned = army.side == holding.owner
    _require(owned or not army.garrison, "Only its owner can garrison a place.", "garrison")
    _require(holding.fortress or not army.sheltering, f"{army.name} has no walls to shelter in.")
    steps = pairwise((army.place, *army.path))
    by_road = all(end in state.map.adjacent[start] for start, end in steps)
    _require(by_road, f"The march of {army.name} does not follow the routes.", "path")


def _check_units(name: str, units: Sequence[Unit]) -> None:
    _require(can_fight(units), f"{name} needs some troops who can fight.", "units")
    for unit in units:
        _require(unit.count >= 1, f"{unit.name} needs an element or more.", "units")
        _require(unit.price >= 0, f"{unit.name} cannot cost less than nothing.", "units")
        _require(unit.count == 1 or not unit.role, "A general is a unit of one.", "units")


def _check_event(state: State, event: ScheduledEvent) -> None:
    _require(event.text.strip(), "An event needs some words to announce it.", "text")
    _require(_is_side(state, event.side), "That event is for no known side.", "side")
    _require(event.march_points >= 0, "An event cannot take march points away.", "march_points")
    gives = event.money or event.march_points or event.elements
    _require(event.side or not (gives and event.turn), "Say which side the event is for.", "side")
    if event.units:
        _require(event.place in state.holdings, "Say where the troops arrive.", "place")
        _check_units(event.army_name or "The new army", event.units)


def _check_nothing_is_doubled(state: State) -> None:
    holders: list[Army | ScheduledEvent] = [*state.armies.values(), *state.scheduled.values()]
    keys = Counter(unit.key for holder in holders for unit in holder.units)
    for key, times in keys.most_common(1):
        _require(times == 1, f"Two units have the key {key}.", "units")
    garrisons = Counter(army.place for army in state.armies.values() if army.garrison)
    for place, times in garrisons.most_common(1):
        _require(times == 1, f"{state.map.name(place)} can have only one garrison.", "garrison")


def _check_fighting(state: State) -> None:
    for siege in state.sieges.values():
        holding = state.holdings.get(siege.place)
        _require(holding and holding.fortress, "Only a fortress can be besieged.")
        _require(siege.besieger in state.sides, "A siege is laid by one of the sides.")
    for engagement in state.engagements.values():
        for key in (*engagement.attacker.armies, *engagement.defender.armies):
            there = key in state.armies and state.armies[key].place == engagement.place
            _require(there, "An army must be at the place where it is to fight.")
