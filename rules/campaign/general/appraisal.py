"""What the computer general expects of each march that is open to an army."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import ceil

from rules.campaign.chances import battle_odds, skill_at_walls
from rules.campaign.general.anticipation import Anticipation, Course, Move
from rules.campaign.general.intelligence import Intelligence
from rules.campaign.general.prizes import Prizes
from rules.campaign.map import spread
from rules.campaign.marches import quickest_ways, supply_warnings
from rules.campaign.position import is_depot, legs, lines_are_closed, speed
from rules.campaign.state import Army

# How many turns it looks ahead, and how many if there is nothing to do so near.
NEAR, FAR = 3, 8
_GOALS = 6


@dataclass(frozen=True)
class Way:
    """This turn's march. With no path, the army stays where it is."""

    place: str
    path: tuple[str, ...]
    meetings: Sequence[tuple[Move, str]]


@dataclass(frozen=True)
class Plan:
    army: Army
    way: Way
    value: float
    goal: str | None
    """What it means to go on to."""
    strength: float


class Appraisal:
    """Each plan is valued by what it adds to those already adopted."""

    def __init__(self, known: Intelligence) -> None:
        self._known, self._view = known, known.view
        self.prizes = Prizes(known)
        self._enemy = Anticipation(known, self.prizes)
        self.sent: dict[str, float] = defaultdict(float)
        self._claims: dict[str | None, int] = defaultdict(int)
        self._ways: dict[tuple[str, int, bool], list[Way]] = {}
        self._distances: dict[str, dict[str, int]] = {}

    def adopt(self, plan: Plan, times: int = 1) -> None:
        self.sent[plan.way.place] += times * plan.strength
        self._claims[plan.goal] += times
        for move, place in plan.way.meetings:
            move.met_by[place] = move.met_by.get(place, 0) + times * plan.strength

    def drop(self, plan: Plan) -> None:
        self.adopt(plan, -1)

    def plans(self, army: Army) -> list[Plan]:
        """The best first."""
        strength, skill = float(army.ap), skill_at_walls(army.units)
        goals = self._goals(army, strength, skill, NEAR) or self._goals(army, strength, skill, FAR)
        plans = []
        for way in self._open_to(army):
            later, goal = self._onward(way.place, goals, speed(self._view, army))
            fighting, unhindered = self._fighting(army, strength, way)
            arrival = self._arrival(army, strength, skill, way.place)
            value = fighting + unhindered * arrival + (1 + unhindered) / 2 * later
            plans.append(Plan(army, way, value - len(way.path) / 100, goal, strength))
        return sorted(plans, key=lambda plan: -plan.value)

    def _open_to(self, army: Army) -> list[Way]:
        view = self._view
        asked = army.place, speed(view, army), army.sheltering
        if asked not in self._ways:
            is_shut_in = army.sheltering and lines_are_closed(view, army.place)
            found = () if is_shut_in else quickest_ways(view, army, set(), 1)
            self._ways[asked] = [self._way(army, path) for path in ((), *(it[1] for it in found))]
        return self._ways[asked]

    def _way(self, army: Army, path: tuple[str, ...]) -> Way:
        course: Course = ((0, army.place), *legs(self._view, army, path))
        meetings = self._enemy.meetings(course)
        if army.sheltering and path:
            meetings = [(move, place) for move, place in meetings if place != army.place]
        return Way(course[-1][1], path, meetings)

    def _fighting(self, army: Army, strength: float, way: Way) -> tuple[float, float]:
        """What it expects of the enemies that it may meet, and the chance that it meets none."""
        total = 0.0
        hindered: dict[int, float] = defaultdict(float)
        for move, place in way.meetings:
            hindered[id(move.foe)] += move.chance
            others = move.met_by.get(place, 0)
            if army.sheltering and not way.path:
                total += move.chance * move.harm / 2
                continue
            value = self._battle(move, place, others + strength)
            if others > 1:
                value -= self._battle(move, place, others)
            elif sum(move.met_by.values()) < 1:
                value += move.harm
            total += move.chance * value
        unhindered = 1.0
        for chance in hindered.values():
            unhindered *= 1 - chance
        return total, unhindered

    def _battle(self, move: Move, place: str, strength: float) -> float:
        known, prizes = self._known, self.prizes
        is_walled, worth = self._view.holdings[place].fortress, prizes.place(place)
        if_won = if_lost = 0.0
        if known.is_hostile(place) and place != prizes.forbidden:
            if_won = worth / 5 if is_walled else worth
            if_lost = self._view.settings.fortress_prestige * (place in self._view.sieges)
        elif known.needs_relief(place):
            if_won, if_lost = self._view.settings.fortress_prestige + move.harm, 0.7 * move.harm
        elif known.is_own(place):
            if_lost = 0.4 * move.harm * (place == move.course[-1][1]) if is_walled else worth
        return prizes.battle(strength + known.help_at(place), move.foe.strength, if_won, if_lost)

    def _arrival(self, army: Army, strength: float, skill: float, place: str) -> float:
        value = self._prize(place, strength, skill)
        if supply_warnings(self._view, army, place):
            value += self.prizes.blood(0, strength / self._view.settings.attrition_one_in) / 2
        return value

    def _prize(self, place: str, strength: float, skill: float) -> float:
        known, sent = self._known, self.sent.get(place, 0)
        if known.is_hostile(place):
            before = self.prizes.conquest(place, sent, skill) if sent > 1 else 0
            return self.prizes.conquest(place, sent + strength, skill) - max(0, before)
        if sent < 1 and is_depot(self._view, known.side.key, place):
            return float(known.side.treasury) * self.prizes.an_ap / 3
        return 0

    def _goals(self, army: Army, strength: float, skill: float, within: int) -> dict[str, float]:
        """The few places that it would most like to be at on a later turn."""
        view, known, prizes = self._view, self._known, self.prizes
        found = []
        for turns, path, _ in quickest_ways(view, army, set(), min(within, prizes.turns_left + 1)):
            place = path[-1]
            value = self._prize(place, strength, skill)
            if enemy := known.in_the_field.get(place):
                value *= battle_odds(view.settings, strength, enemy).win
                stake = prizes.place(place) / 2 if known.needs_relief(place) else 0
                value += max(0, prizes.battle(strength + known.help_at(place), enemy, stake)) / 2
            elif place == known.side.capital and known.danger(place) > known.garrison(place):
                value += prizes.place(place) / 10
            if (value := value / (1 + self._claims[place])) > 0:
                found.append((value * known.temper.patience**turns, place, value))
        return {place: value for _, place, value in sorted(found, reverse=True)[:_GOALS]}

    def _onward(self, start: str, goals: dict[str, float], pace: int) -> tuple[float, str | None]:
        best: tuple[float, str | None] = 0, None
        for goal, value in goals.items():
            distance = self._distances_from(goal).get(start)
            if distance and (turns := ceil(distance / pace)) <= self.prizes.turns_left:
                worth = value * self._known.temper.patience ** (0.7 * turns + 0.3 * distance / pace)
                best = max(best, (worth, goal), key=lambda each: each[0])
        return best

    def _distances_from(self, goal: str) -> dict[str, int]:
        if goal not in self._distances:
            furthest = FAR * self._view.settings.march_points
            steps = takewhile(lambda it: it[0] <= furthest, spread(self._known.links, [goal]))
            self._distances[goal] = {place: distance for distance, place, _ in steps}
        return self._distances[goal]
