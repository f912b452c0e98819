"""A unit as the builder holds it: what the player chose, with the rest left to be filled in."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from games import codec
from games.files.numbers import plain, read_number
from games.lists.limits import (
    MAX_CHARACTERS,
    MAX_COMMAND,
    MAX_COUNT,
    MAX_NAME,
    MAX_UNITS,
    check_price,
    possible_traits,
    tidy_name,
)
from games.lists.roster import Roster, listed_price
from games.lists.wording import ROLE_NAMES, legio_class
from rules.muster import muster
from rules.prices import PUBLISHED_PRICES, PriceList
from rules.reasons import Refusal
from rules.troops import Drill, FieldGrade, FieldType, Grade, Role, Trait, TroopType, Unit


@dataclass(frozen=True, kw_only=True)
class Draft:
    """`count` and `price` are as typed, so that a slip in either comes back to be mended."""

    name: str = ""
    count: str = "1"
    command: int = 1
    role: Role | None = None
    type: TroopType | None = None
    grade: Grade | None = None
    drill: Drill | None = None
    field_type: FieldType | None = None
    field_grade: FieldGrade | None = None
    traits: tuple[Trait, ...] = ()
    price: str = ""

    def unit(self, prices: PriceList = PUBLISHED_PRICES) -> Unit:
        unit = self._unpriced(prices)
        if self.price.strip():
            return replace(unit, price=check_price(read_number(self.price.strip())))
        return replace(unit, price=listed_price(unit, prices))

    def _unpriced(self, prices: PriceList) -> Unit:
        count = "1" if self.role else self.count.strip()
        if not (count.isdecimal() and len(count) < 9 and 1 <= int(count) <= MAX_COUNT):
            raise Refusal(f"A unit has 1 to {MAX_COUNT} elements.")
        if not 1 <= self.command <= MAX_COMMAND:
            raise Refusal(f"Commands are numbered 1 to {MAX_COMMAND}.")
        if len(name := tidy_name(self.name)) > MAX_NAME:
            raise Refusal(f"A name has {MAX_NAME} letters at most.")

        def with_traits(traits: Sequence[Trait]) -> Unit:
            return muster(
                "",
                int(count),
                self.type,
                self.grade,
                self.drill,
                name=name,
                role=self.role,
                command=self.command,
                traits=traits,
                field_type=self.field_type,
                field_grade=self.field_grade,
                price=Decimal(0),
                prices=prices,
            )

        troop_type = with_traits(self.traits).type
        if self.role and not troop_type.fights:
            raise Refusal(f"A general cannot be {troop_type.label}.")
        possible = possible_traits(troop_type, general=bool(self.role))
        return with_traits([trait for trait in self.traits if trait in possible])


def draft_of(unit: Unit, prices: PriceList = PUBLISHED_PRICES) -> Draft:
    """Whatever would be filled in just as it stands is left open, to follow later changes."""
    chosen = {name: getattr(unit, name) for name in Draft.__annotations__}
    chosen.update(count=str(unit.count), price=plain(unit.price))
    draft = Draft(**chosen)
    whole = draft.unit(prices)
    for name in ("name", "price", "field_type", "field_grade"):
        simpler = replace(draft, **{name: getattr(Draft, name)})
        with suppress(Refusal):
            draft = simpler if simpler.unit(prices) == whole else draft
    return draft


def drafts_as_json(units: Sequence[Unit]) -> str:
    return codec.to_json(tuple[Draft, ...], tuple(map(draft_of, units)))


def drafts_from_json(text: str) -> tuple[Draft, ...]:
    try:
        data = json.loads(text) if len(text) <= MAX_CHARACTERS else None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, list) or len(data) > MAX_UNITS:
        raise Refusal(f"The units could not be read. A list holds {MAX_UNITS} at most.")
    drafts: tuple[Draft, ...] = codec.parse(tuple[Draft, ...], data)
    return drafts


def units_of(drafts: Sequence[Draft]) -> list[Unit]:
    units = []
    for number, draft in enumerate(drafts, start=1):
        try:
            units.append(draft.unit())
        except Refusal as refusal:
            raise Refusal(f"{draft.name or f'Unit {number}'}: {refusal.reason}") from refusal
    return units


def quote(drafts: Sequence[Draft], prices: PriceList = PUBLISHED_PRICES) -> dict[str, Any]:
    """What the builder shows as the player types. Its script holds no prices or conversions."""
    units, rows = [], []
    for draft in drafts:
        try:
            unit = draft.unit(prices)
        except Refusal as refusal:
            rows.append({"problem": refusal.reason})
        else:
            units.append(unit)
            rows.append(_described(unit, prices))
    army = Roster(units)
    return {
        "units": rows,
        "commands": {each.number: _totals(each) for each in army.commands},
        "army": _totals(army),
        "advice": army.advice,
    }


def _totals(roster: Roster) -> dict[str, Any]:
    return {"ap": plain(roster.ap), "elements": roster.elements}


def _described(unit: Unit, prices: PriceList) -> dict[str, Any]:
    listed = ""
    with suppress(Refusal):
        listed = plain(listed_price(unit, prices))
    classes = (unit.role and ROLE_NAMES[unit.role], unit.dbm_class, legio_class(unit))
    filled = {name: getattr(unit, name) for name in ("type", "grade", "drill", "field_grade")}
    return {
        "name": unit.name,
        "classes": " · ".join(filter(None, classes)),
        "ap": plain(unit.ap),
        "listed": listed,
        "filled": filled | {"field_type": unit.field_type or "none"},
        "traits": unit.traits,
        "possible_traits": possible_traits(unit.type, general=bool(unit.role)),
    }
