"""Reading down a list: its name, its commands, its troops and its totals."""

import re
from contextlib import suppress
from copy import copy
from dataclasses import replace
from decimal import Decimal

from games.files.numbers import plain
from games.files.text import narrowed, quoted
from games.lists.limits import MAX_LINE_LENGTH, MAX_LINES, MAX_NAME, tidy_name
from games.lists.reader import own_terms, words
from games.lists.reader.columns import ABOUT_THE_FILE, table_as_text
from games.lists.reader.commands import Commands
from games.lists.reader.figures import amount
from games.lists.reader.reading import Line, Reading
from games.lists.reader.tokens import COUNTS, Kind, Phrase, any_of, tokens_of
from games.lists.reader.units import Context, holds_troops, units_of
from rules.prices import PUBLISHED_PRICES, PriceList
from rules.reasons import Refusal
from rules.score.profile import Profile, pattern_of
from rules.score.terms import Terms
from rules.troops import Unit

_NO_TROOPS = "No troops were found. Write them like “6 Reg Bd(O)”."
_NO_UNITS = "No troops were found. Give a count and a name, like “6 x Spearmen”."

_LINE_BREAK = re.compile(r"\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]")
_FORUM_MARKUP = re.compile(r"\[/?(?:b|u|list|li|\*)\](?<!\[B\])|\*\*|__")
_ROW_NUMBER = r"(?:#|[Nn]o\. ?)[0-9]++[.):]?|[0-9]{1,3}[.)] |[a-z]\) |\([0-9]++\) (?=[0-9])"
_BULLET = re.compile(rf"^(?:[-–—•·*>=_|◦▪ ]++|{_ROW_NUMBER})*+")
_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;]))"([^"]*+)"(?=$|[,;])')
_REMARK = re.compile(r"(?<=[^#]) (?://|# ).*")
_COMMENT = re.compile(r"#++|//|notes?:|sep=.?$|```", re.I)
_NAMED = re.compile(r"(?:army(?: list| name)?|list|name|title) ?: ?(.+)", re.I)
_ROMAN = re.compile(rf"\b{any_of(words.ROMANS)}", re.I)
_POINTS = re.compile(rf"\(?(?<![0-9.,])[0-9][0-9.,]{{0,9}} ?{any_of(words.POINTS)}\b\)?", re.I)
_SUMMARY = re.compile(
    rf"(?=.*[a-z])(?=.*[0-9])(?:{any_of(words.SUMMARIES)}|[0-9½ .,;:=/()|–-])++", re.I
)
_LABEL = re.compile(rf"{any_of(words.LABELS)} ?[:=,;]", re.I)
_INTRODUCTION = re.compile(r"^(?:army|list|army list|troops): (?=[0-9])", re.I)
_HEADINGS = re.compile(r"(?:[^0-9,;|]++[,;|]++){2,}[^0-9,;|]*+")


def read_list(
    text: str, prices: PriceList = PUBLISHED_PRICES, profile: Profile | None = None
) -> Reading:
    """Refuses only a list past the limits. A line that makes no sense is reported as unread.

    With a `profile`, the list is in that game's terms, and keeps its names and points.
    """
    numbered = [
        (number, line)
        for number, raw in enumerate(_LINE_BREAK.split(table_as_text(text)), start=1)
        if (line := " ".join(_INVISIBLE.sub("", raw).split())).strip("-–—=_*|,;:+\"' \x1a")
    ]
    if len(numbered) > MAX_LINES:
        raise Refusal(f"The list has more than the limit of {MAX_LINES:,} lines.")
    lines = [Line(number=number, text=line) for number, line in numbered]
    reader = _Reader(Context(prices), profile)
    reading = reader.read_all(lines)
    if reader.prices_look_like_totals():
        return _Reader(Context(prices, prices_are_totals=True), profile).read_all(lines)
    return reading


