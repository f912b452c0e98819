"""Writing the log: a tap at the table, an undo, or the computer's play."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import Max
from django.utils import timezone

from games import codec
from games.access import Access, Person, as_player
from games.errors import Stale
from games.history.opponent import Commander, commander_of
from games.history.positions import STEPS_BETWEEN_SNAPSHOTS, position_at, standing_entries
from games.models import Entry, Game, Report, Source
from games.services import settling
from games.services.locking import changing, check_open, check_unsealed
from games.services.steps import OVERRULE, UNDO, Step
from games.services.throws import Throws
from rules.game import Waiver, enforce
from rules.reasons import Refusal

MOST_ENTRIES = 20_000


@dataclass(frozen=True)
class Play:
    """The computer's play to the end of a game, not yet saved. It holds only from its `start`."""

    start: tuple[Any, ...]
    entries: Sequence[Entry]
    state: Any
    result: Any


def enter(game: Game, by: Person, step: Step, *, tapped: bool = False) -> Entry:
    """Any step as it was sent. A page's forms send numbers as text, so are not read strictly."""
    if step.action == UNDO:
        return undo(game, by, key=step.key, sequence=step.sequence)
    if step.action.get("kind") == OVERRULE:
        order = codec.parse(game.game_kind.action, step.action.get("order"), "action.order")
        return overrule(game, by, order, key=step.key, sequence=step.sequence)
    action = codec.parse(game.game_kind.action, step.action, "action", strict=not tapped)
    return act(
        game,
        by,
        action,
        key=step.key,
        sequence=step.sequence,
        dice=step.dice,
        override=step.override,
        tapped=tapped,
    )


def act(
    game: Game,
    by: Person,
    action: Any,
    *,
    key: str,
    sequence: int,
    dice: Sequence[int] | None = None,
    override: str = "",
    tapped: bool = False,
) -> Entry:
    """Either player may enter any step. `dice` are the table's; None has the server throw them.

    A thumb runs ahead of its screen, so what is `tapped` may not skip the computer's go unasked.
    """
    kind = game.game_kind
    waived: list[str] = []

    def waive(reason: str, clause: str) -> None:
        waived.append(str(Refusal(reason, clause)))

    with changing(game):
        access = as_player(game, by)
        if repeated := _repeated(game, key, codec.to_json(kind.action, action)):
            return repeated
        _check_room(game, sequence)
        state, throws = game.state, Throws(game.seed, dice)
        forbid, computer = waive if override.strip() else enforce, commander_of(game, state)
        events = kind.rules.decide(state, action, throws, forbid)
        throws.check_all_used()
        entry, state = _advance(game, state, action, events, throws, key=key, **access.signature())
        entry.kind = Entry.Kind.CORRECTION if action.kind == "correct" else Entry.Kind.PLAYED
        if computer:
            later = None if kind.rules.result(state) else state
            entry.computer = _obedience(computer, action, later, forbid if tapped else None)
        entry.waived, entry.override = waived, override.strip() if waived else ""
        entry.save()
        _rest_at(game, state)
        if (outcome := kind.rules.result(state)) is not None:
            logged = Report(
                game=game,
                source=Source.LOGGED,
                outcome_json=codec.to_json(kind.outcome, outcome),
                **access.signature(),
            )
            settling.put_forward(
                game, logged, stands=game.stands_alone or settling.is_alone(access)
            )
        return entry


def _obedience(computer: Commander, action: Any, later: Any, forbid: Waiver | None) -> str:
    if computer.order_for(action):
        return Entry.Computer.ORDERED
    if computer.decides(action):
        return Entry.Computer.DISOBEYED
    if later is None or not computer.loses_its_go(later):
        return ""
    if forbid:
        forbid("The computer has orders to be carried out first.", "")
    return Entry.Computer.DISOBEYED


def overrule(game: Game, by: Person, action: Any, *, key: str, sequence: int) -> Entry:
    """Strikes out an order that the table makes impossible, and the computer thinks again."""
    with changing(game):
        access = as_player(game, by)
        if repeated := _repeated(game, key, codec.to_json(game.game_kind.action, action)):
            return repeated
        _check_room(game, sequence)
        state = game.state
        computer = commander_of(game, state)
        order = computer.order_for(action) if computer else None
        if order is None:
            raise Refusal("The computer has no such order now.", field="action")
        if order.formality:
            raise Refusal("Nothing on the table can prevent that order.", field="action")
        entry, _ = _advance(game, state, action, (), Throws(game.seed), **access.signature())
        entry.kind, entry.computer = Entry.Kind.PLAYED, Entry.Computer.OVERRULED
        entry.key, entry.sentences = key, [order.says]
        entry.save()
        _rest_at(game, state)
        return entry


def may_undo(access: Access) -> bool:
    """An ending can be taken back until both sides have accepted it; in a friendly game, after."""
    game = access.game
    if game.sealed or not access.parties or not game.step:
        return False
    if game.is_open:
        return True
    if any(each.source != Source.LOGGED for each in settling.standing_reports(game)):
        return False
    return game.stands_alone or game.status == Game.Status.REPORTED


