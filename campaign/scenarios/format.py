"""The scenario file. A `Scenario` always hangs together, but may be unfinished: see `opening`."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, Discriminator, Field, JsonValue, Tag, model_validator

from campaign.maps.entries import (
    MAX_PLACES,
    MAX_ROUTES,
    Amount,
    Entry,
    Key,
    Name,
    PlaceEntry,
    Prose,
    RouteEntry,
    Sentence,
)
from campaign.scenarios.house_rules import settings_from
from campaign.scenarios.units import UnitLine, roster
from games.files.text import quoted
from games.lists.limits import MAX_UNITS
from rules.campaign.orders import Relation
from rules.campaign.rosters import can_fight
from rules.campaign.settings import CampaignSettings
from rules.reasons import Refusal
from rules.score.profile import Profile
from rules.score.shipped import PROFILES, shipped_profile
from rules.score.soundness import check_profile

FORMAT = "praetorium-scenario"
VERSION = 1
MAX_SIDES = 30
MAX_ARMIES = 1000
MAX_EVENTS = 200
MAX_OBJECTIVES = 20

Colour = StrEnum("Colour", "red blue green gold purple teal orange pink brown slate olive black")
Emblem = StrEnum(
    "Emblem", "eagle boar star crescent sun trident bolt wheel crown shield anchor tower"
)
Units = Annotated[tuple[UnitLine, ...], Field(max_length=MAX_UNITS, fail_fast=True)]
Troops = Annotated[Units, Field(min_length=1)]


def _shipped(key: str) -> str:
    return shipped_profile(key).key


def _sound(profile: Profile) -> Profile:
    check_profile(profile)
    return profile


Rules = Annotated[
    Annotated[str, AfterValidator(_shipped), Tag("preset")]
    | Annotated[Profile, AfterValidator(_sound), Tag("plan")],
    Discriminator(lambda value: "preset" if isinstance(value, str) else "plan"),
]
"""The key of a shipped profile, or a club's own written out whole."""


class ObjectiveEntry(Entry):
    text: Sentence
    places: tuple[Key, ...] = Field(min_length=1, max_length=100, fail_fast=True)
    prestige: int = Field(ge=1, le=1000)


class SideEntry(Entry):
    """With no `recruiting`, a side may raise more of whatever its armies start with."""

    key: Key
    name: Name
    colour: Colour
    emblem: Emblem
    capital: Key | None = None
    treasury: Amount = Decimal(0)
    briefing: Prose = ""
    objectives: tuple[ObjectiveEntry, ...] = Field(
        default=(), max_length=MAX_OBJECTIVES, fail_fast=True
    )
    recruiting: Units = ()


class TreatyEntry(Entry):
    sides: tuple[Key, Key]
    relation: Literal[Relation.PEACE, Relation.ALLIANCE]


class ArmyEntry(Entry):
    """C21: whoever commands it plays `general`, and alone reads its `briefing`."""

    key: Key
    name: Name
    side: Key
    place: Key
    general: Name | None = None
    briefing: Prose = ""
    units: Troops


class EventEntry(Entry):
    """C3. With no `side` it is news for everybody, and brings nothing.

    With a `turn` of 0 it is a line in the table of chances, and may fall on any side (C23).
    """

    turn: int = Field(ge=0, le=1000)
    text: Sentence
    side: Key | None = None
    public: bool = False
    money: Amount = Decimal(0)
    march_points: int = Field(default=0, ge=0, le=20)
    elements: int = Field(default=0, ge=-20, le=20)
    place: Key | None = None
    army_name: Name | None = None
    units: Units = ()

    @model_validator(mode="after")
    def _can_happen(self) -> "EventEntry":
        if self.units and not self.turn:
            raise ValueError("a chance can bring elements, but not an army")
        brings = self.money or self.march_points or self.elements or self.units
        if brings and self.turn and not self.side:
            raise ValueError("money, march points and troops need a side to go to")
        if self.units and not self.place:
            raise ValueError("troops need a place to arrive at")
        return self


class PictureEntry(Entry):
    """The club's own map, as a WebP picture; in a file, `data` is base64."""

    width: int = Field(ge=1)
    height: int = Field(ge=1)
    data: bytes = Field(repr=False)


