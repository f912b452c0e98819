"""C7: reporting a result, confirming or disputing it, and deciding which one stands."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from games import codec
from games.access import Access, Person, as_player, as_referee
from games.errors import Stale
from games.history.positions import logged_so_far
from games.models import Game, Report, Result, Source
from games.services.locking import changing, check_open, check_unsealed
from games.services.seating import credit_players
from games.services.throws import Throws
from rules.reasons import Refusal
from rules.results import Party
from rules.sharing import repicked
from rules.words import mid_sentence

Typed = Sequence[int] | None
_UNANSWERED = (Game.Status.REPORTED, Game.Status.DISPUTED)


def result_of(game: Game) -> Any:
    """The rules' own `Result` for a settled game, and otherwise None."""
    result = Result.of(game)
    return result and codec.from_json(game.game_kind.outcome, result.outcome_json)


def standing_reports(game: Game) -> list[Report]:
    return list(game.reports.filter(withdrawn=False).select_related("user"))


def report(
    game: Game,
    by: Person,
    outcome: Any,
    *,
    dice: Typed = None,
    reason: str = "",
    basis: str = "",
    shared_out: bool = False,
) -> Report:
    """One side's figures. If the other side has already given the same, they stand.

    `basis`, here and below, is the game's own as it was when the figures were counted.
    """
    with changing(game):
        access = as_player(game, by)
        check_unsealed(game)
        given = _checked(game, outcome, dice, basis, reason=reason, **access.signature())
        for earlier in standing_reports(game):
            if earlier.outcome == given.outcome:
                if game.status in _UNANSWERED and may_confirm(access, earlier):
                    _uphold(game, earlier)
                    if reason:
                        game.notes.create(step=game.step, text=reason, **access.signature())
                return earlier
        check_open(game)
        given.shared_out = shared_out
        put_forward(game, given, stands=is_alone(access))
        return given


def open_to_repicking(access: Access) -> Report | None:
    """An undisputed report whose losses were shared out, until the game is sealed."""
    game = access.game
    if game.sealed or game.is_open or not access.parties:
        return None
    reports = standing_reports(game)
    return reports[0] if len(reports) == 1 and reports[0].shared_out else None


def repick(game: Game, by: Person, number: int, party: Party, losses: Mapping[str, int]) -> None:
    """A side says which of its own units made up the number that it lost."""
    with changing(game):
        access = as_player(game, by)
        given = open_to_repicking(access)
        if given is None or given.number != number:
            raise Stale("The losses in that report can no longer be changed.")
        if party not in access.parties:
            raise PermissionDenied("Each side chooses its own losses.")
        dice = [die for throw in given.throws for die in throw["values"]]
        outcome = repicked(given.outcome, game.on_the_table[party], losses)
        again = _checked(game, outcome, dice if given.typed_dice else None, "")
        if again.outcome.ending != given.outcome.ending:
            raise Refusal("Those losses would change how it ended. Dispute the report instead.")
        if set(again.outcome.fates) == set(given.outcome.fates):
            return
        given.outcome_json, given.throws = again.outcome_json, again.throws
        given.save()
        Result.objects.filter(game=game).update(outcome_json=given.outcome_json)
        text = f"Changed which units of {mid_sentence(game.names[party])} fell."
        game.notes.create(step=game.step, text=text, **access.signature())


def is_alone(access: Access) -> bool:
    """There is nobody to confirm a result. A player whom the computer stands in for still may."""
    computer = access.game.computer_party
    unopposed = computer and not access.game.seats.filter(party=computer).exists()
    return access.holds_both or bool(unopposed)


def may_confirm(access: Access, given: Report) -> bool:
    """A side can agree only to figures that the other gave."""
    return any(party != given.party for party in access.parties)


def confirm(game: Game, by: Person, number: int | None = None) -> None:
    """Accepts the other side's figures. `number` names the report that was read."""
    with changing(game):
        access = as_player(game, by)
        reports = [each for each in standing_reports(game) if number in (None, each.number)]
        if not reports:
            raise Stale("There is no such report to confirm. It may have been withdrawn.")
        theirs = [each for each in reports if may_confirm(access, each)]
        if not theirs:
            raise PermissionDenied("Your opponent has to confirm your report.")
        if game.status == Game.Status.SETTLED:
            if result_of(game) not in [each.outcome for each in theirs]:
                raise Stale("This game has already been settled another way.")
            return
        check_unsealed(game)
        _uphold(game, theirs[-1])


def may_dispute(access: Access) -> bool:
    """What needed nobody's agreement, a log or a host's report, until the game is sealed."""
    game = access.game
    if game.sealed or not access.parties or access.holds_both:
        return False
    reports = standing_reports(game)
    if len(reports) != 1:
        return False
    [given] = reports
    if given.source == Source.LOGGED or (given.source == Source.REPORTED and not given.party):
        return True
    return game.status == Game.Status.REPORTED and may_confirm(access, given)


def dispute(
    game: Game,
    by: Person,
    outcome: Any,
    *,
    dice: Typed = None,
    reason: str = "",
    basis: str = "",
    shared_out: bool = False,
) -> Report:
    with changing(game):
        access = as_player(game, by)
        check_unsealed(game)
        given = _checked(game, outcome, dice, basis, reason=reason, **access.signature())
        given.shared_out = shared_out
        reports = standing_reports(game)
        for earlier in reports[1:]:
            if (earlier.party, earlier.outcome) == (given.party, given.outcome):
                return earlier
        if not may_dispute(access):
            raise Stale("There is no result here for you to dispute.")
        if given.outcome == reports[0].outcome:
            raise Refusal(
                "Those are the same figures. Change what is wrong, or confirm them.", "C7"
            )
        _file(game, given)
        Result.objects.filter(game=game).delete()
        game.status, game.disputed_at = Game.Status.DISPUTED, given.at
        game.reported_at = game.reported_at or given.at
        return given


