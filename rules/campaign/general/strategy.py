"""Where the computer general sends its armies."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rules.campaign.general import siegecraft
from rules.campaign.general.intelligence import Intelligence, might
from rules.campaign.losses import liable
from rules.campaign.marches import quickest_ways
from rules.campaign.orders import (
    Hold,
    LeaveGarrison,
    March,
    Merge,
    OnArrival,
    Order,
    SetStance,
    Split,
    Stance,
    TakeUpGarrison,
)
from rules.campaign.position import (
    engaged_armies,
    garrison_of,
    is_barred,
    is_besieged,
    is_friendly_fortress,
    is_friendly_place,
    is_hostile_fortress,
    lines_are_closed,
)
from rules.campaign.state import Army
from rules.frozen import replace
from rules.siege.roster import survivors, take

# The worst odds at which it will seek a battle, accept one, and begin a siege.
TO_ATTACK = 0.9
TO_STAND = 0.7
TO_BESIEGE = 1.2
# It looks this many turns ahead, and further only if there is nothing to do nearer.
HORIZONS = (2, 8)
TOKEN_GARRISON = 3


@dataclass(frozen=True)
class _Way:
    turns: int
    path: tuple[str, ...]

    @property
    def place(self) -> str:
        return self.path[-1]


class Strategy:
    """The strongest army chooses first. The others take what is left, or go to its help."""

    def __init__(self, known: Intelligence) -> None:
        self._known, self._view = known, known.view
        self._committed: dict[str, float] = defaultdict(float)
        self._relieved: set[str] = set()
        self._rally: list[str] = []

    def orders(self) -> Iterator[Order]:
        view, known, frozen = self._view, self._known, engaged_armies(self._view)
        stacks: dict[tuple[str, bool], list[Army]] = defaultdict(list)
        for army in known.field_armies():
            if army.key not in frozen and army.resting_on != view.turn:
                stacks[army.place, army.sheltering].append(army)
        for leader, *others in stacks.values():
            yield from (Merge(army=each.key, into=leader.key) for each in others)
            yield from self._command(leader, might([leader, *others]))
        for place in view.sieges:
            if known.inside(place):
                yield siegecraft.defend(known, place, relief_is_coming=place in self._relieved)

    def _command(self, army: Army, strength: float) -> Iterator[Order]:
        view, known, here = self._view, self._known, army.place
        if is_besieged(view, army):
            return
        if self._stays_at_siege(army, strength):
            self._commit(here, strength)
            yield siegecraft.press(known, army)
            yield from self._stance(army, here, strength)
            return
        way = self._best_way(army, strength) or self._safe_way(army, strength)
        goal = way.place if way else here
        self._commit(goal, strength)
        yield from self._stance(army, goal if way and way.turns == 1 else here, strength)
        if way is None:
            yield Hold(army=army.key)
            return
        if way.turns == 1 and goal in view.sieges:
            self._relieved.add(goal)
        yield March(army=army.key, path=way.path, on_arrival=self._on_arrival(goal))
        yield from self._detachment(army, strength, goal) or self._garrison_duty(army)

    def _commit(self, place: str, strength: float) -> None:
        self._committed[place] += strength
        self._rally.append(place)

    def _stays_at_siege(self, army: Army, strength: float) -> bool:
        view, known, place = self._view, self._known, army.place
        if not is_hostile_fortress(view, army.side, place) or is_barred(view, army.side, place):
            return False
        strength += known.allies.get(place, 0)
        if lines_are_closed(view, place):
            return True
        return strength >= known.garrison(place) and strength >= TO_STAND * known.danger(place)

    def _stance(self, army: Army, place: str, strength: float) -> Iterator[SetStance]:
        strength = max(strength, self._committed[place]) + self._known.allies.get(place, 0)
        met = self._known.in_the_field.get(place) or self._known.danger(place)
        stance = Stance.GIVE_BATTLE if strength >= TO_STAND * met else Stance.AVOID_BATTLE
        if stance is not army.stance:
            yield SetStance(army=army.key, stance=stance)

    def _ways(self, army: Army, within: int) -> list[_Way]:
        stops = set(self._known.in_the_field)
        return [
            _Way(turns, path) for turns, path, _ in quickest_ways(self._view, army, stops, within)
        ]

    def _best_way(self, army: Army, strength: float) -> _Way | None:
        turns_left = self._view.settings.last_turn - self._view.turn + 1
        for horizon in HORIZONS:
            ways = self._ways(army, min(horizon, turns_left))
            scores = [
                self._gain(way, strength) / (way.turns + len(way.path) / 20) ** 1.5 for way in ways
            ]
            if scores and max(scores) > 0:
                return ways[scores.index(max(scores))]
        return None

    def _gain(self, way: _Way, strength: float) -> float:
        """What going there is worth: nothing if it is hopeless, or others will see to it."""
        view, known, place = self._view, self._known, way.place
        enemy, sent = known.in_the_field.get(place, 0), self._committed[place]
        friends = sent + known.allies.get(place, 0)
        besieged = place in view.sieges and is_friendly_place(view, known.side.key, place)
        if besieged:
            friends += might(known.inside(place)) / 2
        walls = known.garrison(place) if is_hostile_fortress(view, known.side.key, place) else 0
        if strength + friends < max(TO_ATTACK * enemy, TO_STAND * known.danger(place)):
            return 0
        if sent and sent >= 1.5 * max(enemy, known.danger(place), 2 * walls):
            return 0
        odds = min(2, (strength + friends) / enemy) if enemy else 0
        gain = odds * enemy / 25 + (known.worth(place) if besieged else 0)
        arrival = view.turn + way.turns - 1
        if known.is_hostile(place) and view.holdings[place].barred_on < arrival:
            gain += self._conquest(place, strength + friends, walls, arrival)
        # C6: those who arrive together fight together, so a hard task draws the others to it.
        return 1.5 * gain if sent else gain

    def _conquest(self, place: str, strength: float, walls: float, arrival: int) -> float:
        worth = self._known.worth(place) + walls / 20
        if not walls or siegecraft.can_storm(self._known, place, strength):
            return worth
        if strength < TO_BESIEGE * walls or self._view.settings.is_winter(arrival):
            return 0
        return worth / 2

    def _safe_way(self, army: Army, strength: float) -> _Way | None:
        """With nothing to gain, it joins a stronger army, or else makes for a fortress."""
        view, known = self._view, self._known
        ways = [
            way for way in self._ways(army, HORIZONS[-1]) if way.place not in known.in_the_field
        ]
        if army.place in self._rally:
            return None
        joining = next((way for way in ways if way.place in self._rally), None)
        if joining and strength >= TO_STAND * known.danger(joining.path[0]):
            return joining
        if is_friendly_fortress(view, army.side, army.place):
            return None
        return next((way for way in ways if is_friendly_fortress(view, army.side, way.place)), None)

    def _on_arrival(self, place: str) -> OnArrival | None:
        if not is_hostile_fortress(self._view, self._known.side.key, place):
            return None
        storm = siegecraft.can_storm(self._known, place, self._committed[place])
        return OnArrival.ASSAULT if storm else OnArrival.BLOCKADE

    def _detachment(self, army: Army, strength: float, goal: str) -> list[Order]:
        """An army far stronger than its task needs sends a command off to take something else."""
        known, generals = self._known, [unit for unit in army.units if unit.role]
        if len(generals) < 2:
            return []
        command = max(unit.command for unit in generals)
        units = tuple(unit for unit in army.units if unit.command == command)
        wing = replace(army, units=units)
        needed = max(
            1.5 * max(known.danger(goal), known.danger(army.place)),
            siegecraft.BY_LADDER * known.garrison(goal) * known.is_hostile(goal),
            self._view.settings.large_army,
        )
        size = might([wing])
        if size < self._view.settings.middling_army or strength - size < needed:
            return []
        way = self._best_way(wing, size)
        if way is None or way.place == goal:
            return []
        self._commit(way.place, size)
        return [Split(army=army.key, units={u.key: u.count for u in units}, path=way.path)]

    def _garrison_duty(self, army: Army) -> list[Order]:
        """It leaves a few men in an empty fortress, and draws on a garrison far from danger."""
        view, place = self._view, army.place
        if view.holdings[place].owner != army.side or not view.holdings[place].fortress:
            return []
        garrison = garrison_of(view, place)
        source = garrison or army
        troops = sorted(
            (unit for unit in liable(source) if not unit.role), key=lambda u: (u.price, u.key)
        )
        token = take(troops, TOKEN_GARRISON)
        if garrison is None:
            affordable = army.ap >= view.settings.middling_army
            return [LeaveGarrison(army=army.key, units=token)] if affordable else []
        spare = {unit.key: unit.count for unit in survivors(troops, token)}
        if place == self._known.side.capital or self._known.danger(place) or not spare:
            return []
        return [TakeUpGarrison(army=army.key, units=spare)]
