"""Reading down a list: its name, its commands, its troops and its totals."""

import re
from contextlib import suppress
from copy import copy
from decimal import Decimal

from games.files.numbers import plain, read_number
from games.files.text import narrowed
from games.lists.limits import MAX_LINE_LENGTH, MAX_LINES, MAX_NAME, tidy_name
from games.lists.reader.columns import NOT_READ, is_row_of_headings, table_as_text
from games.lists.reader.commands import Commands, heading_of
from games.lists.reader.entries import Context, units_of
from games.lists.reader.phrases import COUNTS
from games.lists.reader.reading import Line, Reading
from games.lists.reader.tokens import Kind, tokens_of
from rules.frozen import replace
from rules.prices import PUBLISHED_PRICES, PriceList
from rules.reasons import Refusal
from rules.troops import Unit

_NO_TROOPS = "No troops were found. Write them like “6 Reg Bd(O)”."

_LINE_BREAK = re.compile(r"\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060\ufeff]")
_FORUM_MARKUP = re.compile(r"\[/?(?:b|u|list|li|\*)\](?<!\[B\])|\*\*|__")
_BULLET = re.compile(r"^(?:[-–—•·*>=_|◦▪ ]++|[0-9]{1,3}[.)] (?=.*[0-9]))*+")
_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;]))"([^"]*+)"(?=$|[,;])')
_REMARK = re.compile(r"(?<=[^#]) (?://|# ).*")
_COMMENT = re.compile(r"#++|//|notes?:|sep=.?$|```", re.I)
_NAMED = re.compile(r"(?:army(?: list| name)?|list|name|title) ?: ?(.+)", re.I)
_ROMAN = re.compile(r"\b(?:romans?|rome|caesar|pompey|marian)", re.I)
_POINTS = re.compile(
    r"(?<![0-9.,])([0-9][0-9.,]{0,9}) ?(?:aps?|pts?|(?:army )?points?)\b"
    r"|^(?:\w+ )?(?:total|points|ap)(?: ap| points| cost)?[ :=,;]+([0-9][0-9.]{0,9})[,;]*$",
    re.I,
)
_SUMMARY = re.compile(
    r"(?:(?:sub-?|grand |army |command )?totals?|elements?|equivalents?|bases|army|points?|pts?"
    r"|aps?|me|ee|cost|size|break(?:s|point)?|broken|demorali[sz](?:ed|ation)|disheartened"
    r"|shattered|aggression|on|at|in|after|[0-9½ .,;:=/()|–-])++",
    re.I,
)
_BACKGROUND = re.compile(
    r"(?:aggression|terrain|climate|enemies|player|date|year|period|rules|book)\b ?[:=,;]", re.I
)
_SECTION = re.compile(
    r"(?:generals|infantry|foot|mounted|cavalry|skirmishers|artillery|allies|troops|baggage"
    r"|siege train)[:,;]*|[^0-9():]{1,40}:",
    re.I,
)


def read_list(text: str, prices: PriceList = PUBLISHED_PRICES) -> Reading:
    """Refuses only a list past the limits. A line that makes no sense is reported as unread."""
    numbered = [
        (number, line)
        for number, raw in enumerate(_LINE_BREAK.split(table_as_text(text)), start=1)
        if (line := " ".join(_INVISIBLE.sub("", raw).split())).strip("-–—=_*|,;:+\"' \x1a")
    ]
    if len(numbered) > MAX_LINES:
        raise Refusal(f"The list has more than the limit of {MAX_LINES:,} lines.")
    reader = _Reader(prices)
    lines = [reader.read(Line(number=number, text=line)) for number, line in numbered]
    return reader.finish(lines)


