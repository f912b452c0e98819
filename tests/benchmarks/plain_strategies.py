"""Ways of playing that need no thought, against which the computer general is measured."""

from contextlib import suppress

from rules.campaign.chances import likely_strength
from rules.campaign.checks import OrderBook
from rules.campaign.marches import quickest_ways
from rules.campaign.orders import Assault, March, Merge, OnArrival, Recruit, SetStance, Stance
from rules.campaign.position import engaged_armies, is_depot, is_hostile_fortress
from rules.reasons import Refusal


def _enemy_at(view, place):
    seen = (it for it in (*view.sightings, *view.last_seen) if it.place == place)
    hostile = (it for it in seen if view.politics.hostile(view.side.key, it.side))
    return sum(likely_strength(view.settings, it.band) for it in hostile)


def _is_hostile(view, place):
    return view.politics.hostile(view.side.key, view.holdings[place].owner)


def _is_capital(view, place):
    return any(side.capital == place for side in view.sides.values())


def _armies(view):
    return sorted((it for it in view.armies.values() if not it.garrison), key=lambda it: -it.ap)


def _march(view, army, *wishes):
    """On the nearest place that meets the first wish that any does, to assault it."""
    ways = [path for _, path, _ in quickest_ways(view, army, set(), 8)]
    for is_wanted in wishes:
        if is_hostile_fortress(view, army.side, army.place) and is_wanted(army.place):
            return [Assault(army=army.key)]
        if path := next((path for path in ways if is_wanted(path[-1])), None):
            return [March(army=army.key, path=path, on_arrival=OnArrival.ASSAULT)]
    return []


def _weak(view, army):
    return lambda place: (
        _is_hostile(view, place)
        and not _is_capital(view, place)
        and _enemy_at(view, place) < army.ap
    )


def _raid(view, army):
    return _march(view, army, _weak(view, army))


def _hunt(view, army):
    prey = {it.place for it in view.sightings if not it.garrison}
    return _march(
        view, army, lambda it: it in prey and 0 < _enemy_at(view, it) < army.ap, _weak(view, army)
    )


def _plunder(view, army):
    def is_open(place):
        unguarded = not view.holdings[place].fortress and not _enemy_at(view, place)
        return unguarded and _is_hostile(view, place)

    return [SetStance(army=army.key, stance=Stance.AVOID_BATTLE), *_march(view, army, is_open)]


def _rush(view, army):
    def is_enemy_capital(place):
        return _is_capital(view, place) and _is_hostile(view, place)

    return _march(view, army, is_enemy_capital, lambda place: _is_hostile(view, place))


def _mass(view, army):
    host = _armies(view)[0]
    if army == host:
        return _raid(view, army)
    if army.place == host.place:
        return [Merge(army=army.key, into=host.key)]
    return _march(view, army, lambda place: place == host.place)


def _covet(view, army):
    wanted = {place for objective in view.side.objectives for place in objective.places}
    is_weak = _weak(view, army)
    return _march(view, army, lambda place: place in wanted and is_weak(place), is_weak)


def _sit(view, army):
    return []


def _recruits(view):
    """All the money, on the dearest foot, for an army if one is at a fortress."""
    side = view.side
    troops = max(side.recruiting, key=lambda it: (not it.type.is_mounted, it.price))
    spots = [(it.place, it.key) for it in _armies(view)] + [(side.capital, None)]
    count = min(200, int(side.treasury // troops.price))
    return [
        Recruit(place=place, troops=troops.key, count=count, army=army)
        for place, army in spots
        if is_depot(view, side.key, place)
    ][:1]


def _strategy(orders_for):
    def plan(view):
        book, accepted = OrderBook(view, view.side, engaged_armies(view)), []
        wished = [order for army in _armies(view) for order in orders_for(view, army)]
        for order in wished + _recruits(view):
            with suppress(Refusal):
                book.enter(order)
                accepted.append(order)
        return accepted

    return plan


STRATEGIES = {
    each.__name__.lstrip("_"): _strategy(each)
    for each in (_raid, _hunt, _plunder, _rush, _mass, _covet, _sit)
}
