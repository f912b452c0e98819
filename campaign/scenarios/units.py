"""A unit in a scenario file: one short line, which `rules.muster` fills in."""

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, field_validator

from campaign.maps.entries import Amount, Entry, Name, json_number
from games.files.text import quoted
from games.lists.limits import MAX_COMMAND, MAX_COUNT
from games.lists.roster import has_listed_price
from rules.campaign.settings import CampaignSettings
from rules.muster import muster
from rules.prices import PriceList
from rules.reasons import Refusal
from rules.troops import Drill, FieldGrade, FieldType, Grade, Role, Trait, TroopType, Unit

_CLASS = re.compile(rf"(?:(Reg|Irr) )?({'|'.join(TroopType)})(?:\(([{''.join(Grade)}])\))?")
Figure = Annotated[Decimal, Field(ge=-999, le=999, decimal_places=2), PlainSerializer(json_number)]


def _parts(dbm_class: str) -> tuple[TroopType, Grade | None, Drill | None]:
    match = _CLASS.fullmatch(dbm_class)
    if not match:
        raise ValueError(f"{quoted(dbm_class)} is not a class such as “Reg Bd(S)” or “Wb”")
    drill, troop_type, grade = match.groups()
    return TroopType(troop_type), Grade(grade) if grade else None, Drill(drill) if drill else None


class UnitLine(Entry):
    """With no `price`, it costs what the scenario's price list says.

    `points` and `worth` are in the terms of the scenario's profile, and are used only with one.
    """

    count: int = Field(default=1, ge=1, le=MAX_COUNT)
    dbm_class: str = Field(validation_alias="class", serialization_alias="class")
    name: Name | None = None
    role: Role | None = None
    command: int = Field(default=1, ge=1, le=MAX_COMMAND)
    traits: tuple[Trait, ...] = Field(default=(), max_length=len(Trait))
    field_type: FieldType | None = None
    field_grade: FieldGrade | None = None
    price: Amount | None = None
    points: Figure | None = None
    worth: Annotated[Figure, Field(ge=0)] | None = None
    command_name: Name | None = None

    @field_validator("dbm_class")
    @classmethod
    def _is_a_class(cls, dbm_class: str) -> str:
        _parts(dbm_class)
        return dbm_class

    def mustered(self, key: str, prices: PriceList) -> Unit:
        if self.role and self.count != 1:
            raise Refusal("A general is one element. Give his troops a line of their own.")
        unit = muster(
            key,
            self.count,
            *_parts(self.dbm_class),
            name=self.name or "",
            role=self.role,
            command=self.command,
            traits=self.traits,
            field_type=self.field_type,
            field_grade=self.field_grade,
            price=self.price,
            prices=prices,
        )
        named = self.command_name or ""
        return replace(unit, points=self.points, worth=self.worth, command_name=named)


def roster(lines: Iterable[UnitLine], stem: str, settings: CampaignSettings) -> tuple[Unit, ...]:
    units = (line.mustered(f"{stem}-{n}", settings.prices) for n, line in enumerate(lines, start=1))
    return tuple(map(settings.terms.listed, units))


def line_for(unit: Unit, prices: PriceList) -> dict[str, Any]:
    """The shortest line for a unit. A list price is left out, so that it follows the list."""
    usual = muster("", 1, unit.type, unit.grade, unit.drill, traits=unit.traits, price=unit.price)
    line: dict[str, Any] = {
        "count": unit.count,
        "class": unit.dbm_class,
        "role": unit.role,
        "command": unit.command,
        "traits": unit.traits,
        "price": unit.price,
        "points": unit.points,
        "worth": unit.worth,
        "command_name": unit.command_name or None,
    }
    for field in ("name", "field_type", "field_grade"):
        if getattr(unit, field) != getattr(usual, field):
            line[field] = getattr(unit, field)
    if has_listed_price(unit, prices):
        del line["price"]
    return line
