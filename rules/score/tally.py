"""What an army has lost, and how near it is to breaking."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from math import ceil

from rules.results import Party
from rules.score.profile import Breaks, Profile, Share

FRESH, LOST = "in good order", "lost"

Marks = Mapping[str, Sequence[int]]
"""By line, the state of each of its elements, as a place in `Line.states`."""


class Sort(StrEnum):
    TROOPS = "troops"
    GENERAL = "general"
    CAMP = "camp"


@dataclass(frozen=True, kw_only=True)
class Line:
    """So many alike. `states` run from fresh to lost, and `counts` has what each one counts."""

    key: str
    name: str
    count: int
    sort: Sort
    command: int | None
    states: tuple[str, ...]
    counts: tuple[Decimal, ...]

    @property
    def lost(self) -> int:
        """The last of its states."""
        return len(self.states) - 1

    @property
    def worth(self) -> Decimal:
        return self.counts[-1] * self.count

    def marked(self, marks: Marks) -> Sequence[int]:
        return marks.get(self.key) or (0,) * self.count

    def losses(self, marks: Marks) -> Decimal:
        return _sum(self.counts[state] for state in marks.get(self.key, ()))


def line_of(
    profile: Profile,
    key: str,
    name: str,
    count: int,
    worth: Decimal,
    sort: Sort = Sort.TROOPS,
    command: int | None = 1,
) -> Line:
    """A setback never counts for more than losing the unit would."""
    setbacks = profile.setbacks if _is_a_unit(profile, sort) else ()
    return Line(
        key=key,
        name=name,
        count=count,
        sort=sort,
        command=command,
        states=(FRESH, *(each.name for each in setbacks), LOST),
        counts=(Decimal(0), *(min(each.counts, worth) for each in setbacks), worth),
    )


def camp_of(profile: Profile, key: str) -> list[Line]:
    """None where losing it would count for nothing."""
    camp = line_of(profile, key, "Camp", 1, profile.camp_worth, Sort.CAMP, None)
    return [camp] if profile.camp_worth else []


@dataclass(frozen=True)
class CommandTally:
    number: int
    lost: Decimal
    worth: Decimal
    breaks_at: Decimal | None

    @property
    def broken(self) -> bool:
        return bool(self.breaks_at and self.lost >= self.breaks_at)

    @property
    def counts(self) -> Decimal:
        return self.worth if self.broken else self.lost


@dataclass(frozen=True)
class Tally:
    lost: Decimal
    breaks_at: Decimal
    commands: tuple[CommandTally, ...]
    wiped_out: bool


def tally(
    profile: Profile, lines: Sequence[Line], marks: Marks, agreed: Decimal | None = None
) -> Tally:
    numbers = sorted({line.command for line in lines if line.command is not None})
    commands = tuple(_command(profile, number, lines, marks) for number in numbers)
    camp = _sum(line.losses(marks) for line in lines if line.sort is Sort.CAMP)
    units = [line for line in lines if _is_a_unit(profile, line.sort)]
    left = units or [line for line in lines if line.sort is Sort.GENERAL]
    return Tally(
        lost=camp + _sum(each.counts for each in commands),
        breaks_at=agreed or breaking_point(profile, lines),
        commands=commands,
        wiped_out=all(min(line.marked(marks)) == line.lost for line in left),
    )


def breaking_point(profile: Profile, lines: Sequence[Line]) -> Decimal:
    if profile.breaks is Breaks.NUMBER:
        return profile.breaks_at
    if profile.breaks is Breaks.UNITS:
        whole = Decimal(sum(line.count for line in lines if _is_a_unit(profile, line.sort)))
    else:
        whole = _sum(line.worth for line in lines if line.sort is not Sort.CAMP)
    return _share(profile, whole, profile.army_share)


def broken(profile: Profile, tallies: Mapping[Party, Tally]) -> list[Party]:
    """An army with nothing left is broken too, however small it was."""

    def is_broken(own: Tally, enemy: Tally) -> bool:
        holds = profile.must_lose_more and own.lost <= enemy.lost
        return own.wiped_out or (0 < own.lost >= own.breaks_at and not holds)

    return [party for party in Party if is_broken(tallies[party], tallies[party.enemy])]


def winner(beaten: Sequence[Party]) -> Party | None:
    """If both armies break at once, the game is drawn."""
    return beaten[0].enemy if len(beaten) == 1 else None


def _command(profile: Profile, number: int, lines: Sequence[Line], marks: Marks) -> CommandTally:
    own = [line for line in lines if line.command == number]
    worth = _sum(line.worth for line in own)
    breaks_at = _share(profile, worth, profile.command_share) if profile.command_share else None
    return CommandTally(number, _sum(line.losses(marks) for line in own), worth, breaks_at)


def _share(profile: Profile, whole: Decimal, share: Share) -> Decimal:
    steps = 2 if profile.in_halves else 1
    return Decimal(ceil(whole * share.parts * steps / share.of)) / steps


def _is_a_unit(profile: Profile, sort: Sort) -> bool:
    return sort is Sort.TROOPS or (sort is Sort.GENERAL and not profile.generals_apart)


def _sum(numbers: Iterable[Decimal]) -> Decimal:
    return sum(numbers, Decimal(0))
