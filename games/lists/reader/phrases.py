"""Where one unit ends and the next begins.

A second unit needs a separator, or else both must have a class and a count or rank of their own.
A separator alone is not enough, for "Slingers, Ps(O), 6" is one unit.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise

from games.files.text import quoted
from games.lists.reader.tokens import COUNTS, Kind, Phrase, Token
from rules.reasons import Refusal

OPENERS = (*COUNTS, Kind.RANK)

NAMING = (
    *(Kind.TROOPS, Kind.WORD, Kind.NAME, Kind.RANK, Kind.QUALITY, Kind.GRADE, Kind.DRILL),
    *(Kind.TRAIT, Kind.REMARK, Kind.TO_A_BASE, Kind.FIELD_GRADE, Kind.BAD_GRADE),
)

_MOST_TOKENS = 400
_MUTE_IN_AN_ASIDE = (*COUNTS, Kind.RANGE, Kind.SEPARATOR)
_HEARD_IN_A_REMARK = (Kind.PRICE, Kind.TOTAL, Kind.POINTS, Kind.TRAIT, Kind.NAME, Kind.BAD_CELL)
_FAULTS = {
    Kind.RANGE: "{} is not one number. Say how many elements you are taking.",
    Kind.PART: "Some of these troops differ from the rest. Give each kind its own line.",
    Kind.BAD_GRADE: "{} is not a grade. Give one of S, O, I, F and X, or A to D.",
}


def phrases_of(tokens: list[Token]) -> list[Phrase]:
    _check_length(tokens)
    _mute_remarks(tokens)
    _mute_asides(tokens)
    _refuse_faults(tokens)
    _refuse_choices(tokens)
    parts = [cut for part in _parts(tokens) for cut in _cut(part)]
    phrases: list[Phrase] = []
    for part, following in zip(parts, [*parts[1:], Phrase()], strict=True):
        if phrases and not _begins_a_unit(part, phrases[-1], following):
            phrases[-1] += part
        else:
            phrases.append(part)
    return phrases


def own_phrases_of(tokens: list[Token]) -> list[Phrase]:
    """Any words may name a unit, so a second needs a count ahead of them, or its own class."""
    _check_length(tokens)
    _refuse_faults([it for it in tokens if it.kind in (Kind.BAD_CELL, Kind.RANGE)])
    for token in tokens:
        if token.kind is Kind.SEPARATOR and token.bracket:
            token.kind = Kind.WORD
    phrases: list[Phrase] = []
    for whole in _parts(tokens):
        for part in [whole] if whole.of(Kind.OR, Kind.NAME) else _cut(whole):
            if phrases and not _begins_an_own_unit(part, phrases[-1]):
                phrases[-1] += part
            else:
                phrases.append(part)
    return phrases


def _begins_an_own_unit(part: Phrase, last: Phrase) -> bool:
    said = part.of(Kind.NUMBER, Kind.COUNT, *NAMING)
    if not (part.of(*NAMING) and last.of(*NAMING)):
        return False
    counted = said[0].kind is Kind.NUMBER or part.of(Kind.COUNT)
    return bool(counted and last.of(*OPENERS)) or (part.has_class and last.has_class)


def _check_length(tokens: list[Token]) -> None:
    if len(tokens) > _MOST_TOKENS:
        raise Refusal("The line holds too much. Put each unit on a line of its own.")


def _mute_remarks(tokens: list[Token]) -> None:
    """After the troops, "can support Ps" is a remark up to the next unit or its bracket's end."""
    opening: Token | None = None
    named = classed = False
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        if token.kind is Kind.SEPARATOR and following.kind in OPENERS and not token.bracket:
            opening, named, classed = None, False, False
        elif opening and opening.bracket and not token.bracket:
            opening = None
        if token.kind is Kind.REMARK and not opening:
            opening = token if named else None
            token.kind = Kind.REMARK if named else Kind.WORD
        elif opening and token.kind not in _HEARD_IN_A_REMARK:
            # The class may be yet to come: "Archers supporting legion Reg Ps(O)".
            opening = None if token.troops and not classed and not token.bracket else opening
            token.kind = Kind.REMARK
        named |= token.kind in (Kind.TROOPS, Kind.RANK)
        classed |= token.is_class


