"""A unit's classes in both games, and its name."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, pairwise
from typing import Any

from games.files.text import quoted
from games.lists.limits import MAX_NAME, possible_traits, tidy_name
from games.lists.reader import words
from games.lists.reader.tokens import Kind, Phrase, Token, any_of
from games.lists.reader.words import Sureness, Troops
from rules.muster import muster
from rules.prices import PriceList
from rules.reasons import Refusal
from rules.troops import Drill, FieldType, Grade, Trait, TroopType, Unit

_LEGION = re.compile(rf"\b{any_of(words.LEGIONS)}", re.I)
_TRIBE = re.compile(rf"\b{any_of(words.TRIBES)}", re.I)
_NEGATION = re.compile(rf"\b{any_of(words.NEGATIONS)}\b", re.I)
_NOTHING = words.FILLERS | set(",;/")


def anchor_of(phrase: Phrase) -> Token | None:
    """The word that gives the class: a written class, or else the surest word, or the first."""

    def weight(token: Token) -> tuple[bool, bool, bool, int]:
        return bool(token.grade), token.is_code, bool(token.drill), token.sureness

    return max(phrase.of(Kind.TROOPS), key=weight, default=None)


def one_element(
    line: str, phrase: Phrase, anchor: Token, roman: bool, prices: PriceList, notes: list[str]
) -> Unit:
    """As yet without a general or a price."""
    troops: Troops = anchor.value
    drill = _agreed(phrase, Kind.DRILL, anchor.drill, "drills")
    grade = _agreed(phrase, Kind.GRADE, anchor.grade, "grades") or _quality(phrase, notes)
    field_grade = _agreed(phrase, Kind.FIELD_GRADE, None, "Legio VI grades")
    field_type, traits = _field_type(phrase, anchor), _traits(phrase)
    name = _name(line, phrase, anchor)
    troop_type = troops.type or _narrowed(phrase, field_type)
    if not troop_type and field_type is FieldType.MEDIUM_INFANTRY and _TRIBE.search(name):
        notes.append("Taken as Celtic or Germanic.")
        traits.add(Trait.TRIBAL)

    def make() -> Unit:
        unit = muster(
            *("", 1, troop_type, grade or _usual_grade(phrase, troop_type), drill),
            name=name,
            traits=[it for it in traits if not troop_type or it in possible_traits(troop_type)],
            field_type=field_type,
            field_grade=field_grade,
            price=Decimal(0),
            prices=prices,
        )
        possible = possible_traits(unit.type)
        return replace(unit, traits=tuple(it for it in unit.traits if it in possible))

    unit = make()
    # A line that gives both games' classes in full, as an export does, has said everything.
    if not (anchor.is_code and field_grade) and _is_a_legion(unit, roman):
        notes.append("Taken as Roman legionaries.")
        traits.add(Trait.LEGIONARY)
        unit = make()
    missing = [what for what, given in (("drill", drill), ("grade", grade)) if not given]
    if anchor.sureness == Sureness.NICKNAME or not troops.type:
        notes.append(f"{quoted(anchor.text)} is taken as {unit.type.label}, {unit.dbm_class}.")
    elif missing and unit.type.fights and not troops.grade:
        notes.append(f"No {' or '.join(missing)} is given, so {unit.dbm_class}.")
    return unit


def _agreed(phrase: Phrase, kind: Kind, in_class: Any, what: str) -> Any:
    """What the class itself says beats a word elsewhere: "Fast legionaries, Bd(O)" are (O)."""
    said = phrase.of(kind)
    short = [each for each in said if len(each.text) <= 3 or not each.text.isalpha()]
    if in_class and not short:
        for each in said:
            each.kind = each.kind if each.value is in_class else Kind.WORD
        return in_class
    values = {each.value for each in short or said}
    if len(values) > 1 or len(short) + bool(in_class) > 1:
        raise Refusal(f"There are two {what} for one unit, or a troop type is misspelt.")
    if kind is Kind.DRILL and not values:  # "4 irregular cavalry LH(O)"
        values = {each.drill for each in phrase.of(Kind.TROOPS) if each.drill}
    return min(values, default=None)


def _quality(phrase: Phrase, notes: list[str]) -> Grade | None:
    for word in [] if phrase.of(Kind.FIELD_GRADE) else phrase.of(Kind.QUALITY):
        notes.append(f"{quoted(word.text)} is taken as ({word.value}).")
        return Grade(word.value)
    return None


def _usual_grade(phrase: Phrase, troop_type: TroopType | None) -> Grade | None:
    """That of a ram, say, or of cataphracts."""
    said = [each.value for each in phrase.of(Kind.TROOPS)]
    if troop_type is TroopType.KNIGHTS and Troops(field_type=FieldType.CATAPHRACTS) in said:
        return Grade.EXCEPTION
    return min((it.grade for it in said if it.grade and it.type is troop_type), default=None)


def _narrowed(phrase: Phrase, field_type: FieldType | None) -> TroopType | None:
    choices = words.NARROWED_BY.get(field_type, {}) if field_type else {}
    found = (choices.get(each.value.type) for each in phrase.of(Kind.TROOPS))
    return next(map(TroopType, filter(None, found)), None)


def _field_type(phrase: Phrase, anchor: Token) -> FieldType | None:
    """Beside a DBM class, "heavy cavalry" is only a name, where "HC" or "Bowmen (B)" is not."""
    found = {
        token.value.field_type
        for token, after in pairwise([*phrase, anchor])
        if token.troops
        and (token is anchor or len(token.text) == 2 or after.kind is Kind.FIELD_GRADE)
    } - {None}
    if len(found) > 1:
        raise Refusal("There are two Legio VI types for one unit.")
    return min(found, default=None)


def _traits(phrase: Phrase) -> set[Trait]:
    traits = {each.value for each in phrase.of(Kind.TRAIT)}
    for token, after in pairwise([*phrase, phrase[0]]):
        is_field_class = token.bracket == "[" and after.kind is Kind.FIELD_GRADE
        if token.troops and token.troops.trait and not is_field_class:
            traits.add(token.troops.trait)
    return traits


def _is_a_legion(unit: Unit, roman: bool) -> bool:
    could_be = (unit.type, unit.drill) == (TroopType.BLADES, Drill.REGULAR)
    called_so = (roman or bool(_LEGION.search(unit.name))) and not _NEGATION.search(unit.name)
    return could_be and called_so and Trait.LEGIONARY not in unit.traits


def _name(line: str, phrase: Phrase, anchor: Token) -> str:
    """What is in quotation marks, and the words that say nothing else."""

    def is_wordy(token: Token) -> bool:
        if token.bracket == "[":
            return token.kind is Kind.WORD
        if token.troops:
            return not token.is_written_out and (token is not anchor or len(token.text) > 3)
        return token.kind in (Kind.WORD, Kind.TRAIT, Kind.QUALITY, Kind.OR) or token.text == "and"

    def says_nothing(token: Token) -> bool:
        own_type = token is anchor and token.value == Troops(token.value.type)
        spelt_out = own_type and token.sureness != Sureness.NICKNAME
        return spelt_out or token.kind is Kind.TRAIT or bool(token.troops and len(token.text) < 3)

    parts = [token.value for token in phrase.of(Kind.NAME)]
    for run in (list(run) for wordy, run in groupby(phrase, key=is_wordy) if wordy):
        said = [it for it in run if it.text == "X" or it.text.lower() not in _NOTHING]
        if not all(map(says_nothing, said)):
            text = line[said[0].start : said[-1].end]
            unclosed = text.count("(") - text.count(")")
            parts.append(text + ")" * unclosed if "(" in text else text.replace(")", ""))
    name = tidy_name(" ".join(parts))
    if len(name) > MAX_NAME:
        raise Refusal(f"The unit’s name is longer than {MAX_NAME} letters. Shorten it.")
    return name
