"""What a side may expect of a battle or a siege, in words. It uses only the side's view (C16)."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rules.campaign.chances import (
    ASSAULT_TOLL,
    battle_odds,
    likely_strength,
    skill_at_walls,
    storm_chance,
)
from rules.campaign.conditions import surrendering_units
from rules.campaign.one_die import has_army_inside, needed
from rules.campaign.position import is_hostile_fortress, is_inside, may_be_summoned
from rules.campaign.state import Army, Holding, Siege
from rules.campaign.view import View
from rules.dice import D6
from rules.siege.flight import can_flee
from rules.siege.fortress import KEEP, RAMP_SECTION_COST
from rules.siege.honours import allowance, commands
from rules.troops import Unit, army_points, elements
from rules.words import so_many

_CHANCES = {
    0.07: "next to no chance",
    0.18: "about one chance in eight",
    0.29: "about one chance in four",
    0.42: "about one chance in three",
    0.58: "about an even chance",
    0.71: "about two chances in three",
    0.88: "about four chances in five",
}
_A_DIE = sum(D6) / len(D6)


def _in_words(chance: float) -> str:
    return next((words for below, words in _CHANCES.items() if chance < below), "every chance")


def _enemy(view: View, place: str, *, behind_walls: bool) -> float:
    side, walls = view.side and view.side.key, view.holdings[place].fortress
    return sum(
        likely_strength(view.settings, each.band)
        for each in (*view.sightings, *view.last_seen)
        if each.place == place
        and view.politics.hostile(side or None, each.side)
        and bool(each.sheltering or (each.garrison and walls)) == behind_walls
    )


def _cost(units: Sequence[Unit], points: float) -> str:
    share = points / max(1.0, float(army_points(units)))
    return f"about {so_many(max(1, round(share * elements(units))), 'element')}"


def _troops(view: View, army: Army, place: str) -> list[Unit]:
    """With whatever else the side has in the same spot."""
    others = (each for each in view.armies_at(place) if each.key != army.key)
    spot = army.place == place and is_inside(view, army)
    friends = [it for it in others if it.side == army.side and is_inside(view, it) == spot]
    return [unit for each in (army, *friends) for unit in each.units]


def of_battle(view: View, army: Army, place: str) -> str:
    """Empty if no enemy has been seen in the open there."""
    units, theirs = _troops(view, army, place), _enemy(view, place, behind_walls=False)
    if not theirs:
        return ""
    odds = battle_odds(view.settings, float(army_points(units)), theirs)
    if not odds.win:
        return "The enemy looks strong enough to overrun you without a battle."
    if not odds.own_losses:
        return "You look strong enough to overrun the enemy without a battle."
    cost = _cost(units, odds.own_losses)
    return f"If the enemy stands, you have {_in_words(odds.win)} of winning, and may lose {cost}."


def of_assault(view: View, army: Army, place: str) -> str:
    if not is_hostile_fortress(view, army.side, place):
        return ""
    if view.settings.by_one_die:
        return _of_the_die(view, place)
    units, garrison = _troops(view, army, place), _enemy(view, place, behind_walls=True)
    if not garrison:
        is_seen = place in view.in_sight
        return "Nobody holds the walls." if is_seen else "You have not seen the garrison."
    return " ".join(_of_storming(view, place, units, garrison))


def _of_storming(view: View, place: str, units: Sequence[Unit], garrison: float) -> Iterator[str]:
    settings, ours = view.settings, float(army_points(units))
    chance = storm_chance(ours, skill_at_walls(units), garrison)
    ramp = _ramp_to_the_keep(view, place)
    if ramp and view.side and view.side.treasury < ramp:
        price = settings.terms.amount(ramp)
        yield f"Ladders seldom take a keep, and you lack the {price} for a ramp up to it."
    else:
        cost = _cost(units, ours * ASSAULT_TOLL)
        yield f"An assault has {_in_words(chance)}, and may cost {cost}."
        if ramp:
            yield f"Leave {settings.terms.amount(ramp)} unspent, for a ramp up to the keep."
    siege = view.sieges.get(place)
    if siege and view.turn - siege.began + 1 >= settings.sickness_from_turn:
        sick = _cost(units, ours / settings.sickness_one_in)
        yield f"If the siege drags on, sickness may take {sick} this turn."
    if may_be_summoned(view, place) and ours >= settings.summons_odds * garrison:
        yield "It may take terms first, unless it has orders to hold out or help is near."


def _ramp_to_the_keep(view: View, place: str) -> Decimal:
    """S6: what is still to pay for one."""
    fortress, works = view.holdings[place].fortress, view.holdings[place].works.at(KEEP)
    if not (fortress and fortress.keep) or works.collapsed:
        return Decimal(0)
    return RAMP_SECTION_COST * (fortress.ramp_length - works.ramp)


def _of_the_die(view: View, place: str) -> str:
    if view.settings.is_winter(view.turn):
        return "No city falls in winter, and any siege ends."
    least = needed(view, place)
    is_own = view.side and view.holdings[place].owner == view.side.key
    is_known = is_own or has_army_inside(view, place)
    inside = "" if is_known else f", or {least + 1} if a field army is inside"
    return f"The city falls on a die of {least} or more{inside}. A lower one costs an element."


def of_sally(view: View, army: Army) -> str:
    """A sally wins only by costing the besiegers a third, so it needs twice a battle's odds."""
    units, theirs = _troops(view, army, army.place), _enemy(view, army.place, behind_walls=False)
    ours = float(army_points(units))
    chance = battle_odds(view.settings, ours, 2 * theirs).win if theirs else 1
    cost = _cost(units, ours * ASSAULT_TOLL)
    return f"It has {_in_words(chance)} of ending the siege, and may cost {cost}."


