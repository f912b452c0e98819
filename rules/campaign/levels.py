"""How well the computer general plays."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    USUAL = "usual"
    HARD = "hard"

    @property
    def label(self) -> str:
        return {
            Level.EASY: "Easy: timid, and easily caught",
            Level.USUAL: "Usual: likes a fair fight",
            Level.HARD: "Hard: bold, and quick to take what is left open",
        }[self]
