"""An action weighed before any die is thrown: its dice, odds and cost, and any rule against it."""

from dataclasses import dataclass

from rules.offers import Offer
from rules.reasons import Refusal
from rules.siege.actions import Action
from rules.siege.combat import Contest
from rules.siege.events import Cost
from rules.siege.factors import Conditions
from rules.siege.state import Element


@dataclass(frozen=True)
class Matchup:
    """Two elements as they will stand for a roll, and what each adds to its die."""

    striker: Element
    target: Element
    conditions: Conditions
    contest: Contest


@dataclass(frozen=True, kw_only=True)
class Option(Offer[Action]):
    """An offer or, if it has an `objection`, an action that the table would have to override."""

    objection: Refusal | None = None
    cost: Cost | None = None
    matchup: Matchup | None = None
    alike: tuple[str, ...] = ()
    """The elements that could do just the same, beginning with the one that the action names."""
