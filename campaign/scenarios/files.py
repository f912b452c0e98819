"""Reading and writing scenario files, and finding the shipped ones."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from campaign.scenarios.format import FORMAT, VERSION, PictureEntry, Scenario
from games.files.pictures import clean_picture
from games.files.text import decode, quoted, read_upload
from rules.reasons import Refusal

SHIPPED = Path(__file__).parent / "shipped"
PICTURE_SIDE = 3000  # pixels; any more, and a scenario's file could pass the limit on uploads

_FIRST = "gaul-52"
_WIDTH = 140
_PLAINER = {
    "extra_forbidden": "there is no such field",
    "unexpected_keyword_argument": "there is no such field",
    "missing": "it is missing",
    "tuple_type": "it should be a list",
    "string_pattern_mismatch": "a key is made of small letters, digits and hyphens",
}


def shipped_keys() -> list[str]:
    keys = (path.stem for path in SHIPPED.glob("*.json"))
    return sorted(keys, key=lambda key: (key != _FIRST, key))


@cache
def shipped(key: str) -> Scenario:
    if key not in shipped_keys():
        raise Refusal(f"There is no scenario called {quoted(key)}.", field="scenario")
    return read_scenario((SHIPPED / f"{key}.json").read_bytes())


def load_scenario(key_or_path: str) -> Scenario:
    """A shipped scenario or a file. It opens any path, so it is for commands, never for pages."""
    if key_or_path in shipped_keys():
        return shipped(key_or_path)
    try:
        with Path(key_or_path).open("rb") as file:
            return read_scenario(read_upload(file))
    except OSError as error:
        raise Refusal(
            f"{quoted(key_or_path)} is neither a file that can be read nor one of the shipped "
            f"scenarios: {', '.join(shipped_keys())}."
        ) from error


def read_scenario(data: bytes) -> Scenario:
    """Somebody's file. Its picture is drawn afresh, as any uploaded picture is."""
    try:
        document = from_json(decode(data), allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"The file is not a scenario: it is not JSON ({error}).") from error
    scenario = from_document(document)
    if scenario.picture:
        return scenario.model_copy(update={"picture": picture_from(scenario.picture.data)})
    return scenario


def picture_from(data: bytes) -> PictureEntry:
    picture = clean_picture(data, PICTURE_SIDE)
    return PictureEntry(width=picture.width, height=picture.height, data=picture.data)


def to_document(scenario: Scenario) -> dict[str, Any]:
    """Plain JSON with the format's version, for a file or a JSON column."""
    return {"format": FORMAT, "version": VERSION, **scenario.as_json()}


def from_document(document: object) -> Scenario:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f'The file is not a scenario: it does not say "format": "{FORMAT}".')
    if document.get("version") != VERSION:
        raise Refusal(
            f"The file is version {quoted(str(document.get('version')))} of the format, and this "
            f"Praetorium reads version {VERSION}. A later file needs a later Praetorium."
        )
    fields = {name: each for name, each in document.items() if name not in ("format", "version")}
    try:
        return Scenario.model_validate_json(to_json(fields))
    except ValidationError as error:
        raise Refusal(explained(error, fields)) from error


def explained(error: ValidationError, fields: Mapping[str, Any]) -> str:
    """Such as: Places, number 3 (“Alesia”), lon: input should be a valid number."""
    fault = error.errors(include_url=False, include_input=False)[0]
    steps: list[str] = []
    node: Any = fields
    for step in fault["loc"]:
        if isinstance(step, int):
            node = node[step] if isinstance(node, list) and step < len(node) else None
            name = node.get("name") if isinstance(node, dict) else None
            steps.append(f"number {step + 1}" + (f" ({quoted(str(name))})" if name else ""))
        elif step not in ("preset", "plan"):
            node = node.get(step) if isinstance(node, dict) else None
            steps.append(step[:40])
    cause = _PLAINER.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
    return f"In {', '.join(steps) or 'the file'}: {cause[0].lower()}{cause[1:]}."


def write_scenario(scenario: Scenario) -> bytes:
    return f"{_laid_out(to_document(scenario), '')}\n".encode()


def _laid_out(value: Any, indent: str) -> str:
    """JSON with each place, route and unit on a line of its own."""
    line = json.dumps(value, ensure_ascii=False)
    if not value or not isinstance(value, dict | list):
        return line
    if ("[{" not in line and len(line) <= _WIDTH) or _is_flat(value):
        return line
    inner = indent + "  "
    if isinstance(value, list):
        items, brackets = [_laid_out(each, inner) for each in value], "[]"
    else:
        items = [f"{json.dumps(name)}: {_laid_out(each, inner)}" for name, each in value.items()]
        brackets = "{}"
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{brackets[1]}"


def _is_flat(value: Any) -> bool:
    return isinstance(value, dict) and ("class" in value or "lon" in value)
