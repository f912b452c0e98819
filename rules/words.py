"""The scraps of English that every rule set's sentences need."""

from collections.abc import Sequence
from decimal import Decimal


def so_many(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {plural or noun + 's'}"


def figure(number: Decimal) -> str:
    """Without trailing zeros or an exponent: 4.5, 300."""
    return f"{number.normalize():f}"


def and_list(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def mid_sentence(side: object) -> str:
    """As in "against the Gauls", for a side or its name."""
    name = str(side)
    return f"the {name[4:]}" if name.startswith("The ") else name


def with_capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names that follow alone."""
    return text[:1].upper() + text[1:]
