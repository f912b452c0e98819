"""What a campaign needs from a kind of game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rules.campaign.position import Position
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Engagement, State
from rules.game import RuleSet
from rules.results import Party

Setup = object
"""A game as it is set out. Only its own kind looks inside."""

Stake = tuple[str, str]
"""A sentence and its clause."""


@dataclass(frozen=True, kw_only=True)
class PointsLimit:
    """For a game in which a large army must leave some of its troops off the table."""

    clause: str = "C10"
    allowed: Callable[[Any], int]
    spent: Callable[[Any, Party], Decimal]
    left_off: Callable[[Any], Mapping[str, int]]
    """Elements, by unit key."""
    leaving_off: Callable[[Any, Mapping[str, int]], Setup]
    """The set-up with these left off instead."""
    check: Callable[[Any], None]
    """Refuses a set-up in which a side has put on too much, or too little."""


@dataclass(frozen=True, kw_only=True)
class CampaignKind:
    """Each `Any` that a function here is given is an instance of `setup`."""

    key: str
    rules: RuleSet[Any, Any, Any, Any, Any]
    """The computer plays by these any game that nobody else does."""
    setup: type
    fights: Callable[[CampaignSettings, Engagement], bool]
    """Whether a campaign with these settings plays this engagement by these rules."""
    house_rules: Callable[[CampaignSettings], object]
    """The campaign's settings for this game, from which its reference sheet is made, if any."""
    set_out: Callable[[State, Engagement], Setup]
    """At full size, with the armies' own unit keys. Both players see all of it."""
    scale_down: Callable[[Any, int], Setup]
    """To a percentage under 100. Every unit keeps its key and a base, as `thinned` ensures."""
    stakes: Callable[[Position, Engagement, Any], Iterable[Stake]]
    """What these rules put at stake, besides the place and the prestige that any game does."""
    points_limit: PointsLimit | None = None
    played_by: Callable[[CampaignSettings, Any], CampaignSettings] = lambda settings, setup: (
        settings
    )
    """The settings that would set this game out again, if its players chose other rules for it."""
