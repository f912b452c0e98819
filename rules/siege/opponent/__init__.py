"""The computer in command of the besiegers or the garrison, against a player at the table."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from rules.intentions import Intention, Intentions, Opponent, together
from rules.results import Party
from rules.siege import actions, computer
from rules.siege.actions import Action
from rules.siege.computer.judgement import volleys
from rules.siege.game import SIEGE
from rules.siege.opponent.wording import say
from rules.siege.play import consider
from rules.siege.setup import Purpose
from rules.siege.state import Siege, Step

# After so many refusals an element stops asking, or it would try every enemy in turn.
TRIES = 2

_FORMALITIES = (
    actions.ThrowPips,
    actions.EndGo,
    actions.LeaveBreach,
    actions.MarchOut,
    actions.Flee,
)
_YOUR_GO = {
    Step.HONOURS: "Say who marches out.",
    Step.FLIGHT: "Say who gets away.",
    Step.DEPLOYMENT: "Set out your troops, then throw your PIPs.",
}


def intentions(state: Siege, party: Party, declined: Collection[Action]) -> Intentions[Action]:
    if _to_act(state) is not party:
        at_a_breach = state.offer is not None
        task = "Wall off the breach, or leave it." if at_a_breach else _YOUR_GO.get(state.step)
        return Intentions(waiting=task or "Your go.")
    orders = together(SIEGE, state, partial(_next_order, party, declined, state))
    if state.step is Step.DEPLOYMENT:
        return Intentions(orders, "Set out your troops.")
    if _would_cost_a_shot(state, orders[0].offer.action):
        return Intentions(orders, "You may shoot before its go ends.")
    return Intentions(orders)


def _to_act(state: Siege) -> Party:
    closing = state.step in (Step.HONOURS, Step.FLIGHT)
    return Party.DEFENDER if closing or state.offer is not None else state.active


def _would_cost_a_shot(state: Siege, action: Action) -> bool:
    """Either side may shoot in a go."""
    if not isinstance(action, actions.EndGo):
        return False
    return any(volleys(replace(state, active=state.active.enemy)))


def _next_order(
    party: Party, declined: Collection[Action], now: Siege, state: Siege
) -> Intention[Action] | None:
    """From the position `now`, or from one that the orders before it would lead to."""
    if _to_act(state) is not party:
        return None
    for action in computer.ideas(state):
        formality = isinstance(action, _FORMALITIES)
        if not formality and _rules_out(state, declined, action):
            continue
        if state is not now and _would_cost_a_shot(state, action):
            break
        if (option := consider(state, action)) and not option.objection:
            return Intention(option, say(state, action), formality)
    return None


def _rules_out(state: Siege, declined: Collection[Action], action: Action) -> bool:
    who, what = _gist(state, action)
    gists = [_gist(state, each) for each in declined if each.kind == action.kind]
    tried = [aim for actor, aim in gists if actor == who]
    return what in tried or (who is not None and len(tried) >= TRIES)


def _gist(state: Siege, action: Action) -> tuple[str | None, object]:
    """Who was to do what, loosely enough that the next element along does not ask the same."""
    match action:
        case actions.Move():
            return None, (action.zone, action.site)
        case actions.Sally():
            return None, action.gate
        case actions.BuildLines():
            return None, action.sites[0]
        case actions.BuildTemporaryWall():
            return None, action.site
        case actions.Bombard():
            return action.engine, action.site
        case actions.Shoot():
            return action.shooter, action.target
        case actions.Assault():
            return state.elements[action.attacker].unit, action.site
        case actions.Fight():
            return state.elements[action.striker].unit, action.target
    return None, action


def decides(state: Siege, party: Party, action: Action) -> bool:
    match action:
        case actions.Move(elements=[key, *_]) | actions.Shoot(shooter=key):
            return state.elements[key].party is party
        case actions.Bombard(engine=key) | actions.Fight(striker=key):
            return state.elements[key].party is party
        case actions.Surrender():
            return party is Party.DEFENDER
        case actions.GiveUp():
            return party is Party.ATTACKER
        case actions.CallOff():
            return (party is Party.DEFENDER) == (state.setup.purpose is Purpose.SALLY)
    return action.kind != "correct" and _to_act(state) is party


def loses_its_go(state: Siege, party: Party, declined: Collection[Action], later: Siege) -> bool:
    """The steps of a go are taken in order, so even the player's shot closes those before it."""
    if (later.bound, later.active, later.step) == (state.bound, state.active, state.step):
        return False
    orders = intentions(state, party, declined).orders
    if not orders or isinstance(orders[0].offer.action, actions.EndGo):
        return False
    still_open = _to_act(later) is party and consider(later, orders[0].offer.action)
    return not still_open or bool(still_open.objection)


OPPONENT = Opponent(intentions=intentions, decides=decides, loses_its_go=loses_its_go)
