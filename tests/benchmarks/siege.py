"""How long the computer takes over a 500 AP siege: python -m tests.benchmarks.siege"""

import time
from collections import Counter
from statistics import mean

from rules.dice import SeededDice
from rules.siege.fortress import PRESETS
from rules.siege.game import SIEGE
from rules.siege.settings import Reading
from tests.rules.siege.armies import full_siege

RUNS = 100


def timed(setup, seed):
    """From deployment to the result, in milliseconds of processor time."""
    started = time.process_time()
    result = SIEGE.play_out(SIEGE.start(setup), SeededDice(str(seed)))
    return 1000 * (time.process_time() - started), result.ending


def main():
    for preset in PRESETS:
        for reading in Reading.AS_PRINTED, Reading.BEATEN:
            setup = full_siege(preset, bombardment=reading, flight_through_gaps=True)
            times, endings = zip(*(timed(setup, seed) for seed in range(RUNS)), strict=True)
            ends = ", ".join(f"{n} {ending}" for ending, n in Counter(endings).most_common())
            print(f"{preset}, {reading}: mean {mean(times):.1f} ms; {ends}")


if __name__ == "__main__":
    main()
