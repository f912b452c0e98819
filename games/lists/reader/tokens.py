"""A line as tokens, in one pass from left to right."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from games.files.text import fold
from games.lists.reader import words
from games.lists.reader.words import Sureness, Troops
from rules.troops import Drill, FieldGrade, Grade


class Kind(Enum):
    NUMBER = auto()
    COUNT = auto()  # a number marked as one: "6 x", "x6", "6 elements"
    TO_A_BASE = auto()  # a number joined to a code, as in DBA's "4Bd"
    FIGURES = auto()  # "24 figs"
    PRICE = auto()  # of one element
    TOTAL = auto()
    POINTS = auto()  # a price or a total
    TALLY = auto()  # "21 ME", which neither game uses
    WORTH = auto()  # "worth 3", on a score sheet
    TROOPS = auto()
    DRILL = auto()
    GRADE = auto()
    QUALITY = auto()
    FIELD_GRADE = auto()
    RANK = auto()
    TRAIT = auto()
    NAME = auto()  # in quotation marks
    WORD = auto()
    REMARK = auto()
    SEPARATOR = auto()
    OR = auto()
    RANGE = auto()
    PART = auto()  # "including 2"
    BAD_GRADE = auto()
    BAD_CELL = auto()


COUNTS = (Kind.NUMBER, Kind.COUNT, Kind.TO_A_BASE)


@dataclass(slots=True)
class Token:
    """`value` is what a word means, or a number as written. A class has the last three too."""

    kind: Kind
    text: str
    start: int
    end: int
    bracket: str = ""
    value: Any = None
    sureness: int = 0
    drill: Drill | None = None
    grade: Grade | None = None

    @property
    def troops(self) -> Troops | None:
        return self.value if self.kind is Kind.TROOPS else None

    @property
    def is_code(self) -> bool:
        return self.kind is Kind.TROOPS and self.sureness == Sureness.CODE

    @property
    def is_written_out(self) -> bool:
        return self.kind is Kind.TROOPS and bool(self.drill or self.grade)

    @property
    def is_class(self) -> bool:
        """As against a word that could as well be part of a name."""
        return self.is_code or self.is_written_out


class Phrase(list[Token]):
    def of(self, *kinds: Kind) -> list[Token]:
        return [token for token in self if token.kind in kinds]

    @property
    def has_class(self) -> bool:
        return any(token.is_class for token in self)


def any_of(*lists: str, plural: bool = True) -> str:
    """A pattern for lists of phrases such as those in `words`. "HI" has no plural: "his"."""
    phrases = sorted({it for each in lists for it in each.split(", ")}, key=lambda it: -len(it))
    spelt = (it.replace(" ", "[ ./-]{0,2}") + "s?" * (plural and it.islower()) for it in phrases)
    return f"(?a:{'|'.join(spelt)})"


def _meanings(table: Mapping[Any, str]) -> dict[str, Any]:
    return {fold(it): meaning for meaning, each in table.items() for it in each.split(", ")}


_TROOPS = {
    word: (troops, sureness)
    for sureness, table in words.TROOPS.items()
    for word, troops in _meanings(table).items()
}
_DRILLS = _meanings(words.DRILLS) | {"r": Drill.REGULAR, "i": Drill.IRREGULAR}
_GRADES = {each.lower(): each for each in Grade} | _meanings(words.GRADES)
_GRADES |= {word: Grade(letter) for word, letter in words.GRADES_IN_BRACKETS.items()}
_MEANINGS: dict[Kind, Mapping[str, Any]] = {
    Kind.DRILL: _DRILLS,
    Kind.GRADE: _GRADES,
    Kind.FIELD_GRADE: {each.lower(): each for each in FieldGrade},
    Kind.QUALITY: _meanings(words.QUALITIES),
    Kind.RANK: _meanings(words.RANKS),
    Kind.TRAIT: _meanings(words.TRAITS),
}

_LETTER = r"[^\W\d_]"
_END = rf"(?!{_LETTER}|['’]{_LETTER})"
# A comma is a decimal mark unless it is one of a row, as in "6,8,48".
_NUMBER = r"(?:(?<!,)[0-9]++,[0-9]++(?!,[0-9])|[0-9]++(?:\.[0-9]++)?)(?: ?½| 1/2)?"
_AP = any_of(words.POINTS) + _END
_EACH = rf"(?:each|ea|apiece|(?:per |/){any_of(words.ELEMENTS)}){_END}"
_CODE = any_of(*words.CODES.values(), plural=False)
_DRILL = any_of(*words.DRILLS.values())
_GRADE = any_of(", ".join(_GRADES), plural=False)
_GRADE_LETTER = rf"(?a:[sof]|i(?! {_CODE}{_END})|x(?! ?[0-9])|(?<={_LETTER})0(?![0-9]))"
_CLASS = (
    rf"(?:({_DRILL})[.,; ]{{0,3}}|(?a:(r|i(?! )|(?<![a-z] )i))[ ,]?(?={_CODE}))?"
    rf"(?:({any_of(*words.TYPES.values(), *words.WEAPONS.values())}){_END}|({_CODE}))"
    rf"(?:s? ?[(\[] ?({_GRADE}) ?[)\]]|[ ,;-]{{0,3}}({_GRADE_LETTER}){_END}|{_END}|(?=x ?[0-9]))"
)
_SPELT_OUT = any_of(words.NUMBERS, plural=False)
_INCLUDING = r"(?:incl?\.?|including|of which)"

# Tried in order. The first group that matches holds the token's value.
_PATTERNS: list[tuple[Kind, str]] = [
    (Kind.NAME, r"“([^“”]*+)”|\"([^\"]*+)\""),
    (Kind.BAD_CELL, r"\[([a-z ]{1,20}\? [^\[\]]*+)\]"),
    (Kind.SEPARATOR, rf"[,;|+&]|(?:and|plus){_END}|(?<= )/(?= [0-9])"),
    (Kind.OR, rf"or{_END}|/"),
    (Kind.WORD, rf"(?:[0-9]++ ?- ?)?[0-9]++(?! may [a-z]) ?{any_of(words.MEASURES)}{_END}"),
    (Kind.WORD, r"[0-9]++([-/.])[0-9]++\1[0-9]++|(?<![0-9] )(?:19|20)[0-9][0-9]\b"),
    (Kind.WORD, r"[ivx]{1,4}/[0-9]++[a-z]?|[0-9]++ of [0-9]++$"),
    (Kind.WORD, rf"{any_of(words.NUMBERED)} (?:[0-9]++(?:/[0-9]++)?(?! ?x)|(?-i:[IVX]++){_END})"),
    (Kind.WORD, rf"{any_of(words.NEGATIONS)}[ -](?!{_DRILL}){_LETTER}{{3,}}+"),
    (Kind.WORD, rf"{any_of(words.PLAIN)}{_END}|(?<!\) )(?-i:X)(?= [0-9]++ {_LETTER})"),
    (Kind.WORTH, rf"worth:? ?(?>({_NUMBER}))(?! ?{_AP})|({_NUMBER}) ?{any_of(words.WORTHS)}{_END}"),
    (Kind.TALLY, rf"{_NUMBER} ?{any_of(words.TALLIES)}{_END}"),
    (Kind.FIGURES, rf"{_NUMBER} ?{any_of(words.FIGURES)}{_END}(?![ -]at[ -]arms)"),
    (Kind.PRICE, rf"(?:@|at(?= [0-9])) ?({_NUMBER})(?: ?{_AP})?(?: ?{_EACH})?"),
    (Kind.PRICE, rf"({_NUMBER})(?: ?{_AP})? ?{_EACH}"),
    (Kind.TOTAL, rf"(?:=|total:?) ?(?>({_NUMBER}))(?! ?(?:me|ee|eq|elem|fig))(?: ?{_AP})?"),
    (Kind.POINTS, rf"({_NUMBER}) ?{_AP}"),
    (Kind.RANGE, r"[0-9]++(?:[-–/]| to | or )[0-9]++|(?:up to|at least) [0-9]++"),
    (Kind.COUNT, rf"({_NUMBER}) ?(?:[×*]|x(?:{_END}|(?=[ri]?{_CODE}|{_DRILL}))|units? of{_END})"),
    (Kind.COUNT, rf"({_NUMBER}) ?{any_of(words.ELEMENTS)}{_END}|[x×*] ?({_NUMBER})"),
    (Kind.TO_A_BASE, rf"([2-8])(?={_CODE}(?:[soifx]?{_END}|x[0-9]))"),
    (
        Kind.RANK,
        rf"(?:(?:{_INCLUDING}|(?:one|1) (?:is|as)) (?:the |an? |1 )?)?"
        rf"({any_of(*words.RANKS.values())}){_END}(?!(?<=sub)-)",
    ),
    (Kind.PART, rf"{_INCLUDING} [0-9]++|(?<=\()[0-9]++ (?:with|in|as|are) "),
    (Kind.NUMBER, rf"({_NUMBER})|(?:^|(?<=[,;] )|(?<=and ))({_SPELT_OUT})(?= )"),
    (Kind.FIELD_GRADE, rf"(?:grade|class) ([a-d]){_END}|([a-d])[ -](?:grade|class){_END}"),
    (Kind.FIELD_GRADE, r"[(\[] ?([a-d]) ?[)\]]"),
    (Kind.GRADE, r"[(\[] ?(?a:([soifx0]|inf)) ?[)\]]"),
    (Kind.GRADE, r"(?:(?<=[,;|])|(?<=[,;|] ))(?a:([sofi]))(?= ?[,;|]|$)"),
    (Kind.BAD_GRADE, r"\( ?[a-z](?: ?[/,] ?[a-z])? ?\)"),
    (Kind.TROOPS, rf"({any_of(*words.NICKNAMES.values())}){_END}"),
    (Kind.TROOPS, _CLASS),
    (Kind.DRILL, rf"({_DRILL}){_END}"),
    (Kind.GRADE, rf"({any_of(*words.GRADES.values(), plural=False)}){_END}"),
    (Kind.QUALITY, rf"({any_of(*words.QUALITIES.values())}){_END}"),
    (Kind.TRAIT, rf"({any_of(*words.TRAITS.values())}){_END}"),
    (Kind.REMARK, any_of(words.REMARKS) + _END),
    (Kind.WORD, rf"{_LETTER}++(?:['’]{_LETTER}++)*+|[^\x00-\x7f\W]|[()\[\]]"),
]
_COMPILED = [(kind, re.compile(pattern, re.I)) for kind, pattern in _PATTERNS]
# Where a name is kept as written, these come first: "2HW", "1/2 bowmen", "+1", "7+", "3/4Ax",
# and the counts of "3 deep warriors" and "Pikemen 13 x4".
_IN_OWN_TERMS = [
    (Kind.WORD, re.compile(rf"[12] ?H[A-Z]{{0,2}}W{_END}|1/2(?= {_LETTER})|\+[0-9](?![0-9]| ?x)")),
    (Kind.WORD, re.compile(rf"(?<=[ (])[0-9]\+(?! ?[0-9]x)|[2-8]/(?=[2-8]{_CODE})")),
    (
        Kind.NUMBER,
        re.compile(rf"([0-9]++)(?= deep {_LETTER})|(?<=[a-z)] )([0-9]++)(?= x[0-9])", re.I),
    ),
    *_COMPILED,
]
_VISIBLE = re.compile(r"[\w“\"\[\](),;|+&/@=×*]")


def tokens_of(line: str, *, own_terms: bool = False) -> Phrase:
    """The line must have single spaces. Punctuation that means nothing is passed over."""
    tokens = Phrase()
    brackets: list[str] = []
    for kind, match in _scan(line, _IN_OWN_TERMS if own_terms else _COMPILED):
        if match[0] in "([":
            brackets.append(match[0])
        elif match[0] in ")]":
            del brackets[-1:]
        else:
            tokens.append(_token(kind, match, brackets[-1] if brackets else ""))
    for index, token in enumerate(tokens):
        if token.text in ("A", "B", "C", "D"):
            beside = tokens[max(index - 1, 0) : index + 2]
            if any(each.troops and not each.is_code for each in beside):
                token.kind, token.value = Kind.FIELD_GRADE, FieldGrade(token.text)
    return tokens


def _scan(
    line: str, patterns: list[tuple[Kind, re.Pattern[str]]]
) -> Iterator[tuple[Kind, re.Match[str]]]:
    position = 0
    while start := _VISIBLE.search(line, position):
        position = start.end()
        for kind, pattern in patterns:
            if match := pattern.match(line, start.start()):
                position = match.end()
                yield kind, match
                break


def _token(kind: Kind, match: re.Match[str], bracket: str) -> Token:
    said = next(filter(None, match.groups()), "")
    token = Token(kind, match[0], match.start(), match.end(), bracket, said)
    if match[0] in words.NOT_CODES:
        token.kind = Kind.WORD
    elif kind in _MEANINGS:
        token.value = _meaning(_MEANINGS[kind], said)
    elif kind is Kind.NUMBER and said.isalpha():
        token.value = str(words.NUMBERS.split(", ").index(said.lower()) + 1)
    elif kind is Kind.TROOPS and match.re.groups == 1:
        token.value, token.sureness = _meaning(_TROOPS, said)
    elif kind is Kind.TROOPS:
        # In "IBwI" the I before the type is Irregular, and the one after it Inferior.
        drill, initial, word, code, grade, letter = match.groups("")
        token.value, token.sureness = _meaning(_TROOPS, word or code)
        is_plural = match[0].endswith(f"{code}s") and not initial
        token.drill = _meaning(_DRILLS, drill or initial)
        token.grade = _meaning(_GRADES, grade or ("" if is_plural else letter))
    return token


def _meaning(meanings: Mapping[str, Any], word: str) -> Any:
    return meanings.get(fold(word)) or meanings.get(fold(word).removesuffix("s"))
