"""Choosing what a story has room for, and joining it into paragraphs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from rules.results import Ending, Party, Result
from rules.story import armies
from rules.story.cast import Cast, nth, spelt
from rules.story.course import Course, Incident
from rules.words import with_capital

FEWEST_WORDS, USUAL_WORDS, MOST_WORDS = 150, 280, 400
# A line of the first weight is always told, and one under the second only to fill a short story.
_ESSENTIAL, _WORTH_TELLING = 10, 3
_VERDICTS = {
    Ending.BEATEN: "the day went to {winner}, and {loser} quit the field.",
    Ending.CONCEDED: "{loser} gave up the fight, and left the field to {winner}.",
    Ending.DRAWN: "neither army could master the other, and the day ended in a draw.",
    Ending.UNDECIDED: "when the fighting stopped the place still held out, with nothing decided.",
    Ending.SURRENDERED: "{loser} asked for terms, and opened the gates to {winner}.",
    Ending.STORMED: "{winner} took the place by storm.",
    Ending.ABANDONED: "the walls held, and {loser} abandoned the siege.",
}


@dataclass(frozen=True, kw_only=True)
class Story:
    opening: str
    middle: tuple[str, ...]
    """What happened at the table, if it was logged."""
    close: str
    course: Course
    turned_in: int | None

    @property
    def paragraphs(self) -> list[str]:
        return [each for each in (self.opening, *self.middle, self.close) if each]

    @property
    def words(self) -> int:
        return sum(len(each.split()) for each in self.paragraphs)


class _Part(IntEnum):
    OPENING = auto()
    BEFORE = auto()
    AFTER = auto()
    CLOSE = auto()


@dataclass(frozen=True, eq=False)
class _Line:
    """With a `when` that it does not say, its text is a clause that is yet to be given a time."""

    part: _Part
    weight: float
    text: str
    when: int | None = None
    says_when: bool = False


def write(cast: Cast, course: Course, result: Result | None, so_far: Result | None = None) -> Story:
    """A game with no `result` is told as far as it has gone, with its losses `so_far`."""
    turning = course.turning_point(result.winner if result else course.leader())
    lines = [
        *_opening(cast, course),
        *_fighting(cast, course, turning, result),
        _Line(_Part.AFTER if course.periods else _Part.CLOSE, _ESSENTIAL, _end(cast, course, result)),
        *_cost(cast, course, result or (so_far if course.periods else None), over=bool(result)),
    ]
    blank = Story(opening="", middle=(), close="", course=course, turned_in=turning and turning.when)
    story, kept = blank, set()
    for line in sorted((each for each in lines if each.text), key=lambda each: -each.weight):
        if line.weight < _WORTH_TELLING and story.words >= FEWEST_WORDS:
            break
        longer = _joined(blank, [each for each in lines if each is line or each in kept])
        is_needed = line.weight >= _ESSENTIAL or story.words < FEWEST_WORDS
        if longer.words <= (MOST_WORDS if is_needed else USUAL_WORDS):
            story = longer
            kept.add(line)
    return story


def _opening(cast: Cast, course: Course) -> Iterator[_Line]:
    yield _Line(_Part.OPENING, _ESSENTIAL, armies.match(cast, course.piece))
    for party in Party:
        yield _Line(_Part.OPENING, 7, armies.backbone(cast, party))
        yield _Line(_Part.OPENING, 1, armies.rank_and_file(cast, party, course.piece))
    for place, sentence in enumerate(course.scene):
        yield _Line(_Part.OPENING, 2 if place else 7, sentence)


def _fighting(
    cast: Cast, course: Course, turning: Incident | None, result: Result | None
) -> Iterator[_Line]:
    told: Counter[str] = Counter()
    clauses = {}
    for each in sorted(course.incidents, key=lambda it: (it is not turning, -it.weight)):
        if told[each.topic] < len(each.wordings):
            turn = cast.lot(each.topic) + told[each.topic]
            clauses[id(each)] = each.wordings[turn % len(each.wordings)]
            told[each.topic] += 1
    part = _Part.BEFORE
    for each in course.incidents:
        if each is turning:
            part = _Part.AFTER
            yield _Line(part, 2.5, _standing(cast, course, each.when - 1))
            heralded = f"{_herald(cast, course, each, result)}: {clauses[id(each)]}."
            yield _Line(part, _ESSENTIAL, heralded, each.when, says_when=True)
        elif id(each) in clauses:
            yield _Line(part, each.weight, clauses[id(each)], each.when)


def _standing(cast: Cast, course: Course, when: int) -> str:
    if when < 1:
        return ""
    if leader := course.leader(when):
        return f"after {spelt(when, course.period)}, {cast.side(leader)} had the upper hand."
    return f"after {spelt(when, course.period)} there was little to choose between the sides."


def _herald(cast: Cast, course: Course, turning: Incident, result: Result | None) -> str:
    when = nth(turning.when, course.period)
    if result is None:
        return f"the heaviest blow so far came in {when}"
    if result.winner is None:
        return f"the nearest thing to a turning point came in {when}"
    if any(course.leader(each) is result.winner.enemy for each in range(turning.when)):
        return f"{cast.side(result.winner.enemy)} had been ahead, but the tide turned in {when}"
    return cast.one_of(
        f"the turning point came in {when}", f"the game turned in {when}", f"{when} was the crisis"
    )


def _end(cast: Cast, course: Course, result: Result | None) -> str:
    if result is None and not course.periods:
        return "not a blow has been logged yet."
    if result is None:
        leader = course.leader()
        standing = f"{cast.side(leader)} ahead" if leader else "neither side clearly ahead"
        return f"the log has reached {nth(course.periods, course.period)}, with {standing}."
    if course.finish:
        return course.finish
    winner = result.winner or Party.DEFENDER
    verdict = _VERDICTS[result.ending].format(
        winner=cast.side(winner), loser=cast.side(winner.enemy)
    )
    if course.periods:
        return f"the log stops in {nth(course.periods, course.period)}. In the end {verdict}"
    return f"nobody logged the blows, but {verdict}"


def _cost(cast: Cast, course: Course, losses: Result | None, *, over: bool) -> Iterator[_Line]:
    if losses is None:
        return
    first = losses.winner.enemy if losses.winner else Party.ATTACKER
    order, piece = (first, first.enemy), course.piece
    tolls = "; ".join(armies.toll(cast, party, losses, piece) for party in order)
    if not losses.fates:
        tolls = "neither side lost a man"
    lead_in = cast.one_of("when the count was made,", "in all,", "by the end") if over else "so far"
    yield _Line(_Part.CLOSE, _ESSENTIAL, f"{lead_in} {tolls}.")
    for party in order:
        for sentence in armies.fallen(cast, party, losses):
            yield _Line(_Part.CLOSE, 6, sentence)
        worst = armies.worst_hit(cast, party, losses, piece)
        yield _Line(_Part.CLOSE, 5 if party is first else 2, worst)
        yield _Line(_Part.CLOSE, 0.5, armies.unscathed(cast, party, losses))
    for place, sentence in enumerate(course.laurels):
        yield _Line(_Part.CLOSE, 2 if place else 6, sentence)


def _joined(story: Story, lines: Sequence[_Line]) -> Story:
    opening, before, after, close = (
        " ".join(map(with_capital, _sentences(story.course, (x for x in lines if x.part is part))))
        for part in _Part
    )
    return replace(story, opening=opening, middle=tuple(filter(None, (before, after))), close=close)


def _sentences(course: Course, lines: Iterable[_Line]) -> Iterator[str]:
    """Says when each thing happened, but not twice running in the same words."""
    last, asides, was_next = None, 0, False
    for line in lines:
        if line.when is None or line.says_when:
            yield line.text
        elif line.when == last:
            yield f"{('meanwhile ', '', 'to add to that, ', '')[asides % 4]}{line.text}."
            asides += 1
        else:
            was_next = line.when - 1 == last and not was_next
            when = f"a {course.period} later" if was_next else f"in {nth(line.when, course.period)}"
            yield f"{when} {line.text}."
        last = line.when or last