def of_surrender(view: View, army: Army) -> str:
    """S18."""
    led = [elements(each) for each in commands(surrendering_units(view, army)).values()]
    out = round(sum(allowance(size, die) for size in led for die in D6) / len(D6))
    return f"About {out} of {so_many(sum(led), 'element')} would march out with honours."


def of_siege(view: View, place: str) -> Iterator[str]:
    """For a place under siege: its stores and walls, who would get out, and the one-third loss."""
    holding, siege, settings = view.holdings[place], view.sieges[place], view.settings
    assert holding.fortress
    if settings.by_one_die:
        yield _of_the_die(view, place)
        return
    gaps = len(holding.works.gaps(holding.fortress))
    lines = f"The lines have {so_many(gaps, 'gap')}. Once they are closed, t" if gaps else ""
    stores = so_many(holding.stores if isinstance(holding, Holding) else settings.stores, "turn")
    guess = "last" if isinstance(holding, Holding) else "of a full fortress last"
    yield f"{lines or 'The lines are closed, and t'}he stores {guess} {stores}."
    if isinstance(holding, Holding) and holding.starving:
        yield "The garrison is starving, and must surrender this turn."
    yield _of_the_walls(view, place)
    inside = [it for it in view.armies_at(place) if is_inside(view, it)]
    yield (
        of_surrender(view, inside[0])
        if inside
        else ("If it surrenders, up to six elements of each command march out with honours.")
    )
    if not (gaps and settings.siege.flight_through_gaps):
        yield "If it is stormed, nobody gets away."
    else:
        most = round(gaps * _A_DIE)
        if inside:
            most = min(most, elements(u for it in inside for u in it.units if can_flee(u.type)))
        yield f"If it is stormed, up to about {so_many(most, 'element')} may flee, but no engines."
    if isinstance(siege, Siege):
        lost = f"{siege.tally.lost} of {so_many(siege.tally.strength, 'element')}"
        yield f"The besiegers have lost {lost}, and can bear {siege.tally.can_bear} more."
    else:
        yield "The besiegers must give up if they lose more than a third."


def _of_the_walls(view: View, place: str) -> str:
    holding = view.holdings[place]
    assert holding.fortress
    longest = max((each.ramp for each in holding.works.frontages.values()), default=0)
    short = holding.fortress.ramp_length - longest
    if holding.works.breaches or short <= 0:
        return f"The walls are open to {'a breach' if holding.works.breaches else 'a ramp'}."
    turns = -(-short // view.settings.blockade_bounds)
    return f"The walls stand. A ramp would take about {so_many(turns, 'turn')} of blockade."
