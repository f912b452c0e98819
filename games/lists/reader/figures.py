"""Which of a unit's numbers is its count, and which its price."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from games.files.numbers import plain, read_number
from games.files.text import quoted
from games.lists.limits import MAX_COUNT, MAX_PRICE, check_price
from games.lists.reader.phrases import Phrase
from games.lists.reader.tokens import Kind, Token
from rules.reasons import Refusal

_MOST_GENERALS = 4


def amount(token: Token) -> Decimal:
    written = str(token.value)
    whole = written.removesuffix("½").removesuffix(" 1/2")
    return read_number(whole.strip()) + (Decimal("0.5") if whole != written else 0)


@dataclass(frozen=True)
class Count:
    """`others` are the bare numbers that are left: columns of prices and totals, as a rule."""

    elements: int
    token: Token | None
    others: list[Decimal]


def count_of(phrase: Phrase, anchor: Token, in_dba: bool, notes: list[str]) -> Count:
    marked, bare = phrase.of(Kind.COUNT), phrase.of(Kind.NUMBER)
    if len(marked) > 1 or (marked and phrase.tokens[0].kind is Kind.NUMBER):
        raise Refusal("There are two counts for one unit.")
    if marked:
        token: Token | None = marked[0]
        bare = _without_figures(phrase, marked[0], bare, anchor, notes)
    else:
        token = _bare_count(phrase, bare, anchor) or _joined_count(phrase, in_dba, notes)
    others = [amount(each) for each in bare if each is not token]
    if token is None:
        if not phrase.led:
            notes.append("No number is given, so 1 element.")
        return Count(1, None, others)
    elements = amount(token)
    if elements != int(elements) or elements > MAX_COUNT:
        raise Refusal(f"{quoted(token.text)} is not a whole number of elements up to {MAX_COUNT}.")
    return Count(int(elements), token, others)


def _without_figures(
    phrase: Phrase, count: Token, bare: list[Token], anchor: Token, notes: list[str]
) -> list[Token]:
    """In "6 x 4 Bd" the 4 is DBA's figures to a base, but "2 x 6 HI" may be twelve bases."""
    between = [each for each in bare if count.end <= each.start <= count.end + 1 <= anchor.start]
    if not between:
        return bare
    if not anchor.is_code or phrase.kinds & {Kind.DRILL, Kind.GRADE}:
        both = quoted(f"{count.text} {between[0].text}")
        raise Refusal(f"{both} could mean units or figures. Give the number of elements alone.")
    notes.append(f"The {between[0].text} is taken as figures to a base, as in DBA.")
    return [each for each in bare if each is not between[0]]


def _bare_count(phrase: Phrase, bare: list[Token], anchor: Token) -> Token | None:
    ahead = [each for each in bare if each.start < anchor.start]
    if len(ahead) > 1 and not _multiplies([amount(each) for each in bare]):
        raise Refusal("Two numbers come before the troops. Mark the count with an x, as in 6 x.")
    if ahead or not bare:
        return ahead[0] if ahead else None
    if Kind.FIGURES in phrase.kinds and phrase.kinds & {Kind.GRADE}:
        return None
    numbers = [amount(each) for each in bare]
    generals = numbers[0] == 1 or (numbers[0] <= _MOST_GENERALS and _multiplies(numbers))
    return bare[0] if generals or not phrase.led else None


def _joined_count(phrase: Phrase, in_dba: bool, notes: list[str]) -> Token | None:
    """A lone "4Bd" is four elements, unless DBA's way of writing is in use."""
    joined = phrase.of(Kind.FIGURES)
    if not joined or phrase.kinds & {Kind.DRILL, Kind.GRADE}:
        return joined[0] if joined else None
    if in_dba or phrase.led:
        notes.append(f"The {joined[0].text} is taken as figures to a base, as in DBA.")
        return None
    notes.append(f"The {joined[0].text} is taken as elements, not as DBA’s figures to a base.")
    return joined[0]


def _multiplies(numbers: list[Decimal]) -> bool:
    return len(numbers) >= 3 and numbers[0] * numbers[1] == numbers[2]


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
