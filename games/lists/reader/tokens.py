"""A line as tokens, in one pass from left to right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from games.files.text import quoted
from games.lists.reader import vocabulary
from games.lists.reader.vocabulary import Certainty, Troops
from rules.frozen import replace
from rules.reasons import Refusal
from rules.troops import Drill, FieldGrade, Grade


class Kind(Enum):
    NUMBER = auto()
    COUNT = auto()  # a number marked as one: "6 x", "x6", "6 elements"
    FIGURES = auto()  # a number joined to a code, as in DBA's "4Bd"
    PRICE = auto()  # of one element
    TOTAL = auto()
    POINTS = auto()  # a price or a total
    MORALE = auto()  # "21 ME", which neither game uses
    TROOPS = auto()
    DRILL = auto()
    GRADE = auto()
    FIELD_GRADE = auto()
    ROLE = auto()
    TRAIT = auto()
    NAME = auto()  # in quotation marks
    WORD = auto()
    BREAK = auto()


@dataclass(frozen=True)
class Token:
    """`value` is what a word means, or a number as it was written."""

    kind: Kind
    text: str
    start: int
    end: int
    value: object = None
    bracket: str = ""

    @property
    def troops(self) -> Troops | None:
        return self.value if isinstance(self.value, Troops) else None

    @property
    def is_code(self) -> bool:
        return self.troops is not None and self.troops.certainty is Certainty.CODE


def _uncaptured(pattern: str) -> str:
    return re.sub(r"(?<![\\\[])\((?:\?P<\w+>|(?!\?))", "(?:", pattern)


_LETTER = r"[^\W\d_]"
_END = rf"(?!{_LETTER}|['’]{_LETTER})"
# A comma is a decimal mark unless it is one of a row, as in "6,8,48".
_NUMBER = r"(?:(?<!,)[0-9]++,[0-9]++(?!,[0-9])|[0-9]++(?:\.[0-9]++)?)(?: ?½| 1/2)?"
_AP = rf"(?:aps?|pts?|(?:army )?points?){_END}"
_EACH = rf"(?:each|ea|apiece|(?:per |/)(?:element|base)){_END}"
_CODE = "|".join(sorted(vocabulary.CODES, key=len, reverse=True))
_CLASS = (
    rf"(?P<drill>reg|irreg|irr|r|i)?(?P<code>{_CODE})(?P<grade>[soif]|0(?![0-9])|x(?! ?[0-9]))?"
    rf"(?:{_END}|(?=x ?[0-9]))"
)
_INCLUDING = r"(?:(?:incl?\.?|including|(?:one|1) (?:is|as)) (?:the |an? |1 )?)?"

# Tried in order. A number's digits are the first group that matches.
_PATTERNS: list[tuple[str, Kind | str, object]] = [
    (r"“([^“”]*+)”|\"([^\"]*+)\"", Kind.NAME, None),
    (r"\[([a-z ]{1,20}\? [^\[\]]*+)\]", "doubt", None),
    (rf"(?:[0-9]++ ?- ?)?[0-9]++ ?(?:bce?|ad|ce){_END}|ad ?[0-9]++", Kind.WORD, None),
    (rf"[0-9]++(?:st|nd|rd|th){_END}|[ivx]{{1,4}}/[0-9]++[a-z]?", Kind.WORD, None),
    (r"(?:legio|cohors|ala|unit|book|list) [0-9]++(?:/[0-9]++)?(?! ?x)", Kind.WORD, None),
    (rf"(?:no|not|non|without|imitation)[ -](?!reg|irr){_LETTER}{{3,}}+", Kind.WORD, None),
    (rf"{_NUMBER} ?(?:me|ee|eq)s?{_END}", Kind.MORALE, None),
    (rf"(?:@|at(?= [0-9])) ?({_NUMBER})(?: ?{_AP})?(?: ?{_EACH})?", Kind.PRICE, None),
    (rf"({_NUMBER})(?: ?{_AP})? ?{_EACH}", Kind.PRICE, None),
    (rf"(?:=|total:?) ?(?>({_NUMBER}))(?! ?(?:me|ee|eq|elements))(?: ?{_AP})?", Kind.TOTAL, None),
    (rf"({_NUMBER}) ?{_AP}", Kind.POINTS, None),
    (r"[0-9]++(?:[-–/]| to )[0-9]++|(?:up to|at least) [0-9]++", "range", None),
    (rf"({_NUMBER}) ?(?:[×*]|x(?:{_END}|(?={_CLASS})))", Kind.COUNT, None),
    (rf"({_NUMBER}) ?(?:elements?|bases?|stands?){_END}", Kind.COUNT, None),
    (rf"[x×*] ?({_NUMBER})", Kind.COUNT, None),
    (rf"([2-8])(?=(?:{_CODE})(?:[soifx]?{_END}|x[0-9]))", Kind.FIGURES, None),
    *((f"{_INCLUDING}(?:{each}){_END}", Kind.ROLE, to) for each, to in vocabulary.ROLES.items()),
    (r"(?:incl?\.?|including|of which) [0-9]++|(?<=\()[0-9]++ (?:with|in|as|are) ", "part", None),
    (f"({_NUMBER})", Kind.NUMBER, None),
    (rf"(?:grade|class) ([a-d]){_END}|([a-d])[ -](?:grade|class){_END}", Kind.FIELD_GRADE, None),
    (r"[(\[] ?([a-d]) ?[)\]]", Kind.FIELD_GRADE, None),
    (r"[(\[] ?([soifx0]|inf) ?[)\]]", Kind.GRADE, None),
    (r"\( ?[a-z](?: ?[/,] ?[a-z])? ?\)", "grade", None),
    *(
        (f"(?:{each}){_END}", kind, meaning)
        for kind, words in (
            (Kind.TROOPS, vocabulary.TROOPS),
            (Kind.DRILL, vocabulary.DRILLS),
            (Kind.GRADE, vocabulary.GRADES),
            (Kind.TRAIT, vocabulary.TRAITS),
        )
        for each, meaning in words.items()
    ),
    (_CLASS, "class", None),
    (rf"[,;|+&]|(?:and|plus){_END}", Kind.BREAK, None),
    (rf"{_LETTER}++(?:['’]{_LETTER}++)*+|[^\x00-\x7f\W]", Kind.WORD, None),
    (r"[(\[]", "open", None),
    (r"[)\]]", "close", None),
]
_COMPILED = [(re.compile(pattern, re.I), kind, meaning) for pattern, kind, meaning in _PATTERNS]
# An empty group after each pattern tells which one matched. Groups that open before a pattern
# has matched make every failed try several times slower, so the patterns' own are taken out.
_TOKEN = re.compile(
    "(?=\\S)(?:{})".format(
        "|".join(f"(?:{_uncaptured(each[0])})(?P<p{n}>)" for n, each in enumerate(_PATTERNS))
    ),
    re.I,
)
_CLASS_PARTS = re.compile(_CLASS, re.I)
_NUMBERS = (Kind.NUMBER, Kind.COUNT, Kind.FIGURES)


def tokens_of(line: str) -> list[Token]:
    """The line must have single spaces. Punctuation that means nothing is passed over."""
    tokens = _without_asides(list(_scan(line)))
    for index, token in enumerate(tokens):
        if token.kind in (Kind.WORD, Kind.TRAIT):
            tokens[index] = _in_context(tokens, index)
        elif token.kind is Kind.NUMBER and _numbers_a_name(tokens, index):
            tokens[index] = replace(token, kind=Kind.WORD)
    return tokens


def _scan(line: str) -> Iterator[Token]:
    brackets: list[str] = []
    for match in _TOKEN.finditer(line):
        pattern, kind, meaning = _COMPILED[int(str(match.lastgroup)[1:])]
        parts = pattern.match(line, match.start()) if pattern.groups else None
        inner = next(filter(None, parts.groups()), "") if parts else ""
        word = Token(Kind.WORD, match[0], *match.span(), bracket=brackets[-1] if brackets else "")
        if isinstance(kind, Kind):
            yield replace(word, kind=kind, value=meaning or _value(kind, inner))
        elif kind == "class":
            yield from _class_tokens(word)
        elif kind == "open":
            brackets.append(match[0])
        elif kind == "close":
            del brackets[-1:]
        elif kind == "range" and brackets:
            yield word
        else:
            raise _not_understood(kind, match[0], inner)


def _value(kind: Kind, written: str) -> object:
    if kind is Kind.GRADE:
        return _grade(written)
    return FieldGrade(written.upper()) if kind is Kind.FIELD_GRADE else written


def _grade(written: str) -> Grade:
    first = written[0].upper()
    return Grade({"0": "O", "İ": "I"}.get(first, first))


def _not_understood(fault: str, text: str, inner: str) -> Refusal:
    if fault == "range":
        return Refusal(f"{quoted(text)} is not one number. Say how many elements you are taking.")
    if fault == "part":
        return Refusal("Some of these troops differ from the rest. Give each kind its own line.")
    if fault == "grade":
        return Refusal(f"{quoted(text)} is not a grade. Give one of S, O, I, F and X, or A to D.")
    column, _, cell = inner.partition("? ")
    return Refusal(f"{quoted(cell)} cannot be read as the {column}.")


def _class_tokens(word: Token) -> Iterator[Token]:
    """In "IBwI" the I before the type is Irregular, and the one after it Inferior."""
    parts = _CLASS_PARTS.fullmatch(word.text) if word.text.isascii() else None
    if parts is None or word.text in vocabulary.WORDS_LIKE_CODES:
        yield word
        return
    if drill := parts["drill"]:
        regular = drill[0] in "Rr"
        yield replace(word, kind=Kind.DRILL, value=Drill.REGULAR if regular else Drill.IRREGULAR)
    yield replace(word, kind=Kind.TROOPS, value=vocabulary.CODES[parts["code"].lower()])
    plural = parts["grade"] == "s" and not drill
    if parts["grade"] and not plural:
        yield replace(word, kind=Kind.GRADE, value=_grade(parts["grade"]))


def _without_asides(tokens: list[Token]) -> list[Token]:
    """In "(raised in 58, 2 years old)" the numbers and the comma are only words."""
    result: list[Token] = []
    aside: list[Token] = []
    for token in [*tokens, Token(Kind.BREAK, "", 0, 0)]:
        if token.bracket:
            aside.append(token)
            continue
        wordy = any(each.kind is Kind.WORD for each in aside)
        if not any(each.is_code for each in aside):
            mute = (Kind.BREAK, *_NUMBERS) if wordy else (Kind.BREAK,)
            aside = [replace(each, kind=Kind.WORD) if each.kind in mute else each for each in aside]
        result += [*aside, token]
        aside = []
    return result[:-1]


def _in_context(tokens: list[Token], index: int) -> Token:
    """A lone letter, or a number spelt out, means something only in its place."""
    token = tokens[index]
    word = token.text.lower()
    before, after = _beside(tokens, index, -1), _beside(tokens, index, 1)
    if word in vocabulary.NUMBERS and (index == 0 or tokens[index - 1].kind is Kind.BREAK):
        return replace(token, kind=Kind.NUMBER, value=str(vocabulary.NUMBERS.index(word) + 1))
    if word in ("s", "o", "i", "f", "inf") or token.text == "X":
        spelt_out = before.troops and before.troops.certainty is Certainty.WORD
        if (before.is_code or spelt_out) and not (word == "i" and after.is_code):
            return replace(token, kind=Kind.GRADE, value=_grade(word))
    if word == "exceptional" and token.bracket == "(" and before.troops:
        return replace(token, kind=Kind.GRADE, value=Grade.EXCEPTION)
    if word in ("r", "i") and after.is_code and (word == "r" or not _is_name(before)):
        drill = Drill.REGULAR if word == "r" else Drill.IRREGULAR
        return replace(token, kind=Kind.DRILL, value=drill)
    if token.text in ("A", "B", "C", "D") and any(
        each.troops and (each.troops.field_type or each.troops.certainty is Certainty.HINT)
        for each in (before, after)
    ):
        return replace(token, kind=Kind.FIELD_GRADE, value=FieldGrade(token.text))
    return token


def _numbers_a_name(tokens: list[Token], index: int) -> bool:
    """As the 10 does in "6 x Legion 10, Reg Bd(S)"."""
    if index < 2 or tokens[0].kind not in _NUMBERS or any(t.is_code for t in tokens[1:4]):
        return False
    before, after = tokens[index - 1], _beside(tokens, index, 1)
    return before.text.lower() in ("legion", "cohort") or after.text == "as"


def _is_name(token: Token) -> bool:
    return token.kind is Kind.WORD or (token.troops is not None and not token.is_code)


def _beside(tokens: list[Token], index: int, step: int) -> Token:
    """The neighbour, looking across one comma as in "6,Reg,Bd,S"."""
    for position in (index + step, index + 2 * step):
        if 0 <= position < len(tokens) and tokens[position].kind is not Kind.BREAK:
            return tokens[position]
    return Token(Kind.BREAK, "", 0, 0)
