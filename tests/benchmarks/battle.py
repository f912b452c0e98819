"""How fast and how fairly the computer plays a battle: python -m tests.benchmarks.battle [SEEDS]"""

import sys
import time
from collections import Counter
from dataclasses import replace
from statistics import fmean

from games.lists.shipped import shipped_lists
from rules.dice import SeededDice
from rules.field.forming import form_battle, takes_the_field
from rules.field.game import BATTLE
from rules.results import Party
from rules.troops import FieldGrade, army_points

SEEDS = 1000
TIMED = (("caesar", "gauls"), ("caesar", "pompey"), ("parthians", "pompey"), ("britons", "germans"))
MIRRORED = ("caesar", "gauls", "parthians")


def shipped(slug):
    return shipped_lists()[slug].units


def with_more(army):
    """One more unit like the army's largest, of six bases at most."""
    largest = max(filter(takes_the_field, army), key=lambda unit: unit.count)
    return (*army, replace(largest, key="more", count=min(largest.count, 6)))


def with_better(army):
    """The army's largest line below grade A goes up a grade."""
    grades = list(FieldGrade)
    lines = [unit for unit in army if takes_the_field(unit) and unit.field_grade != grades[0]]
    largest = max(lines, key=lambda unit: unit.count)
    better = replace(largest, field_grade=grades[grades.index(largest.field_grade) - 1])
    return tuple(better if unit is largest else unit for unit in army)


def opening(first, second):
    """Results go by key, so an army that meets itself needs new ones."""
    first, second = (
        [replace(unit, key=f"{party}-{unit.key}") for unit in army]
        for party, army in zip(Party, (first, second), strict=True)
    )
    return BATTLE.start(form_battle(first, second))


def winners(first, second, seeds):
    """How often the army listed first won, the other won, and neither did."""
    start = opening(first, second)
    won = Counter(BATTLE.play_out(start, SeededDice(str(seed))).winner for seed in range(seeds))
    return won[Party.ATTACKER], won[Party.DEFENDER], won[None]


def lead(won, lost):
    """Wins less losses, in standard errors of a fair contest."""
    return (won - lost) / max(won + lost, 1) ** 0.5


def seconds_a_battle(first, second, seeds=40, repeats=3):
    """The mean over the seeds of each one's best time, in processor time, with the set-up."""

    def once(seed):
        started = time.process_time()
        BATTLE.play_out(opening(first, second), SeededDice(str(seed)))
        return time.process_time() - started

    return fmean(min(once(seed) for _ in range(repeats)) for seed in range(seeds))


def main(seeds=SEEDS):
    print("Target: 500 AP a side in 80 ms")
    for pair in TIMED:
        armies = [shipped(slug) for slug in pair]
        points = " v ".join(f"{army_points(army):g}" for army in armies)
        print(f"  {' v '.join(pair)}, {points} AP: {1e3 * seconds_a_battle(*armies):.1f} ms")
    print(f"Won, lost and drawn in {seeds} battles against the unchanged army")
    for slug in MIRRORED:
        army = shipped(slug)
        changes = {"unchanged": army, "more": with_more(army), "better": with_better(army)}
        for name, changed in changes.items():
            won, lost, drawn = winners(changed, army, seeds)
            print(f"  {slug}, {name}: {won}, {lost}, {drawn} ({lead(won, lost):+.1f} σ)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
