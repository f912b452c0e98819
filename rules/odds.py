"""Exact odds for pools of D6, counted in whole numbers and divided only at the end."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import comb

_SIDES = 6

Ways = Sequence[int]
"""How many of the equally likely throws score no hits, one hit, two hits and so on."""


@lru_cache(maxsize=256)
def pool(dice: int, hits_on: int) -> Ways:
    """The binomial distribution of hits among `dice` D6 that hit on `hits_on` or more."""
    hit, miss = _SIDES + 1 - hits_on, hits_on - 1
    return tuple(comb(dice, hits) * hit**hits * miss ** (dice - hits) for hits in range(dice + 1))


def together(pools: Iterable[Ways]) -> Ways:
    """The distribution of the total of several pools."""
    total: Ways = (1,)
    for ways in pools:
        sums = [0] * (len(total) + len(ways) - 1)
        for so_far, first in enumerate(total):
            for hits, second in enumerate(ways, so_far):
                sums[hits] += first * second
        total = sums
    return total


def chances(ways: Ways) -> list[Fraction]:
    """The chance of each number of hits."""
    throws = sum(ways)
    return [Fraction(each, throws) for each in ways]


def margins(ours: Ways, theirs: Ways, thresholds: Sequence[int]) -> list[Fraction]:
    """The chances that our hits less theirs fall in each band, the highest band first.

    `thresholds` are the least margins of every band but the lowest, in descending order.
    """
    # Packed into one big integer each, the two are convolved by a single multiplication.
    throws = sum(ours) * sum(theirs)
    width = throws.bit_length() + 1
    product = _pack(reversed(ours), width) * _pack(theirs, width)
    # Modulo 2**width - 1, a packed number is the sum of its digits: here, a tail of the margins.
    digit_sum = (1 << width) - 1
    level = len(theirs) - 1
    at_least = [(product >> max(level + each, 0) * width) % digit_sum for each in thresholds]
    return [Fraction(upper - lower, throws) for lower, upper in pairwise((0, *at_least, throws))]


def _pack(digits: Iterable[int], width: int) -> int:
    packed = 0
    for digit in digits:
        packed = packed << width | digit
    return packed
