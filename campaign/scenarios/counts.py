"""Counting what a scenario file holds, which is quick, before its rows are checked."""

from typing import Any

from campaign.maps.entries import MAX_PLACES, MAX_ROUTES
from campaign.scenarios.format import MAX_ARMIES, MAX_EVENTS, MAX_SIDES
from games.files.text import quoted
from games.lists.limits import MAX_UNITS
from rules.reasons import Refusal
from rules.siege.fortress import MOST_SECTIONS

MOST_UNITS_UPLOADED = 30_000

_MOST = {
    "places": MAX_PLACES,
    "garrisons": MAX_PLACES,
    "routes": MAX_ROUTES,
    "sides": MAX_SIDES,
    "armies": MAX_ARMIES,
    "events": MAX_EVENTS,
    "units": MAX_UNITS,
    "sections": MOST_SECTIONS,
}
_MOST_OTHERWISE = 1000


def check_counts(document: Any, *, uploaded: bool) -> None:
    units = _units_in(document, "") if isinstance(document, dict) else 0
    if uploaded and units > MOST_UNITS_UPLOADED:
        raise Refusal(f"The file has {units:,} units, and the limit is {MOST_UNITS_UPLOADED:,}.")


def _units_in(part: dict[str, Any] | list[Any], name: str) -> int:
    """Refuses any part that is too long, on the way."""
    if len(part) > (most := _MOST.get(name, _MOST_OTHERWISE)):
        what = name if name in _MOST else f"entries in {quoted(name)}" if name else "entries"
        raise Refusal(f"The file has {len(part):,} {what}, and the limit is {most:,}.")
    units = int(isinstance(part, dict) and ("class" in part or "dbm_class" in part))
    for key, each in part.items() if isinstance(part, dict) else enumerate(part):
        if each and isinstance(each, dict | list):
            # A garrison goes by its place's key, which may be any word.
            inner = "units" if name == "garrisons" else key if isinstance(key, str) else ""
            units += _units_in(each, inner)
    return units
