"""The units that a line speaks of, and what had to be assumed to make them whole."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise

from games.files.numbers import plain
from games.files.text import quoted
from games.lists.limits import check_price
from games.lists.reader import words
from games.lists.reader.classes import anchor_of, one_element
from games.lists.reader.figures import Count, amount, count_of, price_of
from games.lists.reader.phrases import OPENERS, phrases_of
from games.lists.reader.tokens import COUNTS, Kind, Phrase, Token
from rules.prices import PriceList
from rules.reasons import Refusal
from rules.troops import Grade, Role, Trait, TroopType, Unit, army_points

_MOST_GENERALS = 8
_LONGEST_DESCRIPTION = 6


@dataclass
class Context:
    """What the list has shown so far, and the `notes` of what this line assumes."""

    prices: PriceList
    roman: bool = False
    has_commander: bool = False
    in_dba: bool = False
    prices_are_totals: bool = False
    lone_prices: tuple[tuple[int, Decimal], ...] = ()
    """Each count and price that could be for one or for all, in another game's terms."""
    notes: list[str] = field(default_factory=list)


def holds_troops(line: Phrase) -> bool:
    """A class, troops with a number, or a general. "Cavalry" alone is only a heading."""
    if not line.of(Kind.TROOPS):
        return _is_a_general(line)
    written = line.of(Kind.GRADE) or any(each.is_written_out for each in line)
    classed = line.has_class and (written or not line.of(Kind.WORD))
    return bool(classed or line.of(*OPENERS, Kind.RANGE, Kind.FIGURES))


def _is_a_general(phrase: Phrase) -> bool:
    """As "C-in-C Marcus" is, but not "Generals" or a sentence with one in it."""
    said = phrase.of(Kind.RANK, Kind.WORD, Kind.REMARK)
    ranks = [it.text.lower() for it in (*said[:1], *said[-1:]) if it.kind is Kind.RANK]
    if not ranks or ranks[0] in words.ADJECTIVES or len(said) > _LONGEST_DESCRIPTION:
        return False
    return not phrase.of(Kind.REMARK) and (not ranks[0].endswith("s") or phrase[0].kind in COUNTS)


def units_of(line: str, tokens: Phrase, context: Context) -> list[Unit]:
    phrases = phrases_of(tokens)
    context.in_dba |= any(each.of(Kind.COUNT) and each.of(Kind.TO_A_BASE) for each in phrases)
    sums = tokens.of(Kind.TOTAL, Kind.POINTS)
    line_total = phrases[-1].pop() if len(phrases) > 1 and sums == phrases[-1][-1:] else None
    units = [unit for phrase in phrases for unit in _units(line, phrase, context)]
    if line_total and units and amount(line_total) not in (army_points(units), units[-1].ap):
        comes_to = f"the line comes to {plain(army_points(units))} AP"
        context.notes.append(f"{quoted(line_total.text)} is left aside: {comes_to}.")
    return units


def _units(line: str, phrase: Phrase, context: Context) -> list[Unit]:
    anchor = _anchor(line, phrase, context.notes)
    _read_one_as_inferior(phrase, anchor, context.notes)
    count = count_of(phrase, anchor, context.in_dba, context.notes)
    if count.elements == 0:
        context.notes.append("A count of 0 adds nothing to the list.")
        return []
    unit = one_element(line, phrase, anchor, context.roman, context.prices, context.notes)
    _note_other_troops(line, phrase, anchor, unit, count, context.notes)
    role = _role(phrase, unit, count, context)
    ranks = replace(unit, traits=tuple(t for t in unit.traits if t is not Trait.EXCEPTIONAL))
    if role is None:
        return [_priced(replace(ranks, count=count.elements), phrase, count, context)]
    general = replace(unit, role=role)
    if count.elements == 1 or _are_all_generals(phrase, count, role):
        return [_priced(general, phrase, count, context)] * count.elements
    if phrase.of(Kind.PRICE, Kind.POINTS, Kind.TOTAL) or count.others:
        raise Refusal("Put the general on a line of his own, since his price is different.")
    context.notes.append(f"One of the {count.elements} elements is taken as the general’s.")
    ranks = replace(ranks, count=count.elements - 1)
    return [_priced(each, phrase, count, context) for each in (general, ranks)]


