"""The computer's model of the field: three wings, and how far each unit has advanced.

The table measures for itself. This only has to be good enough to play on from a logged position,
and to suggest answers to the logger's questions.
"""

from collections.abc import Iterable

from rules.field.play import Play
from rules.field.setup import Wing
from rules.field.state import Alarm, Battle, Body
from rules.results import Party

CLOSE = 4
NEAR = 8
OUT_OF_SIGHT = 99


def gap(battle: Battle, unit: Body, enemy: Body) -> int:
    return max(battle.progress.distance - unit.advance - enemy.advance, 0)


def nearest(battle: Battle, unit: Body, enemies: Iterable[Body]) -> int:
    """Inches to the nearest of these enemies on the facing wing."""
    wing = unit.wing.facing
    advances = [enemy.advance for enemy in enemies if enemy.wing is wing]
    if not advances:
        return OUT_OF_SIGHT
    return max(battle.progress.distance - unit.advance - max(advances), 0)


def bring_within(play: Play, unit: Body, enemy: Body, inches: int) -> None:
    """The table says that these two are close, so the model closes the two armies to suit."""
    if unit.wing is not enemy.wing.facing:
        play.change(unit.key, wing=enemy.wing.facing)
    if (excess := gap(play.now, unit, enemy) - inches) > 0:
        play.progress(distance=play.now.progress.distance - excess)


def opposite(battle: Battle, unit: Body) -> list[Body]:
    """The enemy's standing units, the likeliest to be facing this one first."""

    def across(each: Body) -> float:
        wing = [other.key for other in battle.army(each.party) if other.wing is each.wing]
        return list(Wing).index(each.wing) + (wing.index(each.key) + 0.5) / len(wing)

    facing = len(Wing) - across(unit)
    return sorted(battle.line(unit.party.enemy), key=lambda enemy: abs(across(enemy) - facing))


def holds_ground(battle: Battle, unit: Body) -> bool:
    """An army keeps its advantage of ground until it has come well forward."""
    return battle.setup.ground is unit.party and unit.advance <= NEAR


def in_rough(battle: Battle, unit: Body) -> bool:
    if not (rough := battle.setup.rough):
        return False
    return (unit.wing if unit.party is Party.ATTACKER else unit.wing.facing) in rough


def within_earshot(battle: Battle, alarm: Alarm) -> tuple[str, ...]:
    """F25: the friends likely to be within 4": the next in line on each side, if on that wing."""
    if alarm.at is None:
        return ()
    army = battle.army(alarm.party)
    place = [unit.key for unit in army].index(alarm.at)
    at = army[place]
    return tuple(
        unit.key
        for unit in army[max(place - 1, 0) : place + 2]
        if unit.wing is at.wing and abs(unit.advance - alarm.advance) <= CLOSE and alarm.hits(unit)
    )
