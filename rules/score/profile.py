"""A profile: all that we know of another game, as data that a club can change."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum

from rules.troops import TroopType, Unit
from rules.words import figure, so_many


class OnTheMap(StrEnum):
    """What a state at the end of a game means to a campaign (C8)."""

    UNHARMED = "unharmed"
    ROUTED = "routed"
    DESTROYED = "destroyed"


class Breaks(StrEnum):
    """What an army's breaking point is reckoned from."""

    NUMBER = "number"
    UNITS = "units"
    WORTH = "worth"
    AGREED = "agreed"  # its share of the worth, until the players agree a number


class Pricing(StrEnum):
    ONE_EACH = "one-each"
    AS_TYPED = "as-typed"
    BY_CLASS = "by-class"  # DBM's classes, at our price list


@dataclass(frozen=True)
class Share:
    parts: int
    of: int


@dataclass(frozen=True)
class Setback:
    """A state short of being lost, and what a unit in it counts against its army."""

    name: str
    counts: Decimal
    on_the_map: OnTheMap = OnTheMap.UNHARMED


@dataclass(frozen=True)
class Worth:
    """For a unit with one of these words in its name, or of one of these classes: "Ps, Hd"."""

    words: str
    worth: Decimal

    def fits(self, unit: Unit) -> bool:
        return unit.type in split(self.words) or mentions(unit.name, self.words)


@dataclass(frozen=True, kw_only=True)
class Profile:
    """Each list of words has commas between them."""

    key: str
    name: str
    unit_word: str = "unit"
    command_word: str = "command"

    worth: Decimal = Decimal(1)
    """What a lost unit counts, unless its list or `worths` says otherwise."""
    worths: tuple[Worth, ...] = ()
    general_worth: Decimal | None = None
    """In place of his unit's. With None he counts as any other."""
    generals_apart: bool = False
    """A general is a figure by himself, and not one of the army's units."""
    camp_worth: Decimal = Decimal(0)
    setbacks: tuple[Setback, ...] = ()
    lost_on_the_map: OnTheMap = OnTheMap.DESTROYED

    breaks: Breaks = Breaks.WORTH
    breaks_at: Decimal = Decimal(4)
    """For `Breaks.NUMBER`. The others take `army_share`."""
    army_share: Share = Share(1, 2)
    must_lose_more: bool = False
    """An army holds, whatever it has lost, until that is more than its enemy has."""
    command_share: Share | None = None
    """A command breaks at this share of its worth, and then counts as lost."""
    broken_command_on_the_map: OnTheMap = OnTheMap.ROUTED
    in_halves: bool = False
    """Breaking points are rounded up to a half, and not to a whole number."""
    usual_size: int = 12
    """Units in an ordinary army, for the worked example."""

    pricing: Pricing = Pricing.AS_TYPED
    ap_a_point: Decimal = Decimal(1)
    dearest: int = 0
    """The most that a unit usually costs, which tells a price from a total. 0 if unknown."""
    general_words: str = ""
    """With no troops beside it, any of these is a general."""
    extra_words: str = ""
    """Things that cost points, but are not units."""
    aside_words: str = ""
    """A line that begins with one of these holds no troops."""
    class_words: Mapping[TroopType, str] = field(default_factory=dict)
    """Where this game's names mean another class than the list reader would guess."""

    @property
    def has_routs(self) -> bool:
        """Whether any unit can leave a game routed, and so come back on the map."""
        fates = [self.lost_on_the_map, *(each.on_the_map for each in self.setbacks)]
        if self.command_share:
            fates.append(self.broken_command_on_the_map)
        return OnTheMap.ROUTED in fates

    def worth_of(self, unit: Unit) -> Decimal:
        """What one of its elements counts when it is lost."""
        if unit.role and self.general_worth is not None:
            return self.general_worth
        if unit.worth is not None:
            return unit.worth
        return next((each.worth for each in self.worths if each.fits(unit)), self.worth)

    def points_each(self, unit: Unit) -> Decimal:
        """A unit that was not listed for this game is priced from its AP."""
        if self.pricing is Pricing.ONE_EACH:
            return Decimal(unit.type.fights)
        return round(unit.price / self.ap_a_point, 2) if unit.points is None else unit.points

    def points(self, units: Iterable[Unit]) -> Decimal:
        return sum([self.points_each(unit) * unit.count for unit in units], Decimal(0))

    def size(self, units: Iterable[Unit]) -> int:
        """The number of units, as this game counts them."""
        fighting = (unit for unit in units if unit.type.fights)
        return sum(unit.count for unit in fighting if not (unit.role and self.generals_apart))

    def so_many(self, units: int) -> str:
        return so_many(units, self.unit_word)

    def listed(self, unit: Unit) -> Unit:
        """With this game's points, and the AP that they are worth on a map."""
        points = self.points_each(unit)
        price = round(points * self.ap_a_point, 2) if points > 0 else unit.price
        return replace(unit, points=Decimal(figure(points)), price=Decimal(figure(price)))

    def command_name(self, number: int, units: Iterable[Unit]) -> str:
        named = (unit.command_name for unit in units if unit.command == number)
        return next(filter(None, named), f"{self.command_word.capitalize()} {number}")


def split(words: str) -> list[str]:
    return [word for each in words.split(",") if (word := " ".join(each.split()))]


def pattern_of(words: str) -> str:
    """Any of the words, whole or with a plural's ending. With no words it matches nothing."""
    longest_first = sorted(split(words), key=len, reverse=True)
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?:e?s)?(?![\w'’])"


def mentions(text: str, words: str) -> bool:
    return bool(re.search(pattern_of(words), text, re.I))