def may_withdraw(access: Access) -> bool:
    """Typed figures can be taken back by their own side until they stand, and by a host always."""
    game = access.game
    reports = standing_reports(game)
    if game.sealed or not reports or reports[-1].source == Source.LOGGED:
        return False
    return access.is_host or (game.status in _UNANSWERED and reports[-1].party in access.parties)


def withdraw(game: Game, by: Person, number: int) -> None:
    with changing(game):
        access = as_player(game, by)
        if game.reports.filter(number=number, withdrawn=True).exists():
            return
        if not may_withdraw(access) or standing_reports(game)[-1].number != number:
            raise Stale("That report can no longer be withdrawn.")
        game.reports.filter(number=number).update(withdrawn=True)
        remaining = standing_reports(game)
        Result.objects.filter(game=game).delete()
        if not remaining:
            reopen(game)
        elif len(remaining) > 1:
            game.status = Game.Status.DISPUTED
        else:
            game.status, game.disputed_at = Game.Status.REPORTED, None


def decide(
    game: Game,
    by: Person,
    reason: str,
    *,
    number: int | None = None,
    outcome: Any = None,
    dice: Typed = None,
    basis: str = "",
) -> None:
    """A referee upholds the report with this number, or gives figures of their own."""
    with changing(game):
        signature = as_referee(game, by).signature()
        check_unsealed(game)
        if (number is None) == (outcome is None):
            raise Refusal("Uphold one of the reports, or give your own figures.", field="report")
        if Result.objects.filter(game=game, source=Source.RULED, reason=reason.strip()).exists():
            return
        if game.status not in _UNANSWERED:
            raise Stale("There is no report here waiting for a decision.")
        if outcome is not None:
            ruling = _checked(game, outcome, dice, basis, **signature)
        elif upheld := [each for each in standing_reports(game) if each.number == number]:
            ruling = Report(game=game, outcome_json=upheld[0].outcome_json, **signature)
        else:
            raise Refusal("There is no such report.", field="report")
        _rule(game, ruling, reason)


def rule(
    game: Game, result: Any, reason: str, *, user: Any = None, dice: Typed = None, basis: str = ""
) -> None:
    """Sets the result whatever has gone before, once the rules have checked and completed it."""
    with changing(game):
        ruling = _checked(game, result, dice, basis, user=user, at=timezone.now())
        ruling.guest = "" if user else "The umpire"
        _rule(game, ruling, reason)


def accept_report(game: Game) -> Any:
    """Time is up: the finished log stands, or else the first report. Returns the result, if any."""
    with changing(game):
        if game.status in _UNANSWERED:
            # A log can be finished only while no report stands, so it is always the first.
            _uphold(game, standing_reports(game)[0])
    return result_of(game)


def put_forward(game: Game, given: Report, *, stands: bool) -> None:
    """Files the first account of a locked game, to stand at once or to wait for an answer."""
    credit_players(game)
    _file(game, given)
    game.status, game.reported_at = Game.Status.REPORTED, given.at
    if stands:
        _uphold(game, given)


def settle(game: Game, source: str, outcome: Any, reason: str = "") -> None:
    """Writes a locked game's one result."""
    if game.status in (Game.Status.UNPLAYED, Game.Status.IN_PLAY):
        credit_players(game)
    Result.objects.update_or_create(
        game=game,
        defaults={
            "source": source,
            "winner": outcome.winner or "",
            "ending": outcome.ending,
            "outcome_json": codec.to_json(game.game_kind.outcome, outcome),
            "reason": reason,
            "at": timezone.now(),
        },
    )
    game.status, game.computer_asked_by = Game.Status.SETTLED, ""


def reopen(game: Game) -> None:
    """Puts a locked game back in play."""
    game.reports.update(withdrawn=True)
    game.credits.all().delete()
    Result.objects.filter(game=game).delete()
    game.status = Game.Status.IN_PLAY if game.step else Game.Status.UNPLAYED
    game.reported_at = game.disputed_at = None


def _checked(game: Game, outcome: Any, dice: Typed, basis: str, **fields: Any) -> Report:
    game.check_basis(basis)
    kind = game.game_kind
    throws = Throws(game.seed, dice)
    # A caller may give the plain `Result` where a kind's own has more fields.
    outcome = kind.outcome(**vars(outcome))
    completed = kind.rules.report(game.setup, outcome, throws, logged_so_far(game))
    throws.check_all_used()
    return Report(
        game=game,
        source=Source.REPORTED,
        outcome_json=codec.to_json(kind.outcome, completed),
        throws=throws.record,
        typed_dice=throws.were_typed,
        **fields,
    )


def _file(game: Game, given: Report) -> None:
    given.number = game.reports.count() + 1
    given.save()


def _uphold(game: Game, given: Report) -> None:
    settle(game, given.source, given.outcome)


def _rule(game: Game, ruling: Report, reason: str) -> None:
    if not reason.strip():
        raise Refusal("Give the players a reason for the decision.", field="reason")
    ruling.source, ruling.reason = Source.RULED, reason.strip()
    _file(game, ruling)
    settle(game, Source.RULED, ruling.outcome, ruling.reason)
