"""An umpire's corrections. Each is made whole or refused, and leaves a consistent campaign."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from rules.campaign.conditions import check_name, check_place
from rules.campaign.consistency import check_state
from rules.campaign.draft import Draft
from rules.campaign.effects import (
    Effect,
    Honour,
    Pay,
    PutArmy,
    PutHolding,
    PutSiege,
    RemoveArmy,
    RemoveEngagement,
    Schedule,
    Unschedule,
)
from rules.campaign.events import Event, Happening
from rules.campaign.position import engaged_armies, engaged_places, is_friendly_fortress, side_name
from rules.campaign.rosters import fresh_key, listed
from rules.campaign.sieges import besiegers, enrol, removal
from rules.campaign.state import Army, Award, Holding, Phase, ScheduledEvent, State
from rules.campaign.upkeep import settle_armies
from rules.reasons import Refusal
from rules.siege.abandonment import Tally
from rules.siege.fortress import Fortress
from rules.siege.works import Works
from rules.troops import Unit
from rules.words import mid_sentence, so_many


def _rule(draft: Draft, side: str | None, words: str, *effects: Effect) -> None:
    draft.tell([side], Happening.RULING, *effects, side=side, detail=words)


def _army(draft: Draft, key: str) -> Army:
    if key not in draft.armies:
        raise Refusal("There is no such army.", field="army")
    if key in engaged_armies(draft):
        name = draft.armies[key].name
        raise Refusal(f"{name} has a game to play. Settle it, or call it off, first.", "C7")
    return draft.armies[key]


def _quiet_holding(draft: Draft, place: str) -> Holding:
    name = check_place(draft, place)
    if place in engaged_places(draft):
        raise Refusal(f"There is a game to play at {name}. Settle it, or call it off, first.", "C7")
    return draft.holdings[place]


def _keyed(
    draft: Draft, units: Sequence[Unit], origin: str, known: Sequence[Unit] = ()
) -> tuple[Unit, ...]:
    kept = {unit.key for unit in known}
    taken = {unit.key for army in draft.armies.values() for unit in army.units}
    return tuple(
        unit
        if unit.key in kept
        else replace(unit, key=fresh_key("unit", [origin, draft.turn, index], taken))
        for index, unit in enumerate(units)
    )


def _check_side(draft: Draft, side: str | None, field: str = "side") -> None:
    if side is not None and side not in draft.sides:
        raise Refusal("There is no such side.", field=field)


@dataclass(frozen=True, kw_only=True)
class ChangeArmy:
    """What is left as None stays as it is. A unit that is new to the army gets a key of its own.

    An army that is moved forgets its march, and is no longer a garrison.
    """

    kind: Literal["change-army"] = "change-army"
    army: str
    name: str | None = None
    place: str | None = None
    units: tuple[Unit, ...] | None = None
    sheltering: bool | None = None

    def make(self, draft: Draft) -> None:
        army = _army(draft, self.army)
        place = army.place if self.place is None else self.place
        where = check_place(draft, place)
        if place != army.place:
            army = replace(army, path=(), on_arrival=None, came_from=None)
            army = replace(army, place=place, garrison=False, sheltering=False)
        if self.units is not None:
            army = replace(army, units=_keyed(draft, self.units, army.key, army.units))
        if self.sheltering is not None and not army.garrison:
            army = replace(army, sheltering=self.sheltering)
        if self.sheltering and not is_friendly_fortress(draft, army.side, place):
            raise Refusal(f"{where} is not a friendly fortress.", "C6", field="sheltering")
        check_name(self.name or "")
        army = replace(army, name=self.name or army.name)
        words = f"{army.name} is at {where}, with {listed(army.units)}"
        _rule(draft, army.side, words, PutArmy(army=army))


@dataclass(frozen=True, kw_only=True)
class AddArmy:
    """Its units are given keys of their own."""

    kind: Literal["add-army"] = "add-army"
    name: str
    side: str | None
    place: str
    units: tuple[Unit, ...]
    garrison: bool = False

    def make(self, draft: Draft) -> None:
        check_name(self.name)
        _check_side(draft, self.side)
        place = check_place(draft, self.place)
        if self.garrison:
            _quiet_holding(draft, self.place)
        key = fresh_key("army", ["ruling", self.side, self.place, draft.turn], draft.armies)
        army = Army(
            key=key,
            name=self.name,
            side=self.side,
            place=self.place,
            units=_keyed(draft, self.units, key),
            garrison=self.garrison,
            arrived=draft.turn,
        )
        words = f"{army.name} is at {place}, with {listed(army.units)}"
        _rule(draft, army.side, words, PutArmy(army=army))


@dataclass(frozen=True, kw_only=True)
class DisbandArmy:
    kind: Literal["disband-army"] = "disband-army"
    army: str

    def make(self, draft: Draft) -> None:
        army = _army(draft, self.army)
        _rule(draft, army.side, f"{army.name} is off the map", RemoveArmy(army=army.key))


@dataclass(frozen=True, kw_only=True)
class ChangeOwner:
    """The old owner's garrison becomes an army in the field."""

    kind: Literal["change-owner"] = "change-owner"
    place: str
    owner: str | None

    def make(self, draft: Draft) -> None:
        _check_side(draft, self.owner, "owner")
        holding = replace(_quiet_holding(draft, self.place), owner=self.owner)
        held = f"belongs to {side_name(draft.sides, self.owner)}" if self.owner else "is neutral"
        words = f"{draft.map.name(self.place)} {held}"
        draft.announce(Happening.RULING, PutHolding(holding=holding), detail=words)


