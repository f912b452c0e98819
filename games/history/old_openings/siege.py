"""A siege's opening in version 0.1.0."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

Json = dict[str, Any]
Posting = tuple[Json, str, int]

_PARTIES = ("attacker", "defender")
_KEEP = 0
_MOST_ELEMENTS_A_SIDE = 5000
_OFF_THE_WALLS = ("Pk", "Kn", "Cv", "LH", "Cm", "El", "Exp")
_SECTION_COSTS = {"wall": 4, "gateway": 6, "tower": 10, "gatehouse": 25}
_DITCH_COSTS = {None: 0, "palisade": 2, "moat": 5}
_KEEP_COST = 30


def opening(setup: Json) -> Json:
    units = {u["key"]: u for party in _PARTIES for u in _in_commands(setup[f"{party}s"])}
    attackers, defenders = (_muster(setup, party) for party in _PARTIES)
    point = _weak_point(setup)
    present: dict[int, list[str]] = {site: [] for site in (_KEEP, *_ring(setup))}
    posted = (*_invest(setup, units, attackers, point), *_man_the_walls(setup, units, defenders))
    for element, zone, site in posted:
        element.update(zone=zone, site=site)
        present[site].append(element["key"])
    return {
        "setup": setup,
        "units": units,
        "elements": {element["key"]: element for element in attackers + defenders},
        "present": present,
        "works": setup["works"],
        "reserves": {party: _reserve(setup, party) for party in _PARTIES},
        "weak_point": point,
        "active": "defender" if setup["purpose"] == "sally" else "attacker",
        "bound": 1,
        "step": "deployment",
        "losses": {},
        "last_blow": 0,
        "pips": {},
        "owed": {},
        "offer": None,
        "moved": [],
        "shot": [],
        "fought": [],
        "lines_built": 0,
        "ramped": [],
        "filled": [],
        "walled": [],
        "stoned": [],
        "honours": {},
        "result": None,
    }


def _ring(setup: Json) -> range:
    return range(1, len(setup["fortress"]["sections"]) + 1)


def _in_commands(roster: list[Json]) -> list[Json]:
    if any(unit["role"] for unit in roster):
        return roster
    return [unit | {"command": 1} for unit in roster]


def _on_table(setup: Json, unit: Json) -> int:
    return max(int(unit["count"] - setup["left_off"].get(unit["key"], 0)), 0)


def _reserve(setup: Json, party: str) -> str:
    if (given := setup[f"{party}_reserve"]) is not None:
        return str(given)
    troops = [u for u in setup[f"{party}s"] if u["type"] != "TF" and _on_table(setup, u)]
    spent = sum((Decimal(unit["price"]) * _on_table(setup, unit) for unit in troops), Decimal(0))
    if party == "defender" and not setup["fortress_is_free"]:
        sections = setup["fortress"]["sections"]
        spent += sum(_SECTION_COSTS[s["kind"]] + _DITCH_COSTS[s["ditch"]] for s in sections)
        spent += _KEEP_COST if setup["fortress"]["keep"] else 0
    return str(setup["settings"]["army_points"] - spent)


def _weak_point(setup: Json) -> int:
    """The section most worked on, else the least protected."""
    sections = setup["fortress"]["sections"]
    bonuses = [{"tower": 2, "gatehouse": 3}.get(section["kind"], 0) for section in sections]

    def progress(site: int) -> Any:
        if (at := setup["works"]["frontages"].get(str(site))) is None:
            return 0
        return 100 * at["collapsed"] + 4 * at["ramp"] + at["damage"] + at["filled"]

    def strength(site: int) -> Any:
        section = sections[site - 1]
        flanks = bonuses[site - 2] + bonuses[site % len(sections)]
        return 2 * (bonuses[site - 1] + section["upslope"] + bool(section["ditch"])) + flanks

    return min(_ring(setup), key=lambda site: (-progress(site), strength(site)))


def _muster(setup: Json, party: str) -> list[Json]:
    """A side's elements, the best on a wall first and generals last."""

    def rank(unit: Json) -> tuple[Any, ...]:
        factor = setup["settings"]["factors"][unit["type"]]["foot"]
        grade = {"S": 0, "I": 2}.get(unit["grade"], 1)
        return bool(unit["role"]), unit["type"] in _OFF_THE_WALLS, -factor, grade, unit["key"]

    def home(unit: Json) -> str:
        if party == "attacker":
            return "camp"
        return "field" if unit["key"] in setup["field_army"] else "inside"

    troops = [unit for unit in setup[f"{party}s"] if unit["type"] not in ("Bge", "TF")]
    if sum(_on_table(setup, unit) for unit in troops) > _MOST_ELEMENTS_A_SIDE:
        raise ValueError("A side has too many elements.")
    return [
        {
            "key": f"{unit['key']}#{number}",
            "unit": unit["key"],
            "party": party,
            "zone": home(unit),
            "site": None,
            "recoils": 0,
            "opened": False,
        }
        for unit in sorted(troops, key=rank)
        for number in range(1, _on_table(setup, unit) + 1)
    ]


def _invest(setup: Json, units: Json, attackers: list[Json], point: int) -> Iterator[Posting]:
    """Artillery faces the weak point, and a picket stands on the far side."""
    size = len(_ring(setup))
    for element in attackers:
        if units[element["unit"]]["type"] == "Art":
            yield element, "lines", point
    for element in reversed(attackers):
        unit = units[element["unit"]]
        if not unit["role"] and unit["type"] not in ("Art", "WWg"):
            yield element, "lines", (point - 1 + size // 2) % size + 1
            return


def _man_the_walls(setup: Json, units: Json, defenders: list[Json]) -> Iterator[Posting]:
    """A general or the best foot in the keep, shooters in towers, and foot round the ring."""
    barred = ("WWg", *_OFF_THE_WALLS) if setup["purpose"] == "siege" else ("WWg",)
    fit = [e for e in defenders if e["zone"] == "inside" and units[e["unit"]]["type"] not in barred]
    if setup["fortress"]["keep"] and fit:
        last = units[fit[-1]["unit"]]
        last_stand = last["role"] and last["type"] not in _OFF_THE_WALLS
        yield fit.pop(-1 if last_stand else 0), "wall", _KEEP
    spare = [element for element in fit if not units[element["unit"]]["role"]]
    for site, section in enumerate(setup["fortress"]["sections"], 1):
        if not spare:
            return
        shooters = (n for n, e in enumerate(spare) if units[e["unit"]]["type"] in ("Art", "Bw"))
        yield spare.pop(next(shooters, 0) if section["kind"] == "tower" else 0), "wall", site
