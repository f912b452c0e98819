"""What is always in sight: the PIPs left, and what each side has and has lost."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.files.numbers import plain
from rules.results import Party
from rules.siege.actions import Correct
from rules.siege.deployment import home
from rules.siege.pips import name_of
from rules.siege.state import Siege, Zone
from rules.troops import Unit


@dataclass(frozen=True)
class Pips:
    command: int
    name: str
    left: int


@dataclass(frozen=True)
class Strength:
    unit: Unit
    on_table: int
    lost: int
    left_off: int
    comeback: Correct | None


@dataclass(frozen=True)
class Force:
    party: Party
    name: str
    reserve: str
    in_camp: int
    in_field: int
    units: Sequence[Strength]


def pips_left(state: Siege) -> list[Pips]:
    return [Pips(n, name_of(state, state.active, n), left) for n, left in state.pips.items()]


def force(state: Siege, party: Party, name: str) -> Force:
    living = state.living(party)
    return Force(
        party=party,
        name=name,
        reserve=plain(state.reserves[party]),
        in_camp=sum(each.zone is Zone.CAMP for each in living),
        in_field=sum(each.zone is Zone.FIELD for each in living),
        units=[_strength(state, unit) for unit in state.setup.roster(party)],
    )


def _strength(state: Siege, unit: Unit) -> Strength:
    lost, off = state.losses.get(unit.key, 0), state.setup.left_off.get(unit.key, 0)
    dead = (e for e in state.elements.values() if e.unit == unit.key and e.zone is Zone.DEAD)
    comeback = None
    if lost and (one := next(dead)):
        comeback = Correct(elements=(one.key,), zone=home(state.setup, one.party, unit.key))
    return Strength(unit, unit.count - lost - off, lost, off, comeback)
