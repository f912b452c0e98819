from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules import odds

THRESHOLDS = (4, 1, 0, -3)


def hits(dice, on):
    return dice @ icepool.d6.map(lambda face: int(face >= on))


def bands(margin):
    at_least = [0, *(margin.probability(">=", least) for least in THRESHOLDS), 1]
    return [at_least[band + 1] - at_least[band] for band in range(5)]


@pytest.mark.parametrize(("ours_on", "theirs_on"), [(5, 5), (5, 6), (6, 6)])
def test_margins_equal_icepools_for_pools_of_1_to_20_dice(ours_on, theirs_on):
    ours = {dice: hits(dice, ours_on) for dice in range(1, 21)}
    theirs = {dice: hits(dice, theirs_on) for dice in range(1, 21)}
    for first, second in product(ours, theirs):
        found = odds.margins(odds.pool(first, ours_on), odds.pool(second, theirs_on), THRESHOLDS)
        assert found == bands(ours[first] - theirs[second])


def test_several_pools_together_equal_icepools():
    ours = odds.together([odds.pool(7, 5), odds.pool(3, 6), odds.pool(4, 5)])
    expected = hits(7, 5) + hits(3, 6) + hits(4, 5)
    assert odds.chances(ours) == list(expected.probabilities())
    assert odds.margins(ours, odds.pool(9, 5), THRESHOLDS) == bands(expected - hits(9, 5))


def test_thresholds_beyond_reach_give_certainty_or_nothing():
    one = odds.pool(1, 5)
    assert odds.margins(one, one, (9, -9)) == [0, 1, 0]
    assert odds.chances(one) == [Fraction(2, 3), Fraction(1, 3)]
