"""What troops cost, in army points. A club may replace any figure."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from rules.reasons import Refusal
from rules.troops import Drill, Grade, Role, Trait, TroopType

# DBM 3.2's costs, regular then irregular, except that Art(O) is 9 as in the siege rules.
_PUBLISHED = {
    "Bd": ("S8 O6 I4 F6 X7", "S7 O5 I3 F5 X6"),
    "Sp": ("S7 O5 I4", "O4 I3"),
    "Pk": ("S5 O4 I3 X4", "I3 X4"),
    "Wb": ("", "S5 O3 F3"),
    "Ax": ("S4.5 O3.5 I2.5 X3.5", "S4 O3 I2 X3"),
    "Hd": ("", "S2 O1 I0.5 F1"),
    "Bw": ("S7 O5 I4 X7", "S5 O4 I3 X5"),
    "Ps": ("S3 O2 I1 X6", "S3 O2 I1 X6"),
    "Kn": ("S15 O12 I10 F11 X13", "S12 O10 I8 F9 X11"),
    "Cv": ("S10 O8 I6", "S9 O7 I5"),
    "LH": ("S7 O5 I3 F4", "S7 O5 I3 F4"),
    "Cm": ("", "S11 O6 I5 X9"),
    "El": ("", "S20 O16 I14 X22"),
    "Exp": ("", "O7"),
    "Art": ("S10 O9 I4 F10 X5", ""),
    "WWg": ("S14 O10 I3 X7", "S10 O8 I2 X6"),
}


def _published_troops() -> dict[str, Decimal]:
    return {
        f"{drill} {troop_type}({cell[0]})": Decimal(cell[1:])
        for troop_type, rows in _PUBLISHED.items()
        for drill, row in zip(Drill, rows, strict=True)
        for cell in row.split()
    }


@dataclass(frozen=True, kw_only=True)
class PriceList:
    """`troops` is keyed by class as players write it: "Reg Bd(S)"."""

    troops: Mapping[str, Decimal] = field(default_factory=_published_troops)
    regular_general: Decimal = Decimal(20)
    irregular_general: Decimal = Decimal(10)
    regular_ally_general: Decimal = Decimal(10)
    irregular_ally_general: Decimal = Decimal(5)
    chariot_discount: Decimal = Decimal(1)
    ram: Decimal = Decimal(20)
    pavise: Decimal = Decimal(1)
    temporary_fortification: Decimal = Decimal(2)

    def usual_drill(self, troop_type: TroopType, grade: Grade) -> Drill:
        """Regular where the list has it."""
        if troop_type.fights and f"{Drill.REGULAR} {troop_type}({grade})" not in self.troops:
            return Drill.IRREGULAR
        return Drill.REGULAR

    def general(self, role: Role, drill: Drill) -> Decimal:
        """What a general adds to the cost of his element."""
        regular = drill is Drill.REGULAR
        if role is Role.ALLY_GENERAL:
            return self.regular_ally_general if regular else self.irregular_ally_general
        return self.regular_general if regular else self.irregular_general

    def price(
        self,
        troop_type: TroopType,
        grade: Grade,
        drill: Drill,
        role: Role | None = None,
        traits: Collection[Trait] = (),
    ) -> Decimal:
        """The cost of one element."""
        if troop_type is TroopType.BAGGAGE:
            return Decimal(0)
        if troop_type is TroopType.TEMPORARY_FORTIFICATION:
            return self.temporary_fortification
        dbm_class = f"{drill} {troop_type}({grade})"
        cost = self.ram if Trait.RAM in traits else self.troops.get(dbm_class)
        if cost is None:
            raise Refusal(f"The price list has no {dbm_class}. Give it a price.", field="price")
        if Trait.CHARIOTS in traits:
            cost -= self.chariot_discount
        if Trait.PAVISE in traits:
            cost += self.pavise
        return cost + self.general(role, drill) if role else cost


PUBLISHED_PRICES = PriceList()
