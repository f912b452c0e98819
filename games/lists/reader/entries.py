"""The units that a line speaks of, and what had to be assumed to make them whole."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from games.files.numbers import plain
from games.files.text import quoted
from games.lists.limits import possible_traits
from games.lists.reader.figures import Count, amount, count_of, price_of
from games.lists.reader.names import name_of
from games.lists.reader.phrases import Phrase, phrases_of
from games.lists.reader.tokens import Kind, Token
from games.lists.reader.vocabulary import ANY_GENERAL, SHORT_ROLES, Certainty, Troops
from rules.frozen import replace
from rules.muster import muster
from rules.prices import PriceList
from rules.reasons import Refusal
from rules.troops import (
    Drill,
    FieldGrade,
    FieldType,
    Grade,
    Role,
    Trait,
    TroopType,
    Unit,
    army_points,
)

Value = TypeVar("Value")

_LEGION = re.compile(r"\b(?:legio|cohor[st]|praetorian|hastati|principes)", re.I)
_NOT_A_LEGION = re.compile(r"\b(?:imitation|not?|non)\b", re.I)
_TRIBE = re.compile(r"\b(?:gaul|gallic|galatian|celt|german|brit[io]|belg)", re.I)
_MOST_GENERALS = 8
_LONGEST_DESCRIPTION = 6


@dataclass
class Context:
    """What the list has shown so far, and the `notes` of what this line assumes."""

    prices: PriceList
    roman: bool = False
    has_commander: bool = False
    in_dba: bool = False
    notes: list[str] = field(default_factory=list)


def units_of(line: str, tokens: list[Token], context: Context) -> list[Unit]:
    if sum(1 for token in tokens if token.troops) > 1 and _offers_a_choice(line, tokens):
        raise Refusal("This offers a choice of troops. Keep the one that you are taking.")
    phrases = phrases_of(tokens)
    context.in_dba |= any({Kind.COUNT, Kind.FIGURES} <= each.kinds for each in phrases)
    sums = [token for token in tokens if token.kind in (Kind.TOTAL, Kind.POINTS)]
    line_total = sums[0] if len(phrases) > 1 and sums == phrases[-1].tokens[-1:] else None
    if line_total:
        phrases[-1].tokens.pop()
    units = [unit for phrase in phrases for unit in _units(line, phrase, context)]
    if line_total and units and amount(line_total) not in (army_points(units), units[-1].ap):
        context.notes.append(
            f"{quoted(line_total.text)} is left aside: the line comes to "
            f"{plain(army_points(units))} AP."
        )
    return units


def _offers_a_choice(line: str, tokens: list[Token]) -> bool:
    codes = [token for token in tokens if token.is_code]
    if len(codes) > 1 and re.search(r"[a-z)]/[a-z]", line[codes[0].start : codes[1].end], re.I):
        return True
    names_end = codes[0].start if codes else 0
    return any(token.text.lower() == "or" and token.start > names_end for token in tokens)


def _units(line: str, phrase: Phrase, context: Context) -> list[Unit]:
    anchor = _anchor(line, phrase)
    count = count_of(phrase, anchor, context.in_dba, context.notes)
    if count.elements == 0:
        context.notes.append("A count of 0 adds nothing to the list.")
        return []
    unit = _classed(phrase, anchor, name_of(line, phrase, anchor), context)
    context.notes += [
        f"{quoted(each.text)} is taken as part of the name, not as more troops."
        for each in phrase.joined
        if _might_be_more_troops(each, anchor, unit)
    ]
    role = None if _only_describes(phrase, count, context) else _role(phrase, unit, context)
    ranks = replace(unit, traits=tuple(t for t in unit.traits if t is not Trait.EXCEPTIONAL))
    if role is None:
        return [_priced(replace(ranks, count=count.elements), phrase, count, context)]
    general = replace(unit, role=role)
    if count.elements == 1 or _are_all_generals(phrase, count, role):
        return [_priced(general, phrase, count, context)] * count.elements
    if phrase.kinds & {Kind.PRICE, Kind.POINTS, Kind.TOTAL} or count.others:
        raise Refusal("Put the general on a line of his own, since his price is different.")
    context.notes.append(f"One of the {count.elements} elements is taken as the general’s.")
    ranks = replace(ranks, count=count.elements - 1)
    return [_priced(each, phrase, count, context) for each in (general, ranks)]


def _might_be_more_troops(word: Token, anchor: Token, unit: Unit) -> bool:
    """A name such as "Archers" often comes before Ps(O), but "elephants" does not."""
    named = word.troops.type if word.troops else None
    if named is None or named is unit.type:
        return False
    other_arm = (named.is_mounted, named.is_engine) != (unit.type.is_mounted, unit.type.is_engine)
    return other_arm or word.start > anchor.start


def _anchor(line: str, phrase: Phrase) -> Token:
    """The word that gives the class: the surest, and of equals the last, as English has it."""
    said = quoted(line[phrase.tokens[0].start : phrase.tokens[-1].end])
    candidates = [(rank, each) for each in phrase.tokens if (rank := _rank(phrase, each))]
    if not candidates:
        example = "C-in-C Reg Cv(O)" if phrase.led else "6 Reg Bd(O)"
        raise Refusal(f"No troop type was found in {said}. Write it like “{example}”.")
    anchor = max(reversed(candidates), key=lambda each: each[0])[1]
    classed = anchor.is_code and phrase.kinds & {Kind.DRILL, Kind.GRADE}
    if not (phrase.counted or phrase.led or classed or len(phrase.tokens) == anchor.is_code):
        raise Refusal(f"How many elements of {said}? Put the number first.")
    if not anchor.is_code and not _is_plainly_troops(phrase):
        raise Refusal(f"The troop type in {said} is not clear. Write it like “6 Reg Bd(O)”.")
    return anchor


def _rank(phrase: Phrase, token: Token) -> tuple[int, bool] | None:
    """A DBM class outranks one of Legio VI, from which it could only be worked out."""
    troops = token.troops
    if troops is None or (token.bracket == "[" and phrase.coded and not token.is_code):
        return None
    return troops.certainty, troops.type is not None


def _is_plainly_troops(phrase: Phrase) -> bool:
    """Not a sentence that happens to mention some, nor an unknown class such as Gal(O)."""
    pairs = pairwise(phrase.tokens)
    if any(a.kind is Kind.WORD and len(a.text) <= 3 and b.kind is Kind.GRADE for a, b in pairs):
        return False
    return len(phrase.of(Kind.WORD)) <= _LONGEST_DESCRIPTION


def _one(phrase: Phrase, kind: Kind, sort: type[Value], what: str) -> Value | None:
    """Abbreviations settle it, so that "Fast legionaries, Bd(O)" is ordinary."""
    tokens = phrase.of(kind)
    short = [each for each in tokens if len(each.text) <= 3 or not each.text.isalpha()]
    values = {each.value for each in short or tokens if isinstance(each.value, sort)}
    if len(values) > 1 or len(short) > 1:
        raise Refusal(f"There are two {what} for one unit, or a troop type is misspelt.")
    return values.pop() if values else None


def _classed(phrase: Phrase, anchor: Token, name: str, context: Context) -> Unit:
    """One element, as yet without a general or a price."""
    troops = anchor.troops
    assert troops is not None
    drill = _one(phrase, Kind.DRILL, Drill, "drills")
    grade = _one(phrase, Kind.GRADE, Grade, "grades")
    field_grade = _one(phrase, Kind.FIELD_GRADE, FieldGrade, "Legio VI grades")
    field_type = _field_type(phrase, anchor)
    traits = _traits(phrase)

    def make(troop_type: TroopType | None) -> Unit:
        return muster(
            "",
            1,
            troop_type,
            grade or _usual_grade(phrase, troop_type),
            drill,
            name=name,
            traits=[t for t in traits if troop_type is None or t in possible_traits(troop_type)],
            field_type=field_type,
            field_grade=field_grade,
            price=Decimal(0),
            prices=context.prices,
        )

    # A line that gives both games' classes in full, as an export does, has said everything.
    if not (anchor.is_code and field_grade):
        traits |= _implied_traits(make(troops.type), troops, context)
    unit = make(troops.type)
    if troops.type is None:
        hinted = {each.type for each in phrase.troops if each.type} - {unit.type}
        if field_type is FieldType.LIGHT_INFANTRY:
            hinted.discard(TroopType.BOWS)  # archers who skirmish are psiloi
        unit = make(min(hinted)) if hinted else _with_possible_traits(unit)
    _note_class(unit, anchor, drill, grade, context.notes)
    return unit


def _usual_grade(phrase: Phrase, troop_type: TroopType | None) -> Grade | None:
    """That of a ram, say, or of cataphracts."""
    if troop_type is TroopType.KNIGHTS and FieldType.CATAPHRACTS in {
        each.field_type for each in phrase.troops
    }:
        return Grade.EXCEPTION
    return min((t.grade for t in phrase.troops if t.grade and t.type is troop_type), default=None)


def _with_possible_traits(unit: Unit) -> Unit:
    return replace(unit, traits=tuple(t for t in unit.traits if t in possible_traits(unit.type)))


def _field_type(phrase: Phrase, anchor: Token) -> FieldType | None:
    """Beside a DBM class, "heavy cavalry" is only a name, where "HC" or "Bowmen (B)" is not."""
    found = set()
    for token, following in zip(phrase.tokens, [*phrase.tokens[1:], anchor], strict=True):
        if token.troops and token.troops.field_type:
            abbreviated = len(token.text) == 2 and token.text.isupper()
            if token is anchor or abbreviated or following.kind is Kind.FIELD_GRADE:
                found.add(token.troops.field_type)
    if len(found) > 1:
        raise Refusal("There are two Legio VI types for one unit.")
    return found.pop() if found else None


def _traits(phrase: Phrase) -> set[Trait]:
    traits = {each.value for each in phrase.of(Kind.TRAIT) if isinstance(each.value, Trait)}
    for token, following in zip(phrase.tokens, [*phrase.tokens[1:], None], strict=True):
        graded = following is not None and following.kind is Kind.FIELD_GRADE
        if token.troops and token.troops.trait and not (token.bracket == "[" and graded):
            traits.add(token.troops.trait)
    return traits


def _implied_traits(unit: Unit, troops: Troops, context: Context) -> set[Trait]:
    regular_blades = unit.type is TroopType.BLADES and unit.drill is Drill.REGULAR
    if regular_blades and Trait.LEGIONARY not in unit.traits:
        if (context.roman or _LEGION.search(unit.name)) and not _NOT_A_LEGION.search(unit.name):
            context.notes.append("Taken as Roman legionaries.")
            return {Trait.LEGIONARY}
    elif troops.field_type is FieldType.MEDIUM_INFANTRY and _TRIBE.search(unit.name):
        context.notes.append("Taken as Celtic or Germanic.")
        return {Trait.TRIBAL}
    return set()


def _note_class(
    unit: Unit, anchor: Token, drill: Drill | None, grade: Grade | None, notes: list[str]
) -> None:
    troops = anchor.troops
    assert troops is not None
    if troops.certainty is Certainty.HINT or troops.type is None:
        notes.append(f"{quoted(anchor.text)} is taken as {unit.type.label}, {unit.dbm_class}.")
    elif unit.type.fights and troops.grade is None:
        missing = [what for what, given in (("drill", drill), ("grade", grade)) if not given]
        if missing:
            notes.append(f"No {' or '.join(missing)} is given, so {unit.dbm_class}.")


def _only_describes(phrase: Phrase, count: Count, context: Context) -> bool:
    """There is no general in "4 ally cavalry"."""
    words = phrase.of(Kind.ROLE)
    if count.elements == 1 or not words or any(w.text.lower() not in SHORT_ROLES for w in words):
        return False
    context.notes.append(f"{quoted(words[0].text)} is not taken to mean a general.")
    return True


def _role(phrase: Phrase, unit: Unit, context: Context) -> Role | None:
    said = {each.value for each in phrase.of(Kind.ROLE)}
    if not said:
        return None
    if not unit.type.fights:
        raise Refusal(f"A general cannot be {unit.type.label}.")
    roles = {each for each in said - {ANY_GENERAL} if isinstance(each, Role)}
    if len(roles) > 1:
        raise Refusal("There are two kinds of general for one unit.")
    role = min(roles, default=None)
    if role is None:
        role = Role.SUB_GENERAL if context.has_commander else Role.COMMANDER_IN_CHIEF
        rank = "a sub-general" if context.has_commander else "the commander-in-chief"
        context.notes.append(f"The general is taken as {rank}.")
    elif role is Role.COMMANDER_IN_CHIEF and context.has_commander:
        context.notes.append("Kept as written, though the list has a commander-in-chief already.")
    context.has_commander |= role is Role.COMMANDER_IN_CHIEF
    return role


def _are_all_generals(phrase: Phrase, count: Count, role: Role) -> bool:
    """As in "2 sub-generals, Cv(O)", but not "4 Cv(O) with the sub-general"."""
    word = phrase.of(Kind.ROLE)[0]
    if role is Role.COMMANDER_IN_CHIEF or count.elements > _MOST_GENERALS:
        return False
    counts_him = count.token is not None and 0 <= word.start - count.token.end <= 3
    in_columns = bool(count.others) and phrase.tokens[0] is word
    return counts_him or in_columns or word.text.lower().endswith("s")


def _priced(unit: Unit, phrase: Phrase, count: Count, context: Context) -> Unit:
    listed = None
    with suppress(Refusal):
        listed = context.prices.price(unit.type, unit.grade, unit.drill, unit.role, unit.traits)
    typed = price_of(phrase, count, listed, context.notes)
    price = listed if typed is None else typed
    if price is None:
        raise Refusal(f"The price list has no {unit.dbm_class}. Add its price, like “@ 6 AP”.")
    return replace(unit, price=price)
