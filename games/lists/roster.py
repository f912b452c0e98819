"""A list's units by command, with totals worked out afresh each time."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import groupby
from operator import attrgetter

from rules.prices import PriceList
from rules.reasons import Refusal
from rules.score.terms import Terms
from rules.troops import Role, Unit, army_points, elements


@dataclass(frozen=True)
class Roster:
    units: Sequence[Unit]
    terms: Terms = field(default=Terms(), kw_only=True)

    @property
    def priced(self) -> str:
        return self.terms.priced(self.units)

    @property
    def size(self) -> str:
        """Empty where the price has said it."""
        own = self.terms.own
        pieces = own.size(self.units) if own else self.elements
        return "" if self.terms.by_the_piece else self.terms.so_many(pieces)

    @property
    def ap(self) -> Decimal:
        return army_points(self.units)

    @property
    def elements(self) -> int:
        """Baggage and temporary walls are not counted."""
        return elements(unit for unit in self.units if unit.type.fights)

    @property
    def commands(self) -> list["Command"]:
        return [replace(each, terms=self.terms) for each in commands_of(self.units)]

    @property
    def advice(self) -> list[str]:
        """What is allowed, but may be an oversight."""
        chiefs = [unit for unit in self.units if unit.role is Role.COMMANDER_IN_CHIEF]
        advice = [
            f"{command.name} has no general."
            for command in self.commands
            if command.elements and not any(unit.role for unit in command.units)
        ]
        if len(chiefs) > 1:
            advice.append("There is more than one commander-in-chief.")
        elif not chiefs and any(unit.role for unit in self.units):
            advice.append("There is no commander-in-chief.")
        return advice


@dataclass(frozen=True)
class Command(Roster):
    number: int

    @property
    def name(self) -> str:
        own = self.terms.own
        usual = self.units[0].command_name or f"Command {self.number}"
        return own.command_name(self.number, self.units) if own else usual


def commands_of(units: Sequence[Unit]) -> list[Command]:
    number = attrgetter("command")
    return [Command(tuple(each), n) for n, each in groupby(sorted(units, key=number), number)]


def listed_price(unit: Unit, prices: PriceList) -> Decimal:
    return prices.price(unit.type, unit.grade, unit.drill, unit.role, unit.traits)


def has_listed_price(unit: Unit, prices: PriceList) -> bool:
    try:
        return unit.price == listed_price(unit, prices)
    except Refusal:
        return False
