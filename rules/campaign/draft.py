"""A phase as it is resolved: the rules change the state only by recording events here."""

from collections.abc import Iterable
from decimal import Decimal
from typing import TypedDict, Unpack

from rules.campaign.effects import Effect, PutArmy, PutHolding
from rules.campaign.events import Event, Happening
from rules.campaign.lots import Lots
from rules.campaign.state import Army, Holding, State
from rules.campaign.working_state import WorkingState
from rules.dice import Dice, TypedDice
from rules.troops import army_points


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


class Draft(WorkingState):
    def __init__(self, state: State, dice: Dice | None = None) -> None:
        super().__init__(state)
        # Only the two halves of a turn bring dice, and only they have ties to settle.
        self.lots = Lots(dice or TypedDice(()))
        self.events: list[Event] = []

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
        self.events.append(
            Event(kind=kind, turn=self.turn, effects=effects, known_to=known_to, **facts)
        )


def strength(armies: Iterable[Army]) -> Decimal:
    return army_points([unit for army in armies for unit in army.units])


def fold(state: State, events: Iterable[Event]) -> State:
    """The state after the events. Whatever they did not touch is the same object as before."""
    working = WorkingState(state)
    for event in events:
        for effect in event.effects:
            effect.make(working)
    return working.state()


def apply(state: State, event: Event) -> State:
    return fold(state, (event,))
