"""Command headings, and the rule that each general leads one command."""

import re
from dataclasses import dataclass, field

from games.files.text import fold
from games.lists.reader.vocabulary import NUMBERS
from rules.frozen import replace
from rules.troops import Unit

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_COMMAND = r"(?:command|cmd|comd|corps|division)"
_PLACE = r"(?:left|right)(?: wing| flank)?|cent(?:re|er)|reserves?|van(?:guard)?|rear ?guard"
_HEADINGS = re.compile(
    rf"""(?:
      {_COMMAND}\.?\ ?(?:no\.?\ ?|\#)?(?P<number>[1-9][0-9]{{0,2}})(?![0-9])
    | c(?P<short>[1-9])(?![0-9a-z])
    | {_COMMAND}\ (?P<word>{"|".join((*NUMBERS[:6], *_ROMAN))}|[a-f])\b(?!-in)
    | {_COMMAND}\ “(?P<label>[^“”]*)”
    | (?P<ordinal>{"|".join(_ORDINALS)}|[1-9](?:st|nd|rd|th))\ {_COMMAND}\b
    | (?P<place>{_PLACE.replace(" ", "[ ]")})(?:\ {_COMMAND})?(?=$|\ ?[:(–—-])
    | (?P<owner>(?:[^\W\d][\w'’.-]{{0,30}}\ ){{0,3}}){_COMMAND}(?=$|\ ?[:(–—-])
    )[\ :;,.–—-]*""",
    re.I | re.X,
)


@dataclass(frozen=True)
class Heading:
    """`label` tells commands apart, and `number` is given if the heading has one."""

    label: str
    number: int | None
    rest: str


def heading_of(line: str) -> Heading | None:
    match = _HEADINGS.match(line)
    if match is None:
        return None
    label = fold(match[str(match.lastgroup)])
    number = int(label[0] if match["ordinal"] else label) if _is_numbered(match) else None
    for series in (_ORDINALS, NUMBERS, _ROMAN):
        if label in series:
            number = series.index(label) + 1
    return Heading(str(number or label), number, line[match.end() :])


def _is_numbered(match: re.Match[str]) -> bool:
    return bool(match["number"] or match["short"] or (match["ordinal"] or "x")[0].isdigit())


@dataclass
class Commands:
    """`led` holds the commands that have a general, and `used` those that have been begun."""

    current: int = 1
    by_label: dict[str, int] = field(default_factory=dict)
    led: set[int] = field(default_factory=set)
    used: set[int] = field(default_factory=set)
    taken_unasked: set[int] = field(default_factory=set)

    def turn_to(self, heading: Heading) -> None:
        if not heading.label or heading.label not in self.by_label:
            if heading.number and heading.number not in self.taken_unasked:
                self.by_label[heading.label] = heading.number
            else:
                self.by_label[heading.label] = self._next()
        self.current = self.by_label[heading.label]
        self.used.add(self.current)

    def enrol(self, unit: Unit, notes: list[str]) -> Unit:
        if unit.role and self.current in self.led:
            self.current = self._next()
            notes.append(f"Each general leads one command, so command {self.current} begins here.")
        if unit.role:
            self.led.add(self.current)
        self.used.add(self.current)
        return replace(unit, command=self.current)

    def _next(self) -> int:
        number = self.current
        while number in self.used:
            number += 1
        self.taken_unasked.add(number)
        return number
