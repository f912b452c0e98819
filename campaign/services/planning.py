"""Working out how a phase closes, with no lock held and nothing saved.

At the largest size this takes many seconds, and SQLite has one lock for the whole site. The dice
depend only on the seed, so what is worked out ahead is exactly what would be under the lock.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from campaign import store
from campaign.models import Campaign, Engagement
from campaign.services import results
from campaign.services.attendance import Attendance, roll_call
from campaign.services.engagements import open_engagements
from campaign.services.scales import on_the_map
from campaign.staff import army_of
from games import services as games
from rules.campaign import game
from rules.campaign.events import Event
from rules.campaign.general import plan_orders, stand_in
from rules.campaign.kinds import kind_of
from rules.campaign.levels import Level
from rules.campaign.orders import Order
from rules.campaign.state import Phase, State
from rules.campaign.summons import is_played_at_once
from rules.dice import Dice, RecordingDice, Roll, derive_seed
from rules.results import Party, Result


@dataclass(frozen=True)
class Resolution:
    events: Sequence[Event]
    rolls: Sequence[Roll]
    after: State


def orders_of(state: State, attendance: Attendance) -> Sequence[Order]:
    """What the side would do if orders closed now."""
    side, given = attendance.side, attendance.submission.orders if attendance.submission else ()
    if attendance.stood_in:
        view = game.view(state, side.key)
        return stand_in(view) if attendance.holders else plan_orders(view, Level(side.level))
    # C21: the computer looks after an absent commander's army, unless the leader has.
    if idle := attendance.staff.unattended - set(map(army_of, given)):
        advice = stand_in(game.view(state, side.key))
        return (*given, *(order for order in advice if army_of(order) in idle))
    return given


def _basis(it: Attendance) -> tuple[object, ...]:
    """All that `orders_of` goes by."""
    return it.submission, it.stood_in, bool(it.holders), it.side.level, it.staff.unattended


class Plan:
    """Whatever is asked of it that `work_ahead` has not done, it works out on the spot."""

    def __init__(self, campaign: Campaign, roll: dict[str, Attendance] | None = None) -> None:
        self.campaign, self.state = campaign, store.load(campaign)
        self.position, self.seed = campaign.position, campaign.seed
        self.roll = roll or roll_call(campaign, self.state)
        self.plays: dict[str, games.Play] = {}
        self._aftermath: tuple[Mapping[str, Result], Resolution] | None = None

    def still_holds(self) -> bool:
        """Whether the campaign, now locked, is as it was. Its roll is brought up to date."""
        campaign = self.campaign
        if (campaign.position, campaign.seed) != (self.position, self.seed):
            return False
        before, self.roll = self.roll, roll_call(campaign, self.state)
        return all(_basis(each) == _basis(before[key]) for key, each in self.roll.items())

    @cached_property
    def orders(self) -> dict[str, Sequence[Order]]:
        return {key: orders_of(self.state, attendance) for key, attendance in self.roll.items()}

    @cached_property
    def movement(self) -> Resolution:
        return self._resolve(self.state, partial(game.resolve_orders, self.state, self.orders))

    def aftermath(self, state: State, outcomes: Mapping[str, Result]) -> Resolution:
        if self._aftermath is None or self._aftermath[0] != outcomes:
            step = partial(game.resolve_aftermath, state, outcomes)
            self._aftermath = outcomes, self._resolve(state, step)
        return self._aftermath[1]

    def _resolve(self, state: State, step: Callable[[Dice], Sequence[Event]]) -> Resolution:
        dice = RecordingDice(self.seed)
        events = step(dice)
        return Resolution(events, dice.rolls, game.fold(state, events))

    def work_ahead(self, *, may_close: bool, time_is_up: bool = False) -> None:
        """The games that the computer is due to play and, if the phase may close, the closing."""
        state, in_orders = self.state, self.state.phase is Phase.ORDERS
        outcomes = self._games_under_way(time_is_up and not in_orders) if state.engagements else {}
        if not may_close:
            return
        if in_orders:
            state = self.movement.after
            for key in state.engagements.keys() - self.state.engagements.keys():
                outcomes[key] = self._new_game(state, key)
        known = {key: each for key, each in outcomes.items() if each}
        if len(known) == len(outcomes):
            self.aftermath(state, known)

    def _games_under_way(self, time_is_up: bool) -> dict[str, Result | None]:
        """The result of each that is not held over, or None if it waits for its players."""
        turnout = results.Turnout(self.campaign, self.roll)
        return {
            each.key: self._result_of(each, time_is_up or turnout.settles_itself(each))
            for each in open_engagements(self.campaign)
            if not results.is_held(each)
        }

    def _result_of(self, engagement: Engagement, is_due: bool) -> Result | None:
        table = engagement.table
        result = games.result_of(table)
        if is_due and table.is_open:
            self.plays[engagement.key] = games.play_ahead(table)
            result = self.plays[engagement.key].result
        elif is_due and not result:
            first = table.reports.filter(withdrawn=False).first()
            result = first and first.outcome
        return on_the_map(engagement, result) if result else None

    def _new_game(self, state: State, key: str) -> Result | None:
        fight = state.engagements[key]
        sides = (self.roll[side] for party in Party for side in fight.force(party).sides)
        has_players = any(each.holders and not each.stood_in for each in sides)
        if has_players and not is_played_at_once(state, fight):
            return None
        setup = game.setup_for(state, fight)
        seed = derive_seed(self.seed, Engagement(turn=fight.turn, key=key).seed_purpose)
        self.plays[key] = games.play_from_the_start(kind_of(setup).key, setup, seed)
        result: Result = self.plays[key].result
        return result
