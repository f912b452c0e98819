"""Most bounds of a siege are like the one before: the same works go on, the same engines shoot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from rules.siege.actions import Action, Bombard, BuildLines, BuildRamp, EndGo, Shoot, ThrowDown
from rules.siege.bombardment import endangers_friends
from rules.siege.likely import in_turn
from rules.siege.options import Option
from rules.siege.play import consider
from rules.siege.state import Siege


@dataclass(frozen=True)
class Chore:
    """`options` repeat `action` as far as the rules now allow, which may be not at all."""

    action: Action
    options: Sequence[Option]
    is_done: bool


def routine(state: Siege, log: Sequence[Action]) -> list[Chore]:
    """The works and shots of this side's last go. `log` is the latest actions, oldest first."""
    goes: list[list[Action]] = [[]]
    for action in log:
        if isinstance(action, EndGo):
            goes.append([])
        else:
            goes[-1].append(action)
    last, done = _by_job(state, goes[-3] if len(goes) > 2 else []), _by_job(state, goes[-1])
    return [chore for job in last if (chore := _chore(state, last[job], done.get(job, [])))]


def _by_job(state: Siege, go: Sequence[Action]) -> dict[object, list[Action]]:
    jobs: dict[object, list[Action]] = {}
    for action in go:
        job: object
        match action:
            case BuildLines():
                job = action.kind
            case BuildRamp() | ThrowDown():
                job = replace(action, command=None)
            case Bombard(engine=key, site=site):
                job = state.elements[key].unit if key in state.elements else key, site
            case Shoot():
                job = replace(action, conditions=None)
            case _:
                continue
        jobs.setdefault(job, []).append(action)
    return jobs


def _chore(state: Siege, last: Sequence[Action], done: Sequence[Action]) -> Chore | None:
    """One that is done stays on the list, so that the rest keep their places."""
    if done and (len(done) >= len(last) or not isinstance(done[0], Bombard)):
        return Chore(done[0], (), is_done=True)
    action, left = last[-1], last[len(done) :]
    if isinstance(action, BuildLines):
        built = [site for each in last if isinstance(each, BuildLines) for site in each.sites]
        runs = [replace(action, sites=run) for run in _carrying_on(state, built)]
        affordable = next(filter(None, (in_turn(state, [run]) for run in runs)), [])
        return Chore(runs[0], affordable, is_done=False) if runs else None
    if consider(state, action) is None:
        return None
    if isinstance(action, Bombard) and endangers_friends(state, action.site):
        return None
    if isinstance(action, Shoot):
        if state.elements[action.target].site is None:
            return None
        left = [replace(action, conditions=None)]
    return Chore(action, in_turn(state, left), is_done=False)


def _carrying_on(state: Siege, built: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """As many frontages again from where the line left off, and then ever fewer."""
    size = len(state.fortress.sections)
    for end in reversed(built):
        for way in 1, -1:
            onward = ((end - 1 + way * step) % size + 1 for step in range(1, len(built) + 1))
            if run := tuple(takewhile(lambda site: not state.works.at(site).line, onward)):
                yield from (run[:length] for length in range(len(run), 0, -1))
                return
