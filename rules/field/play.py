"""A working copy of the battle, on which the rules carry out one action."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.dice import Dice
from rules.field.events import Changed, Event
from rules.field.facts import Fact
from rules.field.state import NOTHING, Battle, Body, Doings, Leader
from rules.game import Waiver
from rules.offers import Throw
from rules.reasons import Refusal
from rules.results import Party


def named_unit(battle: Battle, key: str) -> Body:
    """A unit that a player has named, which must be on the table."""
    unit = battle.units.get(key)
    if unit is None:
        raise Refusal("There is no such unit in this battle.", field="unit")
    if not unit.on_table:
        raise Refusal(f"{unit.name} left the table earlier.", field="unit")
    return unit


def named_units(battle: Battle, keys: Sequence[str]) -> list[Body]:
    """One or more units of one army."""
    units = [named_unit(battle, key) for key in dict.fromkeys(keys)]
    if len({unit.party for unit in units}) != 1:
        raise Refusal("Choose one or more units of the same army.", field="units")
    return units


def named_leader(battle: Battle, key: str) -> Leader:
    leader = battle.leaders.get(key)
    if leader is None or not leader.present:
        raise Refusal("There is no such leader on the table.", field="leader")
    return leader


def check_order(battle: Battle, party: Party, forbid: Waiver) -> None:
    """F5: the first player acts first in every phase."""
    progress = battle.progress
    had_a_go = party is progress.first and party is not progress.acting
    if had_a_go and battle.setup.settings.strict_order:
        forbid(f"{battle.name(party)} already had a go in this phase.", "F5")


class Play:
    """`now` always shows the changes made so far; the battle that was passed in is untouched."""

    def __init__(self, battle: Battle, dice: Dice, forbid: Waiver) -> None:
        self._dice = dice
        self.forbid = forbid
        self.events: list[Event] = []
        self.throws: list[Throw] = []
        self._before = battle
        self._units = dict(battle.units)
        self._leaders = dict(battle.leaders)
        self._doings = dict(battle.doings)
        self._changed_units: dict[str, Body] = {}
        self._changed_leaders: dict[str, Leader] = {}
        self._changed_doings: dict[str, Doings] = {}
        self.now = replace(battle, units=self._units, leaders=self._leaders, doings=self._doings)

    def unit(self, key: str) -> Body:
        return named_unit(self.now, key)

    def units(self, keys: Sequence[str]) -> list[Body]:
        return named_units(self.now, keys)

    def act(self, party: Party) -> None:
        check_order(self.now, party, self.forbid)
        self.give_go(party)

    def give_go(self, party: Party) -> None:
        progress = self.now.progress
        if progress.chooser or party not in (progress.acting, progress.first):
            self.progress(acting=party, chooser=None)

    def purpose(self, what: str) -> str:
        return f"turn {self.now.progress.turn}/{what}"

    def roll(self, what: str, throw: Throw) -> tuple[int, ...]:
        self.throws.append(throw)
        return self._dice.roll(self.purpose(what), throw.count, throw.faces, throw.label)

    def hits(self, what: str, throw: Throw) -> int:
        assert throw.hits_on
        self.throws.append(throw)
        return self._dice.hits(self.purpose(what), throw.count, throw.hits_on, throw.label)

    def record(self, fact: Fact) -> None:
        self.events.append(fact)

    def change(self, key: str, **changes: Any) -> Body:
        unit = self._units[key] = self._changed_units[key] = replace(self._units[key], **changes)
        return unit

    def change_leader(self, key: str, **changes: Any) -> None:
        self._leaders[key] = self._changed_leaders[key] = replace(self._leaders[key], **changes)

    def note(self, key: str, **changes: Any) -> None:
        doings = replace(self._doings.get(key, NOTHING), **changes)
        self._doings[key] = self._changed_doings[key] = doings

    def progress(self, **changes: Any) -> None:
        self.now = replace(self.now, progress=replace(self.now.progress, **changes))

    def finish(self) -> list[Event]:
        progress = self.now.progress
        changed = Changed(
            units=self._changed_units,
            leaders=self._changed_leaders,
            doings=self._changed_doings,
            progress=None if progress is self._before.progress else progress,
        )
        return [*self.events, changed]