class _Reader:
    def __init__(self, prices: PriceList) -> None:
        self.context = Context(prices)
        self.commands = Commands()
        self.name = ""
        self.guessed_title: int | None = None
        self.units = 0
        self.points: dict[int, Decimal] = {}
        self.totals: dict[int, tuple[Decimal, int]] = {}

    def read(self, line: Line) -> Line:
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
                lines[index] = Line(number=line.number, text=line.text, problem=_NO_TROOPS)
            elif line.number in self.totals:
                stated, command = self.totals[line.number]
                if stated not in (whole, self.points.get(command)):
                    note = f"Left aside: the troops that were read come to {plain(whole)} AP."
                    lines[index] = replace(line, assumptions=(note,))
        return Reading(name=self.name, lines=tuple(lines))

    def _read(self, line: Line, text: str) -> Line:
        if comment := _COMMENT.match(text):
            return self._comment(line, comment[0], text[comment.end() :].strip())
        if text.startswith(NOT_READ):
            return replace(line, assumptions=("Taken to hold nothing that the list needs.",))
        if not self.name and (named := _NAMED.match(text)) and not _has_troops(named[1]):
            return self._title(line, named[1])
        if heading := heading_of(text):
            self.commands.turn_to(heading)
            text = heading.rest
            if _only_describes_a_command(text):
                return replace(line, meaning=f"Command {self.commands.current}")
        if aside := self._aside(line, text):
            return aside
        if not (self.name or self.points or self.commands.used) and _could_be_a_title(text):
            self.guessed_title = line.number
            return replace(self._title(line, text), assumptions=("Taken as the list’s name.",))
        return self._troops(line, text)

    def _comment(self, line: Line, mark: str, text: str) -> Line:
        """A # also begins a heading in Markdown."""
        if mark.startswith("#") and (heading := heading_of(text)) and not _has_troops(heading.rest):
            self.commands.turn_to(heading)
            return replace(line, meaning=f"Command {self.commands.current}")
        if mark == "#" and line.number == 1 and _could_be_a_title(text):
            return self._title(line, text)
        return replace(line, meaning="A note, left out of the list")

    def _title(self, line: Line, text: str) -> Line:
        if enclosed := re.fullmatch("“(.*)”", text):
            name = enclosed[1]
        else:
            name = _POINTS.sub("", text).replace("()", "").strip(" ,;:=–—-*_|")
        self.name = tidy_name(name)[:MAX_NAME]
        self.context.roman = bool(_ROMAN.search(self.name))
        return replace(line, meaning="The list’s name")

    def _aside(self, line: Line, text: str) -> Line | None:
        if _SUMMARY.fullmatch(text) and re.search("[a-z]", text, re.I) and re.search(r"\d", text):
            if stated := _POINTS.search(text):
                with suppress(Refusal):
                    total = read_number(stated[1] or stated[2], decimal_mark=".")
                    self.totals[line.number] = total, self.commands.current
            return replace(line, meaning="A total or tally, with no troops")
        if _BACKGROUND.match(text) and not _has_troops(text):
            return replace(line, meaning="Background, with no troops")
        if is_row_of_headings(text):
            note = "Taken as headings. The first number in each row below is read as its count."
            return replace(line, assumptions=(note,))
        if _SECTION.fullmatch(text) and not _has_troops(text) and (self.name or self.points):
            return replace(line, assumptions=("Taken as a heading, with no troops.",))
        return None

    def _troops(self, line: Line, text: str) -> Line:
        # A line that is refused half-way must leave no trace in what the list has shown.
        context = copy(self.context)
        context.notes = []
        tokens = tokens_of(text)
        if not tokens:
            raise Refusal(_NO_TROOPS)
        units = [self._enrol(unit, context.notes) for unit in units_of(text, tokens, context)]
        self.context = context
        return replace(line, units=tuple(units), assumptions=tuple(dict.fromkeys(context.notes)))

    def _enrol(self, unit: Unit, notes: list[str]) -> Unit:
        self.units += 1
        unit = self.commands.enrol(replace(unit, key=str(self.units)), notes)
        self.points[unit.command] = self.points.get(unit.command, Decimal(0)) + unit.ap
        return unit


def _bare(text: str) -> str:
    """Without bullets, remarks, forum markup, or the quotation marks that CSV puts round cells."""
    if "“" not in text:
        text = _REMARK.sub("", text)
        text = _QUOTED_CELL.sub(r"\1", _FORUM_MARKUP.sub("", text))
    return _BULLET.sub("", text).strip(" ,;")


def _has_troops(text: str) -> bool:
    """Surely, that is: a code with more of its class, or any troops with a number."""
    try:
        tokens = tokens_of(text)
    except Refusal:
        return True
    kinds = {token.kind for token in tokens}
    if any(token.is_code for token in tokens) and kinds & {Kind.DRILL, Kind.GRADE, Kind.ROLE}:
        return True
    counted = kinds & {*COUNTS, Kind.ROLE}
    return Kind.TROOPS in kinds and bool(counted)


def _only_describes_a_command(text: str) -> bool:
    if _has_troops(text):
        return False
    counts = any(token.kind in COUNTS for token in tokens_of(text))
    return not counts or bool(_SUMMARY.fullmatch(text))


def _could_be_a_title(text: str) -> bool:
    if len(text) > MAX_NAME or _has_troops(text):
        return False
    tokens = tokens_of(text)
    small_number = any(each.kind is Kind.NUMBER and len(each.text) < 3 for each in tokens)
    kinds = {each.kind for each in tokens}
    unit_like = small_number or kinds & {Kind.COUNT, Kind.GRADE, Kind.PRICE, Kind.ROLE}
    return not unit_like and any(not each.is_code for each in tokens)
