"""A JSON file, measured before it is parsed, for a few bytes can stand for a large object."""

import re
from typing import Any

from pydantic_core import from_json

from rules.reasons import Refusal

MOST_VALUES = 1_500_000

# One comes before each name or value. An escape may hide one, in JSON that is kept as text.
_MARKS = (b",", b":", b"[", b"{", b"\\u00")
# What Praetorium writes has 7 bytes or more to a value, even with its spaces taken out.
_FEWEST_BYTES_A_VALUE = 5


class NotJson(Refusal):
    """Its reason is the end of a sentence."""


def read_json(data: bytes | bytearray, *, any_length: bool = False) -> Any:
    """`data` is UTF-8. With `any_length`, a longer file may hold more."""
    most = MOST_VALUES + (len(data) // _FEWEST_BYTES_A_VALUE if any_length else 0)
    if sum(map(data.count, _MARKS)) > most:
        raise Refusal(f"The file holds more than the limit of {most:,} names and values.")
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError as error:
        where = re.search(r" at line \d+ column \d+", str(error))
        raise NotJson(f"it is cut short, or is not JSON{where[0] if where else ''}") from error
