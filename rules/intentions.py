"""What the computer means to do when it commands one side against a player at the table."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.dice import DiceWanted, TypedDice
from rules.game import RuleSet, enforce
from rules.offers import Offer
from rules.results import Party

Action = TypeVar("Action", covariant=True)
State = TypeVar("State")

# As many as a phone can show at once, with the board still in sight.
MOST_TOGETHER = 4


@dataclass(frozen=True)
class Intention(Generic[Action]):
    """`says` tells the player which figures to move. No table can prevent a `formality`."""

    offer: Offer[Action]
    says: str
    formality: bool = False


@dataclass(frozen=True)
class Intentions(Generic[Action]):
    """`orders` are entered in turn, and only the last has dice.

    `waiting` is what the player is to do first, and is never empty when there are no orders.
    """

    orders: tuple[Intention[Action], ...] = ()
    waiting: str = ""


@dataclass(frozen=True, kw_only=True)
class Opponent:
    """Each function is given an unfinished position and the computer's party."""

    intentions: Callable[[Any, Party, Collection[Any]], Intentions[Any]]
    """Also given the actions that the table has overruled in this turn or bound."""
    decides: Callable[[Any, Party, Any], bool]
    """Whether an action is for that party's commander to choose, and no mere fact of the table."""
    loses_its_go: Callable[[Any, Party, Collection[Any], Any], bool]
    """Whether going on to a later position, given last, would leave orders undone."""


def together(
    rules: RuleSet[Any, State, Action, Any, Any],
    state: State,
    next_order: Callable[[State], Intention[Action] | None],
) -> tuple[Intention[Action], ...]:
    """The next orders, as far as the first with dice, whose result the player will want to read."""
    orders: list[Intention[Action]] = []
    while len(orders) < MOST_TOGETHER and not rules.result(state) and (order := next_order(state)):
        orders.append(order)
        try:
            events = rules.decide(state, order.offer.action, TypedDice(()), enforce)
        except DiceWanted:
            break
        state = rules.fold(state, events)
    return tuple(orders)