@dataclass(frozen=True, kw_only=True)
class ChangeFortress:
    """With no `works`, damage and siege works are kept if the ring is the same size."""

    kind: Literal["change-fortress"] = "change-fortress"
    place: str
    fortress: Fortress | None
    works: Works | None = None

    def make(self, draft: Draft) -> None:
        holding = _quiet_holding(draft, self.place)
        old, new = holding.fortress, self.fortress
        kept = holding.works if old and new and old.sites == new.sites else Works()
        works = (self.works or kept) if new else Works()
        rebuilt = replace(
            holding, fortress=new, works=works if self.place in draft.sieges else works.lifted()
        )
        change = "has had its defences changed" if new else "is unfortified"
        words = f"{draft.map.name(self.place)} {change}"
        draft.announce(Happening.RULING, PutHolding(holding=rebuilt), detail=words)


@dataclass(frozen=True, kw_only=True)
class ChangeStores:
    kind: Literal["change-stores"] = "change-stores"
    place: str
    stores: int

    def make(self, draft: Draft) -> None:
        name, holding = check_place(draft, self.place), draft.holdings[self.place]
        stocked = replace(
            holding, stores=self.stores, starving=holding.starving and not self.stores
        )
        words = f"{name} has stores for {so_many(self.stores, 'turn')}"
        _rule(draft, holding.owner, words, PutHolding(holding=stocked))


@dataclass(frozen=True, kw_only=True)
class ChangeTreasury:
    kind: Literal["change-treasury"] = "change-treasury"
    side: str
    treasury: Decimal

    def make(self, draft: Draft) -> None:
        _check_side(draft, self.side)
        side = draft.sides[self.side]
        paid = Pay(side=side.key, amount=self.treasury - side.treasury, reason="Umpire’s ruling")
        words = f"the treasury of {mid_sentence(side.name)} holds {self.treasury:f} AP"
        _rule(draft, side.key, words, paid)


@dataclass(frozen=True, kw_only=True)
class AddEvent:
    """Takes the place of any with the same key. Nobody is told until it comes about."""

    kind: Literal["add-event"] = "add-event"
    event: ScheduledEvent

    def make(self, draft: Draft) -> None:
        if not draft.turn <= self.event.turn <= draft.settings.last_turn:
            turns = f"{draft.turn} to {draft.settings.last_turn}"
            raise Refusal(f"Choose a turn from {turns}.", "C3", field="turn")
        event = replace(self.event, units=_keyed(draft, self.event.units, self.event.key))
        words = f"turn {event.turn} will bring “{event.text}”"
        _rule(draft, None, words, Schedule(event=event))


