"""What a club may change about field battles. Each default is the published rule or our ruling."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property


class Outcome(StrEnum):
    """F21, best first."""

    VICTORY = "victory"
    SUCCESS = "success"
    LEVEL = "level"
    SET_BACK = "set_back"
    DEFEAT = "defeat"

    @cached_property
    def label(self) -> str:
        return self.replace("_", "-").capitalize()


class Response(StrEnum):
    """What a cell of the after-combat table may say (F22)."""

    PURSUE = "pursue"
    PURSUE_OR_HALT = "pursue (A-B Romans may halt)"
    FOLLOW_UP = "follow up"
    HALT = "halt"
    FALL_BACK = "fall back"
    FALL_BACK_OR_RETIRE = "fall back; retire if unformed"
    RETIRE = "retire"
    RETIRE_OR_ROUT = "retire; rout if shaken"
    ROUT = "rout"


@dataclass(frozen=True, kw_only=True)
class Responses:
    """One column of the after-combat table, with a field for each `Outcome`."""

    victory: Response
    success: Response
    level: Response
    set_back: Response
    defeat: Response

    def to(self, outcome: Outcome) -> Response:
        response: Response = getattr(self, outcome)
        return response


_FOOT_V_FOOT = Responses(
    victory=Response.PURSUE_OR_HALT,
    success=Response.FOLLOW_UP,
    level=Response.HALT,
    set_back=Response.FALL_BACK_OR_RETIRE,
    defeat=Response.RETIRE_OR_ROUT,
)
_CAVALRY_V_FORMED_FOOT = Responses(
    victory=Response.PURSUE,
    success=Response.RETIRE,
    level=Response.RETIRE,
    set_back=Response.RETIRE,
    defeat=Response.RETIRE_OR_ROUT,
)
_FORMED_FOOT_V_CAVALRY = Responses(
    victory=Response.HALT,
    success=Response.HALT,
    level=Response.HALT,
    set_back=Response.HALT,
    defeat=Response.ROUT,
)
_ANY_OTHER = Responses(
    victory=Response.PURSUE,
    success=Response.FOLLOW_UP,
    level=Response.HALT,
    set_back=Response.RETIRE,
    defeat=Response.ROUT,
)


@dataclass(frozen=True, kw_only=True)
class AfterCombatTable:
    """F22. Mostly our ruling, so a club that owns the rules can put the printed table here."""

    foot_v_foot: Responses = field(default=_FOOT_V_FOOT, metadata={"title": "Foot v foot"})
    cavalry_v_formed_foot: Responses = field(
        default=_CAVALRY_V_FORMED_FOOT, metadata={"title": "Cavalry that charged formed foot"}
    )
    formed_foot_v_cavalry: Responses = field(
        default=_FORMED_FOOT_V_CAVALRY, metadata={"title": "Formed foot charged by cavalry"}
    )
    any_other: Responses = field(default=_ANY_OTHER, metadata={"title": "Any other"})


@dataclass(frozen=True, kw_only=True)
class FieldSettings:
    """Each field's metadata holds its title and limits, for forms and for validation."""

    front_line_supports: bool = field(
        default=False, metadata={"title": "A legion’s front line also earns a die (F19)"}
    )
    full_movement: bool = field(
        default=False, metadata={"title": "Log every move with its dice (F10)"}
    )
    strict_order: bool = field(
        default=False, metadata={"title": "Hold players to the order of play within a phase (F5)"}
    )
    break_percent: int = field(
        default=50,
        metadata={"title": "Percentage of bases that breaks an army (F27)", "ge": 10, "le": 100},
    )
    starting_distance: int = field(
        default=24,
        metadata={"title": "Inches between the armies when the computer plays", "ge": 8, "le": 48},
    )
    after_combat: AfterCombatTable = field(
        default=AfterCombatTable(), metadata={"title": "After-combat moves (F22)"}
    )


DEFAULT_SETTINGS = FieldSettings()
