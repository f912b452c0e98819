"""The computer's play: the next action for whichever side is to act, from any position.

It goes by the first player and the second, never by attacker and defender, so it favours neither.
"""

from collections.abc import Callable

from rules.field import combat, terrain
from rules.field.actions import Action, Draw, Fight, Initiative, Morale, NextPhase, SwitchMovement
from rules.field.computer import attacking, commanding, manoeuvring, supporting
from rules.field.state import Battle, Body, Phase
from rules.results import Party

# Two armies that will not come to grips are parted after this many turns.
LAST_TURN = 40

_PLANS: dict[Phase, Callable[[Battle, Party], Action | None]] = {
    Phase.COMMAND: commanding.command,
    Phase.MANOEUVRE: manoeuvring.manoeuvre,
    Phase.CHARGE: attacking.charge,
}


def choose(battle: Battle) -> Action:
    progress = battle.progress
    if progress.alarms:
        return Morale(units=terrain.within_earshot(battle, progress.alarms[0]))
    if not progress.full_movement:
        return SwitchMovement(full=True)
    if progress.acting is None:
        return Draw() if progress.turn > LAST_TURN else Initiative()
    if plan := _PLANS.get(progress.phase):
        action = plan(battle, progress.acting)
        if action is None and progress.acting is progress.first:
            action = plan(battle, progress.acting.enemy)
        return action or NextPhase()
    if progress.phase is Phase.COMBAT:
        waiting = combat.next_to_fight(battle)
        return _fight(battle, waiting) if waiting else NextPhase()
    return attacking.follow_through(battle)


def _fight(battle: Battle, unit: Body) -> Action:
    assert unit.contact
    for party in battle.parties:
        for measure in supporting.ideas(battle, party, unit.contact.melee):
            return measure
    return Fight(unit=unit.key)
