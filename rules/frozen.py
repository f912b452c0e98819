"""Copying frozen state with a change, which the computer does thousands of times a game."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:
    _new, _set = object.__new__, object.__setattr__

    def replace(original, /, **changes):
        """`dataclasses.replace` without the call to `__init__`, where most of its time goes.

        It copies `__dict__`, so it is not for a class with slots or a `cached_property`.
        """
        copy = _new(type(original))
        # Not `|`, whose result shares its keys with the class, and is half as quick to read.
        _set(copy, "__dict__", {**original.__dict__, **changes})
        return copy
