"""Which places are joined to which, by however long a road."""

from collections.abc import Hashable
from typing import Generic, TypeVar

Member = TypeVar("Member", bound=Hashable)


class Regions(Generic[Member]):
    def __init__(self) -> None:
        self._parents: dict[Member, Member] = {}

    def of(self, member: Member) -> Member:
        """The one member that stands for its whole region."""
        while (parent := self._parents.get(member, member)) != member:
            self._parents[member] = member = self._parents.get(parent, parent)
        return member

    def join(self, one: Member, other: Member) -> bool:
        """True if they were apart until now."""
        one, other = self.of(one), self.of(other)
        if one != other:
            self._parents[one] = other
        return one != other
