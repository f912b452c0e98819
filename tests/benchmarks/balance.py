"""Whether the shipped scenarios are fair and eventful: python -m tests.benchmarks.balance

It exits with 1 if a scenario misses a target. The seeds are those of `simulate`.
"""

import argparse
import sys
import time
from collections import Counter
from dataclasses import asdict
from statistics import mean

from campaign.scenarios.files import load_scenario
from campaign.scenarios.opening import opening_state
from rules.campaign.simulation import simulate

SHIPPED = "gaul-52", "civil-war-49", "greece-220"


def shortfalls(runs, sides):
    wins = Counter(run.winner for run in runs if run.winner)
    fair_share = 0.7 if sides == 2 else 0.45
    met = {
        f"no side wins over {fair_share:.0%}": max(wins.values(), default=0)
        <= fair_share * len(runs),
        "an engagement a turn": sum(run.engagements - run.turns for run in runs) >= 0,
        "18 turns at most": max(run.turns for run in runs) <= 18,
        "storming": any(run.sieges.stormed for run in runs),
        "honours": any(run.sieges.surrendered for run in runs),
        "flight": any(run.elements_fled for run in runs),
        "abandonment": any(run.sieges.abandoned for run in runs),
    }
    return [target for target, is_met in met.items() if not is_met]


def measure(scenario, count):
    opening, started = opening_state(load_scenario(scenario)), time.process_time()
    runs = [simulate(opening, str(seed)) for seed in range(1, count + 1)]
    seconds = (time.process_time() - started) / count
    wins, sieges = Counter(run.winner or "nobody" for run in runs), Counter()
    for run in runs:
        sieges.update(asdict(run.sieges))
    turns = mean(run.turns for run in runs)
    missed = shortfalls(runs, len(opening.sides))
    print(f"{scenario}: {count} runs of {turns:.1f} turns, {seconds:.2f} s a run")
    print("  wins:", ", ".join(f"{side} {won / count:.0%}" for side, won in wins.most_common()))
    print(f"  engagements a turn: {mean(run.engagements for run in runs) / turns:.2f}")
    print("  sieges:", ", ".join(f"{number} {ending}" for ending, number in sieges.items()))
    print(f"  elements that fled: {sum(run.elements_fled for run in runs)}")
    print("  targets missed:", "; ".join(missed) or "none", flush=True)
    return not missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SHIPPED)
    parser.add_argument("--runs", type=int, default=200)
    asked = parser.parse_args()
    verdicts = [measure(scenario, asked.runs) for scenario in asked.scenarios]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
