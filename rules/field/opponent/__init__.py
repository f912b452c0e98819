"""The computer in command of one army, against a player at the table.

Initiative, combats, morale and the ends of phases concern both armies, so they are the player's to
enter. The computer therefore never moves play on.
"""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from rules.field import actions, combat, offers
from rules.field.actions import Action
from rules.field.game import BATTLE
from rules.field.opponent import ideas, overruling, wording
from rules.field.state import Battle, Phase
from rules.intentions import Intention, Intentions, Opponent, together
from rules.results import Party

Ideas = Callable[[Battle, Party], Iterator[Action]]

_UNITS_CHOICE = (
    actions.Sway,
    actions.Shoot,
    actions.Charge,
    actions.Evade,
    actions.Relieve,
    actions.Hold,
)
_YOUR_GO = {
    Phase.COMMAND: "Your go: leaders and control tests.",
    Phase.MANOEUVRE: "Your go: move and shoot.",
    Phase.CHARGE: "Your go: charge, or answer its charges.",
}


def intentions(battle: Battle, party: Party, declined: Collection[Action]) -> Intentions[Action]:
    if battle.progress.alarms:
        return Intentions(waiting="Say which units are within 4″.")
    if battle.progress.first is None:
        return Intentions(waiting="Roll for the initiative.")
    battle = offers.past_empty_phases(battle)

    def orders(source: Ideas) -> tuple[Intention[Action], ...]:
        return together(BATTLE, battle, partial(_next_order, source, party, declined))

    if answers := orders(ideas.answers):
        return Intentions(answers)
    progress, planned = battle.progress, orders(ideas.in_its_go)
    if progress.phase in _YOUR_GO:
        goes_now = party in (progress.first, progress.acting)
        return Intentions(planned, "" if planned and goes_now else _YOUR_GO[progress.phase])
    if planned:
        return Intentions(planned)
    unfought = progress.phase is Phase.COMBAT and combat.next_to_fight(battle)
    return Intentions(waiting="Fight the combats." if unfought else "End the turn.")


def _next_order(
    source: Ideas, party: Party, declined: Collection[Action], battle: Battle
) -> Intention[Action] | None:
    for action in source(overruling.as_the_table_has_it(battle, declined), party):
        if not overruling.rules_out(declined, action) and (offer := offers.offer(battle, action)):
            return Intention(offer, wording.say(battle, action), wording.is_formality(action))
    return None


def decides(battle: Battle, party: Party, action: Action) -> bool:
    match action:
        case actions.Draw() | actions.Charge(met=True):
            return True
        case actions.GoSecond():
            return battle.progress.chooser is party
        case actions.Deploy() | actions.Concede():
            return action.party is party
        case actions.MoveLeader() | actions.Steady() | actions.Inspire():
            return battle.leaders[action.leader].party is party
        case actions.Move() | actions.Manoeuvre() | actions.Redress():
            return any(battle.units[key].party is party for key in action.units)
    return isinstance(action, _UNITS_CHOICE) and battle.units[action.unit].party is party


def loses_its_go(battle: Battle, party: Party, declined: Collection[Action], later: Battle) -> bool:
    """An action of a later phase closes those before it, so each is looked at in turn."""
    while _stage(battle := offers.past_empty_phases(battle)) < _stage(later):
        if intentions(battle, party, declined).orders:
            return True
        if not offers.offer(battle, actions.NextPhase()):
            break
        battle = offers.foresee(battle, actions.NextPhase())
    return False


def _stage(battle: Battle) -> tuple[int, Phase]:
    return battle.progress.turn, battle.progress.phase


OPPONENT = Opponent(intentions=intentions, decides=decides, loses_its_go=loses_its_go)
