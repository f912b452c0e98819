"""How long a turn's orders take to resolve: python -m tests.benchmarks.movement"""

import random
import time
from math import isqrt

from rules.campaign.game import fold, resolve_orders
from rules.campaign.map import CampaignMap, Place, Route
from rules.campaign.orders import March
from rules.campaign.position import engaged_armies
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Army, Holding, Side, State
from rules.dice import SeededDice
from rules.muster import muster
from rules.troops import Role, TroopType

SIDES = 30


def lattice(places):
    """A square of places, each joined to its neighbours by roads of 1 or 2 points."""
    width, chance = isqrt(places), random.Random(1)
    return CampaignMap(
        places=tuple(
            Place(key=f"p{n}", name=f"Place {n}", lon=n % width, lat=n // width)
            for n in range(places)
        ),
        routes=tuple(
            Route(start=f"p{n}", end=f"p{other}", cost=chance.choice((1, 2)))
            for n in range(places)
            for other in (n + 1, n + width)
            if other < places and (other != n + 1 or other % width)
        ),
    )


def crowded_turn(campaign_map, armies):
    """Sides at war, each with its own stretch of the map, and a march for every army.

    Every army marches up to three places. Most keep to their own land, and the rest wander.
    """
    chance, keys = random.Random(2), [key for key, ways in campaign_map.land.items() if ways]
    owners = _provinces(campaign_map, keys)
    field, orders = {}, {side: [] for side in owners.values()}
    for number in range(armies):
        path = [chance.choice(keys)]
        side, wanders = owners[path[0]], chance.random() < 0.25
        for _ in range(3):
            ways = list(campaign_map.land[path[-1]])
            ours = [way for way in ways if wanders or owners[way] == side] or ways
            path.append(chance.choice([way for way in ours if way not in path] or ours))
        army = _army(f"a{number}", side, path[0], chance)
        field[army.key] = army
        orders[side].append(March(army=army.key, path=tuple(path[1:])))
    state = State(
        map=campaign_map,
        settings=CampaignSettings(),
        sides={
            side: Side(key=side, name=side, colour="red", emblem="eagle", capital=place)
            for place, side in owners.items()
        },
        holdings={key: Holding(place=key, owner=owners.get(key)) for key in campaign_map.place},
        armies=field,
    )
    return state, orders


def _provinces(campaign_map, keys):
    """Six bands from south to north, each cut into five from west to east."""
    northwards = sorted(keys, key=lambda key: campaign_map.place[key].lat)
    bands = {key: 6 * rank // len(keys) for rank, key in enumerate(northwards)}
    ranked = sorted(keys, key=lambda key: (bands[key], campaign_map.place[key].lon))
    return {key: f"s{SIDES * rank // len(keys)}" for rank, key in enumerate(ranked)}


def _army(key, side, place, chance):
    units = (
        muster(f"{key}-general", 1, TroopType.CAVALRY, role=Role.COMMANDER_IN_CHIEF),
        muster(f"{key}-foot", chance.randint(12, 30), TroopType.BLADES),
        muster(f"{key}-horse", chance.randint(2, 8), TroopType.CAVALRY),
        muster(f"{key}-lights", chance.randint(2, 8), TroopType.PSILOI),
    )
    return Army(key=key, name=key, side=side, place=place, units=units)


def seconds_an_order(state, orders, repeats=7):
    """The best of several runs, in processor time, with validation and events included."""
    timings = []
    for repeat in range(repeats):
        dice, started = SeededDice(str(repeat)), time.process_time()
        resolve_orders(state, orders, dice)
        timings.append(time.process_time() - started)
    return min(timings) / len(state.armies)


def share_in_contact(state, orders):
    events = resolve_orders(state, orders, SeededDice("0"))
    after = fold(state, events)
    return len(engaged_armies(after)) / len(state.armies)


def main():
    for places, armies in (700, 600), (7000, 6000):
        state, orders = crowded_turn(lattice(places), armies)
        print(
            f"{armies} armies on {places} places: {1e6 * seconds_an_order(state, orders):.1f} µs "
            f"an order, with {share_in_contact(state, orders):.0%} in contact"
        )


if __name__ == "__main__":
    main()
