"""What happened, who may know of it, and what it changed."""

from dataclasses import dataclass
from enum import StrEnum

from rules.campaign.effects import Effect


class Happening(StrEnum):
    NOTED = "noted"  # bookkeeping, of which nobody is told
    ORDER_LAPSED = "order-lapsed"
    RULING = "ruling"
    RULES_CHANGED = "rules-changed"  # C24

    # C2
    OFFERED = "offered"
    PEACE_MADE = "peace-made"
    ALLIANCE_MADE = "alliance-made"
    WAR_DECLARED = "war-declared"
    WAR_BEGAN = "war-began"

    # C4
    SPLIT = "split"
    MERGED = "merged"
    GARRISON_LEFT = "garrison-left"
    GARRISON_TAKEN_UP = "garrison-taken-up"
    RECRUITED = "recruited"
    ENGINES_BUILT = "engines-built"
    FORTIFIED = "fortified"
    REPAIRED = "repaired"

    # C5
    MARCHED = "marched"
    MARCHING = "marching"
    HALTED = "halted"
    PINNED = "pinned"
    WAY_CLOSED = "way-closed"
    OVERRAN = "overran"
    OVERRUN = "overrun"

    # C6-C8
    SHELTERED = "sheltered"
    AVOIDED = "avoided"
    CORNERED = "cornered"
    SLIPPED_AWAY = "slipped-away"
    BATTLE_JOINED = "battle-joined"
    ASSAULT_BEGUN = "assault-begun"
    SALLY_BEGUN = "sally-begun"
    HELD_OVER = "held-over"
    BATTLE_WON = "battle-won"
    BATTLE_DRAWN = "battle-drawn"
    PURSUED = "pursued"
    LOSSES = "losses"
    CASUALTIES = "casualties"
    DESTROYED = "destroyed"
    GENERAL_LOST = "general-lost"
    GENERAL_REPLACED = "general-replaced"
    RETREATED = "retreated"
    LAID_DOWN_ARMS = "laid-down-arms"
    PLACE_TAKEN = "place-taken"

    # C9-C12
    SIEGE_LAID = "siege-laid"
    TOO_WEAK = "too-weak"
    BARRED = "barred"
    GATES_OPENED = "gates-opened"
    SUMMONED = "summoned"
    SUMMONS_REFUSED = "summons-refused"
    BLOCKADED = "blockaded"
    UNDECIDED = "undecided"
    STORMED = "stormed"
    SURRENDERED = "surrendered"
    HONOURS_THROWN = "honours-thrown"
    MARCHED_OUT = "marched-out"
    FLED = "fled"
    DISPERSED = "dispersed"
    SIEGE_ABANDONED = "siege-abandoned"
    SIEGE_LIFTED = "siege-lifted"
    STORES_EATEN = "stores-eaten"
    STARVING = "starving"
    STARVED = "starved"
    ENGINES_LOST = "engines-lost"
    SICKENED = "sickened"

    # C3, C13-C16
    HUNGERED = "hungered"
    FROZE = "froze"
    INCOME = "income"
    TRIBUTE = "tribute"
    REVOLTED = "revolted"
    NEWS = "news"
    REINFORCED = "reinforced"
    HASTENED = "hastened"
    PRESTIGE = "prestige"
    SUBDUED = "subdued"
    REBELLED = "rebelled"
    SIGHTED = "sighted"
    CAMPAIGN_WON = "campaign-won"
    CAMPAIGN_TIED = "campaign-tied"

    # C23
    LENT = "lent"
    NOT_LENT = "not-lent"
    SIEGE_THROWN = "siege-thrown"
    REGAINED = "regained"


@dataclass(frozen=True, kw_only=True, slots=True)
class Event:
    """`known_to` lists the sides that are told, and is None when everybody is.

    The effects are secret whoever is told. The other fields fill the blanks in the sentence
    that `rules.campaign.sentences` has for its kind: `side` acted, upon `other`, at `place`.
    """

    kind: Happening
    turn: int
    effects: tuple[Effect, ...] = ()
    known_to: tuple[str, ...] | None = None
    side: str | None = None
    other: str | None = None
    place: str | None = None
    to: str | None = None
    name: str = ""
    second_name: str = ""
    count: int = 0
    second_count: int = 0
    detail: str = ""
