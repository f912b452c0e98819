"""What a list may hold."""

import re
import unicodedata
from decimal import Decimal
from itertools import islice

from games.files.text import narrowed
from rules.reasons import Refusal
from rules.troops import LONGEST_NAME, Trait, TroopType

MAX_LINES = 2_000
MAX_CHARACTERS = 400_000
MAX_LINE_LENGTH = 10_000
MAX_WORDS = 60_000  # with numbers and marks; the time to read a list goes by these
MAX_UNITS = 500
MAX_COUNT = 999
MAX_COMMAND = 999
MAX_PRICE = Decimal(999)
MAX_NAME = LONGEST_NAME

_TROOPS = tuple(each for each in TroopType if each.fights and not each.is_engine)
_FOOT = tuple(each for each in _TROOPS if not each.is_mounted)

_TYPES_WITH_TRAIT = {
    Trait.LEGIONARY: (TroopType.BLADES, TroopType.SPEARS, TroopType.AUXILIA),
    Trait.TRIBAL: _TROOPS,
    Trait.WEDGE: _FOOT,
    Trait.CHARIOTS: (TroopType.CAVALRY, TroopType.KNIGHTS),
    Trait.TESTUDO: _FOOT,
    Trait.PAVISE: _FOOT,
    Trait.RAM: (TroopType.WAR_WAGONS,),
    Trait.EXCEPTIONAL: tuple(each for each in TroopType if each.fights),
}


def possible_traits(troop_type: TroopType, *, general: bool = True) -> list[Trait]:
    traits = [trait for trait, types in _TYPES_WITH_TRAIT.items() if troop_type in types]
    return [trait for trait in traits if general or trait is not Trait.EXCEPTIONAL]


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"The list is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if any(islice(re.finditer(r"[^\W\d]++|\d++|[^\s\"]", text), MAX_WORDS, None)):
        raise Refusal(f"The list has more than the limit of {MAX_WORDS:,} words and marks.")


def check_price(price: Decimal) -> Decimal:
    if not 0 <= price <= MAX_PRICE or price != round(price, 2):
        raise Refusal(f"A price is 0 to {MAX_PRICE} AP an element, to two decimal places at most.")
    return abs(price)


def tidy_name(name: str) -> str:
    """One line of printable text. Curly quotation marks are kept for enclosing a name."""
    shown = "".join(
        each if each.isprintable() else " " for each in unicodedata.normalize("NFC", narrowed(name))
    )
    return " ".join(shown.replace("“", '"').replace("”", '"').split())