@dataclass(frozen=True, kw_only=True)
class CancelEvent:
    kind: Literal["cancel-event"] = "cancel-event"
    event: str

    def make(self, draft: Draft) -> None:
        if self.event not in draft.scheduled:
            raise Refusal("No such event is to come.", field="event")
        words = f"“{draft.scheduled[self.event].text}” will not come about"
        _rule(draft, None, words, Unschedule(event=self.event))


@dataclass(frozen=True, kw_only=True)
class CallOff:
    """The engagement is not fought. Its armies stay where they are, and may meet next turn."""

    kind: Literal["call-off"] = "call-off"
    engagement: str

    def make(self, draft: Draft) -> None:
        if self.engagement not in draft.engagements:
            raise Refusal("There is no such engagement.", field="engagement")
        engagement = draft.engagements[self.engagement]
        words = f"the {engagement.kind} at {draft.map.name(engagement.place)} is called off"
        draft.announce(Happening.RULING, RemoveEngagement(engagement=engagement.key), detail=words)


@dataclass(frozen=True, kw_only=True)
class AwardPrestige:
    """Or takes it away, if `prestige` is negative. The standings show the reason."""

    kind: Literal["award-prestige"] = "award-prestige"
    side: str
    prestige: int
    reason: str

    def make(self, draft: Draft) -> None:
        _check_side(draft, self.side)
        award = Award(turn=draft.turn, prestige=self.prestige, reason=self.reason)
        name = mid_sentence(draft.sides[self.side].name)
        words = f"the prestige of {name} changes by {self.prestige:+}"
        draft.announce(Happening.RULING, Honour(side=self.side, award=award), detail=words)


@dataclass(frozen=True, kw_only=True)
class ChangeSiege:
    """Sets the tally of S20. With none, ends the siege, which its besiegers may lay afresh."""

    kind: Literal["change-siege"] = "change-siege"
    place: str
    tally: Tally | None

    def make(self, draft: Draft) -> None:
        name = draft.map.name(_quiet_holding(draft, self.place).place)
        if self.place not in draft.sieges:
            raise Refusal(f"{name} is not under siege.", "C9", field="place")
        if self.tally is None:
            words = f"the siege of {name} is over"
            draft.announce(Happening.RULING, *removal(draft, self.place), detail=words)
            return
        if not 0 <= self.tally.lost <= self.tally.strength:
            raise Refusal("No more can be lost than have served.", "S20", field="tally")
        siege = replace(draft.sieges[self.place], tally=self.tally)
        words = f"the besiegers of {name} have lost {self.tally.lost} of {self.tally.strength}"
        _rule(draft, siege.besieger, words, PutSiege(siege=siege))


Correction = (
    ChangeArmy
    | AddArmy
    | DisbandArmy
    | ChangeOwner
    | ChangeFortress
    | ChangeStores
    | ChangeTreasury
    | AddEvent
    | CancelEvent
    | CallOff
    | AwardPrestige
    | ChangeSiege
)


def correct(state: State, correction: Correction) -> tuple[Event, ...]:
    """The first event is the ruling, and its `known_to` says which sides it affects.

    A siege that it leaves with no besiegers ends, and nobody gains prestige by that.
    """
    if state.phase is Phase.FINISHED:
        raise Refusal("The campaign is over. Rewind it to correct it.", "C15")
    draft = Draft(state)
    correction.make(draft)
    if not isinstance(correction, AddArmy):
        settle_armies(draft)
    for place in sorted(draft.sieges.keys() - engaged_places(draft)):
        if besiegers(draft, draft.sieges[place]):
            enrol(draft, place)
        else:
            draft.note(*removal(draft, place))
    check_state(draft.state())
    return tuple(draft.events)
