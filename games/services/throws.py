"""The dice behind one entry or report, the server's or the table's, kept as they fell."""

from collections.abc import Sequence
from typing import Any

from rules.dice import D6, Dice, Faces, SeededDice, TypedDice, count_hits
from rules.reasons import Refusal


class Throws(Dice):
    """`record` has each throw's purpose, so the server's can be checked against the seed (C17)."""

    def __init__(self, seed: str, typed: Sequence[int] | None = None) -> None:
        self._dice = SeededDice(seed) if typed is None else TypedDice(typed)
        self.record: list[dict[str, Any]] = []

    @property
    def were_typed(self) -> bool:
        return isinstance(self._dice, TypedDice) and bool(self.record)

    def roll(
        self, purpose: str, count: int = 1, faces: Faces = D6, label: str = ""
    ) -> tuple[int, ...]:
        values = self._dice.roll(purpose, count, faces, label)
        self._keep(purpose, label, count, faces, values)
        return values

    def hits(self, purpose: str, count: int, on: int, label: str = "") -> int:
        if isinstance(self._dice, TypedDice):
            hits = self._dice.hits(purpose, count, on, label)
            self._keep(purpose, label, count, D6, ())
        else:
            hits = count_hits(self.roll(purpose, count, D6, label), on)
        self.record[-1] |= {"hits": hits, "hits_on": on}
        return hits

    def check_all_used(self) -> None:
        if isinstance(self._dice, TypedDice) and self._dice.unused:
            spare = ", ".join(map(str, self._dice.unused))
            raise Refusal(f"That is more dice than are needed: {spare} left over.", field="dice")

    def _keep(
        self, purpose: str, label: str, count: int, faces: Faces, values: Sequence[int]
    ) -> None:
        self.record.append(
            {
                "purpose": purpose,
                "label": label,
                "count": count,
                "faces": list(faces),
                "values": list(values),
            }
        )