def _anchor(line: str, phrase: Phrase, notes: list[str]) -> Token:
    said = quoted(line[phrase[0].start : phrase[-1].end].strip(" ,;|+&"))
    anchor = anchor_of(phrase)
    misspelt = any(
        a.kind is Kind.WORD and len(a.text) <= 3 and b.kind is Kind.GRADE
        for a, b in pairwise(phrase)
    )
    if anchor is None:
        if misspelt or not _is_a_general(phrase):
            raise Refusal(f"No troop type was found in {said}. Write it like “6 Reg Bd(O)”.")
        notes.append("The general has no class, so he is taken as cavalry.")
        end = phrase[-1].end
        return Token(Kind.TROOPS, "", end, end, value=words.Troops(TroopType.CAVALRY))
    if not anchor.is_class and (misspelt or len(phrase.of(Kind.WORD)) > _LONGEST_DESCRIPTION):
        raise Refusal(f"The troop type in {said} is not clear. Write it like “6 Reg Bd(O)”.")
    return anchor


def _read_one_as_inferior(phrase: Phrase, anchor: Token, notes: list[str]) -> None:
    """In "6 Sp (1)", but not in "Elephants (1)", which has no other count."""
    for before, token in pairwise(phrase):
        mistyped = before is anchor and not anchor.grade and token.bracket and token.text == "1"
        if mistyped and len(phrase.of(Kind.NUMBER, Kind.COUNT)) > 1:
            token.kind, token.value = Kind.GRADE, Grade.INFERIOR
            notes.append("“(1)” is taken as (I).")


def _note_other_troops(
    line: str, phrase: Phrase, anchor: Token, unit: Unit, count: Count, notes: list[str]
) -> None:
    """Archers are a usual name for Ps(O). What is less usual might have meant more troops."""
    remark = phrase.of(Kind.REMARK)
    if any(each.sureness or each.value in tuple(words.RANKS) for each in remark):
        said = quoted(line[remark[0].start : remark[-1].end])
        notes.append(f"{said} is taken as a remark, and adds no troops.")
    arm = unit.type.is_mounted, unit.type.is_engine
    for before, token in pairwise([anchor, *phrase]):
        if token is anchor or not token.troops or token.troops.type is unit.type:
            continue
        later = token.start > anchor.start
        if later and before.kind is Kind.NUMBER and before is not count.token:
            raise Refusal("There seem to be two units here. Put a comma between them.")
        other = token.troops.type
        set_apart = later and (before.kind is Kind.SEPARATOR or token.is_class)
        if other and (set_apart or (other.is_mounted, other.is_engine) != arm):
            notes.append(f"{quoted(token.text)} is taken as part of the name, not as more troops.")


def _role(phrase: Phrase, unit: Unit, count: Count, context: Context) -> Role | None:
    said = phrase.of(Kind.RANK)
    if not said:
        return None
    if count.elements > 1 and all(each.text.lower() in words.ADJECTIVES for each in said):
        context.notes.append(f"{quoted(said[0].text)} is not taken to mean a general.")
        return None
    if not unit.type.fights:
        raise Refusal(f"A general cannot be {unit.type.label}.")
    roles = {each.value for each in said if isinstance(each.value, Role)}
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
    word = phrase.of(Kind.RANK)[0]
    if role is Role.COMMANDER_IN_CHIEF or count.elements > _MOST_GENERALS:
        return False
    counts_him = count.token is not None and 0 <= word.start - count.token.end <= 3
    in_columns = bool(count.others) and phrase[0] is word
    return counts_him or in_columns or word.text.lower().endswith("s")


def _priced(unit: Unit, phrase: Phrase, count: Count, context: Context) -> Unit:
    listed = None
    with suppress(Refusal):
        listed = context.prices.price(unit.type, unit.grade, unit.drill, unit.role, unit.traits)
    typed = price_of(phrase, count, listed, context.notes)
    price = listed if typed is None else typed
    if price is None:
        raise Refusal(f"The price list has no {unit.dbm_class}. Add its price, like “@ 6 AP”.")
    worths = [check_price(amount(each)) for each in phrase.of(Kind.WORTH)]
    return replace(unit, price=price, worth=min(worths, default=None))
