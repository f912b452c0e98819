"""Copying frozen state with a change, which the computer does thousands of times a game."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original, /, **changes):
        """`dataclasses.replace` without the call to `__init__`, where most of its time goes.

        It copies `__dict__`, so it is not for a class with slots or a `cached_property`.
        """
        copy = object.__new__(type(original))
        object.__setattr__(copy, "__dict__", original.__dict__ | changes)
        return copy
