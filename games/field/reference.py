"""The battle half of the reference sheet, read from the tables that the rules themselves use."""

from dataclasses import fields
from itertools import groupby
from typing import Any

from rules.field import charges, control, disorder, leaders, movement, pools, shooting, state
from rules.field.settings import FieldSettings, Outcome


def sheet(settings: FieldSettings) -> dict[str, Any]:
    columns = fields(settings.after_combat)
    return {
        "settings": settings,
        "phases": list(state.Phase),
        "leader_move": state.LEADER_MOVE,
        "most_inspired": leaders.MOST_INSPIRED,
        "conduct": [
            ("–".join(map(str, totals)), conduct)
            for conduct, totals in groupby(control.CONDUCT, control.CONDUCT.get)
        ],
        "march": (movement.MARCH_ON_FOOT, movement.MARCH_MOUNTED),
        "rough": movement.ROUGH_DPS.items(),
        "cap": state.FATIGUE_CAP,
        "ranges": shooting.RANGES.items(),
        "shooting_hits_on": shooting.HITS_ON,
        "hacks_on": charges.HACKS_ON,
        "most_engaged": pools.MOST_ENGAGED,
        "most_dp_penalty": pools.MOST_DP_PENALTY,
        "grades": [
            (grade, dice, *disorder.REDRESSING[grade]) for grade, dice in pools.GRADE_DICE.items()
        ],
        "modifiers": pools.FIXED_MODIFIERS,
        "columns": [column.metadata["title"] for column in columns],
        "results": [
            {
                "label": outcome.label,
                "margin": _margin(outcome),
                "dps": pools.RESULT_DPS[outcome],
                "loses_base": outcome is Outcome.DEFEAT,
                "moves": [
                    getattr(settings.after_combat, each.name).to(outcome) for each in columns
                ],
            }
            for outcome in Outcome
        ],
        "shaken_at": state.SHAKEN_AT,
        "rallies_to": disorder.RALLIES_TO,
        "retiring": disorder.RETIRING_DPS.items(),
        "whole_legion": disorder.WHOLE_LEGION,
    }


def _margin(outcome: Outcome) -> str:
    """The differences in hits that give this result."""
    margins = [each for each in range(-9, 10) if pools.outcome(each) is outcome]
    near, *_, far = sorted(margins * 2, key=abs)
    if near == far:
        return str(near)
    words = (
        f"{near:+} or {'more' if near > 0 else 'worse'}"
        if abs(far) == 9
        else f"{near:+} to {far:+}"
    )
    return words.replace("-", "−")
