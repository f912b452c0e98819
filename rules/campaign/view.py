"""C16: the campaign as one side knows it. Nothing gets into a view unless it is named here."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TypeVar

from rules.campaign.draft import Draft
from rules.campaign.map import CampaignMap
from rules.campaign.politics import Politics
from rules.campaign.settings import CampaignSettings
from rules.campaign.sight import in_sight, lookouts, remembered, seen
from rules.campaign.state import (
    Army,
    Banner,
    Engagement,
    Force,
    Ground,
    Investment,
    Offer,
    Phase,
    ScheduledEvent,
    Side,
    Sighting,
    State,
    Treaty,
)

Public = TypeVar("Public", Banner, Ground, Investment)
_PUBLIC_FIELDS = {
    part: [field.name for field in fields(part)] for part in (Banner, Ground, Investment)
}


@dataclass(frozen=True, kw_only=True)
class View:
    """The viewer's own sides, holdings and sieges are whole: `Side`, `Holding` and `Siege`.

    In an engagement that is not the viewer's, the forces name their sides and nothing more.
    """

    map: CampaignMap
    settings: CampaignSettings
    turn: int
    phase: Phase
    winner: str | None
    side: Side | None
    sides: Mapping[str, Banner]
    holdings: Mapping[str, Ground]
    armies: Mapping[str, Army]  # those known in full, garrisons among them
    sightings: tuple[Sighting, ...]  # other armies that are in sight now
    last_seen: tuple[Sighting, ...]  # and those that no longer are
    in_sight: tuple[str, ...]
    treaties: tuple[Treaty, ...]
    offers: tuple[Offer, ...]
    sieges: Mapping[str, Investment]
    engagements: Mapping[str, Engagement]
    scheduled: tuple[ScheduledEvent, ...] = ()
    next_settings: CampaignSettings | None = None

    @cached_property
    def politics(self) -> Politics:
        return Politics(self.treaties)

    @cached_property
    def _armies_by_place(self) -> Mapping[str, list[Army]]:
        by_place: dict[str, list[Army]] = {}
        for army in self.armies.values():
            by_place.setdefault(army.place, []).append(army)
        return by_place

    def armies_at(self, place: str) -> list[Army]:
        return self._armies_by_place.get(place, [])


def view(state: State, side: str | None) -> View:
    """With no side, what is public. Once the campaign is over, a side sees everything."""
    if side and state.phase is Phase.FINISHED:
        return umpire_view(state, side)
    draft = Draft(state)
    places = in_sight(draft, side, lookouts(draft))
    sightings = seen(draft, side, places)
    return View(
        map=state.map,
        settings=state.settings,
        turn=state.turn,
        phase=state.phase,
        winner=state.winner,
        side=state.sides[side] if side else None,
        sides={
            key: each if key == side else _public(Banner, each)
            for key, each in sorted(state.sides.items())
        },
        holdings={
            key: each if side and each.owner == side else _public(Ground, each)
            for key, each in sorted(state.holdings.items())
        },
        armies={army.key: army for army in draft.all_armies() if side and army.side == side},
        sightings=sightings,
        last_seen=remembered(draft, side, sightings),
        in_sight=tuple(places),
        treaties=draft.politics.treaties,
        offers=tuple(offer for sides, offer in sorted(draft.offers.items()) if side in sides),
        sieges={
            key: each if each.besieger == side else _public(Investment, each)
            for key, each in sorted(state.sieges.items())
        },
        engagements={
            key: _known(state, each, side) for key, each in sorted(state.engagements.items())
        },
        next_settings=state.next_settings,
    )


def umpire_view(state: State, side: str | None = None) -> View:
    """Everything."""
    return View(
        map=state.map,
        settings=state.settings,
        turn=state.turn,
        phase=state.phase,
        winner=state.winner,
        side=state.sides[side] if side else None,
        sides=dict(sorted(state.sides.items())),
        holdings=dict(sorted(state.holdings.items())),
        armies=dict(sorted(state.armies.items())),
        sightings=(),
        last_seen=(),
        in_sight=tuple(sorted(state.holdings)),
        treaties=state.treaties,
        offers=state.offers,
        sieges=dict(sorted(state.sieges.items())),
        engagements=dict(sorted(state.engagements.items())),
        scheduled=tuple(sorted(state.scheduled.values(), key=lambda each: (each.turn, each.key))),
        next_settings=state.next_settings,
    )


def _public(part: type[Public], whole: Public) -> Public:
    return part(**{name: getattr(whole, name) for name in _PUBLIC_FIELDS[part]})


def _known(state: State, engagement: Engagement, side: str | None) -> Engagement:
    def outline(force: Force) -> Force:
        lenders = (state.armies[key] for key in force.lenders if key in state.armies)
        own = tuple(army.key for army in lenders if side and army.side == side)
        return Force(side=force.side, sides=force.sides, armies=(), units=(), lenders=own)

    attacker, defender = engagement.attacker, engagement.defender
    if side in attacker.sides or side in defender.sides:
        return engagement
    return Engagement(
        key=engagement.key,
        kind=engagement.kind,
        place=engagement.place,
        turn=engagement.turn,
        attacker=outline(attacker),
        defender=outline(defender),
    )
