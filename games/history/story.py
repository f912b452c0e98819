"""A game in a few paragraphs, from its log and its result, or from whichever of them it has."""

from dataclasses import replace
from typing import Any, cast

from django.core.cache import cache

from games import codec
from games.history.positions import opening_of, standing_entries
from games.models import Game, Result
from rules.story.cast import Cast
from rules.story.writing import Story, write

_KEPT_SECONDS = 7 * 24 * 3600


def story_of(game: Game) -> Story:
    """Kept until the game changes, since a chronicle would otherwise replay every log."""
    key = f"story:{game.pk}:{game.revision}"
    return cast(Story, cache.get_or_set(key, lambda: _written(game), _KEPT_SECONDS))


def _written(game: Game) -> Story:
    kind, state, outcome = game.game_kind, game.state, _outcome(game)
    armies = Cast(game.title, game.names, game.rosters)
    logs = standing_entries(game).values_list("events_json", flat=True)
    events = (event for each in logs for event in codec.from_json(kind.events, each))
    course = kind.recount(armies, opening_of(game), events)
    if _verdict(kind.rules.result(state)) != _verdict(outcome):
        course = replace(course, finish="")  # a ruling or a dispute has set the log's ending aside
    return write(armies, course, outcome, kind.rules.so_far(state))


def _outcome(game: Game) -> Any:
    """The result, or else the report that is waiting to be confirmed."""
    given: Any = Result.of(game)
    if game.status == Game.Status.REPORTED:
        given = game.reports.filter(withdrawn=False).last()
    return given and given.outcome


def _verdict(outcome: Any) -> Any:
    return outcome and (outcome.winner, outcome.ending)
