"""A game's log as a report that can be read: chapters of sentences, with the notes among them."""

from itertools import groupby

from games.history import standing_entries
from games.models import Entry, Game, Note

_UNREAD_COLUMNS = ("action_json", "events_json", "state_json")
OPENING = "Before the game"


def chapters(game: Game, *, whole_log: bool = False) -> list[tuple[str, list[Entry | Note]]]:
    """The whole log also has the bookkeeping, and all that was taken back."""
    entries = game.entries.all() if whole_log else standing_entries(game)
    notes: dict[int, list[Note]] = {}
    for note in game.notes.select_related("user"):
        notes.setdefault(min(note.step, game.step), []).append(note)
    told: list[tuple[str, Entry | Note]] = [(OPENING, note) for note in notes.pop(0, [])]
    for entry in entries.select_related("user").defer(*_UNREAD_COLUMNS):
        if whole_log or entry.sentences or entry.override:
            told.append((entry.chapter, entry))
        if not entry.undone:
            told += [(entry.chapter, note) for note in notes.pop(entry.step, [])]
    return [
        (heading, [item for _, item in items])
        for heading, items in groupby(told, key=lambda each: each[0])
    ]


def latest(game: Game, count: int) -> list[Entry]:
    """The newest first."""
    entries = game.entries.filter(number__gt=game.sequence - count)
    return list(entries.select_related("user").defer(*_UNREAD_COLUMNS).order_by("-number"))
