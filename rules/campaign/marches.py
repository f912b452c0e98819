"""Where an army can get to, as far as its side can tell (C5, C13)."""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.campaign.conditions import LONGEST_PATH, check_can_march
from rules.campaign.position import (
    can_sail_from,
    engaged_armies,
    is_closed_to,
    is_friendly_place,
    is_hostile_fortress,
    is_supplied,
    march_points,
)
from rules.campaign.state import Army
from rules.campaign.view import View
from rules.reasons import Refusal

LOOK_AHEAD = 4  # turns


@dataclass(frozen=True, kw_only=True)
class Destination:
    """`turns` is 1 if the army would be there by the end of this turn."""

    place: str
    path: tuple[str, ...]
    turns: int
    by_sea: bool
    hostile_fortress: bool
    enemy_seen: bool
    warnings: tuple[str, ...]


def destinations(view: View, army: Army, within: int = LOOK_AHEAD) -> Mapping[str, Destination]:
    """The quickest way to each place within so many turns, nearest first.

    No way leads through a hostile fortress, or an enemy in sight. Empty if it cannot march.
    """
    try:
        check_can_march(view, army)
    except Refusal:
        return {}
    if army.key in engaged_armies(view):
        return {}
    enemies = enemy_places(view, army.side)
    return {
        path[-1]: Destination(
            place=path[-1],
            path=path,
            turns=turns,
            by_sea=by_sea,
            hostile_fortress=is_hostile_fortress(view, army.side, path[-1]),
            enemy_seen=path[-1] in enemies,
            warnings=supply_warnings(view, army, path[-1], turns),
        )
        for turns, path, by_sea in quickest_ways(view, army, enemies, within)
    }


def enemy_places(view: View, side: str | None) -> set[str]:
    return {each.place for each in view.sightings if view.politics.hostile(side, each.side)}


def quickest_ways(
    view: View, army: Army, stops: set[str], within: int
) -> Iterator[tuple[int, tuple[str, ...], bool]]:
    """The turns taken, the path, and whether it crosses the sea. No way goes on past a stop."""
    points = [march_points(view.settings, army, view.turn + ahead) for ahead in range(within + 1)]
    points[0] += army.extra_march
    frontier: list[tuple[int, int, tuple[str, ...], bool]] = [(0, 0, (), False)]
    reached: set[str] = set()
    while frontier:
        ahead, spent, path, by_sea = heapq.heappop(frontier)
        here = path[-1] if path else army.place
        if here in reached or ahead >= within or len(path) > LONGEST_PATH:
            continue
        reached.add(here)
        if path:
            yield ahead + 1, path, by_sea
            if here in stops or is_hostile_fortress(view, army.side, here):
                continue
        for place, cost in _ways_from(view, army, here):
            if place in reached:
                continue
            waits = bool(spent) and (cost is None or spent + cost > points[ahead])
            used = points[ahead + waits] if cost is None else cost + (0 if waits else spent)
            heapq.heappush(frontier, (ahead + waits, used, (*path, place), by_sea or cost is None))


def _ways_from(view: View, army: Army, here: str) -> list[tuple[str, int | None]]:
    """A cost of None is a crossing, which takes a whole turn."""
    ways: dict[str, int | None] = {}
    if view.map.sea[here] and can_sail_from(view, army.side, here):
        ways.update(dict.fromkeys(view.map.sea[here]))
    ways.update(view.map.land[here])
    return [(place, cost) for place, cost in ways.items() if not is_closed_to(view, army, place)]


def supply_warnings(view: View, army: Army, place: str, turns: int = 1) -> tuple[str, ...]:
    """C13: what ending a turn there would cost. An open place that it takes will feed it."""
    holding, settings = view.holdings[place], view.settings
    will_take = holding.fortress is None and view.politics.hostile(army.side, holding.owner)
    if will_take or is_friendly_place(view, army.side, place):
        return ()
    name, toll = view.map.name(place), f"one element in {settings.attrition_one_in}"
    enemies = enemy_places(view, army.side)
    if settings.supply and not is_supplied(view, army.side, place, enemies.__contains__):
        return (f"No supplies can reach {name}: each turn outside it costs {toll} (C13).",)
    if settings.is_winter(view.turn + turns - 1):
        return (f"It will be winter: ending the turn outside {name} costs {toll} (C13).",)
    return ()
