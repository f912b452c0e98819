"""A turn's events as a page of history: a title, and paragraphs that keep to one place."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.pages.chronicle import prose
from rules.campaign.events import Event, Happening
from rules.campaign.reports import Line
from rules.campaign.state import State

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
    Happening.NOT_LENT,
    Happening.SIEGE_THROWN,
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
    Happening.PURSUED,
    Happening.SUMMONED,
    Happening.SUMMONS_REFUSED,
    Happening.BLOCKADED,
    Happening.STORMED,
    Happening.SURRENDERED,
    Happening.SIEGE_ABANDONED,
    Happening.SIEGE_LIFTED,
    Happening.STARVING,
}
MARCHES = {Happening.MARCHED, Happening.MARCHING, Happening.HALTED}
_PREPARATIONS = MARCHES | {
    Happening.RECRUITED,
    Happening.SPLIT,
    Happening.MERGED,
    Happening.GARRISON_LEFT,
    Happening.GARRISON_TAKEN_UP,
}
_ENDINGS = {Happening.CAMPAIGN_WON, Happening.CAMPAIGN_TIED}
_AFFAIRS, _MOVES, _FIGHT, _ELSEWHERE, _END = range(5)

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
        it.place: it.count + it.second_count for it in events if it.kind is Happening.CASUALTIES
    }
    for words in _TITLES.values():
        if found := [event for event in events if _TITLES.get(event.kind) == words]:
            event = max(found, key=lambda each: blood.get(each.place, 0))
            place = names.map.name(event.place) if event.place else ""
            return words.format(place=place, side=prose.side_name(names, event.side))
    return "A lull"


def paragraphs(names: State, events: Sequence[Event]) -> list[Paragraph]:
    """Affairs of state, each side's preparations and marches, each fight, and then the rest."""
    story = [event for event in events if event.kind not in _BOOKKEEPING]
    fights = list(dict.fromkeys(event.place for event in story if event.kind in _FIGHTING))
    last_move = max(
        (at for at, event in enumerate(story) if event.kind in _PREPARATIONS), default=-1
    )
    sides = [*names.sides, None]

    def position(at: int, event: Event) -> tuple[int, int]:
        if event.kind in _ENDINGS:
            return _END, 0
        if event.place in fights and event.kind not in _PREPARATIONS:
            return _FIGHT, fights.index(event.place)
        if at > last_move:
            return _ELSEWHERE, 0
        return (_MOVES, sides.index(event.side)) if event.place else (_AFFAIRS, 0)

    grouped: dict[tuple[int, int], list[Event]] = {}
    for at, event in enumerate(story):
        grouped.setdefault(position(at, event), []).append(event)
    return [
        Paragraph(
            list(prose.lines(names, told, at_scene=part == _FIGHT)),
            fights[number] if part == _FIGHT else None,
        )
        for (part, number), told in sorted(grouped.items())
    ]
