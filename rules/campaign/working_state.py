"""A copy of the state that effects can change in place, with an index of what is where."""

from collections import defaultdict

from rules.campaign.politics import Politics
from rules.campaign.position import is_inside
from rules.campaign.state import Army, State


class WorkingState:
    def __init__(self, state: State) -> None:
        self.map, self.settings = state.map, state.settings
        self.next_settings = state.next_settings
        self.turn, self.phase, self.winner = state.turn, state.phase, state.winner
        self.sides = dict(state.sides)
        self.holdings = dict(state.holdings)
        self.armies = dict(state.armies)
        self.politics = Politics(state.treaties)
        self.offers = {(offer.by, offer.to): offer for offer in state.offers}
        self.sieges = dict(state.sieges)
        self.engagements = dict(state.engagements)
        self.sightings = dict(state.sightings)
        self.scheduled = dict(state.scheduled)
        self._index: dict[str, list[str]] | None = None

    def state(self) -> State:
        return State(
            map=self.map,
            settings=self.settings,
            next_settings=self.next_settings,
            turn=self.turn,
            phase=self.phase,
            winner=self.winner,
            sides=self.sides,
            holdings=self.holdings,
            armies=self.armies,
            treaties=self.politics.treaties,
            offers=tuple(self.offers[sides] for sides in sorted(self.offers)),
            sieges=self.sieges,
            engagements=self.engagements,
            sightings=self.sightings,
            scheduled=self.scheduled,
        )

    # What is where. Always in the order of the keys, so that listing order decides nothing (C5).

    @property
    def _at(self) -> dict[str, list[str]]:
        """The armies' keys by place. Made when first asked for, which folding never does."""
        if self._index is None:
            self._index = defaultdict(list)
            for key, army in self.armies.items():
                self._index[army.place].append(key)
        return self._index

    def all_armies(self) -> list[Army]:
        return [self.armies[key] for key in sorted(self.armies)]

    def occupied(self) -> list[str]:
        return sorted(place for place, keys in self._at.items() if keys)

    def shared(self) -> list[str]:
        """The places with armies of more than one side."""
        return sorted(
            place
            for place, keys in self._at.items()
            if len(keys) > 1 and len({self.armies[key].side for key in keys}) > 1
        )

    def armies_at(self, place: str) -> list[Army]:
        return [self.armies[key] for key in sorted(self._at.get(place, ()))]

    def in_the_open(self, place: str) -> list[Army]:
        return [army for army in self.armies_at(place) if not is_inside(self, army)]

    def inside(self, place: str) -> list[Army]:
        return [army for army in self.armies_at(place) if is_inside(self, army)]

    def has_enemy(self, side: str | None, place: str) -> bool:
        hostile = self.politics.hostile
        return any(hostile(side, self.armies[key].side) for key in self._at.get(place, ()))

    # For effects alone.

    def put(self, army: Army) -> None:
        key = army.key
        if self._index is not None:
            if before := self.armies.get(key):
                self._index[before.place].remove(key)
            self._index[army.place].append(key)
        self.armies[key] = army

    def remove(self, key: str) -> None:
        army = self.armies.pop(key)
        if self._index is not None:
            self._index[army.place].remove(key)
