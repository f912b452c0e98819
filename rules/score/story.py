"""How a scored game went. The sheet knows no turns, so each loss is a clash of its own."""

from collections.abc import Iterable

from rules.results import Party
from rules.score.narration import describe
from rules.score.sheet import Ended, Event, Marked, Sheet, apply
from rules.score.tally import Sort
from rules.story.cast import Cast
from rules.story.course import Course, Incident

_WEIGHTS = {Sort.TROOPS: 4, Sort.CAMP: 7, Sort.GENERAL: 9}


def recount(cast: Cast, opening: Sheet, events: Iterable[Event]) -> Course:
    blows: dict[tuple[str, int], Marked] = {}
    sheet, finish = opening, ""
    for event in events:
        if isinstance(event, Ended):
            finish = describe(sheet, event)
        elif not isinstance(event, Marked):
            opening = apply(opening, event)
        elif event.now != event.was:
            # Only the last word on an element is told, since a restored one was often a slip.
            blows.pop((event.unit, event.element), None)
            blows |= {(event.unit, event.element): event} if event.now else {}
        sheet = apply(sheet, event)
    sheet, balance, incidents = opening, [0.0], []
    for when, blow in enumerate(blows.values(), 1):
        sheet = apply(sheet, blow)
        balance.append(_strain(sheet, Party.DEFENDER) - _strain(sheet, Party.ATTACKER))
        incidents.append(_incident(cast, sheet, blow, when))
    return Course(
        period="clash",
        piece=sheet.setup.settings.unit_word,
        incidents=incidents,
        balance=balance if blows else (),
        measure="how near each army was to breaking",
        finish=finish,
    )


def _strain(sheet: Sheet, party: Party) -> float:
    tally = sheet.tally(party)
    return min(float(tally.lost / tally.breaks_at), 1)


def _incident(cast: Cast, sheet: Sheet, blow: Marked, when: int) -> Incident:
    party, line = sheet.setup.find(blow.unit)
    own, enemy = cast.side(party), cast.side(party.enemy)
    unit = next((each for each in cast.rosters[party] if each.key == line.key), None)
    name = cast.unit(party, unit) if unit else f"the camp of {own}"
    one = name if line.count == 1 else f"one {sheet.setup.settings.unit_word} of {name}"
    wordings: tuple[str, ...] = (
        f"{own} lost {one}",
        f"{enemy} accounted for {one}",
        f"{one} gave way",
        f"it was the turn of {one} to go",
    )
    if blow.now < line.lost:
        wordings = (f"{enemy} left {one} {line.states[blow.now]}",)
    elif line.sort is not Sort.TROOPS:
        wordings = (f"{name} fell to {enemy}", f"{enemy} overwhelmed {name}")
    return Incident(
        when=when,
        favours=party.enemy,
        weight=_WEIGHTS[line.sort] if blow.now == line.lost else 2,
        topic=f"{line.sort} {blow.now}",
        wordings=wordings,
    )
