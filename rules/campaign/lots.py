"""The campaign's own throws. Each purpose names the turn and what is diced for (C17)."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from rules.campaign.state import Army
from rules.dice import D6, Dice, Faces

# Enough that two armies never in practice throw the same.
_DICE_FOR_A_TIE = 8


class DiceFor(Dice):
    """Dice whose every purpose is put under one heading, such as one turn of one siege."""

    def __init__(self, dice: Dice, heading: str) -> None:
        self._dice, self._heading = dice, heading

    def roll(
        self, purpose: str, count: int = 1, faces: Faces = D6, label: str = ""
    ) -> tuple[int, ...]:
        return self._dice.roll(f"{self._heading}/{purpose}", count, faces, label)


class Lots:
    """C5: exact ties are diced. An army throws once a turn, so all its ties go the same way."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._thrown: dict[str, tuple[int, ...]] = {}

    def of(self, army: str) -> tuple[int, ...]:
        if army not in self._thrown:
            self._thrown[army] = self._dice.roll(f"tie/{army}", _DICE_FOR_A_TIE)
        return self._thrown[army]

    def ranked(self, armies: Sequence[Army], rank: Callable[[Army], Any]) -> list[Army]:
        """The lowest rank first. Only armies of the same rank throw."""
        if len(armies) < 2:
            return list(armies)
        ranks = {army.key: rank(army) for army in armies}
        in_order = sorted(armies, key=lambda army: ranks[army.key])
        ranked: list[Army] = []
        for _, equals in groupby(in_order, lambda army: ranks[army.key]):
            tied = list(equals)
            ranked += sorted(tied, key=lambda army: self.of(army.key)) if tied[1:] else tied
        return ranked

    def strongest_first(self, armies: Sequence[Army]) -> list[Army]:
        return self.ranked(armies, lambda army: -army.ap)

    def first_there(self, armies: Sequence[Army]) -> Army:
        earliest = min(army.arrived for army in armies)
        tied = [army for army in armies if army.arrived == earliest]
        return tied[0] if len(tied) == 1 else min(tied, key=lambda army: self.of(army.key))


def any_of(places: Sequence[str], dice: Dice, purpose: str) -> str:
    """One of several places that are equally good."""
    return places[dice.choose(purpose, len(places))] if places[1:] else places[0]


def one_in(every: int, among: int, dice: Dice, purpose: str) -> int:
    """So many in a number of elements. A fraction of an element is diced for."""
    whole, fraction = divmod(among, every)
    return whole + (fraction > 0 and dice.choose(purpose, every) < fraction)
