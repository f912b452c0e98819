"""Which troops may take which formation, and how their bases then stand (F1, F4)."""

from rules.field.actions import Aspect
from rules.field.forming import MOST_LINES, split_evenly
from rules.field.setup import Formation
from rules.field.state import Body
from rules.troops import FieldType

SMALLEST_WEDGE = 3


def objection(
    troops: FieldType, formation: Formation, *, legionary: bool, may_wedge: bool
) -> str | None:
    """Why these troops cannot take this formation, if they cannot."""
    if troops.is_light and formation is not Formation.UNFORMED:
        return "Light troops are always unformed."
    if formation is Formation.LEGION and not (legionary and troops is FieldType.HEAVY_INFANTRY):
        return "Only Roman heavy infantry form as a legion."
    marked = may_wedge and troops is FieldType.MEDIUM_INFANTRY
    if formation is Formation.WEDGE and not (marked or troops is FieldType.HEAVY_CAVALRY):
        return "Only heavy cavalry, and Celtic or Germanic foot marked for it, form a wedge."
    return None


def outflanked(target: Body, aspect: Aspect) -> bool:
    """F4: a formed legion has a rear, but no flank to be shot at or charged."""
    return aspect is Aspect.REAR or (aspect is Aspect.FLANK and not target.has_no_flank)


def ranks_of(bases: int, formation: Formation, lines: int) -> tuple[int, ...]:
    """Front to rear. A legion has as many of the lines asked for as it may and can fill."""
    if formation is Formation.LEGION:
        return tuple(split_evenly(bases, max(min(lines, MOST_LINES, bases), 1)))
    if formation is Formation.COLUMN:
        return (1,) * bases
    if formation is Formation.WEDGE:
        ranks = (1, min(bases - 1, 2), bases - SMALLEST_WEDGE)
        return tuple(rank for rank in ranks if rank > 0)
    return (bases,)


def after_casualty(ranks: tuple[int, ...], formation: Formation) -> tuple[int, ...]:
    """F24: a base goes from the front rank, or from the rear of a wedge."""
    if formation is Formation.WEDGE:
        left = (*ranks[:-1], ranks[-1] - 1)
    else:
        left = (ranks[0] - 1, *ranks[1:])
    return tuple(rank for rank in left if rank)
