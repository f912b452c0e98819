"""How games opened in version 0.1.0, which did not store their opening positions.

Its databases and exports get theirs from here. This is a record of that version, so it works on
plain JSON, uses none of today's rules, and must not be corrected when they are.
"""

import json

from games.history.old_openings import field, siege

_OPENINGS = {"siege": siege.opening, "field": field.opening}


def opening_json(kind: str, setup_json: str) -> str:
    opening = _OPENINGS[kind](json.loads(setup_json))
    return json.dumps(opening, ensure_ascii=False, separators=(",", ":"))
