"""Exact combat odds beside icepool's: python -m tests.benchmarks.odds"""

import time
from itertools import pairwise, product

import icepool

from rules import odds
from rules.field.pools import MARGINS

POOLS = range(1, 21)
HITS_ON = 5
THRESHOLDS = tuple(MARGINS.values())


def ours():
    """The five results of every pair of pools, with nothing remembered from an earlier run."""
    odds.pool.cache_clear()
    return [
        odds.margins(odds.pool(first, HITS_ON), odds.pool(second, HITS_ON), THRESHOLDS)
        for first, second in product(POOLS, POOLS)
    ]


def icepools():
    """icepool keeps its sums on the die, so a new die is a cold cache."""
    die = icepool.Die([int(face >= HITS_ON) for face in range(1, 7)])
    pools = {dice: dice @ die for dice in POOLS}
    return [_bands(pools[first] - pools[second]) for first, second in product(POOLS, POOLS)]


def _bands(margin):
    at_least = [0, *(margin.probability(">=", least) for least in THRESHOLDS), 1]
    return [upper - lower for lower, upper in pairwise(at_least)]


def _timed(work):
    started = time.process_time()
    answers = work()
    return time.process_time() - started, answers


def seconds(repeats=5):
    """Ours and icepool's, each the best of several runs taken in turn, in processor time."""
    timings = []
    for _ in range(repeats):
        (our_time, our_answers), (their_time, their_answers) = _timed(ours), _timed(icepools)
        assert our_answers == their_answers
        timings.append((our_time, their_time))
    our_times, their_times = zip(*timings, strict=True)
    return min(our_times), min(their_times)


def odds_ratio():
    our_time, their_time = seconds()
    return our_time / their_time


def main():
    our_time, their_time = seconds()
    print(
        f"{len(POOLS) ** 2} pairs of pools: {1e3 * our_time:.2f} ms against icepool's "
        f"{1e3 * their_time:.1f} ms, a ratio of {our_time / their_time:.3f}"
    )


if __name__ == "__main__":
    main()