def _mute_asides(tokens: list[Token]) -> None:
    """Brackets hold a unit's class if it has none yet. Otherwise they begin no unit."""
    classed = False
    for inside, group in groupby(tokens, key=lambda token: bool(token.bracket)):
        run = Phrase(group)
        if inside and (classed or not run.has_class):
            wordy = bool(run.of(Kind.WORD, Kind.REMARK, Kind.TROOPS))
            for token in run:
                if token.is_class and not token.value.trait:
                    token.kind = Kind.REMARK
                elif token.kind is Kind.SEPARATOR or (wordy and token.kind in _MUTE_IN_AN_ASIDE):
                    token.kind = Kind.WORD
        for token in run:
            classed = token.is_class or (classed and token.kind is not Kind.SEPARATOR)


def _refuse_faults(tokens: list[Token]) -> None:
    for token in tokens:
        if token.kind is Kind.BAD_CELL:
            column, _, cell = token.value.partition("? ")
            raise Refusal(f"{quoted(cell)} cannot be read as the {column}.")
        if token.kind in _FAULTS:
            raise Refusal(_FAULTS[token.kind].format(quoted(token.text)))


def _refuse_choices(tokens: list[Token]) -> None:
    said = Phrase(token for token in tokens if token.kind not in COUNTS)
    all_names = not said.has_class
    for before, token, after in zip(said, said[1:], said[2:], strict=False):
        between_troops = token.kind is Kind.OR and before.troops and after.troops
        if between_troops and (all_names or before.is_class or after.is_class):
            raise Refusal("This offers a choice of troops. Keep the one that you are taking.")


def _parts(tokens: list[Token]) -> Iterator[Phrase]:
    """Each begins with its separator."""
    starts = [at for at, token in enumerate(tokens) if at == 0 or token.kind is Kind.SEPARATOR]
    return (Phrase(tokens[start:end]) for start, end in pairwise([*starts, len(tokens)]))


def _cut(part: Phrase) -> Iterator[Phrase]:
    """As in "Kn(O)6 Kn(O)3 Cv(O)", which is how a list looks once its line breaks are lost."""
    start = 0
    openers = [at for at, token in enumerate(part) if token.kind in OPENERS]
    for first, second in pairwise(at for at, token in enumerate(part) if token.is_class):
        a, b = part[first], part[second]
        between = [at for at in range(first, second) if part[at].kind in OPENERS]
        if not between or (a.value == b.value and a.is_written_out != b.is_written_out):
            continue
        if any(token.kind in OPENERS for token in part[start:first]):
            free = [at for at in between if part[at].bracket == b.bracket]
            marked = [at for at in free if part[at].kind in (Kind.RANK, Kind.COUNT)]
            cut = marked[0] if marked else max(free, default=start)
        else:
            cut = 1 + (between[0] if part[between[0]].kind is Kind.RANK else between[-1])
        if start < cut <= openers[-1]:
            yield Phrase(part[start:cut])
            start = cut
    yield Phrase(part[start:])


def _begins_a_unit(part: Phrase, last: Phrase, following: Phrase) -> bool:
    if not part.of(Kind.TROOPS):
        if part.of(Kind.RANK):  # "6 Bd(O), SG, Cv(O)", but not "Cv(O), CinC"
            has_his_own = following.has_class and not following.of(*OPENERS) and last.has_class
            return has_his_own or bool(last.of(Kind.RANK) and last.of(Kind.TROOPS, Kind.WORD))
        # Troops that are not known must be refused, not taken for a name: "6 Bd(O), 4 wombats".
        unknown = part.of(*COUNTS) and part.of(Kind.WORD) and not part[-1].bracket
        return bool(unknown and last.of(Kind.TROOPS) and last.of(*OPENERS))
    counts = part.of(Kind.NUMBER, Kind.COUNT)
    if not counts and not part.of(Kind.RANK):
        bare = part.of(Kind.TO_A_BASE) or not part.of(Kind.WORD, Kind.REMARK)
        return bool(bare) and part.has_class and last.has_class
    if last.of(Kind.TROOPS):
        return bool(last.of(*OPENERS)) or (part.has_class and last.has_class)
    if last.of(Kind.RANK) and not part.of(Kind.RANK):  # "CinC + 4 Cv(O)", but not "CinC, 1 Cv(O)"
        return bool(counts[0].value != "1")
    return bool(
        last.of(Kind.WORD) and last.of(Kind.RANK if not counts else Kind.NUMBER, Kind.COUNT)
    )
