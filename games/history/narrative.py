"""A game's log as it is read: chapters of sentences, with the notes among them."""

from collections.abc import Iterable
from itertools import groupby

from django.db.models import Q, QuerySet

from games import codec
from games.history.positions import standing_entries
from games.models import Entry, Game, Note

OPENING = "Before the game"


def chapters(game: Game) -> list[tuple[str, list[Entry | Note]]]:
    """The whole log, with all that was taken back."""
    entries = worded(game, _to_read(game, game.entries.select_related("user")))
    notes: dict[int, list[Note]] = {}
    for note in game.notes.select_related("user"):
        notes.setdefault(min(note.step, game.step), []).append(note)
    told: list[tuple[str, Entry | Note]] = [(OPENING, note) for note in notes.pop(0, [])]
    for entry in entries:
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
    return worded(game, _to_read(game, entries.order_by("-number")))


def departures(game: Game) -> list[Entry]:
    """Where the players corrected the books, or overrode a rule or the computer's orders."""
    marked = standing_entries(game).filter(
        Q(kind=Entry.Kind.CORRECTION)
        | ~Q(override="")
        | Q(computer__in=(Entry.Computer.OVERRULED, Entry.Computer.DISOBEYED))
    )
    return worded(game, _to_read(game, marked.select_related("user")))


def worded(game: Game, entries: Iterable[Entry]) -> list[Entry]:
    """With their sentences made afresh from their events, where that takes no replay.

    What was taken back keeps the words that it had, for it may name units that no longer exist.
    """
    kind, entries = game.game_kind, list(entries)
    if kind.worded_from_names:
        state = game.state
        for entry in entries:
            if not entry.undone and entry.events_json != "[]":
                events = codec.from_json(kind.events, entry.events_json)
                sentences = (kind.rules.describe(state, event) for event in events)
                entry.sentences = [each for each in sentences if each]
    return entries


def _to_read(game: Game, entries: QuerySet[Entry]) -> QuerySet[Entry]:
    entries = entries.defer("action_json", "state_json")
    return entries if game.game_kind.worded_from_names else entries.defer("events_json")
