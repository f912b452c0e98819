"""What an action leaves in the log: the facts of what happened, and then all of its effects."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from rules.field.facts import Fact
from rules.field.setup import BattleSetup
from rules.field.state import Battle, Body, Doings, Leader, Progress
from rules.results import Party

_T = TypeVar("_T")


@dataclass(frozen=True, kw_only=True)
class Told:
    """A sentence, which is what logs written by 0.1.0 hold in place of a fact."""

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
    """`party` is None where a `Told` or a correction follows to say what changed."""

    kind: Literal["deployed"] = "deployed"
    setup: BattleSetup
    units: Mapping[str, Body]
    leaders: Mapping[str, Leader]
    party: Party | None = None


Event = Fact | Told | Changed | Deployed


def apply(battle: Battle, event: Event) -> Battle:
    if event.kind == "deployed":
        return replace(battle, setup=event.setup, units=event.units, leaders=event.leaders)
    if event.kind != "changed":
        return battle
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
