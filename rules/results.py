"""How a battle or siege ended, by unit key, whether it was logged, reported or computed."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property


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
