"""Storing the rules' frozen dataclasses as plain data, and reading them back.

`shape` is any annotation: a dataclass, a union of tagged ones, a tuple of those. Store the text of
`to_json` wherever the order of a mapping matters, for PostgreSQL reorders a JSON column's keys.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import Discriminator, TypeAdapter, ValidationError
from pydantic_core import SchemaValidator

from games.faults import first_fault
from rules.reasons import Refusal
from rules.words import with_capital


def _tagged(shape: Any) -> Any:
    """A union of tagged dataclasses is read by its tag, not by trying each in turn."""
    members = get_args(shape)
    if get_origin(shape) in (Union, UnionType) and all(hasattr(each, "kind") for each in members):
        return Annotated[shape, Discriminator("kind")]
    if get_origin(shape) is tuple and members[1:] == (...,):
        return tuple[_tagged(members[0]), ...]  # type: ignore[misc]
    return shape


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    made: TypeAdapter[Any] = TypeAdapter(_tagged(shape))
    for part in list(_parts(made.core_schema)):
        _stop_at_a_bad_row(part)
        _read_by_tag(part)
    made.validator = SchemaValidator(made.core_schema)
    return made


def _parts(schema: Any) -> Iterator[dict[str, Any]]:
    if isinstance(schema, dict):
        yield schema
    if isinstance(schema, dict | list):
        for each in schema.values() if isinstance(schema, dict) else schema:
            yield from _parts(each)


def _stop_at_a_bad_row(part: dict[str, Any]) -> None:
    """Or a long list of nonsense would fill the memory with a fault for each field of each row."""
    if part.get("type") in ("list", "tuple", "frozenset", "dict"):
        part["fail_fast"] = True


def _read_by_tag(part: dict[str, Any]) -> None:
    """As `_tagged`, for a union inside a dataclass, which the rules cannot mark themselves."""
    choices = part["choices"] if part.get("type") == "union" else ()
    if choices and all(hasattr(each.get("cls"), "kind") for each in choices):
        by_tag = {each["cls"].__dataclass_fields__["kind"].default: each for each in choices}
        part.update(type="tagged-union", discriminator="kind", choices=by_tag)


def dump(shape: Any, value: Any) -> Any:
    return adapter(shape).dump_python(value, mode="json")


def load(shape: Any, data: Any) -> Any:
    return adapter(shape).validate_python(data)


def to_json(shape: Any, value: Any) -> str:
    return adapter(shape).dump_json(value).decode()


def from_json(shape: Any, text: str) -> Any:
    return adapter(shape).validate_json(text)


def parse(shape: Any, data: Any, field: str = "", *, strict: bool = True) -> Any:
    """Reads what a person sent. A wrong or unknown field is refused by name.

    Forms send everything as text, so they are read with `strict` off.
    """
    with _refusing(data, field):
        text = json.dumps(data, default=str)
        value = adapter(shape).validate_json(text, strict=strict, extra="forbid")
    if (path := next(_nul_characters(data, field), None)) is not None:
        raise Refusal("Null characters are not allowed.", field=path)
    return value


def _nul_characters(data: Any, path: str) -> Iterator[str]:
    """Where there are any. PostgreSQL cannot store them."""
    if isinstance(data, str) and "\0" in data:
        yield path
    elif isinstance(data, dict | list):
        for name, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _nul_characters(name, path)
            yield from _nul_characters(value, f"{path}.{name}".removeprefix("."))


@contextmanager
def _refusing(data: Any, field: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as invalid:
        fault = first_fault(invalid)
        steps = _steps(data, fault.location)
        where = ", ".join(_in_words(step) for step in steps)
        raise Refusal(
            with_capital(f"{where}: {fault.cause}." if where else f"{fault.cause}."),
            field=".".join(filter(None, (field, *map(str, steps)))),
        ) from None


def _in_words(step: int | str) -> str:
    return f"number {step + 1}" if isinstance(step, int) else step[:40].replace("_", " ")


def _steps(data: Any, location: tuple[int | str, ...]) -> list[int | str]:
    """Where the fault lies, less the tags that pydantic adds on its way into a union."""
    steps: list[int | str] = []
    for step in location:
        if isinstance(data, dict):
            if step == data.get("kind") and (step not in data or not steps):
                data = {**data, "kind": None}
                continue
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        elif step == "[key]" or (data is not None and not isinstance(data, list)):
            break  # a plain value has no parts, so the rest names a type that was tried
        steps.append(step)
    return steps


def json_schema(shape: Any, *, reply: bool = False) -> dict[str, Any]:
    """A schema that stands alone, so that two games may each have a class of the same name."""
    schema = adapter(shape).json_schema(mode="serialization" if reply else "validation")
    definitions = schema.pop("$defs", {})

    def inline(node: Any, within: tuple[str, ...] = ()) -> Any:
        if isinstance(node, list):
            return [inline(each, within) for each in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            rest = {key: value for key, value in node.items() if key != "$ref"}
            name = node["$ref"].rpartition("/")[2]
            # A type that holds one of its own kind is described once.
            whole = {"type": "object"} if name in within else definitions[name]
            return inline(whole | rest, (*within, name))
        inlined = {
            key: inline(value, within) for key, value in node.items() if key != "discriminator"
        }
        # A pair of one type is a plain array of two, which more tools can read.
        if (members := inlined.get("prefixItems")) and all(it == members[0] for it in members):
            inlined["items"] = inlined.pop("prefixItems")[0]
        # A tag is needed despite its default.
        if "const" in node.get("properties", {}).get("kind", {}):
            inlined["required"] = sorted({"kind", *node.get("required", ())})
        return inlined

    return dict(inline(schema))
