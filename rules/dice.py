"""Dice thrown by the server from a secret seed (C17), or typed in from the table.

A throw's `purpose` says what it is for, in stable keys ("bound 3/pips/attacker/1"). The same
seed and purpose always give the same dice, so no two throws may share a purpose, and it must not
hold anything that a player can change for nothing, such as a count of log entries. The `label`
is what a player with real dice is asked for ("PIPs for Labienus").
"""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from rules.reasons import Refusal
from rules.words import so_many

Faces = tuple[int, ...]

D6: Faces = (1, 2, 3, 4, 5, 6)
AVERAGE_DIE: Faces = (2, 3, 3, 4, 4, 5)


def commitment(seed: str) -> str:
    """The hash that is published at the start, against which the seed is checked at the end."""
    return hashlib.sha256(seed.encode()).hexdigest()


def derive_seed(seed: str, purpose: str) -> str:
    """A seed for one game or run, from which its parent cannot be worked out."""
    return hmac.digest(seed.encode(), f"seed/{purpose}".encode(), "sha256").hex()


def count_hits(values: Iterable[int], on: int) -> int:
    return len([value for value in values if value >= on])


class Dice(ABC):
    @abstractmethod
    def roll(
        self, purpose: str, count: int = 1, faces: Faces = D6, label: str = ""
    ) -> tuple[int, ...]: ...

    def d6(self, purpose: str, label: str = "") -> int:
        return self.roll(purpose, 1, D6, label)[0]

    def hits(self, purpose: str, count: int, on: int, label: str = "") -> int:
        """How many of `count` D6 show `on` or more."""
        return count_hits(self.roll(purpose, count, D6, label), on)

    def choose(self, purpose: str, options: int, label: str = "") -> int:
        """One of `options` equally likely numbers, counting from 0."""
        return self.roll(purpose, 1, tuple(range(1, options + 1)), label)[0] - 1


class SeededDice(Dice):
    """Each die is read from HMAC-SHA-256 of the seed and the purpose."""

    # One digest is a 256-bit number; reading this many dice from it leaves no measurable bias.
    _DICE_A_DIGEST = 24

    def __init__(self, seed: str) -> None:
        self._key = seed.encode()

    def roll(
        self, purpose: str, count: int = 1, faces: Faces = D6, label: str = ""
    ) -> tuple[int, ...]:
        values = []
        for index in range(count):
            if index % self._DICE_A_DIGEST == 0:
                message = f"dice/{index}/{purpose}".encode()
                number = int.from_bytes(hmac.digest(self._key, message, "sha256"))
            number, face = divmod(number, len(faces))
            values.append(faces[face])
        return tuple(values)


@dataclass(frozen=True)
class Roll:
    """A throw as it was made, kept so that anybody can check it once the seed is out."""

    purpose: str
    values: tuple[int, ...]
    faces: Faces = D6


class RecordingDice(SeededDice):
    """Seeded dice that remember what they threw."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.rolls: list[Roll] = []

    def roll(
        self, purpose: str, count: int = 1, faces: Faces = D6, label: str = ""
    ) -> tuple[int, ...]:
        values = super().roll(purpose, count, faces, label)
        self.rolls.append(Roll(purpose, values, faces))
        return values


class DiceWanted(Refusal):
    """The typed dice ran out. The caller asks the table for these, and tries again."""

    def __init__(self, label: str, count: int, faces: Faces, hits_on: int | None = None) -> None:
        wanted = "the hits" if hits_on else "a die" if count == 1 else f"{count} dice"
        super().__init__(f"Type {wanted} for: {label}.", field="dice")
        self.label = label
        self.count = count
        self.faces = faces
        self.hits_on = hits_on


class TypedDice(Dice):
    """Numbers from the table, used in the order asked for. A pool is typed as just its hits."""

    def __init__(self, values: Iterable[int]) -> None:
        self.unused = list(values)

    def roll(
        self, purpose: str, count: int = 1, faces: Faces = D6, label: str = ""
    ) -> tuple[int, ...]:
        if len(self.unused) < count:
            raise DiceWanted(label or purpose, count - len(self.unused), faces)
        values, self.unused = self.unused[:count], self.unused[count:]
        for value in values:
            if value not in faces:
                raise Refusal(
                    f"That die shows {min(faces)} to {max(faces)}, not {value}.", field="dice"
                )
        return tuple(values)

    def hits(self, purpose: str, count: int, on: int, label: str = "") -> int:
        if not self.unused:
            raise DiceWanted(label or purpose, count, D6, hits_on=on)
        hits = self.unused.pop(0)
        if not 0 <= hits <= count:
            dice, most = so_many(count, "die", "dice"), so_many(count, "hit")
            raise Refusal(f"{dice} can score 0 to {most}, not {hits}.", field="dice")
        return hits
