"""Campaigns played at random: any order that the rules accept, and any result."""

import random
from contextlib import suppress
from functools import cache

from rules.campaign import game, orders
from rules.campaign.state import EngagementKind, Phase
from rules.dice import SeededDice
from rules.reasons import Refusal
from rules.results import Ending, Fate, Party, Result
from rules.siege.fortress import Improvement
from tests.rules.campaign.cases import position

WORLD = """
    A -1- B -2- C -1- D -2- E -1- F -3- A
    B -1- G -1- H -2- E
    C -1- G -2- F
    D -1- I -1- H
    A ~ I
    rome holds A, B, G
    gauls holds D, C
    germans holds E, F
    A is a fortress
    C is a fortress
    D is a fortress
    G is a fortress
    H is a fortress
    rome has 150 AP
    gauls has 150 AP
    germans has 150 AP
    caesar of rome at B: general, 20 Bd, 2 Art, deputy, 6 Cv
    fabius of rome at G: general, 11 Bd
    brennus of gauls at C: general, 22 Wb, deputy, 5 Cv
    commius of gauls at D: general, 3 LH
    ariovistus of germans at E: general, 18 Wb, deputy, 8 Ax
    nasua of germans at F: general, 11 Wb
    garrison at A: 6 Sp
    garrison at C: 4 Wb
    garrison at D: general, 7 Wb
    garrison at G: 3 Sp
    garrison at H: 5 Ax
    garrison at I: 2 Ps
"""


def _wishes(view, chance):
    def some(army):
        return {unit.key: chance.randint(0, unit.count) for unit in army.units}

    def way(place):
        path = [place]
        for _ in range(chance.randint(1, 3)):
            path.append(chance.choice(list(view.map.adjacent[path[-1]])))
        return tuple(path[1:])

    for key, army in view.armies.items():
        then = chance.choice([None, *orders.OnArrival])
        yield 0.6, orders.March(army=key, path=way(army.place), on_arrival=then)
        yield 0.3, orders.SetStance(army=key, stance=chance.choice(list(orders.Stance)))
        yield 0.3, orders.Merge(army=key, into=chance.choice(view.armies_at(army.place)).key)
        yield 0.4, orders.Split(army=key, units=some(army), path=way(army.place))
        yield 0.1, orders.LeaveGarrison(army=key, units=some(army))
        yield 0.1, orders.TakeUpGarrison(army=key)
        yield 0.2, orders.Recruit(place=army.place, troops=f"{army.side}-Sp", count=3, army=key)
        yield 0.1, orders.BuildEngine(army=key, engine=chance.choice(list(orders.Engine)))
        yield 0.1, orders.Improve(place=army.place, improvement=chance.choice(list(Improvement)))
        yield 0.1, orders.Fortify(place=army.place, design="hill-fort")
        yield from ((0.6, kind(army=key)) for kind in (orders.Blockade, orders.Assault))
        yield from ((0.2, kind(army=key)) for kind in (orders.Sally, orders.Surrender))
        yield 0.1, orders.LiftSiege(army=key)
    for side in view.sides:
        yield 0.25, orders.Propose(side=side, relation=chance.choice(list(orders.Relation)))
        yield 0.3, orders.DeclareWar(side=side)
    yield 1, orders.Rebel()


def any_orders(view, chance):
    wishes = [order for odds, order in _wishes(view, chance) if chance.random() < odds]
    chance.shuffle(wishes)
    given = []
    for order in wishes:
        with suppress(Refusal):
            game.check_orders(view, [*given, order])
            given.append(order)
    return given


def any_result(engagement, chance):
    if engagement.kind is EngagementKind.BATTLE:
        winner = chance.choice([*Party, None])
        ending = Ending.BEATEN if winner else Ending.DRAWN
    else:
        winner, ending = chance.choice(
            [
                (None, Ending.UNDECIDED),
                (Party.ATTACKER, Ending.STORMED),
                (Party.ATTACKER, Ending.SURRENDERED),
                (Party.DEFENDER, Ending.ABANDONED),
            ]
        )
    fates = []
    for party in Party:
        for unit in engagement.force(party).units:
            dead = sum(chance.random() < 0.15 for _ in range(unit.count))
            away = chance.randint(0, unit.count - dead)
            rest = {}
            if party is Party.DEFENDER and ending in (Ending.STORMED, Ending.SURRENDERED):
                how = "fled" if ending is Ending.STORMED else "marched_out"
                rest = {how: away, "captured": unit.count - dead - away}
            elif ending is Ending.BEATEN and party is not winner:
                rest = {"routed": away // 2}
            fates.append(Fate(unit=unit.key, destroyed=dead, **rest))
    return Result(winner=winner, ending=ending, fates=tuple(fates))


def resolve(state, given, seed):
    half = game.resolve_orders if state.phase is Phase.ORDERS else game.resolve_aftermath
    return half(state, given, SeededDice(str(seed)))


@cache
def played(seed):
    """Each phase: the position, the orders or results, the events and the position after."""
    chance, phases = random.Random(seed), []
    state = game.begin(position(WORLD, pays=6, income_each_turn=True, turns_a_year=4))
    while state.phase is not Phase.FINISHED:
        if state.phase is Phase.ORDERS:
            given = {side: any_orders(game.view(state, side), chance) for side in state.sides}
        else:
            given = {
                key: any_result(engagement, chance)
                for key, engagement in state.engagements.items()
                if engagement.turn < state.turn or chance.random() < 0.85
            }
        events = resolve(state, given, seed)
        phases.append((state, given, events, state := game.fold(state, events)))
    return phases
