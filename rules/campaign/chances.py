"""Rough chances, from what a side can see. The computer general and the players' pages share them.

The curves were fitted to the computer's own games: docs/performance.md has the method.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from rules.campaign.settings import CampaignSettings
from rules.campaign.sight import band_floors
from rules.campaign.state import Band
from rules.troops import TroopType, Unit

_STEEPNESS = 3
_TOLL_OF_AN_EVEN_BATTLE = 0.16
_EVEN_CHANCE_AT_THE_WALLS = 2
_FEWEST_STORMERS = 3
ASSAULT_TOLL = 0.05
"""The share of an army that one assault costs it."""


class BattleOdds(NamedTuple):
    """Losses are in AP."""

    win: float
    own_losses: float
    enemy_losses: float


def likely_strength(settings: CampaignSettings, band: Band) -> float:
    """The middle of a band, in AP."""
    floors = band_floors(settings)
    low, high = list(pairwise([*floors, 1.8 * floors[-1]]))[list(Band).index(band)]
    return float(low + high) / 2


def battle_odds(settings: CampaignSettings, ours: float, theirs: float) -> BattleOdds:
    """C5 and C20: a force too small is overrun, and a field may hold only so many."""
    if ours >= settings.overrun_odds * theirs:
        return BattleOdds(1, 0, theirs)
    if theirs >= settings.overrun_odds * ours:
        return BattleOdds(0, ours, 0)
    if settings.field_limit:
        room = min(ours, theirs) * settings.field_limit_percent / 100
        ours, theirs = min(ours, room), min(theirs, room)
    odds = ours / theirs
    return BattleOdds(
        win=odds**_STEEPNESS / (1 + odds**_STEEPNESS),
        own_losses=ours * _TOLL_OF_AN_EVEN_BATTLE / odds**1.3,
        enemy_losses=theirs * _TOLL_OF_AN_EVEN_BATTLE * odds**1.3,
    )


def skill_at_walls(units: Iterable[Unit]) -> float:
    """S13: only a few can climb at once, so the best of an army count for more than its size."""
    blades = climbers = 0
    for unit in units:
        blades += unit.count * (unit.type is TroopType.BLADES)
        is_afoot = unit.type.fights and not (unit.type.is_mounted or unit.type.is_engine)
        climbers += unit.count * (is_afoot and unit.type is not TroopType.PIKES)
    return 1 if blades >= _FEWEST_STORMERS else 0.45 if climbers >= _FEWEST_STORMERS else 0.1


def storm_chance(ours: float, skill: float, garrison: float) -> float:
    """Of one assault."""
    weight = (ours * skill / _EVEN_CHANCE_AT_THE_WALLS) ** 2
    return weight / (weight + garrison**2) if garrison else 1
