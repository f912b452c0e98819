"""What goes with a game: its date, the computer's side, its guests and its notes."""

from uuid import UUID

from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from games import services
from games.api import replies, shapes
from games.api.base import GameView, read, reply
from games.api.schema import described
from games.links import link
from games.throttles import Notes as NotesThrottle


class Date(GameView):
    @described("games_agree_date", shapes.Date, shapes.GameReply)
    def put(self, request: Request, game_id: UUID) -> Response:
        """Sets or clears the date of a stand-alone game. A campaign's is agreed in the campaign."""
        access = self.access(game_id)
        services.agree_date(access.game, self.person, read(request, shapes.Date).when)
        return self.reply_with_game(access)


class Opponent(GameView):
    @described("games_opponent", gives=shapes.OpponentReply)
    def get(self, request: Request, game_id: UUID) -> Response:
        """Which side the computer commands, and its next orders, to be sent to `actions/`."""
        return reply(replies.opponent(self.access(game_id).game))

    @described("games_choose_opponent", shapes.OpponentChoice, shapes.OpponentReply)
    def put(self, request: Request, game_id: UUID) -> Response:
        """The host of a stand-alone game gives the computer a side. A campaign sees to its own."""
        game = self.access(game_id).game
        services.choose_computer(game, self.person, read(request, shapes.OpponentChoice).party)
        return reply(replies.opponent(game))


class Guests(GameView):
    @described("games_invite_guest", shapes.NewGuest, shapes.Guest, status=201)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Makes a link by which somebody with no account can play for a side."""
        game, sent = self.access(game_id).game, read(request, shapes.NewGuest)
        seat = services.invite_guest(game, self.person, sent.party, sent.name)
        address = link(seat.link, request)
        return reply(shapes.Guest(**dict(sent), id=seat.pk, key=seat.key, link=address), 201)


class OneGuest(GameView):
    @described("games_revoke_guest", status=204)
    def delete(self, request: Request, game_id: UUID, guest_id: int) -> Response:
        """Stops a guest's link from working."""
        services.revoke_guest(self.access(game_id).game, self.person, guest_id)
        return Response(status=204)


class Notes(GameView):
    @described("games_notes", gives=[shapes.NoteReply])
    def get(self, request: Request, game_id: UUID) -> Response:
        """The players' notes and photographs."""
        notes = self.access(game_id).game.notes.select_related("user")
        return reply([replies.note(each) for each in notes])

    @described("games_add_note", shapes.NewNote, shapes.NoteReply, status=201)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Adds a note where the log now stands."""
        game = self.access(game_id).game
        if NotesThrottle.refuses(request):
            raise Throttled
        note = services.add_note(game, self.person, read(request, shapes.NewNote).text)
        return reply(replies.note(note), 201)
