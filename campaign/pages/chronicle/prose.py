"""Events as running prose. A report's sentences each stand alone; these can lean on each other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rules.campaign import reports
from rules.campaign.events import Event, Happening
from rules.campaign.reports import Line
from rules.campaign.state import State
from rules.words import and_list, mid_sentence, with_capital

# Of these, a run by the same army or side is one sentence.
_LISTS = {
    Happening.RECRUITED: "{name} gained recruits at {places}: {details}.",
    Happening.PLACE_TAKEN: "{side} took {places} from {other}.",
}
_IN_HINDSIGHT = {
    Happening.MARCHING: "{name} set out from {places}, and got as far as {to}.",
    Happening.HALTED: "{name} marched from {places}, and ran into the enemy at {to}.",
}
# For a paragraph whose heading has named the place.
_AT_THE_SCENE = {
    Happening.PINNED: "The enemy came before {name} could march.",
    Happening.CORNERED: "{name} tried to slip away, but was brought to battle.",
    Happening.SHELTERED: "{name} went inside the walls.",
    Happening.SIEGE_LAID: "{side} laid siege to {places}.",
    Happening.ASSAULT_BEGUN: "{side} went up against the walls, held by {other}.",
    Happening.SALLY_BEGUN: "{other} sallied out against {side}.",
    Happening.BATTLE_WON: "The day went to {side}.",
    Happening.BATTLE_DRAWN: "Neither army could break the other.",
    Happening.UNDECIDED: "The {details} settled nothing.",
    Happening.HELD_OVER: "The turn ended with the matter undecided.",
    Happening.CASUALTIES: "It cost {side} {elements}, and {other} {second_elements}.",
    Happening.GENERAL_LOST: "{name} was killed or taken.",
    Happening.RETREATED: "{name} fell back to {to}.",
    Happening.SICKENED: "Sickness in the camp took {details} from {name}.",
    Happening.SIEGE_ABANDONED: "With that, {side} abandoned the siege.",
}


def lines(names: State, events: Sequence[Event], *, at_scene: bool) -> Iterator[Line]:
    words = _LISTS | _IN_HINDSIGHT | (_AT_THE_SCENE if at_scene else {})
    for _, alike in groupby(events, lambda it: (it.kind, it.side, it.other, it.name, it.known_to)):
        run = list(alike)
        for told in [run] if run[0].kind in _LISTS else [[event] for event in run]:
            [line] = reports.full_report(names, told[:1])
            sentence = words.get(line.kind)
            yield replace(line, text=_filled(names, sentence, told)) if sentence else line


def _filled(names: State, sentence: str, events: Sequence[Event]) -> str:
    first, terms = events[0], names.settings.terms
    places = dict.fromkeys(names.map.name(event.place) for event in events if event.place)
    text = sentence.format(
        side=side_name(names, first.side),
        other=side_name(names, first.other),
        name=first.name,
        to=names.map.name(first.to) if first.to else "",
        elements=terms.so_many(first.count),
        second_elements=terms.so_many(first.second_count),
        places=and_list(list(places)),
        details=and_list([event.detail for event in events]),
    )
    return with_capital(text).replace(f" {terms.so_many(0)}", " nothing")


def side_name(names: State, key: str | None) -> str:
    return mid_sentence(names.sides[key].name) if key else "the neutrals"
