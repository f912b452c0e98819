"""How a battle or siege ended, by unit key, whether it was logged, reported or computed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from rules.reasons import Refusal
from rules.troops import Unit
from rules.words import so_many


class Party(StrEnum):
    """The two sides of a table. In a field battle the names only tell them apart."""

    ATTACKER = "attacker"
    DEFENDER = "defender"

    @cached_property
    def enemy(self) -> "Party":
        return Party.DEFENDER if self is Party.ATTACKER else Party.ATTACKER


class Ending(StrEnum):
    BEATEN = "beaten"  # F27
    CONCEDED = "conceded"  # F27
    DRAWN = "drawn"  # F27
    UNDECIDED = "undecided"  # S17, or an assault or sally called off (C10)
    SURRENDERED = "surrendered"  # S18
    STORMED = "stormed"  # S19
    ABANDONED = "abandoned"  # S20


@dataclass(frozen=True, kw_only=True)
class Fate:
    """What became of a unit's elements. Each is counted once at most; the rest stand as they were.

    Unit keys are unique across both parties of a game.
    """

    unit: str
    destroyed: int = 0
    routed: int = 0  # battles only: half of them return (C8)
    captured: int = 0  # prisoners of S18, those who did not get away in S21, leaders taken in F7
    marched_out: int = 0  # S18
    fled: int = 0  # S21

    @property
    def lost(self) -> int:
        """Elements that are gone for good."""
        return self.destroyed + self.captured


@dataclass(frozen=True, kw_only=True)
class Result:
    """`fates` lists only the units to which something happened. No winner is a draw."""

    winner: Party | None
    ending: Ending
    fates: tuple[Fate, ...] = ()


Outcome = TypeVar("Outcome", bound=Result)


def check_battle(result: Outcome, units: Iterable[Unit], noun: str, clause: str = "") -> Outcome:
    """A battle's result as it was typed, less the units that lost nothing."""
    if result.ending not in (Ending.BEATEN, Ending.CONCEDED, Ending.DRAWN):
        raise Refusal("A battle is won, conceded or drawn.", clause, field="ending")
    if (result.winner is None) != (result.ending is Ending.DRAWN):
        raise Refusal("A draw has no winner, and any other ending has one.", clause, field="winner")
    unreported = {each.key: each for each in units}
    fates = []
    for fate in result.fates:
        unit = unreported.pop(fate.unit, None)
        if unit is None:
            raise Refusal("Give losses once each, for units in this battle.", field="fates")
        if fate.marched_out or fate.fled:
            raise Refusal("Troops march out or flee through gaps only in a siege.", field="fates")
        losses = (fate.destroyed, fate.routed, fate.captured)
        if min(losses) < 0 or sum(losses) > unit.count:
            raise Refusal(
                f"{unit.name} can lose 0 to {so_many(unit.count, noun)} in all.", field="fates"
            )
        if any(losses):
            fates.append(fate)
    return replace(result, fates=tuple(fates))
