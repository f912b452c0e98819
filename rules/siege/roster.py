"""What the siege rules ask of a roster: its commands, its survivors, its engines."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.muster import muster
from rules.prices import PUBLISHED_PRICES, PriceList
from rules.troops import Drill, Grade, Trait, TroopType, Unit

# S1's engines: a name, a class and what marks it out.
ENGINES: Mapping[str, tuple[str, TroopType, Grade, tuple[Trait, ...]]] = {
    "stone-thrower": ("Stone throwers", TroopType.ARTILLERY, Grade.SUPERIOR, ()),
    "bolt-shooter": ("Bolt shooters", TroopType.ARTILLERY, Grade.ORDINARY, ()),
    "light-artillery": ("Light artillery", TroopType.ARTILLERY, Grade.INFERIOR, ()),
    "ram": ("Rams", TroopType.WAR_WAGONS, Grade.SUPERIOR, (Trait.RAM,)),
    "siege-tower": ("Siege towers", TroopType.WAR_WAGONS, Grade.SUPERIOR, ()),
}


def engines(
    kind: str, count: int, key: str, command: int = 1, prices: PriceList = PUBLISHED_PRICES
) -> Unit:
    """A unit of one of the `ENGINES`."""
    name, troop_type, grade, traits = ENGINES[kind]
    return muster(
        key,
        count,
        troop_type,
        grade,
        Drill.REGULAR,
        name=name,
        command=command,
        traits=traits,
        prices=prices,
    )


def in_commands(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """S19: a force that never had a general is one command."""
    if any(unit.role for unit in units):
        return tuple(units)
    return tuple(replace(unit, command=1) for unit in units)


def command_name(units: Iterable[Unit], command: int) -> str:
    general = next((unit for unit in units if unit.role and unit.command == command), None)
    return general.name if general else f"command {command}"


def survivors(units: Iterable[Unit], losses: Mapping[str, int]) -> tuple[Unit, ...]:
    """The units less so many elements each, by key, leaving out any with none left."""
    return tuple(
        replace(unit, count=left)
        for unit in units
        if (left := unit.count - losses.get(unit.key, 0)) > 0
    )


def has_lost_its_generals(units: Iterable[Unit], losses: Mapping[str, int]) -> bool:
    """S19: it had some, and all are dead."""
    generals = [unit for unit in units if unit.role]
    return bool(generals) and all(unit.count <= losses.get(unit.key, 0) for unit in generals)


def take(units: Iterable[Unit], wanted: int) -> dict[str, int]:
    """So many elements from the head of the roster, by unit key."""
    taken = {}
    for unit in units:
        if (count := min(unit.count, wanted)) > 0:
            taken[unit.key] = count
            wanted -= count
    return taken
