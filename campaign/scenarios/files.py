"""Reading and writing scenario files, and finding the shipped ones."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from campaign.maps.entries import PlaceEntry
from campaign.scenarios.counts import check_counts
from campaign.scenarios.format import FORMAT, VERSION, PictureEntry, Scenario
from games.faults import first_fault
from games.files.documents import NotJson, read_json
from games.files.pictures import clean_picture
from games.files.text import decode, quoted, read_upload
from rules.reasons import Refusal

SHIPPED = Path(__file__).parent / "shipped"
PICTURE_SIDE = 3000  # pixels; any more, and a scenario's file could pass the limit on uploads

_FIRST = "gaul-52"
_WIDTH = 140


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


def read_scenario(data: bytes, *, uploaded: bool = False) -> Scenario:
    """Somebody's file. Its picture is checked as any other is."""
    scenario = from_document(counted_document(decode(data).encode(), uploaded=uploaded))
    if scenario.picture:
        return scenario.model_copy(update={"picture": picture_from(scenario.picture.data)})
    return scenario


def counted_document(data: bytes, *, uploaded: bool) -> Any:
    """What is `uploaded` shares the server with everybody, and so has lower limits."""
    try:
        document = read_json(data, any_length=not uploaded)
    except NotJson as fault:
        raise Refusal(f"The file is not a scenario: {fault}.") from fault
    check_counts(document, uploaded=uploaded)
    return document


def picture_from(data: bytes) -> PictureEntry:
    picture = clean_picture(data, PICTURE_SIDE)
    return PictureEntry(width=picture.width, height=picture.height, data=picture.data)


def to_document(scenario: Scenario) -> dict[str, Any]:
    """Plain JSON with the format's version, for a file or a JSON column."""
    return {"format": FORMAT, "version": VERSION, **scenario.as_json()}


def from_document(document: object) -> Scenario:
    scenario = from_stored(document)
    if not scenario.picture:
        check_latitudes(scenario.places)
    return scenario


def check_latitudes(places: Iterable[PlaceEntry]) -> None:
    """For real geography. On a picture, the same field runs up to 100."""
    for place in places:
        if place.lat > 90:
            raise Refusal(
                f"{quoted(place.name)} is at latitude {place.lat:g}, and none is beyond 90. "
                "Is it swapped with the longitude?"
            )


def from_stored(document: object) -> Scenario:
    """One that a site has kept, which opens even with a place beyond the pole."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(f'The file is not a scenario: it does not say "format": "{FORMAT}".')
    if not isinstance(document.get("version"), int | float):
        raise Refusal(f"The file’s version must be a number, without quotes, such as {VERSION}.")
    if document["version"] != VERSION:
        raise Refusal(
            f"The file is version {quoted(str(document['version']))} of the format, and this "
            f"Praetorium reads version {VERSION}. A later file needs a later Praetorium."
        )
    fields = {name: each for name, each in document.items() if name not in ("format", "version")}
    try:
        return Scenario.model_validate_json(to_json(fields))
    except ValidationError as error:
        raise Refusal(explained(error, fields)) from error


def explained(error: ValidationError, fields: Mapping[str, Any]) -> str:
    """Such as: In places, number 3 (“Alesia”), lon: it must be a number."""
    fault = first_fault(error)
    steps: list[str] = []
    node: Any = fields
    for step in fault.location:
        if isinstance(step, int):
            node = node[step] if isinstance(node, list) and step < len(node) else None
            name = node.get("name") if isinstance(node, dict) else None
            steps.append(f"number {step + 1}" + (f" ({quoted(str(name))})" if name else ""))
        elif step not in ("preset", "plan", "[key]"):
            node = node.get(step) if isinstance(node, dict) else None
            steps.append(step[:40])
    return f"In {', '.join(steps) or 'the file'}: {fault.cause}."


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
