"""C5: every army marches at once."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.campaign.draft import Draft, strength
from rules.campaign.effects import MoveArmy, PutArmy, RemoveArmy
from rules.campaign.events import Happening
from rules.campaign.orders import March, OnArrival
from rules.campaign.position import (
    arrivals,
    engaged_armies,
    fortified,
    is_friendly_fortress,
    is_hostile_fortress,
    is_inside,
    lines_are_closed,
)
from rules.campaign.prestige import credit_army
from rules.campaign.rosters import listed
from rules.campaign.sight import forget
from rules.campaign.state import Army


@dataclass(slots=True)
class _Column:
    """An army on the march: it is at a place until the moment that it reaches the next.

    `moments` has one for each place on its path that it would reach if no army stopped it.
    """

    army: Army
    start: str
    path: tuple[str, ...]
    on_arrival: OnArrival | None
    moments: list[float]
    marched: int = 0
    stopped: bool = False


# A column, the place that it leaves, and the place that it reaches as the nth of its path.
_Step = tuple[_Column, str, str, int]


def march(draft: Draft, ordered: Mapping[str, March]) -> dict[str, OnArrival]:
    """Moves armies by new orders, or else standing ones. Returns what arrivals mean to do."""
    movement = _Movement(draft, ordered)
    movement.run()
    intents = {}
    for key, column in movement.columns.items():
        if key in draft.armies:
            marched = column.marched if column.stopped else len(column.moments)
            _record(draft, column, marched)
            if column.on_arrival and marched == len(column.path):
                intents[key] = column.on_arrival
    return intents


class _Movement:
    """Only the places that more than one side could come to are followed through the turn."""

    def __init__(self, draft: Draft, ordered: Mapping[str, March]) -> None:
        self.draft = draft
        self.frozen = engaged_armies(draft)
        self.columns: dict[str, _Column] = {}
        self.standing: dict[str, dict[str, Army]] = {}
        comers: dict[str, str | None] = {}
        fortresses, armies = fortified(draft), draft.all_armies()
        for army in armies:
            key, side, here = army.key, army.side, army.place
            order = ordered.get(key, army)
            if comers.setdefault(here, side) != side:
                self.standing[here] = {}
            path, is_shut_in = order.path, army.sheltering and lines_are_closed(draft, here)
            if not path or is_shut_in or key in self.frozen:
                continue
            moments = arrivals(draft, army, path, fortresses)
            self.columns[key] = _Column(army, here, path, order.on_arrival, moments)
            for place in path[: len(moments)]:
                if comers.setdefault(place, side) != side:
                    self.standing[place] = {}
        for army in armies:
            if army.place in self.standing and not is_inside(draft, army):
                self.standing[army.place][army.key] = army

    def run(self) -> None:
        lots = self.draft.lots
        for _, steps in sorted(self._timetable().items()):
            steps = [step for step in steps if not step[0].stopped]
            contested, tied = self._contested(steps), []
            for step in steps:
                if step[1] in contested or step[2] in contested:
                    tied.append(step)
                else:
                    self._take(step)
            for step in sorted(tied, key=lambda step: lots.of(step[0].army.key)):
                if not step[0].stopped:
                    self._take(step)

    def _timetable(self) -> Mapping[float, list[_Step]]:
        timetable, followed = defaultdict(list), set(self.standing)
        for column in self.columns.values():
            here, path = column.start, column.path
            if here not in followed and followed.isdisjoint(path):
                continue
            for index, moment in enumerate(column.moments):
                place = path[index]
                if here in followed or place in followed:
                    timetable[moment].append((column, here, place, index + 1))
                here = place
        return timetable

    def _contested(self, steps: list[_Step]) -> set[str]:
        """Where it could matter which of the armies moving at one moment goes first."""
        arriving: dict[str, list[Army]] = defaultdict(list)
        for column, _, place, _ in steps:
            if place in self.standing:
                arriving[place].append(column.army)
        departures = {step[1] for step in steps}
        return {
            place
            for place, armies in arriving.items()
            if (len(armies) > 1 or place in departures)
            and len({army.side for army in (*armies, *self.standing[place].values())}) > 1
        }

    def _take(self, step: _Step) -> None:
        column, leaving, place, number = step
        army, standing = column.army, self.standing
        column.marched = number
        if leaving in standing:
            standing[leaving].pop(army.key, None)
        if (present := standing.get(place)) is None:
            return
        present[army.key] = army
        if len(present) > 1:
            self._meet(army, place)

    def _meet(self, army: Army, place: str) -> None:
        politics, side, present = self.draft.politics, army.side, self.standing[place].values()
        enemies = [each for each in present if politics.hostile(side, each.side)]
        if not enemies:
            return
        friends = [each for each in present if politics.friendly(side, each.side)]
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
            credit_army(self.draft, victor.side, victim, place, "the enemy’s losses")
        if victor.side:
            forget(self.draft, [victim.key for victim in victims], by=[victor.side])


def _record(draft: Draft, column: _Column, marched: int) -> None:
    army, path = column.army, column.path
    if not column.moments:
        barred = PutArmy(army=replace(army, path=(), on_arrival=None))
        draft.tell_of(army, Happening.WAY_CLOSED, barred, to=path[0])
    elif not marched:
        pinned = PutArmy(army=replace(army, path=path, on_arrival=column.on_arrival))
        draft.tell_of(army, Happening.PINNED, pinned)
    else:
        place, rest = path[marched - 1], path[marched:]
        move = MoveArmy(
            army=army.key,
            place=place,
            came_from=path[marched - 2] if marched > 1 else column.start,
            arrived=draft.turn + column.moments[marched - 1],
            path=rest,
            on_arrival=column.on_arrival if rest else None,
        )
        how = Happening.MARCHED
        if rest:
            is_barred = column.stopped or is_hostile_fortress(draft, army.side, place)
            how = Happening.HALTED if is_barred else Happening.MARCHING
        draft.tell_of(army, how, move, to=place)
