"""What a tabletop rule set provides, so that one logger and one computer player serve all."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Generic, Protocol, TypeVar

from rules.dice import Dice
from rules.offers import Offer
from rules.reasons import Refusal
from rules.results import Party, Result
from rules.troops import Unit

Setup = TypeVar("Setup")
State = TypeVar("State")
Action = TypeVar("Action")
Event = TypeVar("Event")
Outcome = TypeVar("Outcome", bound=Result)


class Waiver(Protocol):
    """Called with a rule that an action breaks. It raises, unless the table has overridden it."""

    def __call__(self, reason: str, clause: str, /) -> None: ...


def enforce(reason: str, clause: str, /) -> None:
    raise Refusal(reason, clause, overridable=True)


def waive(reason: str, clause: str, /) -> None:
    """The table is the authority: the action goes ahead."""


@dataclass(frozen=True, kw_only=True)
class RuleSet(Generic[Setup, State, Action, Event, Outcome]):
    """Set-ups, states, actions and events are frozen dataclasses of plain values.

    Each action and event has a `kind: Literal[...]` tag. An event holds its effects, so
    `apply` never judges or throws dice, and a corrected rule leaves old logs as they were.
    """

    start: Callable[[Setup], State]
    """The opening position. Refuses a set-up that cannot be played."""
    decide: Callable[[State, Action, Dice, Waiver], Sequence[Event]]
    """What an action brings about, down to the end of the game if a rule says so."""
    apply: Callable[[State, Event], State]
    offers: Callable[[State], Sequence[Offer[Action]]]
    """All that is open now. A game that is not over always offers something."""
    choose: Callable[[State], Action]
    """The computer's next action from any unfinished position, for whichever side is to act."""
    result: Callable[[State], Outcome | None]
    describe: Callable[[State, Event], str]
    """An event as a sentence, given the position before it; empty for mere bookkeeping."""
    roster: Callable[[Setup, Party], Sequence[Unit]]
    """The units whose keys a result uses."""
    at_risk: Callable[[Setup, Party], Sequence[Unit]] | None = None
    """Those of the roster who are on the table, if not all are."""
    so_far: Callable[[State], Outcome | None] = lambda state: None
    """The result if play stopped here, for players who stop logging and report the rest."""
    report: Callable[[Setup, Outcome, Dice, Outcome | None], Outcome]
    """Checks a typed result against the set-up, and completes it by the rules and `so_far`."""

    def on_the_table(self, setup: Setup, party: Party) -> Sequence[Unit]:
        return (self.at_risk or self.roster)(setup, party)

    def fold(self, state: State, events: Sequence[Event]) -> State:
        return reduce(self.apply, events, state)

    def steps(self, state: State, dice: Dice) -> Iterator[tuple[Action, Sequence[Event], State]]:
        """The computer plays to the end, yielding each action, its events and the new position."""
        while self.result(state) is None:
            action = self.choose(state)
            events = self.decide(state, action, dice, enforce)
            state = self.fold(state, events)
            yield action, events, state

    def play_out(self, state: State, dice: Dice) -> Outcome:
        while (result := self.result(state)) is None:
            state = self.fold(state, self.decide(state, self.choose(state), dice, enforce))
        return result
