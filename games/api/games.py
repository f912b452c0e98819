"""Starting, reading and logging a game."""

from uuid import UUID

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import NotAuthenticated, Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from games import codec, services
from games.access import access_to, as_player
from games.api import replies, shapes
from games.api.base import GameView, read, reply
from games.api.schema import described
from games.forecast import current_forecast, start_forecast
from games.history.narrative import worded
from games.history.records import listed_games
from games.history.story import story_of
from games.kinds import kind_of
from games.services.steps import Step
from games.throttles import Forecasts, NewGames
from rules.dice import DiceWanted
from rules.reasons import Refusal
from rules.results import Party

PAGE = 200
_OFFSET = OpenApiParameter(
    "offset", {"type": "integer", "minimum": 0}, description=f"How many to skip; {PAGE} are given."
)


def _page(request: Request) -> slice:
    offset = codec.parse(
        shapes.Offset, request.query_params.get("offset", 0), "offset", strict=False
    )
    return slice(offset, offset + PAGE)


class Games(GameView):
    @described("games_list", gives=[shapes.GameSummary], parameters=[_OFFSET], problems=(400, 401))
    def get(self, request: Request) -> Response:
        """The games that the caller may see, the latest first."""
        return reply([replies.summary(game) for game in listed_games(self.person)[_page(request)]])

    @described("games_create", shapes.NewGame, shapes.GameReply, status=201)
    def post(self, request: Request) -> Response:
        """Starts a stand-alone game, hosted by the caller."""
        if not self.person.user:
            raise NotAuthenticated
        if NewGames.refuses(request):
            raise Throttled
        sent = read(request, shapes.NewGame)
        kind = kind_of(sent.kind)
        setup = codec.parse(kind.setup, sent.setup, "setup")
        kind.check_size(setup)
        game = services.create_game(
            sent.kind,
            setup,
            title=sent.title,
            names={Party.ATTACKER: sent.attacker, Party.DEFENDER: sent.defender},
            creator=self.person.user,
        )
        return reply(replies.game_in_full(access_to(game, self.person)), 201)


class OneGame(GameView):
    @described("games_read", gives=shapes.GameReply)
    def get(self, request: Request, game_id: UUID) -> Response:
        """The set-up, the position, the `sequence` for the next action, and any result."""
        return self.reply_with_game(self.access(game_id))


class Actions(GameView):
    @described("games_log", gives=[shapes.EntryReply], parameters=[_OFFSET])
    def get(self, request: Request, game_id: UUID) -> Response:
        """The log from its first entry, with all that was taken back."""
        game = self.access(game_id).game
        entries = game.entries.select_related("user").defer("state_json")[_page(request)]
        return reply([replies.entry(each) for each in worded(game, entries)])

    @described("games_act", Step, shapes.StepReply)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Enters one step. A repeated `key` gives the same entry again; an old `sequence` is 409.

        A refusal carries its `clause`, and `overridable` if a reason in `override` would set it
        aside. When typed dice run out, `wanted` says what to throw next.
        """
        access = as_player(self.access(game_id).game, self.person)
        try:
            entry = services.enter(access.game, self.person, read(request, Step))
        except DiceWanted as wanted:
            asked = {name: getattr(wanted, name) for name in ("label", "count", "faces", "hits_on")}
            return reply({"dice": [str(wanted)], "wanted": asked}, 400)
        except Refusal as refusal:
            if not (refusal.clause or refusal.overridable):
                raise
            advice = {"clause": refusal.clause, "overridable": refusal.overridable}
            return reply({refusal.field or "action": [str(refusal)], **advice}, 400)
        return reply({**dict(replies.game_in_full(access)), "entry": replies.entry(entry)})


class Story(GameView):
    @described("games_story", gives=shapes.StoryReply)
    def get(self, request: Request, game_id: UUID) -> Response:
        """The game in a few paragraphs, and how it swung."""
        return reply(replies.story(story_of(self.access(game_id).game)))


class Forecast(GameView):
    @described("games_forecast_read", gives=shapes.ForecastReply)
    def get(self, request: Request, game_id: UUID) -> Response:
        """The forecast from the present position, or how far it has got; 404 if none was asked."""
        job = current_forecast(self.access(game_id).game)
        if job is None:
            raise Http404("No forecast has been asked for from this position.")
        return reply(replies.forecast(job))

    @described("games_forecast_start", gives=shapes.ForecastReply, status=202)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Has the computer play on from here many times, in the background."""
        game = self.access(game_id).game
        if Forecasts.refuses(request):
            raise Throttled
        return reply(replies.forecast(start_forecast(game, self.person)), 202)
