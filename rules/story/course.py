"""How a game went, as its rule set reads that from the events."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.results import Party

CLEAR_LEAD = 0.15


@dataclass(frozen=True, kw_only=True)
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
        """The winner's heaviest blow near the time that they went ahead to stay."""
        blows = [each for each in self.incidents if each.favours]
        if winner is None:
            return max(blows, key=lambda each: each.weight, default=None)
        since = self.led_since(winner)
        return max(
            (each for each in blows if each.favours is winner),
            key=lambda each: each.weight / (2 + abs(each.when - since)),
            default=None,
        )
