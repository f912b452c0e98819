"""Why a number is what it is, and why a thing may not be done, each with its clause."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Modifier:
    value: int
    reason: str
    clause: str


def total(modifiers: Iterable[Modifier]) -> int:
    return sum([each.value for each in modifiers])


class Refusal(Exception):
    """Something asked for cannot be done, and `reason` says why in the players' words.

    It is `overridable` when only a rule forbids it, so that the table may go ahead anyway,
    and not when it is impossible: an unknown unit, a game that is over. `field` names the
    part of the request at fault.
    """

    def __init__(
        self, reason: str, clause: str = "", *, field: str = "", overridable: bool = False
    ) -> None:
        super().__init__(f"{reason} ({clause})" if clause else reason)
        self.reason = reason
        self.clause = clause
        self.field = field
        self.overridable = overridable
