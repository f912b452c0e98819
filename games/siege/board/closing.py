"""What the defender must answer before anything else is done: a collapse, or the city's loss."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.siege.board.controls import Choice, choose, troops
from rules.results import Party
from rules.siege import honours
from rules.siege.actions import Flee
from rules.siege.aftermath import garrison
from rules.siege.flight import can_flee
from rules.siege.offers import options_at
from rules.siege.options import Option
from rules.siege.pips import commands, name_of
from rules.siege.play import consider
from rules.siege.state import Siege, Step
from rules.troops import Unit, elements
from rules.words import and_list, with_capital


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
    by_dice: Option | None


@dataclass(frozen=True)
class Breach:
    site: int
    name: str
    payers: Choice
    holders: Choice | None


def breach(state: Siege) -> Breach | None:
    """Generals come last among those who could man the temporary wall."""
    if (site := state.offer) is None:
        return None
    walls = options_at(state, site, ["build-temporary-wall"])
    able = [each.alike for each in walls if each.alike and not each.objection]
    able.sort(key=lambda keys: bool(state.unit(state.elements[keys[0]]).role))
    holders = [(keys[0], troops(state, keys)) for keys in able]
    payers = [
        (str(each), with_capital(name_of(state, Party.DEFENDER, each)))
        for each in commands(state, Party.DEFENDER)
    ]
    return Breach(
        site=site,
        name=state.fortress.name(site),
        payers=choose({}, "command", "Paid by", payers),
        holders=choose({}, "holder", "Manned by", holders) if holders else None,
    )


def last_word(state: Siege) -> dict[str, object]:
    if state.step is Step.HONOURS:
        return {"marching": _marching_out(state)}
    return {"flight": _flight(state)} if state.step is Step.FLIGHT else {}


def _marching_out(state: Siege) -> list[Command]:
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


def _flight(state: Siege) -> Flight:
    left = garrison(state.setup, state.losses)
    return Flight(
        runners=[unit for unit in left if can_flee(unit.type)],
        stranded=and_list([unit.name for unit in left if not can_flee(unit.type)]),
        gap_numbers=and_list([str(site) for site in state.gaps]),
        by_dice=consider(state, Flee()),
    )
