"""Units as another game's players write them: any name, with a count and perhaps a price.

The name is kept as it was written. The class is only a guess, for sieges and the computer.
"""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import ROUND_DOWN, Decimal

from games.files.numbers import plain
from games.files.text import quoted
from games.lists.limits import MAX_COUNT, MAX_NAME, MAX_PRICE, tidy_name
from games.lists.reader.classes import anchor_of, one_element
from games.lists.reader.own_figures import Figures, figures_of
from games.lists.reader.phrases import NAMING, own_phrases_of
from games.lists.reader.tokens import Kind, Phrase, tokens_of
from games.lists.reader.units import Context
from games.lists.reader.words import ADJECTIVES
from rules.muster import muster
from rules.reasons import Refusal
from rules.score.profile import Pricing, Profile, mentions
from rules.troops import FieldType, Role, TroopType, Unit

_LARGEST_FIRST_UNIT = 30  # a larger number on the first line is the list's, in its book
_LONGEST_DESCRIPTION = 10
_FIGURES = (Kind.NUMBER, Kind.COUNT, Kind.PRICE, Kind.TOTAL, Kind.POINTS)
_INCLUDED = re.compile(r"\b(?:incl|with|attached to)", re.I)
_ONE_IS_THE_GENERAL = re.compile(r"[(\[][^()\[\]]*[)\]]|\b(?:incl|inc\b|with|one|of which).*", re.I)


def is_for_troops(line: str, tokens: Phrase, profile: Profile, *, is_first: bool) -> bool:
    """The first line is the list's name if it can be, as "39 Later Hoplite Greek" can."""
    if tokens.of(Kind.BAD_CELL) or (tokens.of(Kind.COUNT) and tokens.of(*NAMING)):
        return True
    if not tokens.of(*NAMING) or len(tokens.of(Kind.WORD)) > _LONGEST_DESCRIPTION:
        return False
    is_general = names_a_general(line, tokens, profile) and not tokens.of(Kind.REMARK)
    if tokens.has_class or (is_general and (not is_first or bool(tokens.of(Kind.RANK)))):
        return True
    known = bool(tokens.of(Kind.TROOPS)) or _listed_type(line, profile) is not None
    numbers = tokens.of(*_FIGURES, Kind.RANGE, Kind.FIGURES)
    if not is_first:
        is_described = known and len(tokens) > 1 and line[-1] not in ":."
        return bool(numbers) or is_described or mentions(line, profile.extra_words)
    if not numbers or not numbers[0].value.isdigit() or int(numbers[0].value) > _LARGEST_FIRST_UNIT:
        return False
    return known or len(numbers) > 1 or not profile.dearest


def units_of(line: str, tokens: Phrase, context: Context, profile: Profile) -> list[Unit]:
    phrases = own_phrases_of(tokens)
    return [unit for phrase in phrases for unit in _units(line, phrase, context, profile)]


def _units(line: str, phrase: Phrase, context: Context, profile: Profile) -> list[Unit]:
    text = line[phrase[0].start : phrase[-1].end]
    is_general = names_a_general(text, phrase, profile)
    figures = figures_of(line, phrase, context, profile, is_general=is_general)
    if not figures.count:
        context.notes.append("A count of 0 adds nothing to the list.")
        return []
    if figures.count > MAX_COUNT:
        raise Refusal(f"A line holds {profile.so_many(MAX_COUNT)} at most.")
    name = _name(line, phrase, figures)
    unit = replace(_guessed(line, phrase, name, context, profile), name=name, worth=figures.worth)
    if phrase.of(Kind.OR) and len(phrase.of(Kind.TROOPS)) > 1 and " or " in name:
        context.notes.append(f"This offers a choice, and is taken as {unit.type.label}.")
    if not is_general:
        return _priced(replace(unit, count=figures.count), figures.total, context, profile)
    if not unit.type.fights:
        unit = replace(_of_type(TroopType.CAVALRY, context), name=name)
    return _with_a_general(unit, phrase, figures, context, profile)


def _with_a_general(
    unit: Unit, phrase: Phrase, figures: Figures, context: Context, profile: Profile
) -> list[Unit]:
    count, total = figures.count, figures.total
    each = None if total is None else total / count
    has_troops = phrase.of(Kind.TROOPS) and (count > 1 or _INCLUDED.search(unit.name))
    if not has_troops or (count == 1 and not profile.generals_apart):
        generals = [replace(unit, role=_role(phrase, context)) for _ in range(count)]
        return [it for general in generals for it in _priced(general, each, context, profile)]
    general = replace(unit, role=_role(phrase, context))
    if profile.generals_apart:
        context.notes.append(f"Taken as {profile.so_many(count)}, and a general with them.")
        general, each = replace(general, name="General"), Decimal(0)
    else:
        context.notes.append(f"One of the {profile.so_many(count)} is taken as the general’s.")
        count, total = count - 1, None if each is None else each * (count - 1)
    troops = replace(unit, count=count, name=_without_the_general(unit.name))
    return [*_priced(general, each, context, profile), *_priced(troops, total, context, profile)]


def _without_the_general(name: str) -> str:
    def kept(aside: re.Match[str]) -> str:
        return "" if tokens_of(aside[0]).of(Kind.RANK) else aside[0]

    return tidy_name(_ONE_IS_THE_GENERAL.sub(kept, name)).strip(" ,") or name


