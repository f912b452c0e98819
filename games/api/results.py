"""C7: settling a game without logging it."""

from typing import Any
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from games import codec, services
from games.access import Access, as_player, as_referee
from games.api import shapes
from games.api.base import GameView, read
from games.api.schema import described
from rules.sharing import share_out


def _figures(access: Access, sent: shapes.Figures | shapes.Decision) -> dict[str, Any]:
    shape = access.game.game_kind.outcome
    outcome = None if sent.result is None else codec.parse(shape, sent.result, "result")
    return {"outcome": outcome, "dice": sent.dice, "reason": sent.reason, "basis": sent.basis}


class Report(GameView):
    @described("games_report", shapes.ShortFigures, shapes.GameReply)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Reports the winner, the ending and the losses, for the other side to confirm."""
        access = as_player(self.access(game_id).game, self.person)
        game, sent = access.game, read(request, shapes.ShortFigures)
        figures = _figures(access, sent)
        typed, apart = (
            figures.pop("outcome"),
            game.game_kind.result_form.has_generals_apart(game.setup),
        )
        whole = share_out(
            typed, game.on_the_table, sent.lost, sent.generals_lost, generals_apart=apart
        )
        services.report(game, self.person, whole, shared_out=not typed.fates, **figures)
        return self.reply_with_game(access)


class OwnLosses(GameView):
    @described("games_own_losses", shapes.OwnLosses, shapes.GameReply)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Says which of a side's units fell, where a report gave only the number."""
        access = as_player(self.access(game_id).game, self.person)
        sent = read(request, shapes.OwnLosses)
        services.repick(access.game, self.person, sent.report, sent.party, sent.losses)
        return self.reply_with_game(access)


class Confirm(GameView):
    @described("games_confirm", shapes.Confirmation, shapes.GameReply)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Accepts the other side's report, or the finished log."""
        access = self.access(game_id)
        services.confirm(access.game, self.person, read(request, shapes.Confirmation).report)
        return self.reply_with_game(access)


class Dispute(GameView):
    @described("games_dispute", shapes.Figures, shapes.GameReply)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Answers a report or a finished log with the caller's own figures."""
        access = as_player(self.access(game_id).game, self.person)
        services.dispute(
            access.game, self.person, **_figures(access, read(request, shapes.Figures))
        )
        return self.reply_with_game(access)


class Withdraw(GameView):
    @described("games_withdraw", shapes.Withdrawal, shapes.GameReply)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Takes back the caller's own report or dispute, before it is answered."""
        access = self.access(game_id)
        services.withdraw(access.game, self.person, read(request, shapes.Withdrawal).report)
        return self.reply_with_game(access)


class Decide(GameView):
    @described("games_decide", shapes.Decision, shapes.GameReply)
    def post(self, request: Request, game_id: UUID) -> Response:
        """An umpire or an uninvolved member settles a dispute."""
        access = as_referee(self.access(game_id).game, self.person)
        sent = read(request, shapes.Decision)
        services.decide(access.game, self.person, number=sent.report, **_figures(access, sent))
        return self.reply_with_game(access)


class Computer(GameView):
    @described("games_ask_for_computer", shapes.ComputerRequest, shapes.GameReply)
    def post(self, request: Request, game_id: UUID) -> Response:
        """Asks for the computer to finish the game, which it does once both sides have asked."""
        access, sent = self.access(game_id), read(request, shapes.ComputerRequest)
        services.ask_for_computer(access.game, self.person, wanted=sent.wanted)
        return self.reply_with_game(access)
