"""S18: a garrison surrenders, and a PIP die's worth of each command marches out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.dice import Dice
from rules.offers import Throw
from rules.reasons import Refusal
from rules.results import Fate
from rules.siege.roster import command_name, in_commands, survivors, take
from rules.troops import Unit, elements


def allowance(left: int, die: int) -> int:
    """Never more than the command has left; spare pips do not pass to another."""
    return min(left, die)


def commands(garrison: Sequence[Unit]) -> dict[int, list[Unit]]:
    """Those who could march, by command, the most worth saving first."""
    grouped: dict[int, list[Unit]] = {}
    for unit in sorted(garrison, key=lambda unit: (not unit.role, -unit.price, unit.key)):
        if unit.type.fights:
            grouped.setdefault(unit.command, []).append(unit)
    return dict(sorted(grouped.items()))


def throws(garrison: Sequence[Unit]) -> dict[int, Throw]:
    """One die for each command that has anybody left."""
    return {n: Throw(f"Honours for {command_name(garrison, n)}") for n in commands(garrison)}


def throw_for_honours(garrison: Sequence[Unit], dice: Dice) -> dict[int, int]:
    return {n: dice.d6(f"honours/{n}", throw.label) for n, throw in throws(garrison).items()}


def pick(
    garrison: Sequence[Unit], thrown: Mapping[int, int], wishes: Mapping[str, int]
) -> dict[str, int]:
    """Who marches out: those wished for, as far as the dice go, then generals and the dearest."""
    picked: dict[str, int] = {}
    for command, units in commands(garrison).items():
        places = allowance(elements(units), thrown[command])
        wished = [replace(unit, count=min(unit.count, wishes.get(unit.key, 0))) for unit in units]
        first = take(wished, places)
        rest = take(survivors(units, first), places - sum(first.values()))
        picked |= {key: first.get(key, 0) + rest.get(key, 0) for key in first | rest}
    return picked


def check_picks(
    garrison: Sequence[Unit], thrown: Mapping[int, int], picks: Mapping[str, int]
) -> None:
    """For a defender who picks with the dice already on the table."""
    left = {unit.key: unit.count for unit in garrison if unit.type.fights}
    if any(not 0 <= count <= left.get(key, 0) for key, count in picks.items()):
        raise Refusal("Only elements still in the garrison can march out.", "S18", field="picks")
    for command, units in commands(garrison).items():
        places = allowance(elements(units), thrown[command])
        picked = sum(picks.get(unit.key, 0) for unit in units)
        if picked != places:
            name = command_name(garrison, command)
            raise Refusal(f"Pick {places} for {name}, not {picked}.", "S18", field="picks")


def march_out(garrison: Sequence[Unit], picks: Mapping[str, int]) -> tuple[Fate, ...]:
    """The rest are prisoners."""
    return tuple(
        Fate(unit=unit.key, marched_out=(out := picks.get(unit.key, 0)), captured=unit.count - out)
        for unit in garrison
    )


def surrender(
    garrison: Sequence[Unit], dice: Dice, wishes: Mapping[str, int] | None = None
) -> tuple[Fate, ...]:
    """The whole of S18 in one step, for a garrison as it stands."""
    garrison = in_commands(garrison)
    return march_out(garrison, pick(garrison, throw_for_honours(garrison, dice), wishes or {}))
