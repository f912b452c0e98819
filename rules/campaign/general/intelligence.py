"""What the computer general makes of its sightings. Strengths are estimates, in AP."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rules.campaign.chances import likely_strength
from rules.campaign.general.temper import Temper
from rules.campaign.map import Links, spread
from rules.campaign.position import is_friendly_place, is_inside
from rules.campaign.state import Army, Band, Banner, Side, Sighting
from rules.campaign.view import View

_STILL_THERE = 0.5
"""The chance that an army which has just passed out of sight is where it was."""


def might(armies: Iterable[Army]) -> float:
    return float(sum(army.ap for army in armies))


@dataclass
class Foe:
    """All of one side's troops that stand in the open at a place."""

    side: str | None
    place: str
    strength: float = 0
    certainty: float = 0
    can_march: bool = False


class Intelligence:
    def __init__(self, view: View, side: Side, temper: Temper) -> None:
        self.view, self.side, self.temper = view, side, temper
        self._guess = {band: likely_strength(view.settings, band) for band in Band}
        self._in_sight = set(view.in_sight)
        self._respect = {key: self._respect_for(rival) for key, rival in view.sides.items()}
        self.foes: dict[tuple[str | None, str], Foe] = {}
        self.in_the_field: dict[str, float] = defaultdict(float)
        self.allies: dict[str, float] = defaultdict(float)
        self._behind_walls: dict[str, float] = defaultdict(float)
        self._danger: dict[str, float] = defaultdict(float)
        for sighting in view.sightings:
            self._note(sighting, 1)
        for sighting in view.last_seen:
            recent = sighting.garrison or sighting.turn >= view.turn - 1
            if recent and sighting.place not in self._in_sight:
                self._note(sighting, 1 if sighting.garrison else _STILL_THERE)
        for foe in self.foes.values():
            self._note_reach(foe)

    def _respect_for(self, rival: Banner) -> float:
        """Points do not tell how troops fight, so it learns from who has lately been winning."""

        def lately(side: Banner) -> int:
            return sum(each.prestige for each in side.awards if each.turn >= self.view.turn - 2)

        return min(1.3, max(0.9, 1 + (lately(rival) - lately(self.side)) / 80))

    def _note(self, sighting: Sighting, certainty: float) -> None:
        view, place, guess = self.view, sighting.place, self._guess[sighting.band]
        if view.politics.friendly(self.side.key, sighting.side):
            self.allies[place] += guess
        if not view.politics.hostile(self.side.key, sighting.side):
            return
        if sighting.sheltering or (sighting.garrison and view.holdings[place].fortress):
            self._behind_walls[place] += guess
            return
        guess *= self._respect.get(sighting.side or "", 1) * self.temper.wariness
        self.in_the_field[place] += guess
        foe = self.foes.setdefault((sighting.side, place), Foe(sighting.side, place))
        foe.strength += guess
        foe.certainty = max(foe.certainty, certainty)
        foe.can_march |= bool(sighting.side) and not sighting.garrison

    def _note_reach(self, foe: Foe) -> None:
        for distance, near, _ in spread(self.links, [foe.place] * foe.can_march):
            if distance > self.view.settings.march_points:
                break
            self._danger[near] = max(self._danger[near], foe.strength)

    @cached_property
    def links(self) -> Links:
        """The routes, with a crossing at the cost of the whole turn that it takes."""
        roads, turn = self.view.map, self.view.settings.march_points
        return {
            key: {**dict.fromkeys(sea, turn), **roads.land[key]} for key, sea in roads.sea.items()
        }

    def is_hostile(self, place: str) -> bool:
        return self.view.politics.hostile(self.side.key, self.view.holdings[place].owner)

    def is_own(self, place: str) -> bool:
        return self.view.holdings[place].owner == self.side.key

    def danger(self, place: str) -> float:
        """The strongest enemy known to be within a turn's march."""
        return self._danger.get(place, 0)

    def garrison(self, place: str) -> float:
        """A fortress that nobody has looked into is taken to have a small garrison."""
        if self.is_own(place):
            return might(self.inside(place))
        if place in self._behind_walls or (place in self._in_sight and self.is_hostile(place)):
            return self._behind_walls.get(place, 0)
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

    def help_at(self, place: str) -> float:
        """Allies, and the half of a besieged garrison that is sure to get out (C10)."""
        sortie = might(self.inside(place)) / 2 if self.needs_relief(place) else 0
        return self.allies.get(place, 0) + sortie

    def is_prized(self, place: str) -> bool:
        wanted = any(place in objective.places for objective in self.side.objectives)
        return wanted or place == self.side.capital

    def garrison_wanted(self, place: str) -> float:
        """For a fortress of its own. Walls do most of the work, and troops are needed elsewhere."""
        small = self._guess[Band.SMALL]
        if place == self.side.capital:
            return max(small, 0.4 * self.danger(place))
        return self.temper.garrisons * small * (0.9 if self.is_prized(place) else 0.6)
