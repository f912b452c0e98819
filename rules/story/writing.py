"""Choosing what a story has room for, and joining it into paragraphs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import groupby

from rules.results import Ending, Party, Result
from rules.story import armies
from rules.story.cast import Cast, nth, spelt
from rules.story.course import Course, Incident
from rules.words import with_capital

FEWEST_WORDS, USUAL_WORDS, MOST_WORDS = 150, 270, 400
# A line of the first weight is always told, and one under the second only to fill a short story.
_ESSENTIAL, _WORTH_TELLING = 10, 3
# What an incident loses for each weightier one of its period, so that no period becomes a list.
_CROWDING = 1.2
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
    swing: str
    """Who was ahead when, for those who cannot see the picture."""

    @property
    def paragraphs(self) -> list[str]:
        return [each for each in (self.opening, *self.middle, self.close) if each]

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)

    @property
    def words(self) -> int:
        return len(self.text.split())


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
    ending = _Part.AFTER if course.periods else _Part.CLOSE
    lines = [
        *_opening(cast, course),
        *_fighting(cast, course, turning, result),
        _Line(ending, _ESSENTIAL, _end(cast, course, result)),
        *_cost(cast, course, result or (so_far if course.periods else None), over=bool(result)),
    ]
    when, swing = turning.when if turning else None, _swing(cast, course)
    blank = Story(opening="", middle=(), close="", course=course, turned_in=when, swing=swing)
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
        yield _Line(_Part.OPENING, 1, armies.rank_and_file(cast, party))
        yield _Line(_Part.OPENING, 0.4, armies.arms(cast, party, course.piece))
    for place, sentence in enumerate(course.scene):
        yield _Line(_Part.OPENING, 2 if place else 7, sentence)


def _fighting(
    cast: Cast, course: Course, turning: Incident | None, result: Result | None
) -> Iterator[_Line]:
    lines = _worded(cast, course, turning)
    part, last = _Part.BEFORE, 0
    for each in course.incidents:
        if each is turning:
            part = _Part.AFTER
            if last < each.when:
                yield _Line(part, 4, _standing(cast, course, each.when - 1, result))
            heralded = f"{_herald(cast, course, each, result)}: {lines[each].text}."
            yield _Line(part, _ESSENTIAL, heralded, each.when, says_when=True)
        elif line := lines.get(each):
            # What only leads up to the turning point, in its own period, would steal its thunder.
            is_prelude = part is _Part.BEFORE and turning and each.when == turning.when
            if not is_prelude or line.weight > _WORTH_TELLING + _CROWDING:
                last = each.when
                yield replace(line, part=part)


def _worded(cast: Cast, course: Course, turning: Incident | None) -> dict[Incident, _Line]:
    """The weightiest have the first pick of the wordings, and none is used twice."""
    told: Counter[str] = Counter()
    crowd: Counter[int] = Counter()
    lines = {}
    for each in sorted(course.incidents, key=lambda it: (it is not turning, -it.weight)):
        if told[each.topic] < len(each.wordings):
            wording = each.wordings[(cast.lot(each.topic) + told[each.topic]) % len(each.wordings)]
            weight = each.weight - _CROWDING * crowd[each.when]
            lines[each] = _Line(_Part.BEFORE, weight, wording, each.when)
            told[each.topic] += 1
            crowd[each.when] += 1
    return lines


def _standing(cast: Cast, course: Course, when: int, result: Result | None) -> str:
    """How things stood before the turning point, unless the loser led, which is said with it."""
    if not 1 < when <= course.periods:
        return ""
    so_long, leader = spelt(when, course.period), course.leader(when)
    if result and result.winner and _had_led(course, result.winner.enemy, when + 1):
        return ""
    if leader:
        return f"after {so_long}, {cast.side(leader)} had the upper hand."
    return f"after {so_long} there was still little to choose between the sides."


def _had_led(course: Course, party: Party, before: int) -> bool:
    return any(course.leader(each) is party for each in range(min(before, course.periods + 1)))


def _swing(cast: Cast, course: Course) -> str:
    spells = groupby(range(1, course.periods + 1), key=course.leader)
    return " ".join(
        f"From {course.period} {next(run)}, {cast.side(leader) if leader else 'neither side'} led."
        for leader, run in spells
    )


def _herald(cast: Cast, course: Course, turning: Incident, result: Result | None) -> str:
    when = nth(turning.when, course.period)
    if result is None:
        return f"the heaviest blow so far came in {when}"
    if result.winner is None:
        return f"the fiercest moment came in {when}"
    if _had_led(course, result.winner.enemy, turning.when):
        return f"{cast.side(result.winner.enemy)} had been ahead, but the tide turned in {when}"
    return cast.one_of(f"the decisive moment came in {when}", f"it was {when} that settled matters")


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
    return f"the blows went unrecorded, but {verdict}"


def _cost(cast: Cast, course: Course, losses: Result | None, *, over: bool) -> Iterator[_Line]:
    if losses is None:
        return
    first = losses.winner.enemy if losses.winner else Party.ATTACKER
    order, piece = (first, first.enemy), course.piece
    tolls = "; ".join(armies.toll(cast, party, losses, piece) for party in order)
    if not losses.fates:
        tolls = "neither side lost a man"
    lead_in = cast.one_of("when the count was made,", "in all,") if over else "so far"
    yield _Line(_Part.CLOSE, _ESSENTIAL, f"{lead_in} {tolls}.")
    for sentence in armies.fallen(cast, losses):
        yield _Line(_Part.CLOSE, 6, sentence)
    for party in order:
        worst = armies.worst_hit(cast, party, losses, piece)
        yield _Line(_Part.CLOSE, 5 if party is first else 2, worst)
        yield _Line(_Part.CLOSE, 0.5, armies.unscathed(cast, party, losses))
        if over:
            yield _Line(_Part.CLOSE, 0.3, armies.remnant(cast, party, losses, piece))
    if over:
        yield _Line(_Part.CLOSE, 1.5, armies.bargain(cast, losses))
    for place, sentence in enumerate(course.laurels):
        yield _Line(_Part.CLOSE, 4.5 if place else 6, sentence)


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
            links = (f"before the {course.period} was out, ", "then ", "soon after, ")
            yield f"{links[asides % len(links)]}{line.text}."
            asides += 1
        else:
            was_next = line.when - 1 == last and not was_next
            when = f"a {course.period} later" if was_next else f"in {nth(line.when, course.period)}"
            yield f"{when} {line.text}."
        last = line.when or last
