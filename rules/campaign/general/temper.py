"""What makes one computer general differ from another. Values are in prestige."""

from dataclasses import dataclass

from rules.campaign.levels import Level


@dataclass(frozen=True, kw_only=True)
class Temper:
    foresight: float = 1.5
    """How sure it is that an enemy will do what pays best. At 0 it expects nobody to move."""
    relish: float = 0
    """What a game is worth to it, won or lost."""
    caution: float = 1
    """How much its own losses weigh against the enemy's."""
    ambition: float = 1
    """How much it cares for its side's objectives."""
    patience: float = 0.5
    """What a prize is worth for each turn that it must wait."""
    greed: float = 1
    """How much it cares for places without walls, which are quickly taken."""
    vigilance: float = 1
    """How much it cares to stop an enemy's march."""
    wariness: float = 1
    """How strong it takes an enemy to be, against the middle of its band."""
    garrisons: float = 1
    """How many troops it keeps behind walls, and so out of the field."""
    shuns_below: float = 0.45
    """The odds at which it avoids a battle that it did not seek."""
    storms_from: float = 0.05
    """The least chance on which it assaults."""
    divides_for: float | None = None
    """What it must gain by sending off a command, if it ever does."""
    governs: bool = True
    """Whether it builds walls and makes treaties."""


TEMPERS = {
    Level.EASY: Temper(
        foresight=0, ambition=0, patience=0.8, wariness=1.3, garrisons=1.6, greed=0.6
    ),
    Level.USUAL: Temper(relish=1, patience=0.6, garrisons=1.2, divides_for=20),
    Level.HARD: Temper(
        patience=0.25, greed=1.8, vigilance=0.6, wariness=0.72, garrisons=0.3, storms_from=0.02
    ),
}
STAND_IN = Temper(caution=3, wariness=1.2, shuns_below=1, storms_from=0.5, governs=False)
"""C18: the army is somebody else's, who will want it back."""
