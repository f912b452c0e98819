"""Command headings, and the rule that each general leads one command."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from games.files.text import fold
from games.lists.limits import MAX_NAME, tidy_name
from games.lists.reader import words
from games.lists.reader.tokens import any_of
from rules.troops import Unit

_NUMBERS = {it: n for n, each in enumerate(words.ORDINALS, start=1) for it in each.split(", ")}
_ORDINAL = any_of(*_NUMBERS, plural=False)


@lru_cache
def _heading(own_word: str = "") -> re.Pattern[str]:
    """`own_word` is what a profile calls a command."""
    own = f"|{re.escape(own_word)}" if own_word else ""
    command = f"(?:{any_of(words.COMMANDS, plural=False)}{own})"
    return re.compile(
        rf"(?:{command}\.? ?(?:no\.? ?|#)?([1-9][0-9]{{0,2}})(?![0-9])|c([1-9])(?![0-9a-z])"
        rf"|{command} ({_ORDINAL}|[a-f])\b(?!-in)|{command} “([^“”]*)”|({_ORDINAL}) {command}\b"
        rf"|(?:({any_of(words.WINGS)})(?: {command})?"
        rf"|((?:[^\W\d][\w'’.-]{{0,30}} ){{0,3}}){command})"
        r"(?=$| ?[:(–—-]))[ :;,.–—-]*",
        re.I,
    )


def as_heading(cell: str) -> str:
    """A table's cell as the heading that a line would have."""
    texts = (f"{cell}:", f"Command {cell}:", f"Command “{tidy_name(cell)}”:")
    return fold(cell) and next(filter(_heading().fullmatch, texts))


@dataclass
class Commands:
    """`led` holds the commands that have a general, and `used` those that have been begun.

    A list for other rules has its `own_word` for a command, and keeps `names` such as "Left wing".
    """

    own_word: str = ""
    current: int = 1
    names: dict[int, str] = field(default_factory=dict)
    by_label: dict[str, int] = field(default_factory=dict)
    led: set[int] = field(default_factory=set)
    used: set[int] = field(default_factory=set)
    taken_unasked: set[int] = field(default_factory=set)

    def follow(self, line: str) -> str | None:
        """If the line begins with a heading, turns to that command and gives the rest of it."""
        if not (match := _heading(self.own_word).match(line)):
            return None
        label = fold("".join(match.groups("")))
        number = int(match[1] or match[2] or _NUMBERS.get(label, 0))
        label = str(number or label)
        if not label or label not in self.by_label:
            is_free = number and number not in self.taken_unasked
            self.by_label[label] = number if is_free else self._next()
        self.current = self.by_label[label]
        self.used.add(self.current)
        if self.own_word and (match[4] or match[6] or match[7]):
            self.names[self.current] = tidy_name(match[4] or match[0].strip(" :;,.–—-"))[:MAX_NAME]
        return line[match.end() :]

    def enrol(self, unit: Unit, notes: list[str]) -> Unit:
        if unit.role and self.current in self.led:
            self.current = self._next()
            notes.append(f"Each general leads one command, so command {self.current} begins here.")
        if unit.role:
            self.led.add(self.current)
        self.used.add(self.current)
        return replace(unit, command=self.current, command_name=self.names.get(self.current, ""))

    def _next(self) -> int:
        number = self.current
        while number in self.used:
            number += 1
        self.taken_unasked.add(number)
        return number
