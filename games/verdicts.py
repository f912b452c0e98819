"""A result in the players' words: how it ended, and what each unit lost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.results import Ending, Party, Result
from rules.troops import Unit, elements
from rules.words import mid_sentence

FATES = {
    "destroyed": "Destroyed",
    "routed": "Routed",
    "captured": "Captured",
    "marched_out": "Marched out",
    "fled": "Got away",
}
_HEADLINES = {
    Ending.BEATEN: "{winner} beat {loser}",
    Ending.CONCEDED: "{loser} conceded to {winner}",
    Ending.DRAWN: "A draw",
    Ending.UNDECIDED: "Undecided",
    Ending.SURRENDERED: "{loser} surrendered, with the honours of war",
    Ending.STORMED: "The place fell to {winner}",
    Ending.ABANDONED: "{loser} abandoned the siege",
}


def headline(names: Mapping[Party, str], winner: str | None, ending: str) -> str:
    party = Party(winner or Party.DEFENDER)
    told = _HEADLINES[Ending(ending)].format(winner=names[party], loser=names[party.enemy])
    return told.replace(" The ", " the ")  # a side's name has a capital only to start the sentence


def in_brief(
    names: Mapping[Party, str], rosters: Mapping[Party, Sequence[Unit]], outcome: Result
) -> str:
    lost = {fate.unit: fate.destroyed + fate.routed + fate.captured for fate in outcome.fates}
    tolls = (
        f"{mid_sentence(names[party])} {sum(lost.get(unit.key, 0) for unit in roster)}"
        + " with a general" * any(unit.role and lost.get(unit.key) for unit in roster)
        for party, roster in rosters.items()
    )
    return f"{headline(names, outcome.winner, outcome.ending)}. Lost: {', '.join(tolls)}"


@dataclass(frozen=True)
class Losses:
    """One party's table, with only the units and the columns that have something in them."""

    party: Party
    name: str
    columns: Sequence[str]
    rows: Sequence[tuple[Unit, Sequence[int]]]
    strength: int

    @property
    def totals(self) -> list[int]:
        return [sum(column) for column in zip(*(row for _, row in self.rows), strict=True)]


def losses(
    names: Mapping[Party, str], rosters: Mapping[Party, Sequence[Unit]], outcome: Result
) -> list[Losses]:
    fates = {fate.unit: vars(fate) for fate in outcome.fates}
    tables = []
    for party, roster in rosters.items():
        units = [unit for unit in roster if unit.key in fates]
        used = [fate for fate in FATES if any(fates[unit.key][fate] for unit in units)]
        rows = [(unit, [fates[unit.key][fate] for fate in used]) for unit in units]
        columns = [FATES[fate] for fate in used]
        tables.append(Losses(party, names[party], columns, rows, elements(roster)))
    return tables
