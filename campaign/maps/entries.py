"""Places and routes as a club writes them, in a scenario file or in the map editor."""

from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Any

from django.utils.text import slugify
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    PlainSerializer,
    StringConstraints,
    Tag,
    model_validator,
)

from games.files.text import quoted
from rules.campaign.map import RouteKind
from rules.siege.fortress import PRESETS, Fortress, check_fortress

MAX_PLACES = 10_000
MAX_ROUTES = 40_000
MAX_COST = 99
MAX_AMOUNT = 100_000
LONGEST_KEY = 40
LONGEST_NAME = 80
PICTURE_SPAN = 100  # on a picture, positions run from 0 to this along its longer side


def json_number(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("it holds a character that cannot be stored")
    return text


def _preset(name: str) -> str:
    if name not in PRESETS:
        raise ValueError(f"{quoted(name)} is not one of {', '.join(PRESETS)}")
    return name


def _sound(fortress: Fortress) -> Fortress:
    check_fortress(fortress)
    return fortress


Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=LONGEST_KEY)]
Name = Annotated[
    str, StringConstraints(min_length=1, max_length=LONGEST_NAME), AfterValidator(_storable)
]
Sentence = Annotated[
    str, StringConstraints(min_length=1, max_length=400), AfterValidator(_storable)
]
Prose = Annotated[str, StringConstraints(max_length=10_000), AfterValidator(_storable)]
Amount = Annotated[
    Decimal, Field(ge=0, le=MAX_AMOUNT, decimal_places=2), PlainSerializer(json_number)
]
Walls = Annotated[
    Annotated[str, AfterValidator(_preset), Tag("preset")]
    | Annotated[Fortress, AfterValidator(_sound), Tag("plan")],
    Discriminator(lambda value: "preset" if isinstance(value, str) else "plan"),
]


class Entry(BaseModel):
    """A misspelt field is an error, never ignored."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        populate_by_name=True,
        str_strip_whitespace=True,
        ser_json_bytes="base64",
        val_json_bytes="base64",
    )

    def as_json(self) -> dict[str, Any]:
        """Only what differs from the defaults, under the names used in files."""
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


class PlaceEntry(Entry):
    """With no `homeland`, a place belongs at heart to its first owner."""

    key: Key
    name: Name
    lon: float = Field(ge=-180, le=180)
    lat: float = Field(ge=-90, le=PICTURE_SPAN)
    owner: Key | None = None
    homeland: Key | None = None
    income: Amount = Decimal(0)
    port: bool = False
    fortress: Walls | None = None
    stores: int | None = Field(default=None, ge=0, le=99)
    terrain: Name | None = None

    @property
    def walls(self) -> Fortress | None:
        return PRESETS[self.fortress] if isinstance(self.fortress, str) else self.fortress


class RouteEntry(Entry):
    start: Key = Field(validation_alias="from", serialization_alias="from")
    end: Key = Field(validation_alias="to", serialization_alias="to")
    kind: RouteKind = RouteKind.ROAD
    cost: int = Field(default=1, ge=1, le=MAX_COST)

    @model_validator(mode="after")
    def _joins_two_places(self) -> "RouteEntry":
        if self.start == self.end:
            raise ValueError("a route must join two different places")
        return self


class KeyMaker:
    """Keys made from names, each different from all before it."""

    def __init__(self, taken: Collection[str] = ()) -> None:
        self.taken = set(taken)
        self.last_number: dict[str, int] = {}

    def __call__(self, name: str, otherwise: str) -> str:
        key = stem = slugify(name)[: LONGEST_KEY - 8].strip("-_") or otherwise
        while key in self.taken:
            self.last_number[stem] = self.last_number.get(stem, 1) + 1
            key = f"{stem}-{self.last_number[stem]}"
        self.taken.add(key)
        return key
