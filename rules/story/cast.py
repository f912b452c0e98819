"""What the armies, their generals and their units are called in a sentence.

A name may be singular or plural, so no sentence of a story follows one with "was" or "were".
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from zlib import crc32

from rules.results import Party
from rules.troops import Role, Unit
from rules.words import and_list, mid_sentence

_RANKS = "king|queen|prince|chief|chieftain|legate|consul|general|satrap|tribune|emperor|commander"
_NEEDS_NO_ARTICLE = re.compile(rf"^(the|my|our|an?) |^(?!({_RANKS})['’])\S+(['’]s|s['’]) ", re.I)
# "Legate" and "High king", but not "King Juba".
_A_TITLE = re.compile(rf"\b({_RANKS})$", re.IGNORECASE)
# "Gauls" and "Britons", but not "Pontus" or "Athens".
_A_PEOPLE = re.compile(r"(ans|ons|uns|ites|[dhklrt]s| army)$")
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NAMELESS = ("general", "commander", "c-in-c", "sub-general")
_MOST_NAMED = 2


@dataclass(frozen=True)
class Cast:
    title: str
    names: Mapping[Party, str]
    rosters: Mapping[Party, Sequence[Unit]]

    def side(self, party: Party) -> str:
        name = self.names[party]
        is_a_man = any(name == unit.name for unit in self.rosters[party] if unit.role)
        return the(name) if _A_PEOPLE.search(name) and not is_a_man else mid_sentence(name)

    def generals(self, party: Party) -> list[Unit]:
        """Those with names of their own, the commander first."""
        generals = (unit for unit in self.rosters[party] if unit.role)
        named = (u for u in generals if u.name.lower() not in (u.type.label, *_NAMELESS))
        return sorted(named, key=lambda unit: unit.role is not Role.COMMANDER_IN_CHIEF)

    def commander(self, party: Party) -> str:
        """Failing a name, the side itself."""
        generals = self.generals(party)
        is_chief = generals and generals[0].role is Role.COMMANDER_IN_CHIEF
        return self.unit(party, generals[0]) if is_chief else self.side(party)

    def unit(self, party: Party, unit: Unit) -> str:
        if unit.role and unit not in self.generals(party):
            rank = "the commander" if unit.role is Role.COMMANDER_IN_CHIEF else "a general"
            return f"{rank} of {self.side(party)}"
        is_a_man = unit.role and not _A_TITLE.search(unit.name)
        name = mid_sentence(unit.name) if is_a_man else the(unit.name)
        is_shared = any(each.name == unit.name for each in self.rosters[party.enemy])
        return f"{name} of {self.side(party)}" if is_shared else name

    def lot(self, purpose: str) -> int:
        """Chooses among wordings: differently for each game, but alike at each reading."""
        return crc32(" ".join((purpose, self.title, *self.names.values())).encode())

    def one_of(self, *wordings: str) -> str:
        return wordings[self.lot(wordings[0]) % len(wordings)]


def the(name: str) -> str:
    return mid_sentence(name) if _NEEDS_NO_ARTICLE.search(name) else f"the {name}"


def a_few(names: Iterable[str]) -> str:
    return and_list(list(dict.fromkeys(names))[:_MOST_NAMED])


def spelt(number: int, noun: str = "") -> str:
    words = _NUMBERS.split()
    count = words[number] if number < len(words) else str(number)
    plural = "es" if noun.endswith("sh") else "s"
    return f"{count} {noun}{plural * (number != 1)}" if noun else count


def nth(number: int, period: str) -> str:
    words = _ORDINALS.split()
    return f"the {words[number - 1]} {period}" if number <= len(words) else f"{period} {number}"
