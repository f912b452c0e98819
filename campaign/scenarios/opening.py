"""From a scenario to the position in which its campaign begins."""

from collections.abc import Iterator

from campaign.maps.entries import KeyMaker, PlaceEntry
from campaign.maps.readers.assembly import ReadMap
from campaign.scenarios.format import EventEntry, Scenario, SideEntry
from campaign.scenarios.units import UnitLine, roster
from rules.campaign.game import begin
from rules.campaign.map import CampaignMap, Place, Route
from rules.campaign.orders import Relation
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Army, Holding, Objective, ScheduledEvent, Side, State, Treaty
from rules.reasons import Refusal
from rules.words import mid_sentence


def still_to_do(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """What stops a scenario being played, each with the part of it that needs the work."""
    owners = {place.key: place.owner for place in scenario.places}
    if len(owners) < 2:
        yield "map", "Put at least two places on the map."
    elif not scenario.routes:
        yield "map", "Join the places with routes."
    if len(scenario.sides) < 2:
        yield "sides", "Add at least two sides."
    for side in scenario.sides:
        if side.capital is None:
            yield "sides", f"Choose a capital for {mid_sentence(side.name)}."
        elif owners[side.capital] != side.key:
            yield "map", f"{side.name} must own its capital."
        if all(army.side != side.key for army in scenario.armies):
            yield "armies", f"Give {mid_sentence(side.name)} an army."
    for army in scenario.armies:
        if not any(line.role for line in army.units):
            yield "armies", f"{army.name} needs a general."
    yield from _misplaced(scenario)


def _misplaced(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Armies begin apart from all but their allies, and outside rivals' land (C2, C6)."""
    allied = {frozenset(it.sides) for it in scenario.treaties if it.relation is Relation.ALLIANCE}
    places = {place.key: place for place in scenario.places}
    holders = {key: it.owner for key, it in places.items() if it.owner or it.fortress}
    holders |= {key: places[key].owner for key in scenario.garrisons}
    for army in scenario.armies:
        holder = holders.setdefault(army.place, army.side)
        if holder != army.side and frozenset((holder, army.side)) not in allied:
            where = places[army.place].name
            yield "armies", f"{army.name} starts at {where}, which others hold. Move it."


def require_ready(scenario: Scenario) -> None:
    if unfinished := [task for _, task in still_to_do(scenario)]:
        reason = f"This scenario is not ready to play. {' '.join(unfinished[:5])}"
        raise Refusal(reason, field="scenario")


def opening_state(scenario: Scenario) -> State:
    require_ready(scenario)
    settings = scenario.rules()
    # Units are numbered after their army, event or side, so all three share one set of keys.
    new_key = KeyMaker([army.key for army in scenario.armies])
    armies = [*_field_armies(scenario, settings), *_garrisons(scenario, new_key, settings)]
    events = [_event(each, new_key("", "event"), settings) for each in scenario.events]
    state = State(
        map=campaign_map(scenario),
        settings=settings,
        sides={side.key: _side(side, scenario, new_key, settings) for side in scenario.sides},
        holdings={place.key: _holding(place, settings) for place in scenario.places},
        armies={army.key: army for army in armies},
        treaties=tuple(
            Treaty(sides=(min(each.sides), max(each.sides)), relation=each.relation)
            for each in scenario.treaties
        ),
        scheduled={event.key: event for event in events},
    )
    return begin(state)


def campaign_map(scenario: Scenario | ReadMap) -> CampaignMap:
    alike = isinstance(scenario, Scenario) and scenario.rules().routes_alike
    return CampaignMap(
        routes_alike=alike,
        places=tuple(
            Place(
                key=it.key,
                name=it.name,
                lon=it.lon,
                lat=it.lat,
                port=it.port,
                income=it.income,
                terrain=it.terrain or "",
            )
            for it in scenario.places
        ),
        routes=tuple(
            Route(start=it.start, end=it.end, kind=it.kind, cost=1 if alike else it.cost)
            for it in scenario.routes
        ),
    )


def _holding(place: PlaceEntry, settings: CampaignSettings) -> Holding:
    stores = settings.stores if place.stores is None else place.stores
    return Holding(
        place=place.key,
        owner=place.owner,
        homeland=place.homeland or place.owner,
        fortress=place.walls,
        stores=stores if place.fortress else 0,
    )


def _field_armies(scenario: Scenario, settings: CampaignSettings) -> Iterator[Army]:
    for army in scenario.armies:
        units = roster(army.units, army.key, settings)
        yield Army(key=army.key, name=army.name, side=army.side, place=army.place, units=units)


def _garrisons(scenario: Scenario, new_key: KeyMaker, settings: CampaignSettings) -> Iterator[Army]:
    for place in scenario.places:
        if lines := scenario.garrisons.get(place.key):
            key = new_key(f"garrison-{place.key}", "garrison")
            yield Army(
                key=key,
                name=f"Garrison of {place.name}",
                side=place.owner,
                place=place.key,
                units=roster(lines, key, settings),
                garrison=True,
            )


def _side(
    side: SideEntry, scenario: Scenario, new_key: KeyMaker, settings: CampaignSettings
) -> Side:
    lines = _recruits(side, scenario, settings)
    if not settings.armies_regain:
        lines = tuple(line.model_copy(update={"count": 1}) for line in lines)
    return Side(
        key=side.key,
        name=side.name,
        colour=side.colour.value,
        emblem=side.emblem.value,
        capital=side.capital or "",
        briefing=side.briefing,
        treasury=side.treasury,
        recruiting=roster(lines, new_key(f"recruit-{side.key}", "recruit"), settings),
        objectives=tuple(Objective(**dict(objective)) for objective in side.objectives),
    )


def _recruits(
    side: SideEntry, scenario: Scenario, settings: CampaignSettings
) -> tuple[UnitLine, ...]:
    """The side's own list, or else one of each kind of troops in its armies."""
    if side.recruiting:
        return side.recruiting
    kinds: dict[object, UnitLine] = {}
    for line in (line for army in scenario.armies if army.side == side.key for line in army.units):
        if not line.mustered("", settings.prices).type.fights:
            continue
        # In another game's terms the name is the kind. A lost army is begun again with a general.
        name = line.name if settings.terms.own or settings.armies_regain else None
        plain = line.model_copy(update={"name": name, "command": 1, "command_name": None})
        if not line.role:
            kinds.setdefault((name, line.dbm_class, line.traits), plain)
        elif settings.armies_regain:
            kinds.setdefault("general", plain)
    return tuple(kinds.values())


def _event(event: EventEntry, key: str, settings: CampaignSettings) -> ScheduledEvent:
    return ScheduledEvent(
        key=key,
        turn=event.turn,
        text=event.text,
        side=event.side,
        public=event.public,
        money=event.money,
        march_points=event.march_points,
        elements=event.elements,
        place=event.place,
        army_name=event.army_name or ("Reinforcements" if event.units else ""),
        units=roster(event.units, key, settings),
    )
