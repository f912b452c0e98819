"""The changes that an event can hold. Each is made without judging or throwing a die."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from rules.campaign.orders import OnArrival
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import (
    Army,
    Award,
    Engagement,
    Holding,
    Offer,
    Phase,
    ScheduledEvent,
    Siege,
    Sighting,
    Treaty,
)
from rules.campaign.working_state import WorkingState


@dataclass(frozen=True, kw_only=True, slots=True)
class MoveArmy:
    """`path` is what is left of its march."""

    kind: Literal["move-army"] = "move-army"
    army: str
    place: str
    came_from: str | None
    arrived: float
    path: tuple[str, ...] = ()
    on_arrival: OnArrival | None = None

    def make(self, state: WorkingState) -> None:
        # Spelt out, since most of a turn's effects are moves and `replace` takes twice as long.
        army = state.armies[self.army]
        moved = Army(
            key=army.key,
            name=army.name,
            side=army.side,
            place=self.place,
            units=army.units,
            path=self.path,
            on_arrival=self.on_arrival,
            stance=army.stance,
            suffer_first=army.suffer_first,
            holds_out=army.holds_out,
            wants_game=army.wants_game,
            came_from=self.came_from,
            arrived=self.arrived,
            avoided_on=army.avoided_on,
            resting_on=army.resting_on,
            extra_march=army.extra_march,
            fallen=army.fallen,
        )
        state.put(moved)


@dataclass(frozen=True, kw_only=True)
class PutArmy:
    kind: Literal["put-army"] = "put-army"
    army: Army

    def make(self, state: WorkingState) -> None:
        state.put(self.army)


@dataclass(frozen=True, kw_only=True)
class RemoveArmy:
    kind: Literal["remove-army"] = "remove-army"
    army: str

    def make(self, state: WorkingState) -> None:
        state.remove(self.army)


@dataclass(frozen=True, kw_only=True)
class PutHolding:
    kind: Literal["put-holding"] = "put-holding"
    holding: Holding

    def make(self, state: WorkingState) -> None:
        state.holdings[self.holding.place] = self.holding


@dataclass(frozen=True, kw_only=True)
class PutSiege:
    kind: Literal["put-siege"] = "put-siege"
    siege: Siege

    def make(self, state: WorkingState) -> None:
        state.sieges[self.siege.place] = self.siege


@dataclass(frozen=True, kw_only=True)
class RemoveSiege:
    kind: Literal["remove-siege"] = "remove-siege"
    place: str

    def make(self, state: WorkingState) -> None:
        del state.sieges[self.place]


@dataclass(frozen=True, kw_only=True)
class PutEngagement:
    kind: Literal["put-engagement"] = "put-engagement"
    engagement: Engagement

    def make(self, state: WorkingState) -> None:
        state.engagements[self.engagement.key] = self.engagement


@dataclass(frozen=True, kw_only=True)
class RemoveEngagement:
    kind: Literal["remove-engagement"] = "remove-engagement"
    engagement: str

    def make(self, state: WorkingState) -> None:
        del state.engagements[self.engagement]


@dataclass(frozen=True, kw_only=True)
class Pay:
    """A line of the ledger: into the treasury, or out of it if `amount` is negative."""

    kind: Literal["pay"] = "pay"
    side: str
    amount: Decimal
    reason: str

    def make(self, state: WorkingState) -> None:
        side = state.sides[self.side]
        state.sides[self.side] = replace(side, treasury=side.treasury + self.amount)


@dataclass(frozen=True, kw_only=True)
class Honour:
    kind: Literal["honour"] = "honour"
    side: str
    award: Award

    def make(self, state: WorkingState) -> None:
        side = state.sides[self.side]
        state.sides[self.side] = replace(side, awards=(*side.awards, self.award))


@dataclass(frozen=True, kw_only=True)
class SetOverlord:
    kind: Literal["set-overlord"] = "set-overlord"
    side: str
    overlord: str | None
    since: int | None

    def make(self, state: WorkingState) -> None:
        side = state.sides[self.side]
        state.sides[self.side] = replace(side, overlord=self.overlord, subdued_on=self.since)


@dataclass(frozen=True, kw_only=True)
class PutTreaty:
    kind: Literal["put-treaty"] = "put-treaty"
    treaty: Treaty

    def make(self, state: WorkingState) -> None:
        state.politics.sign(self.treaty)


@dataclass(frozen=True, kw_only=True)
class PutOffer:
    kind: Literal["put-offer"] = "put-offer"
    offer: Offer

    def make(self, state: WorkingState) -> None:
        state.offers[self.offer.by, self.offer.to] = self.offer


@dataclass(frozen=True, kw_only=True)
class RemoveOffer:
    kind: Literal["remove-offer"] = "remove-offer"
    by: str
    to: str

    def make(self, state: WorkingState) -> None:
        del state.offers[self.by, self.to]


@dataclass(frozen=True, kw_only=True)
class SetSightings:
    kind: Literal["set-sightings"] = "set-sightings"
    side: str
    sightings: tuple[Sighting, ...]

    def make(self, state: WorkingState) -> None:
        if self.sightings:
            state.sightings[self.side] = self.sightings
        else:
            state.sightings.pop(self.side, None)


@dataclass(frozen=True, kw_only=True)
class Schedule:
    kind: Literal["schedule"] = "schedule"
    event: ScheduledEvent

    def make(self, state: WorkingState) -> None:
        state.scheduled[self.event.key] = self.event


@dataclass(frozen=True, kw_only=True)
class Unschedule:
    kind: Literal["unschedule"] = "unschedule"
    event: str

    def make(self, state: WorkingState) -> None:
        del state.scheduled[self.event]


@dataclass(frozen=True, kw_only=True)
class OpenPhase:
    kind: Literal["open-phase"] = "open-phase"
    turn: int
    phase: Phase
    winner: str | None = None

    def make(self, state: WorkingState) -> None:
        state.turn, state.phase, state.winner = self.turn, self.phase, self.winner


@dataclass(frozen=True, kw_only=True)
class PlanRules:
    kind: Literal["plan-rules"] = "plan-rules"
    settings: CampaignSettings | None

    def make(self, state: WorkingState) -> None:
        state.next_settings = self.settings


@dataclass(frozen=True, kw_only=True)
class AdoptRules:
    kind: Literal["adopt-rules"] = "adopt-rules"

    def make(self, state: WorkingState) -> None:
        state.settings, state.next_settings = state.next_settings or state.settings, None


Effect = (
    MoveArmy
    | PutArmy
    | RemoveArmy
    | PutHolding
    | PutSiege
    | RemoveSiege
    | PutEngagement
    | RemoveEngagement
    | Pay
    | Honour
    | SetOverlord
    | PutTreaty
    | PutOffer
    | RemoveOffer
    | SetSightings
    | Schedule
    | Unschedule
    | OpenPhase
    | PlanRules
    | AdoptRules
)
