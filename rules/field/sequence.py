"""Initiative, the five phases and the end of a turn (F5)."""

from itertools import count

from rules.field import after_combat, charges, combat, control, ending, facts
from rules.field.actions import EndTurn, GoSecond, Initiative, NextPhase
from rules.field.play import Play
from rules.field.state import Phase, Status
from rules.offers import Throw
from rules.reasons import Refusal
from rules.results import Party
from rules.words import mid_sentence


def initiative(play: Play, action: Initiative) -> None:
    if play.now.progress.first:
        raise Refusal("This turn’s initiative is settled.", "F5")
    first = action.first or _roll_off(play)
    play.progress(first=first, acting=first, chooser=None if action.first else first)
    play.record(facts.WentFirst(turn=play.now.progress.turn, party=first))


def _roll_off(play: Play) -> Party:
    """Ruling: ties are rolled again."""
    attempts = count(1)
    names = {party: mid_sentence(play.now.name(party)) for party in Party}
    while True:
        purpose = f"initiative/{next(attempts)}"
        ours, theirs = (
            play.roll(f"{purpose}/{party}", Throw(f"Initiative for {names[party]}"))[0]
            for party in Party
        )
        play.record(facts.InitiativeRolled(attacker=ours, defender=theirs))
        if ours != theirs:
            return Party.ATTACKER if ours > theirs else Party.DEFENDER


def go_second(play: Play, action: GoSecond) -> None:
    chooser = play.now.progress.chooser
    if chooser is None:
        raise Refusal("The winner of the initiative chooses before anybody acts.", "F5")
    play.progress(first=chooser.enemy, acting=chooser.enemy, chooser=None)
    play.record(facts.WentSecond(party=chooser))


def reach(play: Play, earliest: Phase) -> None:
    """Closes the phases before an action's own, so that an empty phase needs no entry."""
    while play.now.progress.phase < earliest:
        _close_phase(play)


def next_phase(play: Play, action: NextPhase) -> None:
    if play.now.progress.phase >= (action.to or Phase.AFTER_COMBAT):
        raise Refusal("The turn has already come that far.", "F5")
    reach(play, action.to or Phase(play.now.progress.phase + 1))


def _close_phase(play: Play) -> None:
    progress = play.now.progress
    if progress.phase is Phase.COMMAND:
        control.regain_control(play)
    elif progress.phase is Phase.MANOEUVRE:
        charges.clear_routers(play)
    elif progress.phase is Phase.COMBAT and (waiting := combat.next_to_fight(play.now)):
        play.forbid(f"{waiting.name} must still fight this turn.", "F5")
    play.progress(phase=Phase(progress.phase + 1), acting=progress.first, chooser=None)


def end_turn(play: Play, action: EndTurn) -> None:
    """A rout or an alarm holds the turn open, for the table has something to measure."""
    if after_combat.make_moves(play) or play.now.progress.alarms:
        return
    _tidy_pursuits(play)
    attacker, defender = (ending.nerve(play.now, party) for party in Party)
    play.record(facts.TurnEnded(turn=play.now.progress.turn, attacker=attacker, defender=defender))
    if result := ending.verdict(play.now):
        ending.close(play, result)
        return
    play.progress(
        turn=play.now.progress.turn + 1,
        phase=Phase.COMMAND,
        first=None,
        acting=None,
        moved_last_turn=tuple(sorted([key for key, did in play.now.doings.items() if did.moved])),
    )


def _tidy_pursuits(play: Play) -> None:
    """F18: those who have pursued for a whole turn with nobody to chase turn to looting."""
    for party in play.now.parties:
        for unit in play.now.line(party):
            if unit.status is Status.PURSUING:
                busy = unit.contact or play.now.did(unit.key).outcome
                if not busy and not charges.has_quarry(play.now, unit):
                    charges.start_looting(play, unit)
            elif unit.quarry:
                play.change(unit.key, quarry=None)
