"""C23: the classic campaign, as a preset and as a whole scenario made from a few armies."""

import io
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

from PIL import Image

from campaign.maps.entries import LONGEST_NAME, KeyMaker
from campaign.scenarios import edits
from campaign.scenarios.files import picture_from
from campaign.scenarios.format import Scenario
from campaign.scenarios.house_rules import Flat
from campaign.scenarios.units import line_for
from rules.campaign.settings import Sieges
from rules.prices import PUBLISHED_PRICES
from rules.score.profile import Profile
from rules.troops import Unit, army_points, elements
from rules.words import mid_sentence

PRESET: Flat = {
    "last_turn": 7,  # two summers, since no city could fall in a last winter
    "turns_a_year": 4,
    "routes_alike": True,
    **dict.fromkeys(("march_points", "mounted_march_points", "train_march_points"), 2),
    "army_limit": 12,
    "regained_a_place": 1,
    "regained_for_capital": 2,
    "contingent": 3,
    "sieges": Sieges.ONE_DIE,
    "ap_a_prestige": 10,
    "general_prestige": 2,
    "camp_prestige": 2,
    "fortress_prestige": 0,
    "place_prestige": 3,
    **{"small_army": 35, "middling_army": 65, "large_army": 95, "huge_army": 125},
    **dict.fromkeys(
        ("fog", "supply", "income", "revolts", "tribute", "summons", "field_limit", "commanders"),
        False,
    ),
}
CHANCES = [
    {"turn": 0, "public": True, **chance}
    for chance in (
        {"text": "Fever breaks out in the camp.", "elements": -1},
        {"text": "Unpaid men slip away by night.", "elements": -1},
        {"text": "Volunteers come in from the hills.", "elements": 1},
        {"text": "Mercenaries offer their swords.", "elements": 2},
        {"text": "A guide knows a quicker way.", "march_points": 1},
        {"text": "The omens are unclear, and nothing comes of them."},
    )
]
_TERRAINS = "arable", "hilly", "forest", "arable", "steppe", "dry"
_PAPER = "#efe4c8"
_MIDDLE = "crossroads"


def classic_campaign(
    title: str, profile: Profile | None, armies: Mapping[str, Sequence[Unit]]
) -> Scenario:
    """The sides sit round a wheel. Each has three cities, two neighbours and a road to the hub."""
    keys = dict(zip(armies, map(KeyMaker([_MIDDLE]), armies, cycle(["side"])), strict=False))
    picture = io.BytesIO()
    Image.new("RGB", (1000, 1000), _PAPER).save(picture, "PNG")
    scenario = edits.revised(
        edits.put_profile(edits.blank(title), profile),
        summary="A classic campaign: one small army a side, a few cities, and a siege by one die.",
        picture=picture_from(picture.getvalue()).as_json(),
        places=[_city(_MIDDLE, "The Crossroads", 0, 0), *_cities(keys)],
        routes=[{"from": start, "to": end} for start, end in _roads(list(keys.values()))],
        sides=[
            {"key": key, "name": name, "capital": key, **looks}
            for (name, key), looks in zip(keys.items(), edits.unused_looks(()), strict=False)
        ],
        armies=[_army(keys[name], name, units) for name, units in armies.items()],
        events=CHANCES,
    )
    return edits.put_settings(scenario, PRESET | _sized_for(list(armies.values())))


def _sized_for(armies: Sequence[Sequence[Unit]]) -> Flat:
    """The preset's figures are for twelve elements at 10 AP, and these armies may be others."""
    everybody = [unit for army in armies for unit in army]
    an_element = max(1, round(army_points(everybody) / elements(everybody)))
    limit = max(map(elements, armies))
    bands = ("small_army", "middling_army", "large_army", "huge_army")
    sized = {it: PRESET[it] * an_element * limit // 120 for it in bands}
    sized = {it: min(max(size, n + 1), 9996 + n) for n, (it, size) in enumerate(sized.items())}
    return {"army_limit": min(limit, 1000), "ap_a_prestige": an_element, **sized}


def _army(key: str, side: str, units: Sequence[Unit]) -> dict[str, Any]:
    name = f"Army of {mid_sentence(side)}"[:LONGEST_NAME]
    lines = [line_for(unit, PUBLISHED_PRICES) for unit in units]
    return {"key": key, "name": name, "side": key, "place": key, "units": lines}


def _city(key: str, name: str, turn: float, radius: float, **more: str) -> dict[str, Any]:
    angle = 2 * math.pi * turn
    lon, lat = (round(50 + radius * axis(angle), 1) for axis in (math.sin, math.cos))
    where = {"lon": lon, "lat": lat}
    return {"key": key, "name": name[:LONGEST_NAME], **where, "fortress": "walled-town", **more}


def _cities(keys: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    for (number, (side, key)), terrain in zip(enumerate(keys.items()), cycle(_TERRAINS)):
        turn, aside = number / len(keys), 0.25 / len(keys)
        name, own = side.removeprefix("The "), {"owner": key, "terrain": terrain}
        yield _city(key, f"{name} City", turn, 42, **own)
        yield _city(f"{key}_gate", f"{name} Gate", turn - aside, 24, **own)
        yield _city(f"{key}_march", f"{name} March", turn + aside, 33, **own)


def _roads(keys: Sequence[str]) -> Iterator[tuple[str, str]]:
    for key, neighbour in zip(keys, (*keys[1:], keys[0]), strict=True):
        gate, march = f"{key}_gate", f"{key}_march"
        yield from ((key, gate), (key, march), (gate, _MIDDLE), (march, f"{neighbour}_gate"))
