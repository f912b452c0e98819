"""The one-tap changes to a deployment. Each button carries the whole army as it would then be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from games.field.choices import Choice, commanders, formation_label
from rules.field.actions import Deploy
from rules.field.forming import SMALLEST_UNIT, largest_size, troop_class
from rules.field.movement import formations_open_to
from rules.field.setup import Draft, Formation, Officer, TableUnit, Wing
from rules.field.state import Battle, Body
from rules.results import Party


def choices(battle: Battle, body: Body) -> list[tuple[str, list[Choice]]]:
    """Rows of buttons, each under its heading."""
    edit = _Editor(battle, body)
    rows = {
        "Place in the line": edit.places(),
        "Wing": edit.wings(),
        "Formation": edit.formations(),
        "Bases": edit.sizes(),
        "Under the command of": edit.commands(),
        "Leaders attached": edit.leaders(),
    }
    return [(heading, buttons) for heading, row in rows.items() if (buttons := list(row))]


def directions(party: Party) -> list[tuple[str, int]]:
    """The lines face each other, so one army's right is up the page and the other's down."""
    if party is Party.ATTACKER:
        return [("↑ Further right", -1), ("↓ Further left", 1)]
    return [("↑ Further left", 1), ("↓ Further right", -1)]


class _Editor:
    def __init__(self, battle: Battle, body: Body) -> None:
        self.battle, self.body = battle, body
        self.army = battle.setup.army(body.party)
        self.place = [each.key for each in self.army.units].index(body.key)
        self.unit = self.army.units[self.place]

    def places(self) -> Iterator[Choice]:
        for label, step in directions(self.body.party):
            units = list(self.army.units)
            if (
                0 <= self.place + step < len(units)
                and units[self.place + step].wing is self.unit.wing
            ):
                units.insert(self.place + step, units.pop(self.place))
                yield Choice(label, self._deploy(units))
        yield Choice("In reserve", self._with(reserve=not self.unit.reserve), self.unit.reserve)

    def wings(self) -> Iterator[Choice]:
        for wing in Wing:
            yield Choice(wing.capitalize(), self._with(wing=wing), wing is self.unit.wing)

    def formations(self) -> Iterator[Choice]:
        lines_now = self.unit.lines if self.unit.formation is Formation.LEGION else 1
        options = formations_open_to(self.body)
        for formation, lines in options if len(options) > 1 else ():
            chosen = (formation, lines) == (self.unit.formation, lines_now)
            label = formation_label(formation, lines)
            yield Choice(label, self._with(formation=formation, lines=lines), chosen)

    def commands(self) -> Iterator[Choice]:
        names = commanders(self.battle, self.body.party)
        for command, name in names.items() if len(names) > 1 else ():
            yield Choice(name, self._with(command=command), command == self.unit.command)

    def leaders(self) -> Iterator[Choice]:
        for leader in self.army.leaders:
            here = leader.attached == self.unit.key
            moved = replace(leader, attached=None if here else self.unit.key)
            staff = [moved if each is leader else each for each in self.army.leaders]
            yield Choice(leader.name, self._deploy(self.army.units, staff), here)

    def sizes(self) -> Iterator[Choice]:
        if self.unit.bases >= 2 * SMALLEST_UNIT:
            yield Choice("Split in two", self._split())
        roster = {each.key: each for each in self.army.roster}
        troops = roster[self.unit.drafts[0].unit]
        for other in self.army.units:
            alike = troop_class(roster[other.drafts[0].unit]) == troop_class(troops)
            room = largest_size(troops) - self.unit.bases
            if other is self.unit or not alike or not room:
                continue
            if other.bases <= room:
                yield Choice(f"Take in {other.name}", self._take(other, other.bases))
            elif other.bases > SMALLEST_UNIT:
                yield Choice(f"A base from {other.name}", self._take(other, 1))

    def _split(self) -> Deploy:
        used = {*self.battle.units, *self.battle.leaders}
        key = next(key for n in count(1) if (key := f"{self.body.party[0]}{n}") not in used)
        names = {each.name for each in self.army.units}
        name = next(name for n in count(2) if (name := f"{self.unit.name} ({n})") not in names)
        bases, half = _bases(self.unit), (self.unit.bases + 1) // 2
        units = list(self.army.units)
        units[self.place : self.place + 1] = [
            _made_of(self.unit, bases[:half]),
            _made_of(replace(self.unit, key=key, name=name), bases[half:]),
        ]
        return self._deploy(units)

    def _take(self, other: TableUnit, taken: int) -> Deploy:
        theirs = _bases(other)
        changed = {
            self.unit.key: _made_of(self.unit, _bases(self.unit) + theirs[-taken:]),
            other.key: _made_of(other, theirs[:-taken]),
        }
        units = [unit for each in self.army.units if (unit := changed.get(each.key, each)).bases]
        staff = [
            replace(each, attached=self.unit.key)
            if each.attached == other.key and taken == other.bases
            else each
            for each in self.army.leaders
        ]
        return self._deploy(units, staff)

    def _with(self, **changes: Any) -> Deploy:
        changed = replace(self.unit, **changes)
        return self._deploy([changed if each is self.unit else each for each in self.army.units])

    def _deploy(self, units: Sequence[TableUnit], leaders: Sequence[Officer] = ()) -> Deploy:
        return Deploy(
            party=self.body.party,
            units=tuple(sorted(units, key=lambda unit: list(Wing).index(unit.wing))),
            leaders=tuple(leaders or self.army.leaders),
        )


def _bases(unit: TableUnit) -> list[str]:
    """The roster line of each base."""
    return [draft.unit for draft in unit.drafts for _ in range(draft.bases)]


def _made_of(unit: TableUnit, bases: list[str]) -> TableUnit:
    drafts = (Draft(unit=key, bases=number) for key, number in Counter(bases).items())
    return replace(unit, drafts=tuple(drafts))
