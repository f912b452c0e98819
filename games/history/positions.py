"""Reading a game's log: any earlier position, and whether the stored events add up."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from games import codec
from games.models import Entry, Game, Opening, Result, Source

STEPS_BETWEEN_SNAPSHOTS = 20
_RECENT_STEPS = 150


def standing_entries(game: Game) -> QuerySet[Entry]:
    """The actions that have not been taken back, one for each step."""
    return game.entries.filter(undone=False).exclude(kind=Entry.Kind.UNDO).order_by("step")


def recent_actions(game: Game) -> list[Any]:
    entries = standing_entries(game).filter(step__gt=game.step - _RECENT_STEPS)
    written = entries.values_list("action_json", flat=True)
    return [codec.from_json(game.game_kind.action, each) for each in written]


def opening_of(game: Game) -> Any:
    """Never `rules.start`, which may open games differently by now."""
    return codec.from_json(game.game_kind.state, Opening.objects.get(game=game).state_json)


def position_at(game: Game, step: int) -> Any:
    """Folded from the snapshot before it, so a long log takes no longer."""
    kind = game.game_kind
    snapshot = step - step % STEPS_BETWEEN_SNAPSHOTS
    entries = list(standing_entries(game).filter(step__range=(snapshot, step)))
    if snapshot:
        return _fold(game, codec.from_json(kind.state, entries[0].state_json), entries[1:])
    return _fold(game, opening_of(game), entries)


def logged_so_far(game: Game) -> Any:
    """The result as far as the players have logged it, if they have. Not the computer's play."""
    played = standing_entries(game).exclude(kind=Entry.Kind.COMPUTED)
    step = played.values_list("step", flat=True).last()
    return game.game_kind.rules.so_far(position_at(game, step)) if step else None


def verify(game: Game) -> bool:
    """Whether folding the stored events from the opening gives the stored position and result."""
    kind = game.game_kind
    state, steps, setup = opening_of(game), 0, game.setup
    if getattr(state, "setup", setup) != setup:  # a position need not hold its set-up
        return False
    for steps, entry in enumerate(standing_entries(game), 1):
        state = _fold(game, state, [entry])
        if entry.step != steps:
            return False
        is_snapshot = steps % STEPS_BETWEEN_SNAPSHOTS == 0
        if is_snapshot and codec.from_json(kind.state, entry.state_json) != state:
            return False
    return steps == game.step and state == game.state and _result_follows(game, state)


def _result_follows(game: Game, state: Any) -> bool:
    """A result is the end of the log, or else one of the reports."""
    reported = [each.outcome for each in game.reports.filter(withdrawn=False)]
    result = Result.of(game)
    if result is None:
        return game.status != Game.Status.SETTLED
    if result.source in (Source.LOGGED, Source.COMPUTED):
        return bool(result.outcome == game.game_kind.rules.result(state))
    return result.outcome in reported


def _fold(game: Game, state: Any, entries: Iterable[Entry]) -> Any:
    kind = game.game_kind
    for entry in entries:
        state = kind.rules.fold(state, codec.from_json(kind.events, entry.events_json))
    return state
