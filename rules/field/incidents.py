"""The moments of a battle that its story may tell, and the words for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rules.field.ending import nerve
from rules.field.state import Battle
from rules.results import Party
from rules.story.cast import Cast, spelt
from rules.story.course import Incident
from rules.words import and_list


class Upset(Enum):
    CHARGED = auto()
    SHAKEN = auto()
    BROKEN = auto()
    RALLIED = auto()
    LOOTED = auto()
    WOUNDED = auto()
    KILLED = auto()
    CAPTURED = auto()
    SWEPT_AWAY = auto()


DEEDS = (Upset.CHARGED, Upset.RALLIED)
DEFEATS = (Upset.SHAKEN, Upset.BROKEN)


@dataclass(frozen=True)
class Blow:
    """`others` are a unit's foes, or a leader's own unit. `led_by` was with the victors."""

    turn: int
    upset: Upset
    who: str
    others: tuple[str, ...]
    led_by: str | None


@dataclass(frozen=True)
class Names:
    """Units go by their line of the roster: "the Arverni", where the table has "Arverni 3"."""

    cast: Cast
    battle: Battle

    def party(self, key: str) -> Party:
        return (self.battle.units.get(key) or self.battle.leaders[key]).party

    def of(self, key: str) -> str:
        party = self.party(key)
        army = self.battle.setup.army(party)
        lines: dict[str, str | None] = {each.key: each.drafts[0].unit for each in army.units}
        lines |= {each.key: each.unit for each in army.leaders}
        line = next((each for each in army.roster if each.key == lines[key]), None)
        return self.cast.unit(party, line) if line else f"an officer of {self.cast.side(party)}"

    def some(self, keys: Sequence[str]) -> str:
        """As "two units of the Arverni", if there were more of them."""
        names = [self.of(key) for key in keys]
        army = [self.of(unit.key) for unit in self.battle.army(self.party(keys[0]))]
        told = []
        for name in list(dict.fromkeys(names))[:2]:
            count = names.count(name)
            part = "part" if count == 1 else spelt(count, "unit")
            told.append(name if count == army.count(name) else f"{part} of {name}")
        rest = sum(name not in list(dict.fromkeys(names))[:2] for name in names)
        return and_list([*told, spelt(rest, "other unit")] if rest else told)

    def led(self, unit: str, leader: str | None) -> str:
        return self.of(unit) + (f", led by {self.of(leader)}," if leader else "")


def first_charge(names: Names, blow: Blow) -> Incident:
    chargers, target = names.led(blow.who, blow.led_by), names.of(blow.others[0])
    wordings = (
        f"{chargers} opened the fighting with a charge on {target}",
        f"{chargers} struck the first blow, at {target}",
        f"{chargers} led off with a charge at {target}",
    )
    return Incident(when=blow.turn, favours=None, weight=6, topic="first", wordings=wordings)


def tell(names: Names, blows: Sequence[Blow]) -> Incident | None:
    """`blows` are of one sort, to one side, in one turn."""
    blow, party = blows[0], names.party(blows[0].who)
    if blow.upset in DEFEATS:
        return _defeat(names, blows)
    if blow.upset is Upset.CHARGED:
        return _charge(names, blows)
    if blow.who in names.battle.leaders:
        weight, wordings = _mishap(names, blow)
    elif blow.upset is Upset.RALLIED:
        who = names.some([blow.who])
        rallied = f"{names.of(blow.led_by)} rallied {who}" if blow.led_by else f"{who} rallied"
        weight, wordings = 3.5, (rallied,)
    else:
        weight, wordings = 4.5, (f"{names.some([blow.who])} turned aside to loot",)
    favours = party if blow.upset is Upset.RALLIED else party.enemy
    return Incident(
        when=blow.turn, favours=favours, weight=weight, topic=blow.upset.name, wordings=wordings
    )


def _charge(names: Names, blows: Sequence[Blow]) -> Incident | None:
    blow = max(blows, key=lambda each: (bool(each.others), bool(each.led_by)))
    if not blow.others:
        return None
    chargers, target = names.led(blow.who, blow.led_by), names.of(blow.others[0])
    return Incident(
        when=blow.turn,
        favours=None,
        weight=3.2 if blow.led_by else 2.2,
        topic="charge",
        wordings=(f"{chargers} fell on {target}", f"{chargers} charged {target}"),
    )


def _mishap(names: Names, blow: Blow) -> tuple[float, tuple[str, ...]]:
    who, rank = names.of(blow.who), 2 * names.battle.leaders[blow.who].general
    among = f" among {names.of(blow.others[0])}" if blow.others else ""
    if blow.upset is Upset.KILLED:
        return 7 + rank, (
            f"{who} fell fighting{among}",
            f"{who} went down{among}, and did not rise",
        )
    if blow.upset is Upset.CAPTURED:
        return 7 + rank, (f"{who} fell into enemy hands", f"the enemy captured {who}")
    if blow.upset is Upset.WOUNDED:
        return 3.5 + rank, (f"{who} took a wound{among}",)
    return 4 + rank, (f"the rout carried {who} off the field",)


def _defeat(names: Names, blows: Sequence[Blow]) -> Incident:
    units, party = names.battle.units, names.party(blows[0].who)
    blows = sorted(blows, key=lambda each: -units[each.who].strength)
    worst = blows[0]
    counted = sum(units[it.who].strength for it in blows if not units[it.who].type.is_light)
    share = min(1, counted / nerve(names.battle, party).limit)
    # Those whom other units beat are told apart, so that nobody has another's credit.
    by = names.of(worst.others[0]) if worst.others else ""
    theirs = [it.who for it in blows if (names.of(it.others[0]) if it.others else "") == by]
    who, rest = names.some(theirs), [it.who for it in blows if it.who not in theirs]
    victors = names.led(worst.others[0], worst.led_by) if by else ""
    wordings: tuple[str, ...]
    if worst.upset is Upset.BROKEN:
        weight, also = 4 + 6 * share, ("went too", "went the same way", "soon followed")
        wordings = (
            (f"{victors} broke {who}", f"{victors} swept away {who}", f"{who} gave way to {by}")
            if by
            else (f"{who} broke", f"{who} came apart", f"{who} melted away")
        )
    else:
        weight, also = 3 + 5 * share, ("wavered", "fared no better", "lost heart")
        wordings = (
            (
                f"{victors} left {who} shaken",
                f"{who} began to waver against {by}",
                f"the fight with {by} told on {who}",
            )
            if by
            else (f"{who} began to waver", f"disorder spread through {who}", f"{who} faltered")
        )
    if rest:
        is_new = len(rest) == 1 and names.of(rest[0]) not in map(names.of, theirs)
        others = names.some(rest) if is_new else spelt(len(rest), "more unit")
        wordings = tuple(f"{a}, and {others} {b}" for a, b in zip(wordings, also, strict=True))
    return Incident(
        when=worst.turn,
        favours=party.enemy,
        weight=min(weight, 9),
        topic=worst.upset.name,
        wordings=wordings,
    )
