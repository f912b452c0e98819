"""The lines of the prestige chart, in the coordinates of its SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from rules.campaign.prestige import Standing
from rules.campaign.state import Banner

LEFT, RIGHT, TOP, BOTTOM = 34, 330, 12, 190
EMBLEM = 16
MOST_TICKS = 6


@dataclass(frozen=True)
class Curve:
    banner: Banner
    points: str
    emblem_x: int
    emblem_y: int


@dataclass(frozen=True)
class Graph:
    """Each tick is its number and its position along the axis."""

    curves: list[Curve]
    turns: list[tuple[int, int]]
    levels: list[tuple[int, int]]


def _step(most: int) -> int:
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * MOST_TICKS >= most)


def graph(rows: Sequence[Standing], sides: Mapping[str, Banner], turns: int) -> Graph:
    """Prestige won by the end of each of the first `turns` turns, from nothing at the start."""
    series = {row.side: (0, *row.by_turn[:turns]) for row in rows}
    highest = max(1, *(max(each) for each in series.values()))
    lowest = min(min(each) for each in series.values())
    step = _step(highest - lowest)
    floor, ceiling = lowest // step * step, -(-highest // step) * step

    def x(turn: int) -> int:
        return LEFT + (RIGHT - LEFT) * turn // turns

    def y(prestige: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (prestige - floor) // (ceiling - floor)

    curves, above = [], BOTTOM + EMBLEM
    for side, totals in sorted(series.items(), key=lambda each: each[1][-1]):
        # Sides that are level would hide each other's emblems, so these stack upwards.
        above = min(y(totals[-1]), above - EMBLEM)
        points = " ".join(f"{x(turn)},{y(total)}" for turn, total in enumerate(totals))
        curves.append(Curve(sides[side], points, RIGHT + 6, max(0, above - EMBLEM // 2)))
    return Graph(
        curves=curves,
        turns=[(turn, x(turn)) for turn in range(turns, 0, -_step(turns // 2))],
        levels=[(level, y(level)) for level in range(floor, ceiling + 1, step)],
    )
