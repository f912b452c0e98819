"""What the computer general thinks each march would gain it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign.general.intelligence import Intelligence, might
from rules.campaign.general.siegecraft import can_storm
from rules.campaign.marches import quickest_ways
from rules.campaign.position import is_hostile_fortress, speed
from rules.campaign.state import Army

# The worst odds at which it will seek a battle, accept one, and begin a siege.
TO_ATTACK = 1.0
TO_STAND = 0.7
TO_BESIEGE = 1.2
# The odds at which a task has troops enough.
AMPLE = 1.5
# How much better a new goal must be before it turns an army from the march it is on.
RESOLVE = 2.0
# How many turns an army will stand guard.
PATIENCE = 1
# How many turns it looks ahead, and how many if there is nothing to do so near.
NEAR, FAR = 2, 8


@dataclass(frozen=True)
class Stack:
    """An army, with the smaller ones at its place that are about to merge into it."""

    army: Army
    others: tuple[Army, ...]
    strength: float


@dataclass(frozen=True)
class Way:
    """With no path, it is to stay where it is."""

    place: str
    turns: int = 1
    path: tuple[str, ...] = ()


Help = list[tuple[Stack, Way]]


class Appraisal:
    def __init__(self, known: Intelligence) -> None:
        self._known, self._view = known, known.view
        self.committed: dict[str, float] = {}
        self._found: dict[tuple[str, int, int], list[Way]] = {}

    def commit(self, place: str, strength: float) -> None:
        self.committed[place] = self.committed.get(place, 0) + strength

    def far(self, stack: Stack) -> list[Way]:
        return self._ways(stack, FAR)

    def _ways(self, stack: Stack, within: int) -> list[Way]:
        within = min(within, self._view.settings.last_turn - self._view.turn + 1)
        # Armies at one place that march at one speed have the same ways open to them.
        asked = stack.army.place, speed(self._view, stack.army), within
        if asked not in self._found:
            found = quickest_ways(self._view, stack.army, set(self._known.in_the_field), within)
            self._found[asked] = [Way(path[-1], turns, path) for turns, path, _ in found]
        return self._found[asked]

    def best_way(self, stack: Stack, free: Sequence[Stack] = ()) -> tuple[Way | None, Help]:
        """The march that gains most for its length, and any `free` armies that must go too."""
        at_hand: dict[str, Help] = defaultdict(list)
        for other in free:
            for way in self._ways(other, 1):
                at_hand[way.place].append((other, way))
        here = stack.army.place
        # Two armies that each stood guard against the other would never move again.
        is_restless = self._view.turn - stack.army.arrived > PATIENCE
        staying = [Way(here)] if self._known.needs_guard(here) and not is_restless else []
        # No distance is too great to save the capital.
        for horizon in (
            (FAR,) if self._known.needs_relief(self._known.side.capital) else (NEAR, FAR)
        ):
            ways = staying + self._ways(stack, horizon)
            plans = [self._plan(stack, way, at_hand[way.place]) for way in ways]
            score, best, helpers = max(plans, key=lambda plan: plan[0], default=(0, None, []))
            if score > 0:
                return best, helpers
        return None, []

    def _plan(self, stack: Stack, way: Way, at_hand: Help) -> tuple[float, Way, Help]:
        """It concentrates for what one army cannot do alone."""
        gain, helpers = self._gain(way, stack.strength), []
        if not gain and way.turns == 1 and at_hand:
            together = stack.strength + sum(other.strength for other, _ in at_hand)
            gain, helpers = self._gain(way, together) * stack.strength / together, at_hand
        if stack.army.path[-1:] == (way.place,):
            gain *= RESOLVE
        return gain / (way.turns + len(way.path) / 20) ** 1.5, way, helpers

    def _gain(self, way: Way, strength: float) -> float:
        """Roughly in prestige: nothing if it is hopeless, or if others will see to it."""
        view, known, place = self._view, self._known, way.place
        enemy, sent = known.in_the_field.get(place, 0), self.committed.get(place, 0)
        strength += sent + known.help_at(place)
        walls = known.garrison(place) if is_hostile_fortress(view, known.side.key, place) else 0
        if known.needs_guard(place):
            strength += might(known.inside(place))
        if strength < max(TO_ATTACK * enemy, TO_STAND * known.danger(place)):
            return 0
        if sent and sent >= AMPLE * max(enemy, known.danger(place), 2 * walls):
            return 0
        gain = min(2 * enemy, strength) / 25
        if known.needs_relief(place):
            gain += 2 * known.worth(place) + might(known.inside(place)) / 5
        elif way.turns == 1 and known.needs_guard(place):
            gain += known.worth(place) / 2
        arrival = view.turn + way.turns - 1
        is_open = place != known.forbidden and view.holdings[place].barred_on < arrival
        if known.is_hostile(place) and is_open:
            gain += self._conquest(place, strength, walls, arrival)
        return AMPLE * gain if sent else gain

    def _conquest(self, place: str, strength: float, walls: float, arrival: int) -> float:
        worth = self._known.worth(place) + walls / 10
        if not walls or can_storm(self._known, place, strength):
            return worth
        settings = self._view.settings
        too_late = arrival == settings.last_turn or settings.is_winter(arrival)
        return 0 if too_late or strength < TO_BESIEGE * walls else worth / 2
