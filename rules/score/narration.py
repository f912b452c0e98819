"""A sheet's events in words."""

from rules.results import Ending, Party
from rules.score.sheet import Agreed, Ended, Event, Marked, Sheet, apply
from rules.words import figure, mid_sentence, with_capital


def describe(sheet: Sheet, event: Event) -> str:
    if isinstance(event, Ended):
        return _ended(sheet, event)
    if isinstance(event, Agreed):
        army = mid_sentence(sheet.setup.army(event.party).name)
        return f"The players agree that {army} will break at {figure(event.breaks_at)}."
    return _marked(sheet, event)


def _marked(sheet: Sheet, event: Marked) -> str:
    party, line = sheet.setup.find(event.unit)
    army = sheet.setup.army(party)
    if event.was == event.now:
        return f"{army.name}: {line.name} was marked already, and counts once."
    befell = line.states[event.now]
    if event.now < event.was:
        befell = "restored" if event.was == line.lost else "rallied"
    before, after = sheet.tally(party), apply(sheet, event).tally(party)
    commands = [
        f"{sheet.setup.settings.command_name(now.number, army.roster)} breaks. "
        for was, now in zip(before.commands, after.commands, strict=True)
        if now.broken and not was.broken and len(after.commands) > 1
    ]
    standing = f"That makes {figure(after.lost)} of {figure(after.breaks_at)}."
    score = standing if after.lost != before.lost else ""
    return f"{army.name}: {line.name} {befell}. {''.join(commands)}{score}".strip()


def _ended(sheet: Sheet, event: Ended) -> str:
    victor = event.result.winner or Party.ATTACKER
    won, lost = (figure(sheet.tally(party).lost) for party in (victor.enemy, victor))
    if not event.result.winner:
        how = "Both armies break" if len(sheet.broken) == 2 else "The players stop"
        return f"{how}, and it is a draw at {won} to {lost}."
    winner, loser = (mid_sentence(sheet.setup.army(it).name) for it in (victor, victor.enemy))
    how = "conceded" if event.result.ending is Ending.CONCEDED else "broke"
    return with_capital(f"{loser} {how}, and {winner} won by {won} to {lost}.")
