"""The count, points and worth on a line in another game's terms, where no price list can help."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations

from games.files.numbers import plain
from games.files.text import quoted
from games.lists.reader.figures import amount
from games.lists.reader.phrases import NAMING
from games.lists.reader.tokens import Kind, Phrase, Token
from games.lists.reader.units import Context
from rules.reasons import Refusal
from rules.score.profile import Pricing, Profile
from rules.score.soundness import check_figure

_MOST_NUMBERS = 6
_LARGEST = 1_000_000


@dataclass(frozen=True)
class Figures:
    """`total` is the points of the whole line. `tokens` are no part of the unit's name."""

    count: int
    total: Decimal | None
    worth: Decimal | None
    tokens: list[Token]


def figures_of(
    line: str, phrase: Phrase, context: Context, profile: Profile, *, is_general: bool
) -> Figures:
    bare = _bare(phrase)
    marked = phrase.of(Kind.PRICE, Kind.TOTAL, Kind.POINTS)
    if len(bare + marked) > _MOST_NUMBERS or any(amount(it) > _LARGEST for it in bare + marked):
        raise Refusal("These numbers are not clear. Give a count, a name and a price.")
    counter = _counter(phrase, bare, profile, is_general=is_general)
    count = amount(counter) if counter else Decimal(1)
    if count != int(count):
        raise Refusal(f"{plain(count)} is not a whole number of {profile.unit_word}s.")
    prices = sorted((it for it in bare + marked if it is not counter), key=lambda it: it.start)
    if not counter and not is_general:
        _note_a_lone_unit(phrase, bool(prices), context.notes, profile)
    total = None
    if prices and profile.pricing is Pricing.AS_TYPED:
        total = _total(line, prices, int(count), context)
    elif spare := [it.text for it in prices if amount(it) not in (1, count)]:
        context.notes.append(f"Left aside, as each costs 1: {', '.join(spare)}.")
    worths = phrase.of(Kind.WORTH)
    worth = amount(worths[0]) if worths else None
    check_figure(worth or 0, "")
    return Figures(int(count), total, worth, [*filter(None, [counter]), *prices, *worths])


def _bare(phrase: Phrase) -> list[Token]:
    """Numbers at either end. One in the middle is part of the name, unless it is a factor."""
    numbers, named = phrase.of(Kind.NUMBER), phrase.of(*NAMING)
    if not named:
        return numbers
    values = [amount(each) for each in phrase.of(Kind.NUMBER, Kind.COUNT)[:_MOST_NUMBERS]]
    if len(values) == 3 and values[0] * values[1] == values[2]:
        return numbers
    last = max((it.start for it in named if not it.bracket), default=named[-1].start)
    ahead = [it for it in numbers if it.start < named[0].start]
    is_marked = any(it.start < named[0].start for it in phrase.of(Kind.COUNT))
    leading = [] if is_marked else ahead[:1]  # The 4 of "6 x 4 Bd" is figures to a base.
    in_an_aside = [it for it in named if it.bracket]
    return leading + [
        it
        for it in numbers
        if it.start > last
        and not (it.bracket and any(abs(it.end - w.start) < 2 for w in in_an_aside))
    ]


def _counter(
    phrase: Phrase, bare: list[Token], profile: Profile, *, is_general: bool
) -> Token | None:
    """A number marked as a count, or else the one before the name, or the first of several."""
    marked = phrase.of(Kind.COUNT)
    if len(marked) > 1:
        raise Refusal("There are two counts for one unit. Keep the one that you are taking.")
    if marked or not bare:
        return marked[0] if marked else None
    first, named = bare[0], phrase.of(*NAMING)
    if named and first.start < named[0].start:
        return first
    if len(bare) == 2 and amount(first) == amount(bare[1]) and profile.dearest:
        return None  # the price and the total of one
    if len(bare) > 1 or phrase.of(Kind.PRICE, Kind.TOTAL, Kind.POINTS):
        return first
    is_a_price = profile.pricing is Pricing.AS_TYPED and (profile.dearest or is_general)
    return None if is_a_price else first


def _note_a_lone_unit(phrase: Phrase, priced: bool, notes: list[str], profile: Profile) -> None:
    if figures := phrase.of(Kind.FIGURES):
        said = quoted(figures[0].text)
        raise Refusal(f"{said} counts figures. Give the number of {profile.unit_word}s.")
    one = profile.so_many(1)
    if to_a_base := phrase.of(Kind.TO_A_BASE):
        notes.append(f"Taken as {one}, with {to_a_base[0].text} figures to a base.")
    else:
        notes.append(
            f"Taken as {one} at that price." if priced else f"No number is given, so {one}."
        )


def _total(line: str, prices: list[Token], count: int, context: Context) -> Decimal:
    def signed(token: Token) -> Decimal:
        """A general may cost less than nothing: "Included general -3"."""
        before = line[: token.start + token.text.index(token.value[0])]
        return -amount(token) if before[-2:] in (" -", " −", "(-", "(−") else amount(token)

    for each, whole in permutations(prices, 2):
        if amount(each) * count == amount(whole):
            return signed(whole)
    first, last = prices[0], prices[-1]
    if first is not last:
        each = next((it for it in prices if it.kind is Kind.PRICE), first)
        total = signed(each) * count
        others = ", ".join(it.text for it in prices if it is not each)
        context.notes.append(f"{count} at {plain(signed(each))} is {plain(total)}, not {others}.")
        return total
    number = signed(first)
    if first.kind is Kind.PRICE or count <= 1:
        return number * count
    if first.kind is Kind.TOTAL:
        return number
    context.lone_prices = (*context.lone_prices, (count, number))
    if context.prices_are_totals:
        context.notes.append(f"{plain(number)} is taken as the points of all {count}.")
        return number
    context.notes.append(
        f"{plain(number)} is taken as the points of each. For all, put = before it."
    )
    return number * count
