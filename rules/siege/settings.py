"""Everything about a siege that a club may choose. A game freezes its copy at the start."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.reasons import Refusal
from rules.troops import TroopType

HIGHEST_FACTOR = 20


class Reading(StrEnum):
    """S10: how low a fortification must score to be hit."""

    AS_PRINTED = "as-printed"
    HALF_OR_LESS = "half-or-less"
    BEATEN = "beaten"

    @property
    def meaning(self) -> str:
        return {
            Reading.AS_PRINTED: "less than half the attacker’s total",
            Reading.HALF_OR_LESS: "half the attacker’s total or less",
            Reading.BEATEN: "anything less than the attacker’s total",
        }[self]


@dataclass(frozen=True, kw_only=True)
class Factors:
    foot: int
    mounted: int

    def against(self, enemy: TroopType) -> int:
        return self.mounted if enemy.is_mounted else self.foot


# From the DBA 2.2 reference sheet: against foot, then against mounted.
_PUBLISHED = "Bd53 Sp44 Pk34 Wb32 Ax32 Hd32 Bw24 Ps22 Kn34 Cv33 LH22 Cm24 El45 Exp44 Art22 WWg34"


def _published_factors() -> dict[TroopType, Factors]:
    return {
        TroopType(cell[:-2]): Factors(foot=int(cell[-2]), mounted=int(cell[-1]))
        for cell in _PUBLISHED.split()
    }


@dataclass(frozen=True, kw_only=True)
class SiegeSettings:
    army_points: int = 500  # S1
    lines_cost_points: bool = True  # S5
    keep_against_rams: int = 4  # S9
    bombardment: Reading = Reading.AS_PRINTED  # S10
    flight_through_gaps: bool = False  # S21, an optional rule; campaigns switch it on
    grading: bool = True
    factors: Mapping[TroopType, Factors] = field(default_factory=_published_factors)
    artillery_shooting: Factors = Factors(foot=4, mounted=4)


PUBLISHED_SETTINGS = SiegeSettings()


def check_settings(settings: SiegeSettings) -> None:
    if settings.army_points < 1:
        raise Refusal("Each side needs some army points.", "S1", field="army_points")
    if not 1 <= settings.keep_against_rams <= HIGHEST_FACTOR:
        raise Refusal(
            f"The keep’s factor is 1 to {HIGHEST_FACTOR}.", "S9", field="keep_against_rams"
        )
    for troop_type in TroopType:
        if troop_type.fights and troop_type not in settings.factors:
            raise Refusal(f"The factors leave out {troop_type.label}.", "S14", field="factors")
    for each in (*settings.factors.values(), settings.artillery_shooting):
        if not (0 <= each.foot <= HIGHEST_FACTOR and 0 <= each.mounted <= HIGHEST_FACTOR):
            raise Refusal(f"A troop factor is 0 to {HIGHEST_FACTOR}.", "S14", field="factors")
