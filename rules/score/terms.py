"""How a club counts its troops: in our AP, or in the points or elements of its own game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.score.profile import Pricing, Profile
from rules.troops import Unit, army_points
from rules.words import figure, so_many


@dataclass(frozen=True)
class Terms:
    profile: Profile | None = None

    @property
    def own(self) -> Profile | None:
        """None too for a game whose lists are written as ours are, in DBM's classes and AP."""
        profile = self.profile
        return profile if profile and profile.pricing is not Pricing.BY_CLASS else None

    @property
    def piece(self) -> str:
        return self.profile.unit_word if self.profile else "element"

    @property
    def by_the_piece(self) -> bool:
        """Whether strength is no more than the number of pieces."""
        return bool(self.own and self.own.pricing is Pricing.ONE_EACH)

    @property
    def measure(self) -> str:
        """As a column's heading."""
        return self._noun + "s" if self.own else "AP"

    @property
    def rate(self) -> Decimal:
        return self.own.ap_a_point if self.own else Decimal(1)

    @property
    def _noun(self) -> str:
        return self.piece if self.by_the_piece else "point"

    def number(self, ap: Decimal | int) -> Decimal:
        return Decimal(figure(round(ap / self.rate, 2)))

    def amount(self, ap: Decimal | int) -> str:
        """ "302 AP", "200 points" or "1 element"."""
        return self._counted(self.number(ap))

    def priced(self, units: Iterable[Unit]) -> str:
        return self._counted(self.own.points(units) if self.own else army_points(units))

    def listed(self, unit: Unit) -> Unit:
        """A unit from any list, as one of ours."""
        if self.own:
            return self.own.listed(unit)
        return unit if unit.points is None else replace(unit, points=None)

    def so_many(self, pieces: int) -> str:
        return so_many(pieces, self.piece)

    def _counted(self, number: Decimal) -> str:
        return f"{figure(number)} {self._noun if self.own and number == 1 else self.measure}"
