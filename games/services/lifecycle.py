"""Starting a game, opening it to view, and closing it."""

import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from decimal import Overflow
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from games import codec
from games.access import Access, Person, as_host, as_participant
from games.errors import Stale
from games.history.positions import standing_entries
from games.kinds import GameKind, kind_of
from games.models import Entry, Game, Opening, Seat
from games.services.locking import changing, check_unsealed
from games.services.notes import delete_notes
from games.services.seating import new_key
from rules.dice import commitment
from rules.reasons import Refusal
from rules.results import Party

_LONGEST_NAME = 200
_LONGEST_ANSWERS = 100_000
_YEAR = timedelta(days=365)


@transaction.atomic
def create_game(
    kind: str,
    setup: Any,
    *,
    title: str,
    names: Mapping[Party, str],
    seed: str | None = None,
    creator: Any = None,
    parent_url: str = "",
    parent_label: str = "",
    answers: str = "",
) -> Game:
    """A game with a parent is secret until published, and needs both parties to settle it.

    Any other stands alone, hosted by its creator or, for a visitor, by whoever has its link.
    """
    game_kind = kind_of(kind)
    opening = _opening(game_kind, setup)
    seed = seed or secrets.token_hex(32)
    stands_alone = not (parent_url or parent_label)
    game = Game.objects.create(
        kind=kind,
        title=title[:_LONGEST_NAME],
        attacker_name=names[Party.ATTACKER][:_LONGEST_NAME],
        defender_name=names[Party.DEFENDER][:_LONGEST_NAME],
        stands_alone=stands_alone,
        parent_url=parent_url,
        parent_label=parent_label[:_LONGEST_NAME],
        audience=Game.Audience.MEMBERS if stands_alone and creator else Game.Audience.SEATED,
        setup_json=codec.to_json(game_kind.setup, setup),
        state_json=codec.to_json(game_kind.state, opening),
        seed=seed,
        seed_hash=commitment(seed),
    )
    Opening.objects.create(game=game, state_json=game.state_json, answers=_kept(answers))
    if stands_alone and creator:
        game.seats.create(role=Seat.Role.HOST, user=creator)
    elif stands_alone:
        game.seats.create(role=Seat.Role.HOST, guest="The host", key=new_key())
    return game


def _opening(kind: GameKind, setup: Any) -> Any:
    try:
        return kind.rules.start(setup)
    except Overflow:
        raise Refusal("A price in the set-up is too large.", field="setup") from None


def _kept(answers: str) -> str:
    """Without them, the page is filled in from the set-up itself."""
    return answers if len(answers) <= _LONGEST_ANSWERS else ""


def set_out_again(game: Game, setup: Any, kind: str = "") -> None:
    """Gives a game that has not begun another starting position, and perhaps other rules."""
    with changing(game):
        check_unsealed(game)
        if game.status != Game.Status.UNPLAYED:
            raise Stale("The game has begun, so its armies can no longer change.")
        if kind and kind != game.kind:
            # What was entered and taken back, or reported and withdrawn, was in the old terms.
            game.entries.all().delete()
            game.reports.all().delete()
            game.kind, game.computer_party = kind, ""
        _set_out(game, setup)


def _set_out(game: Game, setup: Any, answers: str = "") -> None:
    kind = game.game_kind
    game.state_json = codec.to_json(kind.state, _opening(kind, setup))
    game.setup_json = codec.to_json(kind.setup, setup)
    Opening.objects.filter(game=game).update(state_json=game.state_json, answers=_kept(answers))


def may_change_setup(access: Access, state: Any) -> bool:
    """Until the first roll. `state` is the game's position now."""
    game = access.game
    is_early = not game.step or game.game_kind.is_setting_out(state)
    return game.stands_alone and access.is_host and game.is_open and is_early


def change_setup(
    game: Game, by: Person, setup: Any, *, title: str, names: Mapping[Party, str], answers: str = ""
) -> None:
    """The game keeps its seats, links and notes. Any placing of troops is taken back."""
    with changing(game):
        access = as_host(game, by)
        if not may_change_setup(access, game.state):
            raise Stale("Play has begun, so that game is as it was. This can start a new one.")
        _set_out(game, setup, answers)
        game.title = title[:_LONGEST_NAME]
        game.attacker_name, game.defender_name = (names[each][:_LONGEST_NAME] for each in Party)
        game.status, game.computer_asked_by = Game.Status.UNPLAYED, ""
        if last := standing_entries(game).last():
            standing_entries(game).update(undone=True)
            game.sequence, game.step = game.sequence + 1, 0
            game.entries.create(
                kind=Entry.Kind.UNDO,
                number=game.sequence,
                step=0,
                chapter=last.chapter,
                sentences=["All that was entered before the set-up was changed."],
                **access.signature(),
            )


def publish(game: Game, audience: Game.Audience = Game.Audience.MEMBERS) -> None:
    """Opens the whole game, troops and log, to people who are not on its access list."""
    with changing(game):
        game.audience = audience


def seal(game: Game) -> None:
    with changing(game):
        game.sealed = True


def make_void(game: Game) -> None:
    """Seals it and takes it off its players' records, until it is unsealed."""
    with changing(game):
        game.sealed = game.void = True


def unseal(game: Game) -> None:
    with changing(game):
        game.sealed = game.void = False


def close(game: Game, by: Person) -> None:
    """The host seals a finished game for good, which reveals its seed (C17)."""
    with changing(game):
        as_host(game, by)
        if game.status != Game.Status.SETTLED:
            raise Refusal("Only a finished game can be closed.")
        game.sealed = True


def agree_date(game: Game, by: Person, when: datetime | None) -> None:
    with changing(game):
        as_participant(game, by)
        if not game.stands_alone:
            raise PermissionDenied("Agree the date with your opponent, in the campaign.")
        check_unsealed(game)
        if when and not timezone.now() - _YEAR < when < timezone.now() + 5 * _YEAR:
            raise Refusal("That date is years away. Check the year.", field="when")
        game.agreed_date = when


def set_date(game: Game, when: datetime | None) -> None:
    """For a game with a parent, where both parties have had their say."""
    with changing(game):
        game.agreed_date = when


@transaction.atomic
def delete_game(game: Game, by: Person) -> None:
    with changing(game):
        as_host(game, by)
    discard_game(game)


@transaction.atomic
def discard_game(game: Game) -> None:
    """Deletes a game, with its log and its photographs."""
    delete_notes(game.notes.all())
    game.delete()
