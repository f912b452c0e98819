"""Which of a unit's numbers is its count, and which its price."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from games.files.numbers import plain, read_number
from games.files.text import quoted
from games.lists.limits import MAX_COUNT, MAX_PRICE, check_price
from games.lists.reader.tokens import Kind, Phrase, Token
from rules.reasons import Refusal

_TO_A_BASE = "The {} is taken as figures to a base, as in DBA."


def amount(token: Token) -> Decimal:
    if token.value.isdigit() and len(token.value) < 10:
        return Decimal(token.value)
    whole = token.value.removesuffix("½").removesuffix(" 1/2")
    return read_number(whole.strip()) + (Decimal("0.5") if whole != token.value else 0)


@dataclass(frozen=True)
class Count:
    """`others` are the bare numbers that are left: columns of prices and totals, as a rule."""

    elements: int
    token: Token | None
    others: list[Decimal]


def count_of(phrase: Phrase, anchor: Token, in_dba: bool, notes: list[str]) -> Count:
    """A number marked as a count; or else the one at the start, before the class, or after it."""
    token = _marked(phrase) or _bare(phrase, anchor) or _joined(phrase, in_dba, notes)
    if token is None and (figures := phrase.of(Kind.FIGURES)):
        raise Refusal(f"{quoted(figures[0].text)} counts figures. Give the number of elements.")
    if token is None and not phrase.of(Kind.RANK):
        notes.append("No number is given, so 1 element.")
    elements = amount(token) if token else Decimal(1)
    for before, each in pairwise(phrase):
        if before is token and token.kind is Kind.COUNT and each.start < anchor.start:
            elements *= _size(token, each, anchor, notes)
        elif each.kind is Kind.NUMBER and each is not token and each.start < anchor.start:
            each.kind = each.kind if before.kind is Kind.NUMBER else Kind.WORD  # "3 Cohort 2, Bd"
    if token and (elements != int(elements) or elements > MAX_COUNT):
        raise Refusal(f"{quoted(token.text)} is not a whole number of elements up to {MAX_COUNT}.")
    others = [amount(each) for each in phrase.of(Kind.NUMBER) if each is not token]
    return Count(int(elements), token, others)


def _marked(phrase: Phrase) -> Token | None:
    marked = phrase.of(Kind.COUNT)
    if marked and phrase.of(Kind.NUMBER, Kind.COUNT, Kind.WORD, Kind.TROOPS)[0].kind is Kind.NUMBER:
        raise Refusal("There are two counts for one unit.")
    if len(marked) > 1 and (len(marked) > 2 or marked[1].start > marked[0].end + 1):
        raise Refusal("There are two counts for one unit. Put a comma between two units.")
    return marked[0] if marked else None


def _size(count: Token, after: Token, anchor: Token, notes: list[str]) -> Decimal:
    """The 2 of "3*2 Cavalry" is each unit's size, but the 4 of "3 x 4 Sp" is DBA's figures."""
    if after.kind is Kind.FIGURES:
        raise Refusal(f"{quoted(after.text)} counts figures. Give the number of elements.")
    if after.kind not in (Kind.NUMBER, Kind.COUNT):
        return Decimal(1)
    in_dba = after.kind is Kind.NUMBER and anchor.is_code and not anchor.is_written_out
    after.kind = Kind.TALLY
    if in_dba and count.text[-1] in "xX×":
        notes.append(_TO_A_BASE.format(after.text))
        return Decimal(1)
    notes.append(f"Taken as {count.value} × {after.value} elements.")
    return amount(after)


def _bare(phrase: Phrase, anchor: Token) -> Token | None:
    bare = phrase.of(Kind.NUMBER)
    numbers = [amount(each) for each in bare]
    in_columns = len(numbers) > 2 and numbers[0] * numbers[1] == numbers[2]
    ahead = [each for each in bare if each.start < anchor.start]
    if in_columns or not bare:
        return bare[0] if bare else None
    if len(ahead) > 1 and ahead[:2] == phrase[:2]:
        raise Refusal("Two numbers come before the troops. Mark the count with an x, as in 6 x.")
    if ahead:
        return (
            ahead[0] if ahead[0] is phrase.of(Kind.NUMBER, Kind.WORD, Kind.TROOPS)[0] else ahead[-1]
        )
    is_price = (phrase.of(Kind.RANK) and numbers[0] != 1) or (
        phrase.of(Kind.TO_A_BASE) and anchor.grade
    )
    return None if is_price else bare[0]


def _joined(phrase: Phrase, in_dba: bool, notes: list[str]) -> Token | None:
    """The 4 of a lone "4Bd"."""
    for token in phrase.of(Kind.TO_A_BASE):
        if not (in_dba or token.bracket or phrase.of(Kind.RANK)):
            notes.append(f"The {token.text} is taken as elements, not as DBA’s figures to a base.")
            return token
        notes.append(_TO_A_BASE.format(token.text))
    return None


def price_of(
    phrase: Phrase, count: Count, listed: Decimal | None, notes: list[str]
) -> Decimal | None:
    """The price of one element if one is typed. `listed` is the price list's, if it has one."""
    marked = {amount(token) for token in phrase.of(Kind.PRICE)}
    if len(marked) > 1:
        raise Refusal("There are two prices for one unit.")
    totals = [amount(token) for token in phrase.of(Kind.TOTAL)]
    points = [amount(token) for token in phrase.of(Kind.POINTS)]
    price = min(marked, default=None)
    if price is None:
        price = _unmarked_price(count, points, totals, listed)
        if price is not None and price != listed:
            against = "" if listed is None else f"; the price list has {plain(listed)}"
            notes.append(f"Taken as {count.elements} at {plain(price)} AP each{against}.")
    if (each := listed if price is None else price) is not None:
        explained = (each, each * count.elements)
        if spare := [plain(n) for n in (*count.others, *points, *totals) if n not in explained]:
            notes.append(f"Left aside, being neither the price nor the total: {', '.join(spare)}.")
    return None if price is None else check_price(price)


def _unmarked_price(
    count: Count, points: list[Decimal], totals: list[Decimal], listed: Decimal | None
) -> Decimal | None:
    numbers = [*count.others, *points, *totals]
    for price, total in pairwise(numbers):
        if price * count.elements == total:
            return price
    if totals:
        return _share(totals[0], count.elements)
    if not points:
        return None
    price, share = points[0], _share(points[0], count.elements)
    if share is None:
        return price if listed is None or price < listed * 2 else None
    if listed is None and share != price:
        raise Refusal(
            f"Write @ {plain(price)} AP for each element, or = {plain(price)} AP for all."
        )
    return min(share, price, key=lambda each: abs(each - (listed or 0)))


def _share(total: Decimal, elements: int) -> Decimal | None:
    share = total / elements
    return share if share > MAX_PRICE or share == round(share, 2) else None
