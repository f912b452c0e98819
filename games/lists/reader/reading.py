"""What was made of a list, line by line."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from rules.reasons import Refusal
from rules.score.profile import Profile
from rules.troops import Unit, army_points


class Status(StrEnum):
    READ = "read"
    ASSUMED = "assumed"
    UNREAD = "unread"


@dataclass(frozen=True, kw_only=True)
class Line:
    """A line with a `problem` adds nothing to the list. `meaning` is for one with no troops."""

    number: int
    text: str
    units: tuple[Unit, ...] = ()
    meaning: str = ""
    assumptions: tuple[str, ...] = ()
    problem: str = ""

    @property
    def status(self) -> Status:
        if self.problem:
            return Status.UNREAD
        return Status.ASSUMED if self.assumptions else Status.READ


@dataclass(frozen=True, kw_only=True)
class Reading:
    """Every line that is not blank is in `lines`."""

    name: str
    lines: tuple[Line, ...]
    profile: Profile | None = None

    @property
    def units(self) -> tuple[Unit, ...]:
        return tuple(unit for line in self.lines for unit in line.units)

    @property
    def total_ap(self) -> Decimal:
        return army_points(self.units)

    @property
    def points(self) -> Decimal:
        """In the list's own terms."""
        return self.profile.points(self.units) if self.profile else self.total_ap

    @property
    def assumed(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.status is Status.ASSUMED)

    @property
    def unread(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.status is Status.UNREAD)

    def whole(self) -> tuple[Unit, ...]:
        """The units, provided that there are some and that no line was left out."""
        if self.unread:
            line = self.unread[0]
            raise Refusal(f"Line {line.number} was not understood. {line.problem}")
        if not self.units:
            raise Refusal("The list has no troops in it.")
        return self.units
