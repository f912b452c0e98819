"""How a game went, as its rule set reads that from the events."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.results import Party

CLEAR_LEAD = 0.15
_LEAST_SWING = 0.2


@dataclass(frozen=True, kw_only=True, eq=False)
class Incident:
    """Something worth a sentence. `weight` runs from 1, a detail, to 9, the death of a commander.

    Each of its `wordings` is a clause. A story uses each once for a `topic`, and then no more.
    """

    when: int
    favours: Party | None
    weight: float
    topic: str
    wordings: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Course:
    period: str = "turn"
    piece: str = "element"
    """What an army's strength is counted in."""
    scene: Sequence[str] = ()
    """Sentences on the ground and the terms, the most telling first."""
    incidents: Sequence[Incident] = ()
    """In the order in which they happened."""
    balance: Sequence[float] = ()
    """At the start and after each period: 1 is the attacker's game won, and -1 the defender's."""
    measure: str = ""
    """What the balance is judged by."""
    finish: str = ""
    """A sentence on how it ended, if the log goes that far."""
    laurels: Sequence[str] = ()
    """Sentences on who did best."""

    @property
    def periods(self) -> int:
        return max(len(self.balance) - 1, 0)

    def leader(self, when: int = -1) -> Party | None:
        if not self.balance or abs(self.balance[when]) < CLEAR_LEAD:
            return None
        return Party.ATTACKER if self.balance[when] > 0 else Party.DEFENDER

    def led_since(self, party: Party) -> int:
        """The period in which the party took the lead for good, or else the last."""
        since = self.periods
        while since > 1 and self.leader(since) is self.leader(since - 1) is party:
            since -= 1
        return since

    def turning_point(self, winner: Party | None) -> Incident | None:
        """A heavy blow, in a period that swung the winner's way, near when they led for good."""
        blows = [each for each in self.incidents if each.favours]
        if winner is None:
            return max(blows, key=lambda each: each.weight, default=None)
        since = self.led_since(winner)

        def importance(blow: Incident) -> float:
            swing = _LEAST_SWING + self._gain(winner, blow.when)
            return blow.weight**2 * swing / (3 + abs(blow.when - since))

        return max((each for each in blows if each.favours is winner), key=importance, default=None)

    def _gain(self, party: Party, when: int) -> float:
        if not 0 < when <= self.periods:
            return 0
        change = self.balance[when] - self.balance[when - 1]
        return min(max(change if party is Party.ATTACKER else -change, 0), 2 * CLEAR_LEAD)
