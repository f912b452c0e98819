"""What an action leaves in the log: what happened, in sentences, and then all of its effects."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from rules.field.setup import BattleSetup
from rules.field.state import Battle, Body, Doings, Leader, Progress
from rules.frozen import replace

_T = TypeVar("_T")


@dataclass(frozen=True, kw_only=True)
class Told:
    kind: Literal["told"] = "told"
    text: str
    clause: str


@dataclass(frozen=True, kw_only=True)
class Changed:
    """The new state of whatever an action touched."""

    kind: Literal["changed"] = "changed"
    units: Mapping[str, Body]
    leaders: Mapping[str, Leader]
    doings: Mapping[str, Doings]
    progress: Progress | None


@dataclass(frozen=True, kw_only=True)
class Deployed:
    kind: Literal["deployed"] = "deployed"
    setup: BattleSetup
    units: Mapping[str, Body]
    leaders: Mapping[str, Leader]


Event = Told | Changed | Deployed


def apply(battle: Battle, event: Event) -> Battle:
    if event.kind == "told":
        return battle
    if event.kind == "deployed":
        return replace(battle, setup=event.setup, units=event.units, leaders=event.leaders)
    progress = event.progress or battle.progress
    same_turn = progress.turn == battle.progress.turn
    return replace(
        battle,
        units=_updated(battle.units, event.units),
        leaders=_updated(battle.leaders, event.leaders),
        doings=_updated(battle.doings, event.doings) if same_turn else {},
        progress=progress,
    )


def _updated(before: Mapping[str, _T], changes: Mapping[str, _T]) -> Mapping[str, _T]:
    return {**before, **changes} if changes else before


def describe(battle: Battle, event: Event) -> str:
    return f"{event.text} ({event.clause})" if event.kind == "told" else ""
