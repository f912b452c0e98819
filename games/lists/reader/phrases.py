"""Finding where one unit ends and the next begins.

Commas are no guide: "3 Sp(O), 5 Bd(O)" is two units, "Slingers, Ps(O), 6" is one, and
"Kn(O)6 Kn(O)" is two with no comma at all. So a line is cut wherever a unit might begin, and the
pieces are joined again unless they contradict each other.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from games.lists.reader.tokens import Kind, Token
from games.lists.reader.vocabulary import Troops

COUNTS = (Kind.NUMBER, Kind.COUNT, Kind.FIGURES)


@dataclass
class Phrase:
    """`joined` holds troops that were written apart from the rest, and disagree with it."""

    tokens: list[Token] = field(default_factory=list)
    after_break: bool = False
    joined: list[Token] = field(default_factory=list)
    kinds: set[Kind] = field(default_factory=set)
    troops: set[Troops] = field(default_factory=set)
    coded: bool = False

    def add(self, token: Token) -> None:
        self.tokens.append(token)
        self.kinds.add(token.kind)
        self.coded |= token.is_code
        if token.troops:
            self.troops.add(token.troops)

    def absorb(self, other: "Phrase") -> None:
        if self.troops and other.troops and not self.agrees_with(other):
            weaker = self if other.coded else other
            self.joined += [token for token in weaker.tokens if token.troops][:1]
        for token in other.tokens:
            self.add(token)

    def of(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def agrees_with(self, other: "Phrase") -> bool:
        """A Legio VI class goes with any DBM class."""
        return any(
            ours.type is theirs.type or ours.field_type or theirs.field_type
            for ours in self.troops
            for theirs in other.troops
        )

    @property
    def counted(self) -> bool:
        return not self.kinds.isdisjoint(COUNTS)

    @property
    def led(self) -> bool:
        return Kind.ROLE in self.kinds


def phrases_of(tokens: list[Token]) -> list[Phrase]:
    phrases: list[Phrase] = []
    for piece in _with_generals_joined(list(_pieces(tokens))):
        if phrases and not _begins_a_unit(piece, phrases[-1]):
            phrases[-1].absorb(piece)
        else:
            phrases.append(piece)
    return phrases


def _pieces(tokens: list[Token]) -> Iterator[Phrase]:
    run: list[Token] = []
    for token in [*tokens, None]:
        if token is None or token.kind is Kind.BREAK:
            yield from _cut(run)
            run = []
        else:
            run.append(token)


def _cut(run: list[Token]) -> Iterator[Phrase]:
    cuts = _cuts_after_counts(run) if _counts_come_last(run) else _cuts_before_counts(run)
    piece = Phrase(after_break=True)
    for index, token in enumerate(run):
        if index in cuts and piece.troops:
            yield piece
            piece = Phrase()
        piece.add(token)
    if piece.tokens:
        yield piece


def _counts_come_last(run: list[Token]) -> bool:
    """As in "Bd(I) 9 Ps(O) 4", but not "CinC Cv(O) 9 Bd(I) 36"."""
    shape = [each for each in run if each.troops or each.kind in (Kind.NUMBER, Kind.COUNT)]
    if len(shape) < 3 or not shape[0].troops or shape[-1].troops:
        return False
    led = any(each.kind is Kind.ROLE and each.start < shape[1].start for each in run)
    coded = any(each.is_code for each in shape)
    first = next(index for index, each in enumerate(shape) if not each.troops)
    if coded and not any(each.is_code for each in shape[:first]):
        return False
    return not led or first > 1


def _cuts_after_counts(run: list[Token]) -> set[int]:
    cuts, number = set(), False
    for index, token in enumerate(run):
        if token.kind in (Kind.NUMBER, Kind.COUNT):
            number = True
        elif number and token.kind not in (Kind.PRICE, Kind.POINTS, Kind.TOTAL, Kind.MORALE):
            cuts.add(index)
            number = False
    return cuts | _cuts_between_codes(run, cuts)


def _cuts_before_counts(run: list[Token]) -> set[int]:
    """Before the count or the general that comes last ahead of each class."""
    cuts, opening = set(), None
    for index, token in enumerate(run):
        if token.troops and opening is not None:
            cuts.add(opening)
            opening = None
        elif token.kind in COUNTS:
            follows_count = index > 0 and run[index - 1].kind is Kind.COUNT
            opening = opening if follows_count else index
        elif token.kind is Kind.ROLE and opening is None:
            opening = index
    return cuts | _cuts_between_codes(run, cuts)


def _cuts_between_codes(run: list[Token], cuts: set[int]) -> set[int]:
    more, coded = set(), False
    for index, token in enumerate(run):
        coded &= index not in cuts
        if token.is_code:
            if coded:
                more.add(index - (run[index - 1].kind is Kind.DRILL))
            coded = True
    return more


def _with_generals_joined(pieces: list[Phrase]) -> Iterator[Phrase]:
    """In "6 Bd(O), CinC, Cv(O)" the general belongs to what follows him."""
    general: Phrase | None = None
    for piece in pieces:
        if general and piece.troops and not piece.counted and not piece.led:
            general.absorb(piece)
            yield general
            general = None
            continue
        if general:
            yield general
        general = piece if piece.led and not piece.troops else None
        if general is None:
            yield piece
    if general:
        yield general


def _begins_a_unit(piece: Phrase, last: Phrase) -> bool:
    if piece.coded and last.coded:
        return True
    if piece.led and last.led:
        return bool(piece.troops and last.troops)
    if not piece.troops:
        unknown_troops = piece.counted and Kind.WORD in piece.kinds and piece.after_break
        return unknown_troops and bool(last.troops) and (last.counted or last.led)
    if not last.troops:
        one = [token.value for token in piece.of(*COUNTS)][:1] == ["1"]
        return piece.counted and (last.counted or (last.led and not one))
    if not (piece.counted or piece.led):
        return False
    if last.counted or last.led:
        name_after_total = last.coded and piece.troops and not piece.after_break
        return not (name_after_total and {t.type for t in piece.troops} & _types(last))
    return last.coded and not piece.agrees_with(last)


def _types(phrase: Phrase) -> set[object]:
    return {each.type for each in phrase.troops if each.type}
