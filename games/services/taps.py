"""A tap at the table. The phone does not wait for the server, so the game may have moved on."""

from collections.abc import Sequence

from django.db import transaction
from pydantic import Field

from games import codec
from games.access import Person, as_player
from games.errors import Stale
from games.models import Entry, Game
from games.services.locking import check_open
from games.services.playing import enter
from games.services.steps import OVERRULE, UNDO, Step
from rules.dice import DiceWanted
from rules.offers import Throw
from rules.reasons import Refusal

_ENTRIES_COMPARED = 50


class Tap(Step):
    """Its `key` begins with a name for the phone, up to a full stop."""

    moment: str | None = Field(None, max_length=200, description="As the phone had it drawn.")
    thrown: list[Throw] = Field([], max_length=100, description="What the pad asked for.")


class Overtaken(Stale):
    """Since the tap was made, somebody else has entered what changes its meaning."""

    def __init__(self, why: Refusal, entries: Sequence[Entry], *, may_insist: bool = False) -> None:
        super().__init__(why.reason, why.clause, overridable=why.overridable)
        self.entries, self.may_insist = entries, may_insist


@transaction.atomic
def enter_tap(game: Game, by: Person, tap: Tap) -> Entry:
    """Enters it on the position as it now is, if it still means what it did."""
    game.refresh_from_db(fields=["sequence"], from_queryset=Game.objects.select_for_update())
    others = _entered_elsewhere(game, tap)
    if others:
        game.refresh_from_db()
        as_player(game, by)
        _check_meaning(game, tap, others)
    try:
        entry = enter(game, by, tap.model_copy(update={"sequence": game.sequence}), tapped=True)
    except Refusal as refusal:
        if not others or isinstance(refusal, DiceWanted) or refusal.field == "dice":
            raise
        raise Overtaken(refusal, others) from None
    if entry.typed_dice:
        _check_dice(tap.thrown, entry)
    return entry


def _entered_elsewhere(game: Game, tap: Tap) -> list[Entry]:
    """The latest first. A tap that is only being sent again has nothing to be judged against."""
    if tap.sequence == game.sequence:
        return []
    since = game.entries.filter(number__gt=tap.sequence)
    if since.filter(key=tap.key).exists():
        return []
    others = since.exclude(key__startswith=f"{tap.key.partition('.')[0]}.").defer("state_json")
    return list(others.select_related("user").order_by("-number")[:_ENTRIES_COMPARED])


def _check_meaning(game: Game, tap: Tap, others: Sequence[Entry]) -> None:
    if tap.action == UNDO:
        raise Overtaken(Refusal("Undo would now take back something else."), others)
    check_open(game)
    kind = game.game_kind
    # An overruling is refused anyway, unless the order still stands.
    if kind.taps_merge or tap.action.get("kind") == OVERRULE:
        return
    action = codec.parse(kind.action, tap.action, "action", strict=False)
    written = codec.to_json(kind.action, action)
    if same := [each for each in others if each.action_json == written and not each.undone]:
        raise Overtaken(Refusal("It has already been entered."), same, may_insist=True)
    if tap.moment != kind.moment_of(game.state):
        raise Overtaken(Refusal("Play has moved on since."), others, may_insist=True)


def _check_dice(thrown: Sequence[Throw], entry: Entry) -> None:
    """Hits that were counted on five dice are not those of four."""
    for asked, made in zip(thrown, entry.throws, strict=False):
        if (asked.count, asked.hits_on) != (made["count"], made.get("hits_on")):
            raise Refusal(f"The dice for “{made['label']}” have changed since.", field="dice")
