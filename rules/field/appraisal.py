"""A combat between two units described from scratch, as the calculator is asked about it."""

from dataclasses import dataclass
from fractions import Fraction

from rules.field import charges, formations, pools
from rules.field.pools import Fighter, Pool
from rules.field.settings import Outcome
from rules.field.setup import Formation
from rules.field.state import SHAKEN_AT
from rules.reasons import Refusal
from rules.troops import FieldType


@dataclass(frozen=True)
class Appraisal:
    """`odds` are for `a`."""

    a: Pool
    b: Pool
    odds: dict[Outcome, Fraction]


def appraise(a: Fighter, b: Fighter, *, front_line_supports: bool = False) -> Appraisal:
    a, b = _as_it_fights(a, "a"), _as_it_fights(b, "b")
    first = _pool(a, b, "a", front_line_supports)
    second = _pool(b, a, "b", front_line_supports)
    return Appraisal(first, second, pools.chances([first], [second]))


def _as_it_fights(unit: Fighter, field: str) -> Fighter:
    """F4, F24: works out whether the unit is shaken, and whether it is formed."""
    legion = unit.formation is Formation.LEGION and not unit.type.is_light
    # A legion keeps its lines while it is unformed, and no other heavy infantry have any.
    loose = unit.formation is Formation.UNFORMED and unit.type is FieldType.HEAVY_INFANTRY
    shaken = unit.dps >= SHAKEN_AT + (unit.lines - 1 if legion or loose else 0)
    if shaken or unit.type.is_light:
        return unit._replace(shaken=shaken, formation=Formation.UNFORMED)
    if reason := formations.objection(unit.type, unit.formation, legionary=True, may_wedge=True):
        raise Refusal(reason, "F4", field=f"{field}.formation")
    if unit.pursuing:
        return unit._replace(formation=Formation.UNFORMED)
    return unit._replace(flanked=unit.flanked and not legion)


def _pool(unit: Fighter, enemy: Fighter, field: str, front_line_supports: bool) -> Pool:
    formed = enemy.formation is not Formation.UNFORMED
    if unit.charging and (reason := charges.forbidden(unit.type, unit.shaken, enemy.type, formed)):
        raise Refusal(reason, "F16", field=f"{field}.charging")
    return pools.pool(unit, not formed and not enemy.type.is_cavalry, front_line_supports)