def undo(game: Game, by: Person, *, key: str, sequence: int) -> Entry:
    """Takes back the last action, or the whole of the computer's play."""
    with changing(game):
        access = as_player(game, by)
        if repeated := _repeated(game, key, ""):
            return repeated
        check_unsealed(game)
        _check_sequence(game, sequence)
        if not game.step:
            raise Refusal("There is nothing to undo.")
        if not may_undo(access):
            raise Stale("The result has been given, so the log can no longer be changed.")
        standing = standing_entries(game)
        last = standing.get(step=game.step)
        if last.kind == Entry.Kind.COMPUTED:
            played = standing.exclude(kind=Entry.Kind.COMPUTED)
            game.step = played.aggregate(step=Max("step", default=0))["step"]
            sentences = ["The computer’s play."]
        else:
            game.step, sentences = game.step - 1, last.sentences
        standing.filter(step__gt=game.step).update(undone=True)
        game.sequence += 1
        if not game.is_open:
            settling.reopen(game)
        _rest_at(game, position_at(game, game.step))
        return game.entries.create(
            kind=Entry.Kind.UNDO,
            number=game.sequence,
            step=game.step,
            key=key,
            chapter=last.chapter,
            sentences=sentences,
            **access.signature(),
        )


def ask_for_computer(game: Game, by: Person, *, wanted: bool = True) -> None:
    """C7: the computer plays once both parties agree."""
    with changing(game):
        access = as_player(game, by)
        if wanted and game.entries.filter(kind=Entry.Kind.COMPUTED, undone=False).exists():
            return
        check_open(game)
        if not (wanted and _enemy_agrees(access)):
            game.computer_asked_by = access.parties[0] if wanted else ""
            return
    # A very large game takes seconds, which on SQLite would hold up every other write.
    sequence, play = game.sequence, play_ahead(game)
    with changing(game):
        check_open(game)
        _check_sequence(game, sequence)
        _finish(game, play)


def play_out(game: Game, ahead: Play | None = None) -> Any:
    """C7: settles the game, whatever state it is in. One that was played is never diced again."""
    with changing(game):
        if game.status in (Game.Status.UNPLAYED, Game.Status.IN_PLAY):
            _finish(game, ahead if ahead and ahead.start == _start(game) else play_ahead(game))
    return settling.accept_report(game)


def _enemy_agrees(access: Access) -> bool:
    """In a campaign, a party that nobody holds always does."""
    game, enemy = access.game, access.parties[0].enemy
    if access.holds_both or game.computer_asked_by == enemy:
        return True
    return not game.stands_alone and not game.seats.filter(party=enemy).exists()


def play_from_the_start(kind: str, setup: Any, seed: str) -> Play:
    """`play_ahead` for a game that is yet to be created."""
    game = Game(kind=kind, seed=seed)
    game.state_json = codec.to_json(game.game_kind.state, game.game_kind.rules.start(setup))
    return play_ahead(game)


def play_ahead(game: Game) -> Play:
    """The slow part of `play_out`, which needs no lock."""
    rules, now = game.game_kind.rules, timezone.now()
    state, entries, ahead = game.state, [], copy(game)
    while rules.result(state) is None:
        action, throws = rules.choose(state), Throws(game.seed)
        events = rules.decide(state, action, throws, enforce)
        entry, state = _advance(ahead, state, action, events, throws, at=now)
        entries.append(entry)
    return Play(_start(game), entries, state, rules.result(state))


def _start(game: Game) -> tuple[Any, ...]:
    return game.seed, game.sequence, game.state_json


def _finish(game: Game, play: Play) -> None:
    for entry in play.entries:
        entry.game = game
    Entry.objects.bulk_create(play.entries)
    game.sequence += len(play.entries)
    game.step += len(play.entries)
    _rest_at(game, play.state)
    settling.settle(game, Source.COMPUTED, play.result)


def _advance(
    game: Game, state: Any, action: Any, events: Sequence[Any], throws: Throws, **fields: Any
) -> tuple[Entry, Any]:
    """The next entry, not yet saved, and the position after it."""
    kind = game.game_kind
    chapter, sentences = kind.chapter(state), []
    for event in events:
        sentences.append(kind.rules.describe(state, event))
        state = kind.rules.apply(state, event)
    game.sequence += 1
    game.step += 1
    is_snapshot = game.step % STEPS_BETWEEN_SNAPSHOTS == 0
    entry = Entry(
        game=game,
        kind=Entry.Kind.COMPUTED,
        number=game.sequence,
        step=game.step,
        action_json=codec.to_json(kind.action, action),
        events_json=codec.to_json(kind.events, tuple(events)),
        throws=throws.record,
        typed_dice=throws.were_typed,
        chapter=chapter,
        sentences=[each for each in sentences if each],
        state_json=codec.to_json(kind.state, state) if is_snapshot else "",
        **fields,
    )
    return entry, state


def _rest_at(game: Game, state: Any) -> None:
    game.state_json = codec.to_json(game.game_kind.state, state)
    game.status = Game.Status.IN_PLAY if game.step else Game.Status.UNPLAYED
    # Agreeing to the computer from one position is not agreeing to it from another.
    game.computer_asked_by = ""


def _repeated(game: Game, key: str, action_json: str) -> Entry | None:
    # Excluding the blank keys lets the database use the index, which leaves them out.
    entry = game.entries.exclude(key="").filter(key=key).order_by().first() if key else None
    if entry and entry.action_json != action_json:
        raise Stale("That key has already been used for a different action.")
    return entry


def _check_room(game: Game, sequence: int) -> None:
    check_open(game)
    _check_sequence(game, sequence)
    if game.sequence >= MOST_ENTRIES:
        raise Refusal(f"A log holds {MOST_ENTRIES:,} entries. Report the result instead.")


def _check_sequence(game: Game, sequence: int) -> None:
    if sequence != game.sequence:
        raise Stale(
            "Something else was entered first. Look at the game as it is now, and try again."
        )
