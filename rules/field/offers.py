"""What can be entered now, with the dice that each action needs and its odds.

A candidate is offered if the rules themselves accept it in a rehearsal, so no condition or throw
is stated twice. An offer is for one unit, and for the phase that the turn has reached.

The table may add to an offer what only it can see, without changing the dice: the aspect of a
charge, the ground crossed, whether a manoeuvre is near the enemy, or who shares a move's roll.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, reduce
from typing import TypeVar, cast

from rules import odds
from rules.dice import D6, Dice, Faces
from rules.field import (
    actions,
    candidates,
    charges,
    combat,
    control,
    decisions,
    events,
    leaders,
    shooting,
)
from rules.field.actions import Action, Catch, Charge, ControlTest, Fight, Shoot
from rules.field.control import Conduct
from rules.field.state import Battle, Body, Leader, Phase
from rules.game import Waiver, enforce
from rules.offers import Offer, Throw
from rules.reasons import Refusal

Kind = TypeVar("Kind", bound=Action)

# What each phase is for. The last is never passed over, for it ends the turn.
_BUSINESS: dict[Phase, tuple[type[Action], ...]] = {
    Phase.COMMAND: (actions.GoSecond, actions.MoveLeader, ControlTest, actions.Sway),
    Phase.MANOEUVRE: (actions.Manoeuvre, actions.Move, actions.Redress, Shoot, actions.Escape),
    Phase.CHARGE: (Charge, actions.Evade, Catch),
    Phase.COMBAT: (Fight,),
}


def offers(battle: Battle) -> list[Offer[Action]]:
    kinds: list[type[Action]] = [
        *candidates.FOR_THE_TABLE,
        *candidates.FOR_A_LEADER,
        *candidates.FOR_A_UNIT,
    ]
    return [each for kind in kinds for each in offered(battle, kind)]


def offered(
    battle: Battle, kind: type[Kind], who: Body | Leader | None = None, forbid: Waiver = enforce
) -> Iterator[Offer[Kind]]:
    """The offers of one kind, for one unit or leader or for them all, in the order of play.

    With `waive` they include what the table could do by setting a rule aside.
    """
    return among(battle, kind, cast(Iterable[Kind], _candidates(battle, kind, who)), forbid)


def among(
    battle: Battle, kind: type[Kind], wanted: Iterable[Kind], forbid: Waiver = enforce
) -> Iterator[Offer[Kind]]:
    """Those of these actions that are open now."""
    if decisions.is_time_for(battle, kind.kind, forbid):
        for action in wanted:
            if found := _offer(battle, action, forbid):
                yield found


def _candidates(battle: Battle, kind: type, who: Body | Leader | None) -> Iterator[Action]:
    if isinstance(who, Body):
        yield from candidates.FOR_A_UNIT[kind](battle, who)
    elif isinstance(who, Leader):
        yield from candidates.FOR_A_LEADER[kind](battle, who)
    elif kind in candidates.FOR_THE_TABLE:
        yield from candidates.FOR_THE_TABLE[kind](battle)
    else:
        actors = battle.staff if kind in candidates.FOR_A_LEADER else battle.on_table
        for party in battle.parties:
            for each in actors(party):
                yield from _candidates(battle, kind, each)


def offer(battle: Battle, action: Kind, forbid: Waiver = enforce) -> Offer[Kind] | None:
    """Any action with its dice and odds, or None if it is not open now."""
    in_time = decisions.is_time_for(battle, action.kind, forbid)
    return _offer(battle, action, forbid) if in_time else None


def foresee(battle: Battle, action: Action) -> Battle:
    """The position after an action that is open now, if its dice bring nothing about."""
    return reduce(events.apply, decisions.decide(battle, action, _QuietDice(), enforce), battle)


def past_empty_phases(battle: Battle) -> Battle:
    """The position at the first phase with anything in it.

    Whatever is offered there is accepted now, so the empty phases need no entry of their own.
    """
    while (kinds := _BUSINESS.get(battle.progress.phase)) and offer(battle, actions.NextPhase()):
        if any(each for kind in kinds for each in offered(battle, kind)):
            break
        battle = foresee(battle, actions.NextPhase())
    return battle


def _offer(battle: Battle, action: Kind, forbid: Waiver) -> Offer[Kind] | None:
    try:
        dice = _rehearse(battle, action, forbid)
    except Refusal:
        return None
    return Offer(action, dice, _odds(battle, action, dice))


def _rehearse(battle: Battle, action: Action, forbid: Waiver) -> tuple[Throw, ...]:
    # There is a ride, a charge and a shot for nearly every pair, so these are only checked.
    if isinstance(action, actions.MoveLeader):
        leaders.check_move(battle, action, forbid)
        return ()
    if isinstance(action, Charge):
        charges.check(battle, action, forbid)
        return ()
    if isinstance(action, Shoot):
        return shooting.throws(battle, action, forbid)
    return tuple(decisions.carry_out(battle, action, _QuietDice(), forbid).throws)


class _QuietDice(Dice):
    """Never a 1, a tie or a hit, so they call for no further throw."""

    def __init__(self) -> None:
        self.thrown = 0

    def roll(
        self, purpose: str, count: int = 1, faces: Faces = D6, label: str = ""
    ) -> tuple[int, ...]:
        self.thrown += 1
        return (2 + self.thrown % 2,) * count


def _odds(battle: Battle, action: Action, dice: tuple[Throw, ...]) -> Mapping[str, float]:
    """By the number of hits, by `Outcome` for the side of the unit named, or by `Conduct`."""
    if isinstance(action, Shoot | Catch):
        return _hits(dice[0].count, dice[0].hits_on)
    if isinstance(action, Fight):
        chances = combat.chances(battle, battle.units[action.unit])
        return {outcome: float(chance) for outcome, chance in chances.items()}
    if isinstance(action, ControlTest) and len(dice) == 1:
        bonus = control.bonus(battle.units[action.units[0]], action.charging)
        results = [control.conduct_on(face + bonus) for face in dice[0].faces]
        return {each.name.lower(): results.count(each) / len(results) for each in Conduct}
    return {}


@lru_cache(maxsize=256)
def _hits(dice: int, hits_on: int) -> Mapping[str, float]:
    chances = odds.chances(odds.pool(dice, hits_on))
    return {str(hits): float(chance) for hits, chance in enumerate(chances)}
