"""The computer in command of one army, against a player at the table.

Initiative, combats, morale and the ends of phases concern both armies, so they are the player's to
enter. The computer therefore never moves play on.
"""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from rules.field import combat, offers
from rules.field.actions import Action
from rules.field.game import BATTLE
from rules.field.opponent import ideas, overruling, wording
from rules.field.state import Battle, Phase
from rules.intentions import Intention, Intentions, together
from rules.results import Party

Ideas = Callable[[Battle, Party], Iterator[Action]]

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
