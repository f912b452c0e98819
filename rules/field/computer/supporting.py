"""The computer's supports (F19). One adds a die, but shares the result and the DPs (F21)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.field import combat, disorder, terrain
from rules.field.actions import Measure
from rules.field.setup import Formation
from rules.field.state import Battle, Body
from rules.results import Party

# With more than this, one bad round would leave the support unfit to take the line's place.
MOST_DPS = 1
# In sixths of a hit: how far ahead a side must expect to be, before it risks a second unit.
LEAD = 0


def ideas(battle: Battle, party: Party, melee: str) -> Iterator[Measure]:
    """Supports to bring up behind the party's units in one combat, or to take out of harm's way."""
    locked = disorder.locked_in(battle, melee)
    if not any(each.party is party and each.formed for each in locked):
        return
    army = battle.army(party)
    taken = {
        behind.key for each in army if each.contact and (behind := combat.supporter(battle, each))
    }
    spare = [each for each in army if each.is_free and each.formed and each.key not in taken]
    if not (spare or taken):
        return
    ours = [each for each in army if each.contact and each.contact.melee == melee]
    for unit in ours:
        if behind := combat.supporter(battle, unit):
            if behind.dps > MOST_DPS or not _is_winning(battle, ours):
                yield _with_support(battle, unit, None)
        elif (friends := _at_hand(battle, unit, spare)) and _is_winning(battle, ours):
            yield from (_with_support(battle, unit, each.key) for each in friends)


def _at_hand(battle: Battle, unit: Body, spare: list[Body]) -> list[Body]:
    if unit.formation is Formation.WEDGE and len(unit.ranks) >= 3:
        return []  # its third rank is its support
    return [
        friend
        for friend in spare
        if friend.wing is unit.wing
        and friend.dps <= MOST_DPS
        and 0 <= unit.advance - friend.advance <= terrain.CLOSE
        and combat.supports(friend, unit)
        and not battle.did(friend.key).outcome
    ]


def _is_winning(battle: Battle, ours: list[Body]) -> bool:
    theirs = combat.opponents(battle, ours[0])
    return _hits(battle, ours, theirs) - _hits(battle, theirs, ours) >= LEAD


def _hits(battle: Battle, side: list[Body], enemies: list[Body]) -> int:
    """Expected, in sixths. Supports are left out, or two sides could answer each other for ever."""
    alone = [
        replace(each, contact=replace(each.contact, support=None)) for each in side if each.contact
    ]
    return sum(
        each.dice * (7 - each.hits_on) + 6 * each.automatic
        for each in combat.side_pools(battle, alone, enemies)
    )


def _with_support(battle: Battle, unit: Body, friend: str | None) -> Measure:
    measure = combat.as_measured(battle, unit)
    assert measure
    return replace(measure, support=friend)
