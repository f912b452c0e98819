"""C10: a campaign turn of blockade is two bounds of works and bombardment, by the same rules."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from rules.dice import Dice
from rules.game import enforce
from rules.results import Party
from rules.siege.actions import Action, BuildTemporaryWall, EndGo, ThrowPips
from rules.siege.computer import choose, engineer
from rules.siege.fortress import KEEP
from rules.siege.game import SIEGE
from rules.siege.setup import Purpose, SiegeResult, SiegeSetup, leave_off
from rules.siege.state import Siege, Step

BLOCKADE_BOUNDS = 2


class Priority(StrEnum):
    LINES = "lines"
    DITCHES = "ditches"
    RAMPS = "ramps"
    WALLS = "walls"  # bombard them
    KEEP = "keep"  # bombard it, once a breach has laid it open


def blockade(
    setup: SiegeSetup, priorities: Sequence[Priority], dice: Dice, bounds: int = BLOCKADE_BOUNDS
) -> SiegeResult:
    """PIPs and shots go to the first priority that can use them, and to nothing unlisted.

    The siege is left undecided unless the bombardment brings down the keep or kills the last
    general. The garrison does nothing but wall up its breaches.
    """
    budget = setup.settings.army_points
    state = SIEGE.start(
        replace(
            setup,
            purpose=Purpose.ASSAULT,
            bound_limit=bounds,
            fortress_is_free=True,
            left_off=leave_off(setup.attackers, budget) | leave_off(setup.defenders, budget),
        )
    )
    while state.result is None:
        state = SIEGE.fold(state, SIEGE.decide(state, _next(state, priorities), dice, enforce))
    return state.result


def _next(state: Siege, priorities: Sequence[Priority]) -> Action:
    if state.offer is not None or state.step is Step.FLIGHT:
        answer = choose(state)
        # Nobody assaults in a blockade, so a holder would only be there to be crushed.
        return replace(answer, manned=False) if isinstance(answer, BuildTemporaryWall) else answer
    if state.step in (Step.DEPLOYMENT, Step.PIPS):
        return ThrowPips() if state.active is Party.ATTACKER or state.owed else EndGo()
    if state.active is Party.ATTACKER:
        for priority in priorities:
            if action := _work_at(state, priority):
                return action
    return EndGo()


def _work_at(state: Siege, priority: Priority) -> Action | None:
    point = state.weak_point
    if priority is Priority.KEEP:
        is_exposed = state.fortress.keep and state.works.breaches
        return engineer.bombard(state, KEEP, point) if is_exposed else None
    if priority is Priority.LINES:
        return engineer.lines(state) if any(state.pips.values()) else None
    for site in (point, *state.fortress.neighbours(point)):
        action: Action | None = None
        if priority is Priority.WALLS:
            action = engineer.bombard(state, site, point)
        elif any(state.pips.values()):
            action = (engineer.ramp if priority is Priority.RAMPS else engineer.fill)(state, site)
        if action:
            return action
    return None