def names_a_general(text: str, phrase: Phrase, profile: Profile) -> bool:
    """As "Competent" is, but not "Ordinary pikemen", "2 ally cavalry" or the heading "Generals"."""
    ranks = [each.text.lower() for each in phrase.of(Kind.RANK)]
    if ranks == ["generals"] and len(phrase) == 1:
        return False
    if any(rank not in ADJECTIVES for rank in ranks) and not re.search(r"(?i)general['’]s", text):
        return True
    counted = any(it.kind in (Kind.NUMBER, Kind.COUNT) and it.value != "1" for it in phrase[:1])
    if phrase.of(Kind.TROOPS, Kind.NAME) or counted or _listed_type(text, profile):
        return False
    return bool(ranks) or mentions(text, profile.general_words)


def _role(phrase: Phrase, context: Context) -> Role:
    """The first general commands, unless the list says otherwise."""
    usual = Role.SUB_GENERAL if context.has_commander else Role.COMMANDER_IN_CHIEF
    role = next((it.value for it in phrase.of(Kind.RANK) if isinstance(it.value, Role)), usual)
    context.has_commander |= role is Role.COMMANDER_IN_CHIEF
    return role


def _name(line: str, phrase: Phrase, figures: Figures) -> str:
    """All but the figures, and any rank or class beside a quoted name."""
    start, end = next(it.start for it in phrase if it.kind is not Kind.SEPARATOR), phrase[-1].end
    start -= line[start - 1 : start] in ("(", "[")
    end += line[end : end + 1] in (")", "]")
    letters = list(line)
    for token in phrase:
        is_aside = token.bracket == "[" or token.kind is Kind.RANK
        if token in figures.tokens or (is_aside and phrase.of(Kind.NAME)):
            letters[token.start : token.end] = " " * len(token.text)
    parts = re.split("[“”]", "".join(letters[start:end]))  # What is quoted stays whole.
    parts[::2] = (re.sub(r"[(\[][ ,;−-]*[)\]]|[|;]", " ", part) for part in parts[::2])
    parts[0] = parts[0].lstrip(" ,:+&–—-")
    parts[-1] = parts[-1].rstrip(" ,.:=@−–—-")
    name = tidy_name("".join(parts)).replace(" ,", ",")
    if not name:
        raise Refusal("Give the unit a name.")
    if len(name) > MAX_NAME:
        raise Refusal(f"The unit’s name is longer than {MAX_NAME} letters. Shorten it.")
    return name


def _guessed(line: str, phrase: Phrase, name: str, context: Context, profile: Profile) -> Unit:
    """By a written class, the profile's words, or any other word for troops, in that order."""
    is_general = bool(phrase.of(Kind.RANK)) or mentions(name, profile.general_words)
    if given := Phrase(token for token in phrase if token.bracket == "[" and token.troops):
        phrase = Phrase(token for token in phrase if token.bracket == "[" or token in given)
    elif phrase.of(Kind.NAME):
        line, phrase = name, tokens_of(name)
    anchor = anchor_of(phrase)
    if not (given or phrase.has_class) and (listed := _listed_type(name, profile)):
        return _of_type(listed, context)
    if anchor is None:
        if mentions(name, profile.extra_words) and not phrase.of(Kind.RANK):
            return _of_type(TroopType.BAGGAGE, context)
        if not is_general:
            context.notes.append(f"{quoted(name)} is not known, so is guessed to be auxilia.")
        return _of_type(TroopType.CAVALRY if is_general else TroopType.AUXILIA, context)
    with suppress(Refusal):
        return one_element(line, phrase, anchor, context.roman, context.prices, [])
    field_type: FieldType | None = anchor.value.field_type
    return muster("", 1, anchor.value.type, field_type=field_type, price=Decimal(0))


def _listed_type(name: str, profile: Profile) -> TroopType | None:
    return next((it for it, words in profile.class_words.items() if mentions(name, words)), None)


def _of_type(troop_type: TroopType, context: Context) -> Unit:
    return muster("", 1, troop_type, price=Decimal(0), prices=context.prices)


def _priced(unit: Unit, total: Decimal | None, context: Context, profile: Profile) -> list[Unit]:
    """With no points typed, it has its class's AP, so that it still has a strength on the map."""
    if profile.pricing is Pricing.ONE_EACH:
        return [_at(unit, profile.points_each(unit), profile)]
    if total is None:
        listed = context.prices.troops.get(unit.dbm_class, Decimal(0))
        return [replace(unit, points=Decimal(0), price=listed)]
    each = (total / unit.count).quantize(Decimal("0.01"), ROUND_DOWN)
    if abs(each) > MAX_PRICE or (each < 0 and not unit.role):
        raise Refusal(f"A price is 0 to {MAX_PRICE} points for each {profile.unit_word}.")
    if unit.count == 1 or each * unit.count == total:
        return [_at(unit, each, profile)]
    each = total // unit.count
    last = total - each * (unit.count - 1)
    context.notes.append(f"{plain(total)} does not share evenly, so one costs {plain(last)}.")
    rest = replace(unit, count=unit.count - 1)
    return [_at(rest, each, profile), _at(replace(unit, count=1), round(last, 2), profile)]


def _at(unit: Unit, points: Decimal, profile: Profile) -> Unit:
    price = min(max(round(points * profile.ap_a_point, 2), Decimal(0)), MAX_PRICE)
    return replace(unit, points=Decimal(plain(points)), price=Decimal(plain(price)))
