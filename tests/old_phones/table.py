"""Lists what Chromium has and Safari on iOS 15.4 lacks: python -m tests.old_phones.table DATA.json

The data is MDN's browser-compat-data (CC0): `data.json` in the package `@mdn/browser-compat-data`.
"""

import json
import sys
from pathlib import Path

OLDEST = (15, 4)
TABLE = Path(__file__).with_name("too_new.json")


def _versions(feature, browser):
    """Those that added it under its own name, in whole or in part."""
    stated = feature.get("__compat", {}).get("support", {}).get(browser, [])
    return [
        tuple(map(int, each["version_added"].lstrip("≤").split(".")))
        for each in (stated if isinstance(stated, list) else [stated])
        if each["version_added"] not in (False, "preview")
        and not each.keys() & {"prefix", "flags", "alternative_name"}
    ]


def _is_old(feature):
    return any(version <= OLDEST for version in _versions(feature, "safari_ios"))


def _parts(feature):
    return {name: part for name, part in feature.items() if name != "__compat"}


def _all_parts(feature):
    for name, part in _parts(feature).items():
        yield name, part
        yield from _all_parts(part)


def _too_new(features):
    """A name that some old feature also goes by could be either, and is passed over."""
    features = list(features)
    old = {name for name, each in features if _is_old(each)}
    new = {name for name, each in features if _versions(each, "chrome")}
    return " ".join(sorted(name for name in new - old if "_" not in name and "@" not in name))


def table(data):
    css, objects = data["css"], data["api"] | data["javascript"]["builtins"]
    members = [(owner, *it) for owner, each in objects.items() for it in _parts(each).items()]
    return {
        "source": f"MDN browser-compat-data {data['__meta']['version']}",
        "properties": _too_new(css["properties"].items()),
        "values": _too_new(
            (f"{name}:{value}", part)
            for name, each in css["properties"].items()
            if _is_old(each)
            for value, part in _parts(each).items()
        ),
        "functions and units": _too_new(_all_parts(css["types"])),
        "selectors": _too_new(css["selectors"].items()),
        "at-rules": _too_new(css["at-rules"].items()),
        "media features": _too_new(_parts(css["at-rules"]["media"]).items()),
        "globals": _too_new(objects.items()),
        "statics": _too_new(
            (f"{owner}.{name.removesuffix('_static')}", part)
            for owner, name, part in members
            if _is_old(objects[owner]) and (name.endswith("_static") or owner not in data["api"])
        ),
        "members": _too_new(
            (name, part) for owner, name, part in members if _is_old(objects[owner])
        ),
    }


if __name__ == "__main__":
    made = table(json.loads(Path(sys.argv[1]).read_text("utf-8")))
    TABLE.write_text(json.dumps(made, indent=1) + "\n", "utf-8")
