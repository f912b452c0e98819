"""How long the computer takes over a 500 AP siege: python -m tests.benchmarks.siege"""

import time
from collections import Counter
from statistics import mean

from rules.dice import SeededDice
from rules.siege.fortress import PRESETS
from rules.siege.game import SIEGE
from rules.siege.settings import Reading
from tests.rules.siege.armies import full_siege

SEEDS = 50
REPEATS = 3


def timed(setup, seed):
    """From deployment to the result, in milliseconds of processor time: the best of a few runs."""
    timings = []
    for _ in range(REPEATS):
        started = time.process_time()
        result = SIEGE.play_out(SIEGE.start(setup), SeededDice(str(seed)))
        timings.append(time.process_time() - started)
    return 1000 * min(timings), result.ending


def main():
    for preset in PRESETS:
        for reading in Reading.AS_PRINTED, Reading.BEATEN:
            setup = full_siege(preset, bombardment=reading, flight_through_gaps=True)
            times, endings = zip(*(timed(setup, seed) for seed in range(SEEDS)), strict=True)
            ends = ", ".join(f"{n} {ending}" for ending, n in Counter(endings).most_common())
            print(f"{preset}, {reading}: mean {mean(times):.1f} ms; {ends}")


if __name__ == "__main__":
    main()
