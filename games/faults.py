"""What pydantic finds wrong, in everyday words. Its own messages are for programmers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from rules.words import so_many

_MOST_LISTED = 1000  # listing a fault takes far more memory than finding it
_BY_TYPE = {
    "missing": "it is missing",
    "extra_forbidden": "there is no such field",
    "unexpected_keyword_argument": "there is no such field",
    "greater_than": "it must be more than {gt}",
    "greater_than_equal": "it must be {ge} or more",
    "less_than": "it must be less than {lt}",
    "less_than_equal": "it must be {le} or less",
    "finite_number": "it must be a number",
    "decimal_max_places": "it can have {decimal_places} decimals at most",
    "string_too_short": "it is too short",
    "string_too_long": "it is longer than the limit of {max_length:,} characters",
    "string_pattern_mismatch": "a key is made of small letters, digits and hyphens",
    "too_long": "there are more than the limit of {max_length:,}",
    "enum": "it must be {expected}",
    "literal_error": "it must be {expected}",
    "union_tag_invalid": "its kind must be one of {expected_tags}",
    "union_tag_not_found": "it must say what kind it is",
    "timezone_aware": "it needs a time zone",
    "json_invalid": "it is not JSON that can be read",
}
# By the first word of the type, as in int_parsing, int_type and int_from_float.
_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "bool": "true or false",
    "string": "text",
    "bytes": "base64 text",
    "date": "a date, such as 2030-01-31",
    "datetime": "a date and time, such as 2030-01-31T19:30Z",
    "time": "a time, such as 19:30",
    **dict.fromkeys(("list", "tuple", "set"), "a list"),
    **dict.fromkeys(("dict", "mapping", "model", "dataclass"), "a set of named fields"),
}


@dataclass(frozen=True)
class Fault:
    """`cause` is the end of a sentence, such as "it is missing"."""

    location: tuple[int | str, ...]
    cause: str


def first_fault(error: ValidationError) -> Fault:
    if error.error_count() > _MOST_LISTED:
        return Fault((), "there are too many faults to list")
    first = error.errors(include_url=False, include_input=False)[0]
    return Fault(first["loc"], _cause(first["type"], first.get("ctx", {})))


def _cause(kind: str, context: Mapping[str, Any]) -> str:
    if kind == "value_error":  # raised by a check of ours, in our words
        return str(context["error"]).rstrip(".")
    if kind == "too_short":
        return f"it needs at least {so_many(context['min_length'], 'entry', 'entries')}"
    if kind in _BY_TYPE:
        limits = {name: _whole(each) for name, each in context.items()}
        return _BY_TYPE[kind].format_map(limits).replace("'", "")
    wanted = _WANTED.get(kind.partition("_")[0])
    return f"it must be {wanted}" if wanted else "it is not something that can go here"


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value
