"""Marking a unit. Its elements are alike, so two players may tap different ones for one loss."""

from collections.abc import Sequence

from rules.reasons import Refusal
from rules.score.sheet import Mark, Marked, Sheet
from rules.score.tally import Line


def mark(sheet: Sheet, action: Mark) -> Marked:
    _, line = sheet.setup.find(action.unit)
    states = line.marked(sheet.marks)
    seen = states if action.seen is None else action.seen
    _check(line, action, seen)
    element = _still_to_mark(action, seen, states)
    if element is None:
        was = states[action.element]
        return Marked(unit=line.key, element=action.element, was=was, now=was)
    return Marked(unit=line.key, element=element, was=states[element], now=action.state)


def _still_to_mark(action: Mark, seen: Sequence[int], states: Sequence[int]) -> int | None:
    """The element that was tapped or one like it; or none, if the sheet has the change already."""
    was, now = seen[action.element], action.state
    direction = (now > was) - (now < was)

    def as_bad(each: Sequence[int]) -> int:
        return sum(state >= max(was, now) for state in each)

    if (as_bad(states) - as_bad(seen)) * direction > 0:
        return None
    movable = [at for at, state in enumerate(states) if (now - state) * direction > 0]
    return min(movable, key=lambda at: (abs(states[at] - was), at != action.element), default=None)


def _check(line: Line, action: Mark, seen: Sequence[int]) -> None:
    if not 0 <= action.element < line.count:
        raise Refusal(f"{line.name} has elements 0 to {line.count - 1}.", field="element")
    if not 0 <= action.state <= line.lost:
        raise Refusal(f"{line.name} has states 0 to {line.lost}.", field="state")
    if len(seen) != line.count or not all(0 <= each <= line.lost for each in seen):
        raise Refusal(f"{line.name} is not as you had it. Load the game again.", field="seen")
