"""Questions that can be asked alike of the whole campaign and of one side's view of it."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from rules.campaign.map import CampaignMap, spread
from rules.campaign.politics import Politics
from rules.campaign.rosters import chosen
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Army, Banner, Engagement, Force, Ground, Investment, Phase, State
from rules.results import Party
from rules.troops import TroopType
from rules.words import and_list

TRAIN = frozenset(each for each in TroopType if each.is_engine)
FOOT = frozenset(each for each in TroopType if each.fights and not each.is_mounted)


class Position(Protocol):
    @property
    def map(self) -> CampaignMap: ...
    @property
    def settings(self) -> CampaignSettings: ...
    @property
    def turn(self) -> int: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def politics(self) -> Politics: ...
    @property
    def sides(self) -> Mapping[str, Banner]: ...
    @property
    def holdings(self) -> Mapping[str, Ground]: ...
    @property
    def armies(self) -> Mapping[str, Army]: ...
    @property
    def sieges(self) -> Mapping[str, Investment]: ...
    @property
    def engagements(self) -> Mapping[str, Engagement]: ...

    def armies_at(self, place: str) -> Sequence[Army]: ...


def side_name(sides: Mapping[str, Banner], side: str | None) -> str:
    return "The neutrals" if side is None else sides[side].name


def force_name(position: State | Position, force: Force) -> str:
    allies = [side for side in force.sides if side != force.side]
    return and_list([side_name(position.sides, side) for side in (force.side, *allies)])


def is_friendly_place(position: Position, side: str | None, place: str) -> bool:
    return position.politics.friendly(side, position.holdings[place].owner)


def is_friendly_fortress(position: Position, side: str | None, place: str) -> bool:
    return position.holdings[place].fortress is not None and is_friendly_place(
        position, side, place
    )


def is_depot(position: Position, side: str | None, place: str) -> bool:
    """C14: troops are raised at an unbesieged friendly fortress."""
    return is_friendly_fortress(position, side, place) and place not in position.sieges


def is_hostile_fortress(position: Position, side: str | None, place: str) -> bool:
    holding = position.holdings[place]
    return holding.fortress is not None and position.politics.hostile(side, holding.owner)


def is_inside(position: Position, army: Army) -> bool:
    """Behind walls. The garrison of an unfortified place stands in the open."""
    return army.sheltering or (army.garrison and position.holdings[army.place].fortress is not None)


def is_besieged(position: Position, army: Army) -> bool:
    return army.place in position.sieges and is_inside(position, army)


def detachment(position: Position, army: Army, counts: Mapping[str, int]) -> Army:
    """C4: so many of an army's or a garrison's elements, as a field army in the same spot."""
    units = chosen(army.units, counts)
    return replace(army, units=units, garrison=False, sheltering=is_besieged(position, army))


def lines_are_closed(position: Position, place: str) -> bool:
    holding = position.holdings[place]
    if holding.fortress is None or place not in position.sieges:
        return False
    return not holding.works.gaps(holding.fortress)


def besieging_party(position: Position, engagement: Engagement) -> Party | None:
    siege = position.sieges.get(engagement.place)
    return next((p for p in Party if siege and siege.besieger in engagement.force(p).sides), None)


def is_barred(position: Position, side: str | None, place: str) -> bool:
    """C12: a side that gave up a siege, and its allies, may not begin it again next turn."""
    holding = position.holdings[place]
    return side in holding.barred and position.turn <= holding.barred_on


def may_be_summoned(position: Position, place: str) -> bool:
    """C19: any fortress but a capital, which is never given up without an order."""
    holding = position.holdings[place]
    is_capital = holding.owner is not None and position.sides[holding.owner].capital == place
    has_summons = position.settings.summons and not position.settings.by_one_die
    return has_summons and holding.fortress is not None and not is_capital


def garrison_of(position: Position, place: str) -> Army | None:
    return next((army for army in position.armies_at(place) if army.garrison), None)


def engaged_armies(position: Position) -> set[str]:
    """C7: between turns these are the armies frozen by a game held over."""
    return {
        army
        for engagement in position.engagements.values()
        for force in (engagement.attacker, engagement.defender)
        for army in (*force.armies, *force.lenders)
    }


def engaged_places(position: Position) -> set[str]:
    return {engagement.place for engagement in position.engagements.values()}


def open_stretch(position: Position, army: Army, path: Sequence[str]) -> Sequence[str]:
    """The path, as far as the first place that is closed to the army."""
    if position.politics.at_peace_with(army.side):
        for index, place in enumerate(path):
            if is_closed_to(position, army, place):
                return path[:index]
    return path


def is_closed_to(position: Position, army: Army, place: str) -> bool:
    """C2: the land of a side at peace, unless the army was caught in it and is on its way out."""
    owner = position.holdings[place].owner
    return (
        owner in position.politics.at_peace_with(army.side)
        and position.holdings[army.place].owner != owner
    )


def can_sail_from(position: Position, side: str | None, place: str) -> bool:
    """C1."""
    return position.map.place[place].port and is_friendly_place(position, side, place)


def march_points(settings: CampaignSettings, army: Army, turn: int) -> int:
    """C5, without any that an event has brought."""
    points = settings.mounted_march_points
    for unit in army.units:
        if unit.type in TRAIN:
            points = settings.train_march_points
            break
        if unit.type in FOOT:
            points = settings.march_points
    return (points + 1) // 2 if settings.is_winter(turn) else points


def speed(position: Position, army: Army) -> int:
    return march_points(position.settings, army, position.turn) + army.extra_march


def fortified(position: Position) -> set[str]:
    return {place for place, holding in position.holdings.items() if holding.fortress}


def arrivals(
    position: Position, army: Army, path: Sequence[str], fortresses: Container[str]
) -> list[float]:
    """C5: the fraction of this turn at which it would reach each place on the path.

    They end with its march points, or at one of the `fortresses` that is hostile.
    """
    points = speed(position, army)
    spent, here, land = 0, army.place, position.map.land
    moments: list[float] = []
    for place in open_stretch(position, army, path):
        cost = land[here].get(place)
        if cost is None:
            return [1] if not spent and can_sail_from(position, army.side, here) else moments
        spent += cost
        if spent > points:
            return moments or [1]
        moments.append(spent / points)
        if place in fortresses and is_hostile_fortress(position, army.side, place):
            break
        here = place
    return moments


def legs(position: Position, army: Army, path: Sequence[str]) -> list[tuple[float, str]]:
    moments = arrivals(position, army, path, fortified(position))
    return list(zip(moments, path, strict=False))


def is_supplied(
    position: Position, side: str | None, place: str, has_enemy: Callable[[str], bool]
) -> bool:
    """C13: at a friendly place, or with a path free of enemies to one within range."""

    def is_free(other: str) -> bool:
        return not has_enemy(other) and not is_hostile_fortress(position, side, other)

    for distance, other, _ in spread(position.map.land, [place], is_free):
        if distance > position.settings.supply_range:
            break
        if is_friendly_place(position, side, other) and (other == place or is_free(other)):
            return True
    return False
