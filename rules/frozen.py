"""Copying frozen state with a change, which the computer does thousands of times a game."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["amended", "replace", "unfinished"]

Frozen = TypeVar("Frozen")

_new, _set = object.__new__, object.__setattr__


def amended(original: Frozen, changes: Mapping[str, Any]) -> Frozen:
    """`dataclasses.replace` without the call to `__init__`, where most of its time goes.

    It copies `__dict__`, so it is not for a class with slots or a `cached_property`.
    """
    copy = _new(type(original))
    # Not `|`, whose result shares its keys with the class, and is half as quick to read.
    _set(copy, "__dict__", {**original.__dict__, **changes})
    return copy


def unfinished(original: Frozen) -> tuple[Frozen, dict[str, Any]]:
    """A copy and its fields, to be filled in before anybody else has it.

    Twice as quick to make as an `amended` one and half the size, but slower to read.
    """
    copy, fields = _new(type(original)), original.__dict__.copy()
    _set(copy, "__dict__", fields)
    return copy, fields


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        return amended(original, changes)
