"""A score sheet: how it is set out, what can be entered on it, and what it then holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from rules.reasons import Refusal
from rules.results import Party, Result
from rules.score.profile import Profile
from rules.score.tally import Line, Sort, Tally, broken, camp_of, line_of, tally
from rules.troops import Unit


@dataclass(frozen=True)
class Army:
    name: str
    roster: tuple[Unit, ...]
    breaks_at: Decimal | None = None
    """A number that the players have agreed, in place of the profile's."""


@dataclass(frozen=True, kw_only=True)
class ScoreSetup:
    """It holds the whole profile, so a game keeps the one that it began with."""

    settings: Profile
    attacker: Army
    defender: Army
    room: int = 0
    """C20: the AP that the larger army may bring, if there is a limit."""
    left_off: Mapping[str, int] = field(default_factory=dict)

    def army(self, party: Party) -> Army:
        return self.attacker if party is Party.ATTACKER else self.defender

    def present(self, party: Party) -> list[Unit]:
        """Those who fight. Baggage does not, and nor do those left off."""
        roster = (unit for unit in self.army(party).roster if unit.type.fights)
        units = (replace(it, count=it.count - self.left_off.get(it.key, 0)) for it in roster)
        return [unit for unit in units if unit.count > 0]

    def lines(self, party: Party) -> list[Line]:
        """What can be lost."""
        profile = self.settings
        troops = (_line(profile, unit) for unit in self.present(party))
        return [*troops, *camp_of(profile, camp_key(party))]

    def find(self, key: str) -> tuple[Party, Line]:
        for party in Party:
            for line in self.lines(party):
                if line.key == key:
                    return party, line
        raise Refusal("There is no such unit on this sheet.", field="unit")


def camp_key(party: Party) -> str:
    return f"{party}-camp"


def _line(profile: Profile, unit: Unit) -> Line:
    sort = Sort.GENERAL if unit.role else Sort.TROOPS
    worth = profile.worth_of(unit)
    return line_of(profile, unit.key, unit.name, unit.count, worth, sort, unit.command)


@dataclass(frozen=True, kw_only=True)
class ScoreResult(Result):
    camps_lost: tuple[Party, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Mark:
    """Puts one element of a unit, or a camp, in a state. Both are counted from 0.

    `seen` is the state of each of the unit's elements as the sender had them. With it, a change
    that somebody else has entered meanwhile counts once.
    """

    unit: str
    element: int = 0
    state: int
    seen: tuple[int, ...] | None = None
    kind: Literal["mark"] = "mark"


@dataclass(frozen=True)
class Agree:
    """The players agree the number at which an army breaks."""

    party: Party
    breaks_at: Decimal
    kind: Literal["agree"] = "agree"


@dataclass(frozen=True)
class Finish:
    """Ends a game in which an army has broken. Until then the rest of the turn can be marked."""

    kind: Literal["finish"] = "finish"


@dataclass(frozen=True)
class Concede:
    party: Party
    kind: Literal["concede"] = "concede"


@dataclass(frozen=True)
class Draw:
    kind: Literal["draw"] = "draw"


@dataclass(frozen=True)
class Clash:
    """The computer dices for the next loss, in a game that nobody plays."""

    kind: Literal["clash"] = "clash"


Action = Mark | Agree | Finish | Concede | Draw | Clash


@dataclass(frozen=True, kw_only=True)
class Marked:
    """If `was` is `now`, it had been marked already."""

    unit: str
    element: int
    was: int
    now: int
    diced: bool = False
    kind: Literal["marked"] = "marked"


@dataclass(frozen=True)
class Agreed:
    party: Party
    breaks_at: Decimal
    kind: Literal["agreed"] = "agreed"


@dataclass(frozen=True)
class Ended:
    result: ScoreResult
    kind: Literal["ended"] = "ended"


Event = Marked | Agreed | Ended


@dataclass(frozen=True, kw_only=True)
class Sheet:
    setup: ScoreSetup
    marks: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    agreed: Mapping[Party, Decimal] = field(default_factory=dict)
    clashes: int = 0
    result: ScoreResult | None = None

    def tally(self, party: Party) -> Tally:
        agreed = self.agreed.get(party, self.setup.army(party).breaks_at)
        return tally(self.setup.settings, self.setup.lines(party), self.marks, agreed)

    @property
    def broken(self) -> list[Party]:
        return broken(self.setup.settings, {party: self.tally(party) for party in Party})


def apply(sheet: Sheet, event: Event) -> Sheet:
    if isinstance(event, Ended):
        return replace(sheet, result=event.result)
    if isinstance(event, Agreed):
        return replace(sheet, agreed={**sheet.agreed, event.party: event.breaks_at})
    states = list(sheet.setup.find(event.unit)[1].marked(sheet.marks))
    states[event.element] = event.now
    marks = {**sheet.marks, event.unit: tuple(states)}
    return replace(sheet, marks=marks, clashes=sheet.clashes + event.diced)
