"""How well the computer general plays."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    USUAL = "usual"
    HARD = "hard"

    @property
    def label(self) -> str:
        return {
            Level.EASY: "Easy: slow to strike, and easily caught",
            Level.USUAL: "Usual: likes a fair fight",
            Level.HARD: "Hard: gives nothing away",
        }[self]