class Scenario(Entry):
    title: Name
    summary: Prose = Field(default="", max_length=400)
    introduction: Prose = ""
    credits: tuple[Sentence, ...] = Field(default=(), max_length=20, fail_fast=True)
    settings: dict[str, JsonValue] = Field(default={}, max_length=1000)
    profile: Rules | None = None
    sides: tuple[SideEntry, ...] = Field(default=(), max_length=MAX_SIDES, fail_fast=True)
    treaties: tuple[TreatyEntry, ...] = Field(default=(), max_length=MAX_SIDES**2, fail_fast=True)
    armies: tuple[ArmyEntry, ...] = Field(default=(), max_length=MAX_ARMIES, fail_fast=True)
    garrisons: dict[Key, Troops] = Field(default={}, max_length=MAX_PLACES, fail_fast=True)
    events: tuple[EventEntry, ...] = Field(default=(), max_length=MAX_EVENTS, fail_fast=True)
    places: tuple[PlaceEntry, ...] = Field(default=(), max_length=MAX_PLACES, fail_fast=True)
    routes: tuple[RouteEntry, ...] = Field(default=(), max_length=MAX_ROUTES, fail_fast=True)
    picture: PictureEntry | None = None

    def rules(self) -> CampaignSettings:
        profile = PROFILES[self.profile] if isinstance(self.profile, str) else self.profile
        return replace(settings_from(self.settings), profile=profile)

    def place_mentions(self, *, garrisons: bool = True) -> Iterator[tuple[str, str | None]]:
        """Everything besides a route that stands on a place, and that place's key."""
        for side in self.sides:
            yield f"The capital of {quoted(side.name)}", side.capital
            for objective in side.objectives:
                for key in objective.places:
                    yield f"The objective {quoted(objective.text)}", key
        yield from ((f"The army {quoted(army.name)}", army.place) for army in self.armies)
        yield from (("A garrison", key) for key in self.garrisons if garrisons)
        yield from ((f"The event {quoted(event.text)}", event.place) for event in self.events)

    def _side_mentions(self) -> Iterator[tuple[str, str | None]]:
        for place in self.places:
            for key in (place.owner, place.homeland):
                if key:
                    yield f"The place {quoted(place.name)}", key
        yield from (("A treaty", key) for treaty in self.treaties for key in treaty.sides)
        yield from ((f"The army {quoted(army.name)}", army.side) for army in self.armies)
        yield from ((f"The event {quoted(event.text)}", event.side) for event in self.events)

    def _rosters(self) -> Iterator[tuple[str, tuple[UnitLine, ...]]]:
        yield from ((f"The recruits of {quoted(it.name)}", it.recruiting) for it in self.sides)
        yield from ((f"The army {quoted(it.name)}", it.units) for it in self.armies)
        yield from ((f"The garrison of {quoted(key)}", it) for key, it in self.garrisons.items())
        yield from ((f"The event {quoted(it.text)}", it.units) for it in self.events)

    @model_validator(mode="after")
    def _hangs_together(self) -> "Scenario":
        sides = _distinct("sides", (side.key for side in self.sides))
        places = _distinct("places", (place.key for place in self.places))
        _distinct("armies", (army.key for army in self.armies))
        _distinct("treaties", (" and ".join(sorted(each.sides)) for each in self.treaties))
        if any(len(set(treaty.sides)) == 1 for treaty in self.treaties):
            raise Refusal("A treaty needs two different sides.", "C2")
        _all_known("side", sides, self._side_mentions())
        _all_known("place", places, self.place_mentions())
        ends = (("A route", key) for route in self.routes for key in (route.start, route.end))
        _all_known("place", places, ends)
        settings = self.rules()
        for whose, lines in self._rosters():
            try:
                if lines and not can_fight(roster(lines, "", settings)):
                    raise Refusal("Some of the troops must be able to fight.")
            except Refusal as refusal:
                raise Refusal(f"{whose}: {refusal.reason}", field="units") from refusal
        return self


def _distinct(things: str, keys: Iterable[str]) -> Collection[str]:
    counts = Counter(keys)
    for key, count in counts.items():
        if count > 1:
            raise Refusal(f"Two {things} are both {quoted(key)}. Each needs a key of its own.")
    return counts


def _all_known(
    thing: str, keys: Collection[str], mentions: Iterable[tuple[str, str | None]]
) -> None:
    for who, key in mentions:
        if key is not None and key not in keys:
            raise Refusal(f"{who} names the {thing} {quoted(key)}, which is not in the scenario.")
