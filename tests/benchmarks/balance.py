"""Whether the shipped scenarios are fair and eventful: python -m tests.benchmarks.balance

It exits with 1 if a scenario misses a target. The seeds are those of `simulate`.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from campaign.scenarios.files import load_scenario
from campaign.scenarios.opening import opening_state
from rules.campaign.events import Happening
from rules.campaign.general import plan_orders
from rules.campaign.levels import Level
from rules.campaign.open_games import is_open
from rules.campaign.position import besieging_party
from rules.campaign.simulation import play_engagement, play_phases
from rules.campaign.state import EngagementKind
from rules.campaign.summons import is_played_at_once
from rules.campaign.tables import is_lopsided
from rules.results import Ending
from tests.benchmarks.plain_strategies import STRATEGIES

OPEN_GAMES_A_TURN = {"gaul-52": 0.75, "civil-war-49": 0.75, "greece-220": 1}
RIVALS = STRATEGIES | {it.value: partial(plan_orders, level=it) for it in (Level.EASY, Level.HARD)}


def _games_of(state, seed):
    for game in state.engagements.values():
        is_close = is_open(state, game, seed)
        yield from ("games", game.kind.value, *["open"] * is_close)
        if game.kind is EngagementKind.BATTLE and besieging_party(state, game):
            yield "relief"
        if game.kind is EngagementKind.ASSAULT:
            yield from ["open assault"] * is_close
            if not is_played_at_once(state, game):
                yield from ("set out", *["lopsided"] * is_lopsided(state, game))
            if play_engagement(state, game, seed).ending is Ending.ABANDONED:
                yield "one third"


def census(opening, seed):
    seen = Counter()
    for events, state in play_phases(opening, seed):
        seen.update(_games_of(state, seed))
        seen.update(event.kind for event in events)
        seen["fled"] += sum(it.count for it in events if it.kind is Happening.STORMED)
    seen.update({"turns": state.turn, f"won by {state.winner}": 1})
    return seen | Counter(f"with {it}" for it in ("relief", "one third") if seen[it])


def balance(pool, scenario, opening, seeds):
    """Each figure, and whether it meets its target."""
    seen = sum(pool.map(partial(census, opening), seeds), Counter())
    runs, turns = len(seeds), seen["turns"]
    fair_share = {2: 0.7, 6: 0.3}.get(len(opening.sides), 0.45)
    for side in opening.sides:
        yield f"won by {side}", (share := seen[f"won by {side}"] / runs), share <= fair_share
    yield "turns", turns / runs, turns <= 18 * runs
    yield "engagements a turn", seen["games"] / turns, seen["games"] >= turns
    if scenario not in OPEN_GAMES_A_TURN:
        yield "battles a turn", seen["battle"] / turns, seen["battle"] >= 1.5 * turns
        return
    yield "open games a turn", (rate := seen["open"] / turns), rate >= OPEN_GAMES_A_TURN[scenario]
    share = seen["lopsided"] / max(1, seen["set out"])
    yield "assaults set out at 3 to 1", share, share < 1 / 3
    for ending in Happening.STORMED, Happening.SURRENDERED, Happening.SIEGE_ABANDONED, "fled":
        yield f"{ending} a run", seen[ending] / runs, seen[ending] > 0
    for name, least in {"open assault": 1.5, "with one third": 0.2, "with relief": 0.2}.items():
        yield (
            f"{name} a run",
            seen[name] / runs,
            scenario != "gaul-52" or seen[name] >= least * runs,
        )


def _wins(opening, rival, seed):
    """The rival takes each side in turn, and the usual general has the others."""
    side = sorted(opening.sides)[int(seed) % len(opening.sides)]
    *_, (_, end) = play_phases(opening, seed, {side: RIVALS[rival]})
    return end.winner == side


def contests(pool, opening, seeds, rivals):
    for rival in rivals:
        share = sum(pool.map(partial(_wins, opening, rival), seeds)) / len(seeds)
        yield f"won by {rival}", share, share >= 0.65 if rival == "hard" else share <= 1 / 3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=OPEN_GAMES_A_TURN)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1001, help="nothing was tuned from 1001 up")
    parser.add_argument(
        "--against", nargs="*", choices=RIVALS, help="play these (or all) against the usual general"
    )
    asked = parser.parse_args()
    seeds, missed = [str(asked.seed + run) for run in range(asked.runs)], False
    with Pool() as pool:
        for scenario in asked.scenarios:
            opening = opening_state(load_scenario(scenario))
            if asked.against is None:
                figures = balance(pool, scenario, opening, seeds)
            else:
                figures = contests(pool, opening, seeds, asked.against or RIVALS)
            print(f"{scenario}, {asked.runs} runs:")
            for name, figure, is_met in figures:
                print(f"  {name}: {figure:.2f}{'' if is_met else ', which misses its target'}")
                missed |= not is_met
    sys.exit(missed)


if __name__ == "__main__":
    main()
