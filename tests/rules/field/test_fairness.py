"""Small armies and few seeds. tests/benchmarks/battle.py does the same at full size."""

import pytest

from tests.benchmarks.battle import lead, winners, with_better, with_more
from tests.rules.field.table import general, roster, troops

SEEDS = 120
ARMY = tuple(roster(chief=general(), foot=troops("HI", 12), horse=troops("MC"), bows=troops("LI")))


def test_identical_armies_win_as_often_as_each_other():
    won, lost, drawn = winners(ARMY, ARMY, SEEDS)
    assert drawn < SEEDS / 2
    assert abs(lead(won, lost)) < 3


@pytest.mark.parametrize("improve", [with_more, with_better])
def test_an_army_with_more_or_better_troops_wins_more_often(improve):
    won, lost, _ = winners(improve(ARMY), ARMY, SEEDS)
    assert won > lost
