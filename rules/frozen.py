"""Copying frozen state with a change, which the computer does thousands of times a game."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["amended", "replace"]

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


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        return amended(original, changes)
