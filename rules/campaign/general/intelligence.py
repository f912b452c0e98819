"""What the computer general makes of its sightings. Strengths are estimates, in AP."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from rules.campaign.map import spread
from rules.campaign.position import is_friendly_place, is_inside
from rules.campaign.prestige import standings
from rules.campaign.sight import band_floors
from rules.campaign.state import Army, Band, Banner, Side, Sighting
from rules.campaign.view import View


def might(armies: Iterable[Army]) -> float:
    return float(sum(army.ap for army in armies))


class Intelligence:
    def __init__(self, view: View, side: Side) -> None:
        self.view, self.side = view, side
        floors = band_floors(view.settings)
        middles = [(low + high) / 2 for low, high in pairwise([*floors, 1.4 * floors[-1]])]
        self._guess = dict(zip(Band, middles, strict=True))
        self._in_sight = set(view.in_sight)
        self._respect = {key: self._respect_for(rival) for key, rival in view.sides.items()}
        self.in_the_field: dict[str, float] = defaultdict(float)
        self.behind_walls: dict[str, float] = defaultdict(float)
        self.allies: dict[str, float] = defaultdict(float)
        self._near: dict[str, list[float]] = defaultdict(list)
        for sighting in view.sightings:
            self._note(sighting)
        for sighting in view.last_seen:
            recent = sighting.garrison or sighting.turn >= view.turn - 1
            if recent and sighting.place not in self._in_sight:
                self._note(sighting)

    def _respect_for(self, rival: Banner) -> float:
        """Points do not tell how troops fight, so it learns from who has lately been winning."""

        def lately(side: Banner) -> int:
            return sum(each.prestige for each in side.awards if each.turn >= self.view.turn - 2)

        return min(1.5, max(0.85, 1 + (lately(rival) - lately(self.side)) / 30))

    def _note(self, sighting: Sighting) -> None:
        view, place, guess = self.view, sighting.place, self._guess[sighting.band]
        if view.politics.friendly(self.side.key, sighting.side):
            self.allies[place] += guess
        if not view.politics.hostile(self.side.key, sighting.side):
            return
        walled = sighting.sheltering or (sighting.garrison and view.holdings[place].fortress)
        if sighting.side and not walled:
            guess *= self._respect[sighting.side]
        (self.behind_walls if walled else self.in_the_field)[place] += guess
        if sighting.side and not (sighting.garrison or walled):
            for distance, near, _ in spread(view.map.land, [place]):
                if distance > view.settings.march_points:
                    break
                self._near[near].append(guess)

    def is_hostile(self, place: str) -> bool:
        return self.view.politics.hostile(self.side.key, self.view.holdings[place].owner)

    def danger(self, place: str) -> float:
        """The strongest enemy known to be within a turn's march, and half of any others."""
        near = self._near.get(place)
        return max((max(near) + sum(near)) / 2, self.in_the_field.get(place, 0)) if near else 0

    def garrison(self, place: str) -> float:
        """A fortress that nobody has looked into is taken to have a small garrison."""
        if place in self.behind_walls or place in self._in_sight:
            return self.behind_walls.get(place, 0)
        return self._guess[Band.SMALL] if self.view.holdings[place].fortress else 0

    def field_armies(self) -> list[Army]:
        """Its own, the strongest first."""
        armies = (army for army in self.view.armies.values() if not army.garrison)
        return sorted(armies, key=lambda army: -army.ap)

    def inside(self, place: str) -> list[Army]:
        return [army for army in self.view.armies_at(place) if is_inside(self.view, army)]

    def outside(self, place: str) -> list[Army]:
        return [army for army in self.view.armies_at(place) if not is_inside(self.view, army)]

    def needs_relief(self, place: str) -> bool:
        return place in self.view.sieges and is_friendly_place(self.view, self.side.key, place)

    def needs_guard(self, place: str) -> bool:
        """One of its prized places, with more enemies at hand than the garrison could keep out."""
        is_own = self.view.holdings[place].owner == self.side.key
        if not (is_own and place in self._near and self.is_prized(place)):
            return False
        return place not in self.view.sieges and self.danger(place) > 2 * might(self.inside(place))

    def help_at(self, place: str) -> float:
        """Allies, and the half of a besieged garrison that is sure to get out (C10)."""
        sortie = might(self.inside(place)) / 2 if self.needs_relief(place) else 0
        return self.allies.get(place, 0) + sortie

    def is_prized(self, place: str) -> bool:
        wanted = any(place in objective.places for objective in self.side.objectives)
        return wanted or place == self.side.capital

    @cached_property
    def forbidden(self) -> str | None:
        """The last free rival's capital, if taking it would end the campaign in defeat (C15)."""
        view = self.view
        rivals = [it for it in view.sides.values() if it.key != self.side.key and not it.overlord]
        if len(rivals) != 1 or not view.settings.tribute or view.turn == view.settings.last_turn:
            return None
        totals = {row.side: row.total for row in standings(view)}
        return rivals[0].capital if totals[self.side.key] < max(totals.values()) else None

    def worth(self, place: str) -> float:
        """Roughly the prestige that holding a place, or taking it, would bring."""
        view, holding = self.view, self.view.holdings[place]
        # What is taken from a rival is worth more than what is taken from nobody.
        value = view.settings.place_prestige * (1.5 if holding.owner else 1.0)
        value += float(view.map.place[place].income) / 10
        if holding.fortress:
            value += view.settings.fortress_prestige
        if holding.owner and view.sides[holding.owner].capital == place:
            value *= 4 if place == self.side.capital else 1.5
        goals = (goal for goal in self.side.objectives if place in goal.places)
        return value + sum(goal.prestige / len(goal.places) for goal in goals)
