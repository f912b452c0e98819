"""What a list may hold."""

from decimal import Decimal

from rules.troops import Trait, TroopType

MAX_LINES = 2_000
MAX_CHARACTERS = 400_000
MAX_LINE_LENGTH = 10_000
MAX_UNITS = 500
MAX_COUNT = 999
MAX_COMMAND = 999
MAX_PRICE = Decimal(999)
MAX_NAME = 80

_TROOPS = tuple(each for each in TroopType if each.fights and not each.is_engine)
_FOOT = tuple(each for each in _TROOPS if not each.is_mounted)

TYPES_WITH_TRAIT = {
    Trait.LEGIONARY: (TroopType.BLADES, TroopType.SPEARS, TroopType.AUXILIA),
    Trait.TRIBAL: _TROOPS,
    Trait.WEDGE: _FOOT,
    Trait.CHARIOTS: (TroopType.CAVALRY, TroopType.KNIGHTS),
    Trait.TESTUDO: _FOOT,
    Trait.PAVISE: _FOOT,
    Trait.RAM: (TroopType.WAR_WAGONS,),
    Trait.EXCEPTIONAL: tuple(each for each in TroopType if each.fights),
}


def tidy_name(name: str) -> str:
    """One line of printable text. Curly quotation marks are kept for enclosing a name."""
    shown = "".join(each if each.isprintable() else " " for each in name)
    return " ".join(shown.replace("“", '"').replace("”", '"').split())
