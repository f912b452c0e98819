"""C8 and C12: where an army goes when it must leave a place."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from rules.campaign.draft import Draft
from rules.campaign.effects import MoveArmy, PutArmy, RemoveArmy
from rules.campaign.events import Happening
from rules.campaign.lots import any_of
from rules.campaign.map import spread
from rules.campaign.position import (
    is_closed_to,
    is_friendly_fortress,
    is_friendly_place,
    is_hostile_fortress,
    lines_are_closed,
)
from rules.campaign.prestige import credit_army
from rules.campaign.state import Army
from rules.dice import Dice
from rules.troops import elements


def came_from(army: Army, turn: int) -> str | None:
    """Only a march made on the turn of the fighting counts as the way an army came."""
    return army.came_from if army.arrived > turn else None


def approaches(enemies: Iterable[Army], turn: int) -> list[str]:
    return [place for enemy in enemies if (place := came_from(enemy, turn))]


def can_shelter(draft: Draft, army: Army) -> bool:
    """C9: troops enter a besieged fortress only through a gap."""
    return is_friendly_fortress(draft, army.side, army.place) and not lines_are_closed(
        draft, army.place
    )


def line_of_retreat(
    draft: Draft, army: Army, turn: int, cut: Collection[str], dice: Dice
) -> str | None:
    """C8. The army's own place means its fortress, and None that there is nowhere to go."""
    ways = [
        place
        for place in draft.map.land[army.place]
        if place not in cut
        and not draft.has_enemy(army.side, place)
        and not is_hostile_fortress(draft, army.side, place)
        and not is_closed_to(draft, army, place)
    ]
    if (back := came_from(army, turn)) in ways:
        return back
    if can_shelter(draft, army):
        return army.place
    if not ways:
        return None
    ranks = {way: (_from_home(draft, army, way), draft.map.land[army.place][way]) for way in ways}
    best = [way for way in ways if ranks[way] == min(ranks.values())]
    return any_of(best, dice, f"retreat/{army.key}/{army.place}")


def _from_home(draft: Draft, army: Army, start: str) -> float:
    for distance, place, _ in spread(draft.map.land, [start]):
        if place != army.place and draft.holdings[place].owner == army.side:
            return distance
    return float("inf")


def withdrawal(draft: Draft, army: Army, place: str) -> MoveArmy:
    """It arrives at the very end of the turn, and its march is forgotten."""
    return MoveArmy(army=army.key, place=place, came_from=army.place, arrived=draft.turn + 1)


def sheltered(army: Army) -> Army:
    return replace(army, sheltering=True, path=(), on_arrival=None)


@dataclass(frozen=True)
class _Retreat:
    army: str
    victor: str | None
    turn: int
    cut: Collection[str]
    told_as: Happening


class Retreats:
    """Retreats are simultaneous: every army's way is settled before any of them moves."""

    def __init__(self, draft: Draft, dice: Dice) -> None:
        self._draft, self._dice = draft, dice
        self._retreats: list[_Retreat] = []
        self._escorted: list[str] = []

    def add(
        self,
        army: Army,
        victor: str | None,
        turn: int,
        cut: Collection[str] = (),
        told_as: Happening = Happening.RETREATED,
    ) -> None:
        self._retreats.append(_Retreat(army.key, victor, turn, cut, told_as))

    def escort(self, army: Army) -> None:
        """C12: under safe conduct to the nearest friendly place."""
        self._escorted.append(army.key)

    def make(self) -> None:
        draft = self._draft
        ways = [
            line_of_retreat(draft, draft.armies[each.army], each.turn, each.cut, self._dice)
            for each in self._retreats
        ]
        havens = [self._haven(draft.armies[key]) for key in self._escorted]
        for retreat, way in zip(self._retreats, ways, strict=True):
            self._go(retreat, way)
        for key, haven in zip(self._escorted, havens, strict=True):
            self._march_out(draft.armies[key], haven)
        self._retreats, self._escorted = [], []

    def _go(self, retreat: _Retreat, way: str | None) -> None:
        draft, army = self._draft, self._draft.armies[retreat.army]
        if way is None:
            draft.announce(
                Happening.LAID_DOWN_ARMS,
                RemoveArmy(army=army.key),
                side=army.side,
                place=army.place,
                count=elements(army.units),
            )
            credit_army(draft, retreat.victor, army, army.place, "prisoners taken")
        elif way == army.place:
            draft.tell_of(army, Happening.SHELTERED, PutArmy(army=sheltered(army)))
        else:
            draft.tell_of(army, retreat.told_as, withdrawal(draft, army, way), to=way)

    def _haven(self, army: Army) -> str | None:
        draft = self._draft
        havens = (
            (distance, place)
            for distance, place, _ in spread(draft.map.adjacent, [army.place])
            if is_friendly_place(draft, army.side, place) and not draft.has_enemy(army.side, place)
        )
        for _, nearest in groupby(havens, lambda haven: haven[0]):
            return any_of([place for _, place in nearest], self._dice, f"haven/{army.key}")
        return None

    def _march_out(self, army: Army, haven: str | None) -> None:
        draft = self._draft
        if haven is None or army.side is None:
            draft.tell_of(army, Happening.DISPERSED, RemoveArmy(army=army.key))
            return
        resting = PutArmy(army=replace(army, resting_on=draft.turn + 1))
        draft.tell_of(
            army, Happening.MARCHED_OUT, resting, withdrawal(draft, army, haven), to=haven
        )
