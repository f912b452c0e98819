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
    siegecraft: float = 1
    """How much it cares for fortresses, which take time."""
    glory: float = 1
    """How much it is drawn to an enemy's capital, which is always well held."""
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
    merges_below: float = 0.7
    """The share of a middling army's strength under which an army joins another."""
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
        foresight=2.6,
        caution=1.2,
        patience=0.25,
        greed=3.3,
        siegecraft=0.6,
        glory=0.25,
        vigilance=0.6,
        wariness=0.78,
        garrisons=0.4,
        shuns_below=0.3,
        storms_from=0.04,
        merges_below=0.2,
        divides_for=8,
    ),
}
STAND_IN = Temper(caution=3, wariness=1.2, shuns_below=1, storms_from=0.5, governs=False)
"""C18: the army is somebody else's, who will want it back."""
