"""A turn's events as a page of history: a title, and paragraphs that keep to one place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from campaign.play.names import mid_sentence
from rules.campaign import reports
from rules.campaign.events import Event, Happening
from rules.campaign.reports import Line
from rules.campaign.rosters import and_list
from rules.campaign.state import State
from rules.frozen import replace

# A turn's report has these, but they are no part of the story.
_BOOKKEEPING = {
    Happening.NOTED,
    Happening.ORDER_LAPSED,
    Happening.SIGHTED,
    Happening.INCOME,
    Happening.PRESTIGE,
    Happening.STORES_EATEN,
    Happening.HASTENED,
    Happening.HONOURS_THROWN,
    Happening.LOSSES,
}
# A place where one of these happens gets a paragraph of its own.
_FIGHTING = {
    Happening.BATTLE_JOINED,
    Happening.ASSAULT_BEGUN,
    Happening.SALLY_BEGUN,
    Happening.BATTLE_WON,
    Happening.BATTLE_DRAWN,
    Happening.UNDECIDED,
    Happening.HELD_OVER,
    Happening.SIEGE_LAID,
    Happening.BLOCKADED,
    Happening.STORMED,
    Happening.SURRENDERED,
    Happening.SIEGE_ABANDONED,
    Happening.SIEGE_LIFTED,
    Happening.STARVING,
}
MARCHES = {Happening.MARCHED, Happening.MARCHING, Happening.HALTED}
_ENDINGS = {Happening.CAMPAIGN_WON, Happening.CAMPAIGN_TIED}

# The weightiest first.
_TITLES = {
    Happening.SUBDUED: "The submission of {side}",
    Happening.STORMED: "The storming of {place}",
    Happening.SURRENDERED: "The surrender of {place}",
    Happening.BATTLE_WON: "The battle of {place}",
    Happening.BATTLE_DRAWN: "The battle of {place}",
    Happening.SIEGE_ABANDONED: "{place} is saved",
    Happening.BATTLE_JOINED: "The armies meet at {place}",
    Happening.ASSAULT_BEGUN: "The assault on {place}",
    Happening.SALLY_BEGUN: "The sally from {place}",
    Happening.REBELLED: "The rebellion of {side}",
    Happening.WAR_DECLARED: "War is declared",
    Happening.ALLIANCE_MADE: "An alliance is made",
    Happening.PEACE_MADE: "Peace is made",
    Happening.SIEGE_LAID: "The siege of {place}",
    Happening.GATES_OPENED: "{place} opens its gates",
    Happening.REVOLTED: "The rising of {place}",
    Happening.SIEGE_LIFTED: "{place} is left in peace",
    Happening.STARVING: "Hunger in {place}",
    Happening.BLOCKADED: "In the lines before {place}",
    Happening.PLACE_TAKEN: "The taking of {place}",
    Happening.MARCHED: "On the march",
    Happening.MARCHING: "On the march",
}


@dataclass(frozen=True)
class Paragraph:
    """`place` is given for the scene of a battle or a siege."""

    lines: Sequence[Line]
    place: str | None = None


def title(names: State, events: Sequence[Event]) -> str:
    """Of two battles, the bloodier names the turn."""
    blood = {
        each.place: sum(casualties(each)) for each in events if each.kind is Happening.CASUALTIES
    }
    for kind, words in _TITLES.items():
        if found := [event for event in events if event.kind is kind]:
            event = max(found, key=lambda each: blood.get(each.place, 0))
            place = names.map.name(event.place) if event.place else ""
            return words.format(place=place, side=_side(names, event.side))
    return "A lull"


def casualties(event: Event) -> tuple[int, int]:
    """The attacker's and the defender's, from the event that makes them public."""
    return event.count, int(event.detail.split()[0])


def paragraphs(names: State, events: Sequence[Event]) -> list[Paragraph]:
    """Affairs of state, each side's preparations and marches, each fight, and then the rest."""
    story = [event for event in events if event.kind not in _BOOKKEEPING]
    fights = list(dict.fromkeys(event.place for event in story if event.kind in _FIGHTING))
    last_march = max((at for at, event in enumerate(story) if event.kind in MARCHES), default=-1)
    sides = [*names.sides, None]

    def position(at: int, event: Event) -> tuple[int, int]:
        if event.kind in _ENDINGS:
            return 4, 0
        if event.place in fights and event.kind not in MARCHES:
            return 2, fights.index(event.place)
        if at > last_march:
            return 3, 0
        return (1, sides.index(event.side)) if event.place else (0, 0)

    grouped: dict[tuple[int, int], list[Event]] = {}
    for at, event in enumerate(story):
        grouped.setdefault(position(at, event), []).append(event)
    return [
        Paragraph(list(_lines(names, told)), fights[number] if part == 2 else None)
        for (part, number), told in sorted(grouped.items())
    ]


def _lines(names: State, events: Sequence[Event]) -> Iterator[Line]:
    """A run of places taken from one owner makes one sentence."""
    for (kind, side, other), run in groupby(events, lambda it: (it.kind, it.side, it.other)):
        lines = reports.full_report(names, run)
        if kind is Happening.PLACE_TAKEN and len(lines) > 1:
            places = and_list([names.map.name(line.place) for line in lines if line.place])
            text = f"{_side(names, side)} took {places} from {_side(names, other)}."
            lines = [replace(lines[0], text=text[:1].upper() + text[1:])]
        yield from lines


def _side(names: State, key: str | None) -> str:
    return mid_sentence(names.sides[key].name) if key else "the neutrals"