class _Reader:
    def __init__(self, context: Context, profile: Profile | None) -> None:
        self.context, self.profile = context, profile
        self.own = Terms(profile).own
        self.commands = Commands(profile.command_word if profile else "")
        self.name = ""
        self.guessed_title: int | None = None
        self.units = 0
        self.points: dict[int, Decimal] = {}
        self.totals: dict[int, tuple[Decimal, int]] = {}

    def read_all(self, lines: list[Line]) -> Reading:
        return self.finish([self.read(line) for line in lines])

    def prices_look_like_totals(self) -> bool:
        """Whether the 52 of "4 Pikemen 52" is for all four: by the list's total, or by its size."""
        lone = self.context.lone_prices
        if not (lone and self.own):
            return False
        as_each = sum(self.points.values(), Decimal(0))
        as_totals = as_each - sum(price * (count - 1) for count, price in lone)
        stated = {total for total, _ in self.totals.values()}
        if stated & {as_each, as_totals}:
            return as_each not in stated
        return any(price > self.own.dearest > 0 for _, price in lone)

    def read(self, line: Line) -> Line:
        if self.units > MAX_LINES:
            raise Refusal(f"The list has more than the limit of {MAX_LINES:,} units.")
        try:
            if len(line.text) > MAX_LINE_LENGTH:
                raise Refusal(f"The line is longer than {MAX_LINE_LENGTH:,} characters.")
            return self._read(line, _bare(narrowed(line.text)))
        except Refusal as refusal:
            return replace(line, problem=refusal.reason)

    def finish(self, lines: list[Line]) -> Reading:
        """Totals are checked last, because one may stand above the troops that it counts."""
        whole = sum(self.points.values(), Decimal(0))
        for index, line in enumerate(lines):
            if line.number == self.guessed_title and not self.units:
                self.name = ""
                problem = _NO_UNITS if self.own else _NO_TROOPS
                lines[index] = Line(number=line.number, text=line.text, problem=problem)
            elif line.number in self.totals:
                stated, command = self.totals[line.number]
                if stated not in (whole, self.points.get(command)):
                    points = f"{plain(whole)} {'points' if self.own else 'AP'}"
                    note = f"Left aside: the troops that were read come to {points}."
                    lines[index] = replace(line, assumptions=(note,))
        return Reading(name=self.name, lines=tuple(lines), profile=self.profile)

    def _read(self, line: Line, text: str) -> Line:
        if comment := _COMMENT.match(text):
            return self._comment(line, comment[0], text[comment.end() :].strip())
        if text.startswith(ABOUT_THE_FILE):
            return replace(line, assumptions=(text.removeprefix(ABOUT_THE_FILE).strip(),))
        if not self.name and (named := _NAMED.match(text)) and not _has_class(named[1]):
            return self._title(line, named[1])
        if (rest := self.commands.follow(text)) is not None:
            text = rest
            if self._is_a_summary(text) or not self._holds_troops(text, in_a_heading=True):
                return replace(line, meaning=self._command())
        if self._is_a_summary(text):
            return self._total(line, tokens_of(text))
        if (_LABEL.match(text) and not _has_class(text)) or self._is_an_aside(text):
            return replace(line, meaning="Background, with no troops")
        text = _INTRODUCTION.sub("", text) if self.own else text
        tokens = tokens_of(text, own_terms=bool(self.own))
        if self._holds_troops(text, tokens):
            return self._troops(line, text, tokens)
        if self._is_first and tokens and len(text) <= MAX_NAME and not _HEADINGS.fullmatch(text):
            self.guessed_title = line.number
            return replace(self._title(line, text), assumptions=("Taken as the list’s name.",))
        lacking = "no number of elements" if tokens.of(Kind.TROOPS) else "no troops"
        return replace(line, assumptions=(f"{quoted(text)} is passed over: it has {lacking}.",))

    @property
    def _is_first(self) -> bool:
        return not (self.name or self.points or self.commands.used)

    def _command(self) -> str:
        word = self.profile.command_word if self.profile else "command"
        return f"{word.capitalize()} {self.commands.current}"

    def _holds_troops(
        self, text: str, tokens: Phrase | None = None, *, in_a_heading: bool = False
    ) -> bool:
        tokens = tokens or tokens_of(text, own_terms=bool(self.own))
        if not self.own:
            return _is_for_troops(tokens)
        if in_a_heading and tokens == tokens.of(Kind.WORD, Kind.POINTS, Kind.TOTAL, Kind.TROOPS):
            # "Corps 1: Hannibal, 68 points" is only a heading, unless it says what he is.
            return tokens.has_class or own_terms.names_a_general(text, tokens, self.own)
        return own_terms.is_for_troops(text, tokens, self.own, is_first=self._is_first)

    def _is_a_summary(self, text: str) -> bool:
        """A profile's own tallies may be among it: "200 points, 22 units, initiative +2"."""
        if self.own:
            tallies = pattern_of(f"{self.own.aside_words}, {self.own.unit_word}, worth")
            text = re.sub(rf"{tallies}|\+", "base", text, flags=re.I)
        return bool(_SUMMARY.fullmatch(text))

    def _is_an_aside(self, text: str) -> bool:
        begins = self.own and re.match(rf"{pattern_of(self.own.aside_words)} ?[:=]", text, re.I)
        return bool(begins) and not tokens_of(text).has_class

    def _comment(self, line: Line, mark: str, text: str) -> Line:
        """A # also begins a heading in Markdown, and an item of a list in a wiki."""
        if mark.startswith("#") and _has_class(text):
            return replace(line, assumptions=("Taken as a note. Take the # away to add these.",))
        if mark.startswith("#") and self.commands.follow(text) is not None:
            return replace(line, meaning=self._command())
        if mark == "#" and line.number == 1 and text:
            return self._title(line, text)
        return replace(line, meaning="A note, left out of the list")

    def _title(self, line: Line, text: str) -> Line:
        if enclosed := re.fullmatch("“(.*)”", text):
            name = enclosed[1]
        else:
            name = _POINTS.sub("", text).strip(" ,;:=–—-*_|")
        self.name = tidy_name(name)[:MAX_NAME]
        self.context.roman = bool(_ROMAN.search(self.name))
        return replace(line, meaning="The list’s name")

    def _total(self, line: Line, tokens: Phrase) -> Line:
        for total in tokens.of(Kind.TOTAL, Kind.POINTS)[-1:]:
            with suppress(Refusal):  # "1,200 AP" could be either of two numbers
                self.totals[line.number] = amount(total), self.commands.current
        return replace(line, meaning="A total or tally, with no troops")

    def _troops(self, line: Line, text: str, tokens: Phrase) -> Line:
        # A line that is refused half-way must leave no trace in what the list has shown.
        context = copy(self.context)
        context.notes = []
        if self.own:
            read = own_terms.units_of(text, tokens, context, self.own)
        else:
            read = units_of(text, tokens, context)
        units = [self._enrol(unit, context.notes) for unit in read]
        self.context = context
        return replace(line, units=tuple(units), assumptions=tuple(dict.fromkeys(context.notes)))

    def _enrol(self, unit: Unit, notes: list[str]) -> Unit:
        self.units += 1
        unit = self.commands.enrol(replace(unit, key=str(self.units)), notes)
        points = self.own.points([unit]) if self.own else unit.ap
        self.points[unit.command] = self.points.get(unit.command, Decimal(0)) + points
        return unit


def _bare(text: str) -> str:
    """Without bullets, remarks, forum markup, or the quotation marks that CSV puts round cells."""
    if "“" not in text:
        text = _REMARK.sub("", text)
        text = _QUOTED_CELL.sub(r"\1", _FORUM_MARKUP.sub("", text))
    return _BULLET.sub("", text).strip(" ,;")


def _has_class(text: str) -> bool:
    tokens = tokens_of(text)
    return tokens.has_class and holds_troops(tokens)


def _is_for_troops(tokens: Phrase) -> bool:
    """A line shaped like a unit, such as "4 wombats", is refused and never passed over."""
    if not tokens or holds_troops(tokens):
        return bool(tokens)
    counted = tokens[0].kind in (*COUNTS, Kind.FIGURES) and tokens.of(Kind.WORD, Kind.NAME)
    graded = any(each.text[0] in "([" for each in tokens.of(Kind.GRADE))
    return bool(counted or graded or tokens.of(Kind.COUNT, Kind.PRICE, Kind.BAD_CELL))
