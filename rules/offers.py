"""What a rule set says can be done now, so that no page works it out again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.dice import D6, Faces

Action = TypeVar("Action", covariant=True)


@dataclass(frozen=True)
class Throw:
    """Dice that the table is asked for. A pool, which has `hits_on`, is typed as just its hits."""

    label: str
    count: int = 1
    faces: Faces = D6
    hits_on: int | None = None
    on_one: "Throw | None" = None
    """What is thrown straight after a single die that shows 1, before any other throw."""


@dataclass(frozen=True)
class Offer(Generic[Action]):
    """An action that the rules would accept as things stand.

    `dice` are those that it is sure to need, in order; how they fall may call for more, as when
    the initiative is tied. `odds` gives the chance of each outcome.
    """

    action: Action
    dice: tuple[Throw, ...] = ()
    odds: Mapping[str, float] = field(default_factory=dict)
