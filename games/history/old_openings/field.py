"""A battle's opening in version 0.1.0."""

from typing import Any

Json = dict[str, Any]

_PARTIES = ("attacker", "defender")
_LARGEST_UNIT = 1000  # far more than that version allowed, so only a damaged file has it


def opening(setup: Json) -> Json:
    units, leaders = {}, {}
    for party in _PARTIES:
        roster = {line["key"]: line for line in setup[party]["roster"]}
        for unit in setup[party]["units"]:
            units[unit["key"]] = _unit(unit, roster[unit["drafts"][0]["unit"]], party)
        for officer in setup[party]["leaders"]:
            leaders[officer["key"]] = _leader(officer, party)
    progress = {
        "distance": setup["settings"]["starting_distance"],
        "full_movement": setup["settings"]["full_movement"],
        "turn": 1,
        "phase": 1,
        "first": None,
        "acting": None,
        "chooser": None,
        "moved_last_turn": [],
        "alarms": [],
        "result": _walkover(setup),
    }
    return {"setup": setup, "units": units, "leaders": leaders, "doings": {}, "progress": progress}


def _unit(unit: Json, troops: Json, party: str) -> Json:
    bases = sum(draft["bases"] for draft in unit["drafts"])
    if bases > _LARGEST_UNIT:
        raise ValueError("A unit has too many bases.")
    return {
        "key": unit["key"],
        "name": unit["name"],
        "party": party,
        "type": troops["field_type"],
        "grade": troops["field_grade"],
        "legionary": "legionary" in troops["traits"] and troops["field_type"] == "HI",
        "tribal": "tribal" in troops["traits"] or troops["field_type"] == "Chariots",
        "may_wedge": "wedge" in troops["traits"],
        "command": unit["command"],
        "strength": bases,
        "formation": unit["formation"],
        "formed": unit["formation"] != "unformed",
        "ranks": _ranks(bases, unit["formation"], unit["lines"]),
        "wing": unit["wing"],
        "advance": -6 if unit["reserve"] else 0,
        "dps": 0,
        "shaken": False,
        "status": "standing",
        "contact": None,
        "quarry": None,
        "reliefs_used": 0,
        "has_charged": False,
        "mourned": False,
        "outflanking": False,
        "crossed": False,
    }


def _ranks(bases: int, formation: str, lines: int) -> list[int]:
    if formation == "legion":
        lines = max(min(lines, 3, bases), 1)
        size, larger = divmod(bases, lines)
        return [size + 1] * larger + [size] * (lines - larger)
    if formation == "column":
        return [1] * bases
    if formation == "wedge":
        return [rank for rank in (1, min(bases - 1, 2), bases - 3) if rank > 0]
    return [bases]


def _leader(officer: Json, party: str) -> Json:
    return {
        "key": officer["key"],
        "name": officer["name"],
        "party": party,
        "command": officer["command"],
        "general": officer["general"],
        "exceptional": officer["exceptional"],
        "attached": officer["attached"],
        "wounds": 0,
        "status": "present",
    }


def _walkover(setup: Json) -> Json | None:
    """An army with no unit on the table is beaten before it starts."""
    present = [party for party in _PARTIES if setup[party]["units"]]
    if len(present) == len(_PARTIES):
        return None
    if present and setup["settings"]["break_percent"] > 0:
        return {"winner": present[0], "ending": "beaten", "fates": []}
    return {"winner": None, "ending": "drawn", "fates": []}
