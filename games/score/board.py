"""What the score sheet shows: a tile for each element, and a bar for each army and command."""

import json
from dataclasses import dataclass
from typing import Any

from games.kinds import Table
from rules.results import Party
from rules.score.profile import Breaks
from rules.score.sheet import Sheet
from rules.score.tally import CommandTally, Line, Tally, winner


@dataclass(frozen=True)
class Tile:
    line: Line
    element: int
    states: tuple[int, ...]

    @property
    def state(self) -> str:
        return self.line.states[self.states[self.element]]

    @property
    def look(self) -> str:
        state = self.states[self.element]
        return "lost" if state == self.line.lost else "shaken" if state else "fresh"

    @property
    def tap(self) -> str:
        """To the next state, and from the last back to the first."""
        state = (self.states[self.element] + 1) % len(self.line.states)
        return json.dumps({"state": state, "seen": self.states})


@dataclass(frozen=True)
class Row:
    line: Line
    states: tuple[int, ...]

    @property
    def tiles(self) -> list[Tile]:
        return [Tile(self.line, element, self.states) for element in range(self.line.count)]

    @property
    def facts(self) -> str:
        """For the script, which goes on marking while there is no signal."""
        line = self.line
        counts = list(map(float, line.counts))
        return json.dumps(
            {"key": line.key, "marks": self.states, "states": line.states, "counts": counts}
        )


@dataclass(frozen=True)
class Command:
    """With no `tally`, it is the camp."""

    name: str
    tally: CommandTally | None
    rows: list[Row]


@dataclass(frozen=True)
class Army:
    party: Party
    name: str
    tally: Tally
    commands: list[Command]
    broken: bool


def draw(table: Table) -> dict[str, Any]:
    sheet: Sheet = table.state
    broken, profile = sheet.broken, sheet.setup.settings
    victor = winner(broken)
    return {
        "profile": profile,
        "armies": [_army(sheet, party, party in broken) for party in Party],
        "is_decided": bool(broken),
        "victor": victor and table.names[victor],
        "is_agreed": profile.breaks is Breaks.AGREED,
    }


def _army(sheet: Sheet, party: Party, broken: bool) -> Army:
    army, tally, lines = sheet.setup.army(party), sheet.tally(party), sheet.setup.lines(party)

    def rows(command: int | None) -> list[Row]:
        return [Row(it, tuple(it.marked(sheet.marks))) for it in lines if it.command == command]

    def name(command: int) -> str:
        is_alone = len(tally.commands) == 1
        return "" if is_alone else sheet.setup.settings.command_name(command, army.roster)

    commands = [Command(name(each.number), each, rows(each.number)) for each in tally.commands]
    camp = [Command("", None, rows(None))] if rows(None) else []
    return Army(party, army.name, tally, commands + camp, broken)
