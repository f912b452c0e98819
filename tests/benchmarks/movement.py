"""How long a turn's orders take to resolve: python -m tests.benchmarks.movement [PLACES ROUTES]

With a map's two files, it is measured on that map too. The peer is in the `bench` group.
"""

import argparse
import gc
import random
import time
import tracemalloc
from functools import partial
from math import isqrt
from pathlib import Path

import diplomacy

from rules.campaign.game import fold, resolve_orders
from rules.campaign.map import CampaignMap, Place, Route
from rules.campaign.orders import March
from rules.campaign.position import engaged_armies
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Army, Holding, Side, State
from rules.dice import SeededDice
from rules.muster import muster
from rules.troops import Role, TroopType

PLACES, ARMIES, SIDES = 700, 600, 30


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


def from_files(places, routes):
    # Only here, since the readers need Django and `peers` must do without.
    from campaign.maps.readers.assembly import read_map
    from campaign.scenarios.opening import campaign_map

    return campaign_map(read_map(places.read_bytes(), routes.read_bytes()))


def crowded_turn(campaign_map, armies=ARMIES, sides=SIDES):
    """Sides at war, each with its own stretch of the map, and a march for every army.

    Every army marches up to three places. Most keep to their own land, and the rest wander.
    """
    chance, keys = random.Random(2), [key for key, ways in campaign_map.land.items() if ways]
    owners = _provinces(campaign_map, keys, sides)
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


def _provinces(campaign_map, keys, sides):
    """Bands from south to north, each cut up from west to east."""
    northwards = sorted(keys, key=lambda key: campaign_map.place[key].lat)
    bands = {key: (isqrt(sides) + 1) * rank // len(keys) for rank, key in enumerate(northwards)}
    ranked = sorted(keys, key=lambda key: (bands[key], campaign_map.place[key].lon))
    return {key: f"s{sides * rank // len(keys)}" for rank, key in enumerate(ranked)}


def _army(key, side, place, chance):
    units = (
        muster(f"{key}-general", 1, TroopType.CAVALRY, role=Role.COMMANDER_IN_CHIEF),
        muster(f"{key}-foot", chance.randint(12, 30), TroopType.BLADES),
        muster(f"{key}-horse", chance.randint(2, 8), TroopType.CAVALRY),
        muster(f"{key}-lights", chance.randint(2, 8), TroopType.PSILOI),
    )
    return Army(key=key, name=key, side=side, place=place, units=units)


def ours(state, orders):
    """Processor seconds an order, with validation and events included."""
    dice, started = SeededDice("benchmark"), time.process_time()
    resolve_orders(state, orders, dice)
    return (time.process_time() - started) / len(state.armies)


def diplomacy_game(phases=36):
    """Random legal orders for each phase of a standard game, as it happens to go."""
    chance, game, script = random.Random(1), diplomacy.Game(), []
    for _ in range(phases):
        legal = game.get_all_possible_orders()
        orders = {
            power: [chance.choice(sorted(legal[at])) for at in sorted(places) if legal[at]]
            for power, places in sorted(game.get_orderable_locations().items())
        }
        script.append(orders)
        for power, own in orders.items():
            game.set_orders(power, own)
        game.process()
    return script


def peers(script):
    """Processor seconds an order in the movement phases. Its validation is left out."""
    game, seconds, count = diplomacy.Game(), 0, 0
    for orders in script:
        for power, own in orders.items():
            game.set_orders(power, own)
        is_movement, started = game.phase_type == "M", time.process_time()
        game.process()
        if is_movement:
            seconds += time.process_time() - started
            count += sum(map(len, orders.values()))
    return seconds / count


def best_times(*works, repeats=15):
    """The best of several runs of each, taken in turn so that a busy machine slows all alike."""
    timings = [[work() for work in works] for _ in range(repeats)]
    return [min(column) for column in zip(*timings, strict=True)]


def beside_the_peer(turn):
    return best_times(partial(ours, *turn), partial(peers, diplomacy_game()))


def turn_ratio():
    our_time, their_time = beside_the_peer(crowded_turn(lattice(PLACES)))
    return our_time / their_time


def share_in_contact(state, orders):
    after = fold(state, resolve_orders(state, orders, SeededDice("benchmark")))
    return len(engaged_armies(after)) / len(state.armies)


def peak_memory(state, orders):
    tracemalloc.start()
    resolve_orders(state, orders, SeededDice("benchmark"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def compare(name, turn):
    our_time, their_time = beside_the_peer(turn)
    print(
        f"{name}, {share_in_contact(*turn):.0%} in contact: {1e6 * our_time:.1f} µs an order "
        f"against diplomacy's {1e6 * their_time:.1f}, a ratio of {our_time / their_time:.2f}"
    )


def scale(name, small, large):
    """With the collector off, as in `timeit`: a full pass costs by all that the process holds."""
    gc.disable()
    less, more = best_times(partial(ours, *small), partial(ours, *large))
    gc.enable()
    longer = more * len(large[0].armies) / (less * len(small[0].armies))
    print(
        f"Ten times the {name}: {longer:.1f} times the time and "
        f"{peak_memory(*large) / peak_memory(*small):.1f} times the memory, with "
        f"{share_in_contact(*small):.0%} and {share_in_contact(*large):.0%} in contact"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="a map's places and routes")
    files = parser.parse_args().files
    usual, wide = crowded_turn(lattice(PLACES)), lattice(10 * PLACES)
    compare(f"{ARMIES} armies on {PLACES} places", usual)
    if files:
        read = from_files(*files)
        compare(f"{ARMIES} armies on the {len(read.places)} places read", crowded_turn(read))
    scale("places", usual, crowded_turn(wide))
    scale("armies", crowded_turn(wide), crowded_turn(wide, 10 * ARMIES))
    scale("armies, places and sides", usual, crowded_turn(wide, 10 * ARMIES, 10 * SIDES))


if __name__ == "__main__":
    main()
