"""Where the enemy's armies may go this turn, and where a march would meet them (C5)."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.campaign.chances import battle_odds
from rules.campaign.general.intelligence import Foe, Intelligence, might
from rules.campaign.general.prizes import Prizes
from rules.campaign.map import spread
from rules.campaign.position import can_sail_from, is_friendly_place, is_hostile_fortress

Course = tuple[tuple[float, str], ...]
"""Each place of a turn's march, the start first, with the fraction of the turn spent on arrival."""

_USUAL_SKILL = 0.7
_IDLING = 1.0
"""What it takes an enemy to see in a move that gains nothing."""
_UNLIKELY = 0.02


@dataclass(eq=False)
class Move:
    """One thing that a foe may do. `harm` is what that would cost if nobody stopped it."""

    foe: Foe
    course: Course
    harm: float
    chance: float
    met_by: dict[str, float] = field(default_factory=dict)
    """The strength already sent to meet it, by place."""


def meeting(ours: Course, theirs: Course) -> str | None:
    """An army is at one place until the moment that it reaches the next."""
    here = [ours[0][1], theirs[0][1]]
    steps = [(moment, 1, place) for moment, place in theirs[1:]]
    steps += [(moment, 0, place) for moment, place in ours[1:]]
    for _, who, place in sorted(steps, key=lambda step: step[0]):
        here[who] = place
        if here[0] == here[1]:
            return place
    return here[0] if here[0] == here[1] else None


class Anticipation:
    def __init__(self, known: Intelligence, prizes: Prizes) -> None:
        self._known, self._view, self._prizes = known, known.view, prizes
        self._through: dict[str, list[Move]] = defaultdict(list)
        for foe in known.foes.values():
            for move in self._moves(foe):
                for _, place in move.course:
                    self._through[place].append(move)

    def meetings(self, course: Course) -> list[tuple[Move, str]]:
        near = dict.fromkeys(move for _, place in course for move in self._through.get(place, ()))
        return [(move, place) for move in near if (place := meeting(course, move.course))]

    def _moves(self, foe: Foe) -> Iterator[Move]:
        foresight = self._known.temper.foresight
        courses = list(self._courses(foe)) if foe.can_march and foresight else [((0, foe.place),)]
        weights = [self._appeal(foe, course) ** foresight for course in courses]
        for course, weight in zip(courses, weights, strict=True):
            if (chance := foe.certainty * weight / sum(weights)) > _UNLIKELY:
                end = course[-1][1]
                is_ours = is_friendly_place(self._view, self._known.side.key, end)
                harm = self._gain(foe, end) * is_ours * self._known.temper.vigilance
                yield Move(foe, course, harm, chance)

    def _courses(self, foe: Foe) -> Iterator[Course]:
        view, settings = self._view, self._view.settings
        points = settings.march_points
        points = (points + 1) // 2 if settings.is_winter(view.turn) else points
        courses: dict[str, Course] = {}
        for cost, place, before in spread(
            view.map.land, [foe.place], lambda it: not is_hostile_fortress(view, foe.side, it)
        ):
            if cost > points:
                break
            courses[place] = (*courses.get(before, ()), (cost / points, place))
        by_sea = view.map.sea[foe.place] if can_sail_from(view, foe.side, foe.place) else {}
        for place in (*view.map.land[foe.place], *by_sea):
            courses.setdefault(place, ((0, foe.place), (1, place)))
        return iter(courses.values())

    def _gain(self, foe: Foe, place: str) -> float:
        holding = self._view.holdings[place]
        if not self._view.politics.hostile(foe.side, holding.owner):
            return 0
        walled = holding.fortress is not None
        chance = self._prizes.chance_of_taking(place, foe.strength, _USUAL_SKILL) if walled else 1
        return chance * self._prizes.place(place)

    def _appeal(self, foe: Foe, course: Course) -> float:
        moment, place = course[-1]
        appeal = _IDLING + self._gain(foe, place)
        if place in self._view.sieges:
            appeal += self._prizes.place(place) / 3
        if ours := might(self._known.outside(place)):
            appeal = (appeal + _IDLING) * (
                0.3 + battle_odds(self._view.settings, foe.strength, ours).win
            )
        return appeal * (1.5 if len(course) == 1 else 1.2 - 0.4 * moment)
