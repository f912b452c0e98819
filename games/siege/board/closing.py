"""The last thing a lost city's defender does: saying who marches out, or who was cut off."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.results import Party
from rules.siege import honours
from rules.siege.aftermath import garrison
from rules.siege.flight import can_flee
from rules.siege.pips import name_of
from rules.siege.state import Siege
from rules.troops import Unit, elements
from rules.words import and_list


@dataclass(frozen=True)
class Command:
    """Each unit comes with how many of it march out unless the defender picks otherwise."""

    name: str
    die: int
    places: int
    units: Sequence[tuple[Unit, int]]


@dataclass(frozen=True)
class Flight:
    runners: Sequence[Unit]
    stranded: str
    gap_numbers: str


def marching_out(state: Siege) -> list[Command]:
    left = garrison(state.setup, state.losses)
    usual = honours.pick(left, state.honours, {})
    return [
        Command(
            name=name_of(state, Party.DEFENDER, command),
            die=state.honours[command],
            places=honours.allowance(elements(units), state.honours[command]),
            units=[(unit, usual.get(unit.key, 0)) for unit in units],
        )
        for command, units in honours.commands(left).items()
    ]


def flight(state: Siege) -> Flight:
    left = garrison(state.setup, state.losses)
    return Flight(
        runners=[unit for unit in left if can_flee(unit.type)],
        stranded=and_list([unit.name for unit in left if not can_flee(unit.type)]),
        gap_numbers=and_list([str(site) for site in state.gaps]),
    )
