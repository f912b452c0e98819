"""A working copy of the state, changed only by events. Folding and resolving both use it."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from typing import TypedDict, Unpack

from rules.campaign.effects import Effect, MoveArmy, PutArmy, PutHolding
from rules.campaign.events import Event, Happening
from rules.campaign.lots import Lots
from rules.campaign.politics import Politics
from rules.campaign.position import is_inside
from rules.campaign.state import Army, Holding, State
from rules.dice import Dice, TypedDice
from rules.frozen import unfinished
from rules.troops import army_points

# Copying a blank event takes half as long as building one.
_BLANK = Event(kind=Happening.NOTED, turn=0)


class Facts(TypedDict, total=False):
    side: str | None
    other: str | None
    place: str | None
    to: str | None
    name: str
    second_name: str
    count: int
    second_count: int
    detail: str


class Draft:
    def __init__(self, state: State, dice: Dice | None = None) -> None:
        # Only the two halves of a turn bring dice, and only they have ties to settle.
        self.lots = Lots(dice or TypedDice(()))
        self.map, self.settings = state.map, state.settings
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
        self.events: list[Event] = []
        self._index: dict[str, list[str]] | None = None

    def state(self) -> State:
        return State(
            map=self.map,
            settings=self.settings,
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

    # For the rules.

    def announce(self, kind: Happening, *effects: Effect, **facts: Unpack[Facts]) -> None:
        self._record(kind, effects, None, facts)

    def tell(
        self, sides: Iterable[str | None], kind: Happening, *effects: Effect, **facts: Unpack[Facts]
    ) -> None:
        self._record(kind, effects, tuple(sorted({side for side in sides if side})), facts)

    def tell_of(
        self, army: Army, kind: Happening, *effects: Effect, **facts: Unpack[Facts]
    ) -> None:
        """Tells the army's own side, and nobody else."""
        side = facts["side"] = army.side
        facts["name"] = army.name
        facts.setdefault("place", army.place)
        self._record(kind, effects, (side,) if side else (), facts)

    def tell_of_march(self, army: Army, kind: Happening, move: MoveArmy) -> None:
        """`tell_of` without its keywords, since most of a turn's events are marches."""
        move.make(self)
        event, blanks = unfinished(_BLANK)
        blanks["kind"], blanks["turn"], blanks["effects"] = kind, self.turn, (move,)
        side = blanks["side"] = army.side
        blanks["known_to"] = (side,) if side else ()
        blanks["name"], blanks["place"], blanks["to"] = army.name, army.place, move.place
        self.events.append(event)

    def note(self, *effects: Effect) -> None:
        if effects:
            self._record(Happening.NOTED, effects, (), {})

    def update(self, changed: Army | Holding) -> None:
        """Notes a change that needs no telling, if it is a change at all."""
        if isinstance(changed, Army):
            if changed != self.armies[changed.key]:
                self.note(PutArmy(army=changed))
        elif changed != self.holdings[changed.place]:
            self.note(PutHolding(holding=changed))

    def _record(
        self,
        kind: Happening,
        effects: tuple[Effect, ...],
        known_to: tuple[str, ...] | None,
        facts: Facts,
    ) -> None:
        for effect in effects:
            effect.make(self)
        event, blanks = unfinished(_BLANK)
        blanks.update(facts)
        blanks["kind"], blanks["turn"] = kind, self.turn
        blanks["effects"], blanks["known_to"] = effects, known_to
        self.events.append(event)


def strength(armies: Iterable[Army]) -> Decimal:
    return army_points([unit for army in armies for unit in army.units])


def fold(state: State, events: Iterable[Event]) -> State:
    """The state after the events. Whatever they did not touch is the same object as before."""
    draft = Draft(state)
    for event in events:
        for effect in event.effects:
            effect.make(draft)
    return draft.state()


def apply(state: State, event: Event) -> State:
    return fold(state, (event,))
