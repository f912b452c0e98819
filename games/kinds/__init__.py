"""How a rule set plugs in. Its app's `kind.py` describes it as a `GameKind`, and registers it.

Its pages, calculators, reference sheet and place in the API all follow from that.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.urls import URLResolver

from games.kinds.calculator import Calculator
from games.kinds.result_form import ResultForm
from rules.game import RuleSet
from rules.intentions import Opponent
from rules.offers import Offer
from rules.reasons import Refusal
from rules.results import Party
from rules.story.cast import Cast
from rules.story.course import Course
from rules.troops import Unit


@dataclass(frozen=True, kw_only=True)
class Table:
    """What a board is drawn from."""

    setup: Any
    state: Any
    names: Mapping[Party, str]
    picked: QueryDict
    """What this phone has selected, by following a link such as `?section=north`."""
    can_act: bool
    """False for a spectator, a finished game, or a step back in the log."""
    recent: Callable[[], Sequence[Any]] = tuple
    """Reads the latest actions in the log, oldest first, for a board that offers them again."""
    computer: Party | None = None
    """The side that the computer commands, whose choices a board need not put forward."""


@dataclass(frozen=True)
class Deed:
    """An offer as a board shows it. Whatever it is `about` is marked while it is on its way."""

    offer: Offer[Any]
    says: str
    about: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Reference:
    """A game's half of the reference sheet."""

    template: str
    default_settings: Any
    """None if only a game or a campaign has this half."""
    context: Callable[[Any], Mapping[str, Any]]
    """The template's context, given the settings. A game's own are its `setup.settings`."""


@dataclass(frozen=True, kw_only=True)
class GameKind:
    key: str
    """Stored with each game, and used in the API."""
    name: str
    rules: RuleSet[Any, Any, Any, Any, Any]
    setup: Any
    state: Any
    action: Any
    event: Any
    outcome: Any
    board_template: str
    board: Callable[[Table], Mapping[str, Any]]
    """The board template's context, besides `table` and `game`."""
    next_template: str = ""
    """The next thing to do, which stays under the thumb. It has the board's context."""
    head_template: str = ""
    """Links to the board's styles and scripts."""
    result_form: type[ResultForm]
    chapter: Callable[[Any], str]
    """The heading for what is done from a position: "Bound 3"."""
    moment: Callable[[Any], str] | None = None
    """The phase or go, if it is shorter than a chapter. A tap made in one is not for another."""
    taps_merge: bool = False
    """Whether its actions say what their sender saw, so that two phones' taps need no question."""
    throws_dice: bool = True
    recount: Callable[[Cast, Any, Iterable[Any]], Course] = lambda cast, opening, events: Course()
    """How a game went, for its story. Without this, the story has the armies and the result."""
    worded_from_names: bool = False
    """Whether `describe` needs only names, so that the last position serves for any event."""
    opponent: Opponent | None = None
    """How the computer commands one side against a player, if it can."""
    pages: URLResolver
    """Its own routes, which go under `games/`."""
    start_url: str = ""
    """The name of the page that sets up a stand-alone game."""
    answers: Callable[[Any, str], Mapping[str, Any]] = lambda setup, title: {"title": title}
    """That page's fields, armies aside, for a set-up and title that were not typed into it."""
    is_setting_out: Callable[[Any], bool] = lambda state: False
    """Whether whatever has been entered only places troops, so that the set-up may still change."""
    check_size: Callable[[Any], None] = lambda setup: None
    """Refuses a set-up that is too large to send in, if the rules set no limit of their own."""
    calculators: Sequence[Calculator] = ()
    reference: Reference | None = None
    sheet_template: str = ""
    """What a game's printed sheet shows besides the armies. It is given `setup`."""
    troop_class: Callable[[Unit], str] = lambda unit: unit.shown_class
    """A unit's class in this game's own terms, for an order of battle."""

    def moment_of(self, state: Any) -> str:
        return (self.moment or self.chapter)(state)

    @property
    def events(self) -> Any:
        return tuple[self.event, ...]  # type: ignore[name-defined]


_KINDS: dict[str, GameKind] = {}


def register(kind: GameKind) -> None:
    _KINDS[kind.key] = kind


def kind_of(key: str) -> GameKind:
    if key not in _KINDS:
        raise Refusal(f"There is no kind of game called “{key}”.", field="kind")
    return _KINDS[key]


def all_kinds() -> Mapping[str, GameKind]:
    return _KINDS
