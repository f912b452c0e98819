"""Whole campaigns played by the computer, every side and every game."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal

from rules.campaign.aftermath import resolve_aftermath
from rules.campaign.draft import fold
from rules.campaign.events import Event, Happening
from rules.campaign.general import plan_orders
from rules.campaign.kinds import kind_of
from rules.campaign.open_games import is_open
from rules.campaign.orders import Order
from rules.campaign.state import Engagement, EngagementKind, Phase, State
from rules.campaign.tables import setup_for
from rules.campaign.turn import resolve_orders
from rules.campaign.view import View, view
from rules.dice import SeededDice, derive_seed
from rules.results import Result


@dataclass(frozen=True, kw_only=True)
class SiegeCounts:
    """How the sieges ended. A besieged fortress left empty counts as surrendered."""

    stormed: int
    surrendered: int
    abandoned: int
    lifted: int
    unfinished: int


@dataclass(frozen=True, kw_only=True)
class Run:
    """`battles` are those in the field; `engagements` adds assaults and sallies."""

    turns: int
    winner: str | None
    battles: int
    engagements: int
    digest: str
    elements_fled: int
    sieges: SiegeCounts
    open_games: int | None = None  # These two are counted only on request, for it is slow.
    open_assaults: int | None = None


General = Callable[[View], Sequence[Order]]


def play_engagement(state: State, engagement: Engagement, seed: str) -> Result:
    setup = setup_for(state, engagement)
    dice = SeededDice(derive_seed(seed, f"engagement/{engagement.key}"))
    rules = kind_of(setup).rules
    result: Result = rules.play_out(rules.start(setup), dice)
    return result


def play_phases(
    state: State, seed: str, generals: Mapping[str, General] | None = None
) -> Iterator[tuple[tuple[Event, ...], State]]:
    """From any position to the end: each phase's events, and the position after them.

    The usual general plays any side that is not named in `generals`.
    """
    generals = dict.fromkeys(state.sides, plan_orders) | dict(generals or {})
    dice = SeededDice(seed)
    while state.phase is not Phase.FINISHED:
        if state.phase is Phase.ORDERS:
            orders = {side: generals[side](view(state, side)) for side in state.sides}
            events = resolve_orders(state, orders, dice)
        else:
            games = state.engagements.items()
            results = {key: play_engagement(state, each, seed) for key, each in games}
            events = resolve_aftermath(state, results, dice)
        state = fold(state, events)
        yield events, state


def simulate(opening: State, seed: str, *, open_games: bool = False) -> Run:
    events: list[Event] = []
    opened: Counter[EngagementKind] = Counter()
    state = opening
    for happened, after in play_phases(opening, seed):
        events += happened
        state = after
        if open_games:
            opened.update(it.kind for it in state.engagements.values() if is_open(state, it, seed))
    times = Counter(event.kind for event in events)
    battles = times[Happening.BATTLE_JOINED]
    return Run(
        turns=state.turn,
        winner=state.winner,
        battles=battles,
        engagements=battles + times[Happening.ASSAULT_BEGUN] + times[Happening.SALLY_BEGUN],
        digest=digest(state),
        elements_fled=sum(event.count for event in events if event.kind is Happening.STORMED),
        sieges=_count_sieges(events, len(state.sieges)),
        open_games=opened.total() if open_games else None,
        open_assaults=opened[EngagementKind.ASSAULT] if open_games else None,
    )


def _count_sieges(events: Iterable[Event], unfinished: int) -> SiegeCounts:
    besieged: set[str | None] = set()
    endings: Counter[Happening] = Counter()
    for event in events:
        if event.kind is Happening.SIEGE_LAID:
            besieged.add(event.place)
        elif event.kind in _ENDINGS and event.place in besieged:
            besieged.remove(event.place)
            endings[event.kind] += 1
    return SiegeCounts(
        stormed=endings[Happening.STORMED] + endings[Happening.PLACE_TAKEN],
        surrendered=endings[Happening.SURRENDERED] + endings[Happening.GATES_OPENED],
        abandoned=endings[Happening.SIEGE_ABANDONED],
        lifted=endings[Happening.SIEGE_LIFTED],
        unfinished=unfinished,
    )


_ENDINGS = (
    Happening.STORMED,
    Happening.PLACE_TAKEN,
    Happening.SURRENDERED,
    Happening.GATES_OPENED,
    Happening.SIEGE_ABANDONED,
    Happening.SIEGE_LIFTED,
)


def digest(state: State) -> str:
    """A hash of all that can change, the same however its mappings happen to be ordered."""
    fixed = "map", "settings", "next_settings"
    changing = {name: each for name, each in vars(state).items() if name not in fixed}
    return hashlib.sha256(repr(_plain(changing)).encode()).hexdigest()


def _plain(value: object) -> object:
    if is_dataclass(value):
        return _plain({each.name: getattr(value, each.name) for each in fields(value)})
    if isinstance(value, Mapping):
        return sorted((str(key), _plain(each)) for key, each in value.items())
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if isinstance(value, int | float | Decimal):
        return float(value)
    return str(value)
