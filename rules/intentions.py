"""What the computer means to do when it commands one side against a player at the table."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import cycle
from typing import Any, Generic, TypeVar

from rules.dice import D6, Dice, Faces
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
    """`orders` are entered in turn, and all hold however their dice fall.

    `waiting` is what the player is to do first, and is never empty when there are no orders.
    """

    orders: tuple[Intention[Action], ...] = ()
    waiting: str = ""


Opponent = Callable[[Any, Party, Collection[Any]], Intentions[Any]]
"""Given an unfinished position, the computer's party, and the actions that were overruled."""


def together(
    rules: RuleSet[Any, State, Action, Any, Any],
    state: State,
    next_order: Callable[[State], Intention[Action] | None],
) -> tuple[Intention[Action], ...]:
    """The next orders, for as long as they are the same after the best dice and the worst."""
    orders: list[Intention[Action]] = []
    futures, order = [state], next_order(state)
    while order:
        orders.append(order)
        if len(orders) == MOST_TOGETHER:
            break
        lucks = _EXTREMES if order.offer.dice else _EXTREMES[: len(futures)]
        futures = [
            rules.fold(each, rules.decide(each, order.offer.action, _Luck(luck), enforce))
            for each, luck in zip(cycle(futures), lucks)
        ]
        order = _agreed(None if rules.result(each) else next_order(each) for each in futures)
    return tuple(orders)


def _agreed(orders: Iterable[Intention[Action] | None]) -> Intention[Action] | None:
    first, *others = orders
    same = first and all(
        each and (each.offer.action, each.offer.dice) == (first.offer.action, first.offer.dice)
        for each in others
    )
    return first if same else None


# An opposed roll is at its extremes when one die is high and the other low.
_EXTREMES = ((min,), (max,), (min, max), (max, min))


class _Luck(Dice):
    def __init__(self, extremes: Iterable[Callable[[Faces], int]]) -> None:
        self._extremes = cycle(extremes)

    def roll(
        self, purpose: str, count: int = 1, faces: Faces = D6, label: str = ""
    ) -> tuple[int, ...]:
        return (next(self._extremes)(faces),) * count
