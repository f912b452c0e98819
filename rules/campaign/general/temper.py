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
    patience: float = 0.55
    """What a prize is worth for each turn that it must wait."""
    shuns_below: float = 0.5
    """The odds at which it avoids a battle that it did not seek."""
    storms_from: float = 0.1
    """The least chance on which it assaults."""
    divides_for: float | None = None
    """What it must gain by sending off a command, if it ever does."""
    is_stubborn: bool = False
    """Whether its garrisons refuse a summons."""
    governs: bool = True
    """Whether it builds walls and makes treaties."""


TEMPERS = {
    Level.EASY: Temper(foresight=0, relish=1, ambition=0, patience=0.3, shuns_below=0),
    Level.USUAL: Temper(relish=1, divides_for=6),
    Level.HARD: Temper(shuns_below=0.8, divides_for=0.5, is_stubborn=True),
}
STAND_IN = Temper(caution=3, shuns_below=1, storms_from=0.5, governs=False)
"""C18: the army is somebody else's, who will want it back."""
