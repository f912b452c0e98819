"""A game's log as a report that can be read: chapters of sentences, with the notes among them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from games import codec
from games.history.positions import opening_of, standing_entries
from games.models import Entry, Game, Note

_UNREAD_COLUMNS = ("action_json", "events_json", "state_json")
OPENING = "Before the game"


def chapters(game: Game, *, whole_log: bool = False) -> list[tuple[str, list[Entry | Note]]]:
    """The whole log also has the bookkeeping, and all that was taken back."""
    entries = _whole_log(game) if whole_log else _story(game)
    notes: dict[int, list[Note]] = {}
    for note in game.notes.select_related("user"):
        notes.setdefault(min(note.step, game.step), []).append(note)
    told: list[tuple[str, Entry | Note]] = [(OPENING, note) for note in notes.pop(0, [])]
    for entry in entries:
        if whole_log or entry.sentences or entry.override:
            told.append((entry.chapter, entry))
        if not entry.undone:
            told += [(entry.chapter, note) for note in notes.pop(entry.step, [])]
    return [
        (heading, [item for _, item in items])
        for heading, items in groupby(told, key=lambda each: each[0])
    ]


def _whole_log(game: Game) -> Iterable[Entry]:
    return game.entries.select_related("user").defer(*_UNREAD_COLUMNS)


def _story(game: Game) -> Iterator[Entry]:
    """The entries that stand, in the words of the report."""
    kind = game.game_kind
    if kind.tell is None:
        yield from standing_entries(game).defer(*_UNREAD_COLUMNS)
        return
    state = opening_of(game)
    for entry in standing_entries(game).defer("action_json", "state_json"):
        entry.sentences = []
        for event in codec.from_json(kind.events, entry.events_json):
            if sentence := kind.tell(state, event):
                entry.sentences.append(sentence)
            state = kind.rules.apply(state, event)
        yield entry


def latest(game: Game, count: int) -> list[Entry]:
    """The newest first."""
    entries = game.entries.filter(number__gt=game.sequence - count)
    return list(entries.select_related("user").defer(*_UNREAD_COLUMNS).order_by("-number"))
