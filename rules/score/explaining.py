"""A profile in sentences, and an example worked by it."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from rules.score.profile import Breaks, Profile, Share
from rules.score.soundness import usual_army
from rules.score.tally import Marks, Sort, tally
from rules.words import figure

_SHARES = {(1, 1): "all", (1, 2): "half", (1, 3): "a third", (1, 4): "a quarter"}


def in_sentences(profile: Profile) -> Iterator[str]:
    unit = profile.unit_word
    yield f"Each {unit} lost counts {figure(profile.worth)}, unless its list says otherwise."
    for each in profile.worths:
        yield f"One that is listed as {each.words} counts {figure(each.worth)}."
    for setback in profile.setbacks:
        yield f"One that is {setback.name} counts {figure(setback.counts)}."
    if profile.general_worth is not None:
        whose = "A general" if profile.generals_apart else f"The general’s {unit}"
        yield f"{whose} counts {figure(profile.general_worth)}."
    if profile.camp_worth:
        yield f"The camp counts {figure(profile.camp_worth)}."
    if profile.command_share:
        share = _share(profile.command_share)
        yield f"A {profile.command_word} breaks at {share} of its worth, and then counts as lost."
    more = ", if it has lost more than its enemy" if profile.must_lose_more else ""
    yield f"An army breaks at {_breaking_point(profile)}{more}."
    yield "If both armies break at once, the game is drawn."


def _breaking_point(profile: Profile) -> str:
    share = _share(profile.army_share)
    units = f"its number of {profile.unit_word}s"
    return {
        Breaks.NUMBER: figure(profile.breaks_at),
        Breaks.UNITS: units if share == "all" else f"{share} of {units}",
        Breaks.WORTH: f"{share} of its worth, rounded up",
        Breaks.AGREED: f"a number that the players agree, or else at {share} of its worth",
    }[profile.breaks]


def _share(share: Share) -> str:
    return _SHARES.get((share.parts, share.of), f"{share.parts}/{share.of}")


@dataclass(frozen=True)
class Stage:
    """Each follows on from the one before."""

    blow: str
    lost: Decimal
    breaks_at: Decimal

    @property
    def broken(self) -> bool:
        return self.lost >= self.breaks_at


def worked_example(profile: Profile) -> list[Stage]:
    """An army of the usual size takes one blow of each sort, and then losses until it breaks."""
    army = usual_army(profile)
    troops, *others = army
    states = [0] * troops.count
    marks: dict[str, list[int]] = {troops.key: states}

    def stage(blow: str, marked: Marks = marks) -> Stage:
        counted = tally(profile, army, marked)
        return Stage(blow, counted.lost, counted.breaks_at)

    stages = []
    for state in range(1, min(troops.lost, troops.count) + 1):
        states[state - 1] = state
        stages.append(stage(f"One {profile.unit_word} is {troops.states[state]}"))
    for line in others:
        if not stages[-1].broken:
            marks[line.key] = [line.lost]
            stages.append(
                stage("The camp is taken" if line.sort is Sort.CAMP else "The general falls")
            )
    more = 0
    while not stage("").broken and min(states) < troops.lost:
        states[states.index(min(states))] = troops.lost
        more += 1
    return [*stages, stage(f"It loses {profile.so_many(more)} more")] if more else stages
