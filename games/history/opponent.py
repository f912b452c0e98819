"""What the computer means to do next, in a game where it commands one side."""

from typing import Any

from games import codec
from games.history.positions import standing_entries
from games.models import Entry, Game
from rules.intentions import Intention, Intentions
from rules.results import Party


class Commander:
    """The computer at one position, knowing what the table has overruled in that turn or bound."""

    def __init__(self, game: Game, state: Any) -> None:
        kind = game.game_kind
        assert kind.opponent
        self._opponent, self._state, self._party = kind.opponent, state, Party(game.computer_party)
        struck_out = standing_entries(game).filter(
            computer=Entry.Computer.OVERRULED, chapter=kind.chapter(state)
        )
        self._declined = [
            codec.from_json(kind.action, each)
            for each in struck_out.values_list("action_json", flat=True)
        ]

    def intentions(self) -> Intentions[Any]:
        return self._opponent.intentions(self._state, self._party, self._declined)

    def order_for(self, action: Any) -> Intention[Any] | None:
        return next((it for it in self.intentions().orders if it.offer.action == action), None)

    def decides(self, action: Any) -> bool:
        return self._opponent.decides(self._state, self._party, action)

    def loses_its_go(self, later: Any) -> bool:
        return self._opponent.loses_its_go(self._state, self._party, self._declined, later)


def commander_of(game: Game, state: Any) -> Commander | None:
    return Commander(game, state) if game.computer_party and game.is_open else None
