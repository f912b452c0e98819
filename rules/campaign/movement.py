"""C5: every army marches at once."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from rules.campaign.draft import Draft, strength
from rules.campaign.effects import MoveArmy, PutArmy, RemoveArmy
from rules.campaign.events import Happening
from rules.campaign.orders import OnArrival
from rules.campaign.position import (
    engaged_armies,
    is_friendly_fortress,
    is_hostile_fortress,
    is_inside,
    legs,
    lines_are_closed,
)
from rules.campaign.prestige import credit_army
from rules.campaign.rosters import listed
from rules.campaign.sight import forget
from rules.campaign.state import Army
from rules.frozen import replace

Itinerary = tuple[tuple[str, ...], OnArrival | None]


@dataclass(slots=True)
class _Column:
    """An army on the march: it is at `place` until the moment it reaches the next."""

    army: Army
    path: tuple[str, ...]
    on_arrival: OnArrival | None
    legs: list[tuple[float, str]]
    place: str
    marched: int = 0
    stopped: bool = False


def march(draft: Draft, ordered: Mapping[str, Itinerary]) -> dict[str, OnArrival]:
    """Moves armies by new orders, or else standing ones. Returns what arrivals mean to do."""
    movement = _Movement(draft, ordered)
    movement.run()
    intents = {}
    for key, column in movement.columns.items():
        if key in draft.armies:
            _record(draft, column)
            if column.on_arrival and column.marched == len(column.path):
                intents[key] = column.on_arrival
    return intents


class _Movement:
    def __init__(self, draft: Draft, ordered: Mapping[str, Itinerary]) -> None:
        self.draft = draft
        self.frozen = engaged_armies(draft)
        self.columns: dict[str, _Column] = {}
        self.standing: dict[str, dict[str, Army]] = defaultdict(dict)
        for army in draft.all_armies():
            inside = is_inside(draft, army)
            if not inside:
                self.standing[army.place][army.key] = army
            path, on_arrival = ordered.get(army.key) or (army.path, army.on_arrival)
            shut_in = inside and lines_are_closed(draft, army.place)
            if path and not shut_in and army.key not in self.frozen:
                ahead = legs(draft, army, path)
                self.columns[army.key] = _Column(army, path, on_arrival, ahead, army.place)

    def run(self) -> None:
        arriving: dict[float, list[tuple[_Column, str]]] = defaultdict(list)
        for column in self.columns.values():
            for moment, place in column.legs:
                arriving[moment].append((column, place))
        for moment in sorted(arriving):
            tied = []
            steps = [step for step in arriving[moment] if not step[0].stopped]
            contested = self._contested(steps)
            for column, place in steps:
                if place in contested or column.place in contested:
                    tied.append((column, place))
                else:
                    self._step(column, place)
            for column, place in sorted(
                tied, key=lambda step: self.draft.lots.of(step[0].army.key)
            ):
                if not column.stopped:
                    self._step(column, place)

    def _contested(self, steps: list[tuple[_Column, str]]) -> set[str]:
        """Where it could matter which of the armies moving at one moment goes first."""
        arrivals: dict[str, list[Army]] = defaultdict(list)
        for column, place in steps:
            arrivals[place].append(column.army)
        departures = {column.place for column, _ in steps}
        return {
            place
            for place, armies in arrivals.items()
            if (len(armies) > 1 or place in departures)
            and len({army.side for army in (*armies, *self.standing[place].values())}) > 1
        }

    def _step(self, column: _Column, place: str) -> None:
        army, present = column.army, self.standing[place]
        self.standing[column.place].pop(army.key, None)
        column.place = place
        column.marched += 1
        column.stopped = is_hostile_fortress(self.draft, army.side, place)
        present[army.key] = army
        if len(present) > 1:
            hostile = self.draft.politics.hostile
            if enemies := [each for each in present.values() if hostile(army.side, each.side)]:
                self._meet(army, enemies, place)

    def _meet(self, army: Army, enemies: list[Army], place: str) -> None:
        friendly = self.draft.politics.friendly
        friends = [each for each in self.standing[place].values() if friendly(army.side, each.side)]
        ours, theirs, odds = strength(friends), strength(enemies), self.draft.settings.overrun_odds
        if odds * theirs <= ours and self._are_caught(enemies, place):
            self._overrun(enemies, army, place)
        elif odds * ours <= theirs and self._are_caught([army], place):
            self._overrun([army], self.draft.lots.strongest_first(enemies)[0], place)
        else:
            for each in (army, *enemies):
                if each.key in self.columns:
                    self.columns[each.key].stopped = True

    def _are_caught(self, armies: list[Army], place: str) -> bool:
        """Not those who can reach a friendly gate, nor anybody where a game is held over."""
        if not self.frozen.isdisjoint(self.standing[place]):
            return False
        return lines_are_closed(self.draft, place) or not any(
            is_friendly_fortress(self.draft, army.side, place) for army in armies
        )

    def _overrun(self, victims: list[Army], victor: Army, place: str) -> None:
        for victim in sorted(victims, key=lambda army: army.key):
            del self.standing[place][victim.key]
            if victim.key in self.columns:
                self.columns[victim.key].stopped = True
            self.draft.tell_of(victim, Happening.OVERRUN, RemoveArmy(army=victim.key), place=place)
            self.draft.tell_of(
                victor,
                Happening.OVERRAN,
                other=victim.side,
                place=place,
                detail=listed(victim.units),
            )
            credit_army(self.draft, victor.side, victim, place, "the enemy's losses")
        if victor.side:
            forget(self.draft, [victim.key for victim in victims], by=[victor.side])


def _record(draft: Draft, column: _Column) -> None:
    army, marched, path = column.army, column.marched, column.path
    if not column.legs:
        barred = PutArmy(army=replace(army, path=(), on_arrival=None))
        draft.tell_of(army, Happening.WAY_CLOSED, barred, to=path[0])
    elif not marched:
        pinned = PutArmy(army=replace(army, path=path, on_arrival=column.on_arrival))
        draft.tell_of(army, Happening.PINNED, pinned)
    else:
        rest = path[marched:]
        move = MoveArmy(
            army=army.key,
            place=column.place,
            came_from=path[marched - 2] if marched > 1 else army.place,
            arrived=draft.turn + column.legs[marched - 1][0],
            path=rest,
            on_arrival=column.on_arrival if rest else None,
        )
        unfinished = Happening.HALTED if column.stopped else Happening.MARCHING
        draft.tell_of(army, unfinished if rest else Happening.MARCHED, move, to=column.place)
