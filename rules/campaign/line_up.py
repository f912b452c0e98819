"""C10: a side with more than 500 AP at an assault or a sally chooses who goes on the table."""

from collections.abc import Mapping
from dataclasses import replace

from rules.campaign.scaling import Setup, on_the_table
from rules.reasons import Refusal
from rules.results import Party
from rules.siege.setup import SiegeSetup, check_setup


def has_a_choice(setup: Setup, party: Party) -> bool:
    return isinstance(setup, SiegeSetup) and any(
        setup.left_off.get(unit.key) for unit in setup.roster(party)
    )


def line_up(setup: Setup, party: Party) -> dict[str, int]:
    """The elements on the table, by unit key. Empty where there is nothing to choose."""
    if not (isinstance(setup, SiegeSetup) and has_a_choice(setup, party)):
        return {}
    present = {unit.key: unit.count for unit in on_the_table(setup, party)}
    return {unit.key: present.get(unit.key, 0) for unit in setup.roster(party) if not unit.role}


def choose(setup: Setup, party: Party, wanted: Mapping[str, int]) -> dict[str, int]:
    """What each unit then leaves off. A unit that is not named stays as it is."""
    if not (isinstance(setup, SiegeSetup) and has_a_choice(setup, party)):
        raise Refusal("All of your troops go on the table in this game.", "C10")
    units = {unit.key: unit for unit in setup.roster(party) if not unit.role}
    if not wanted.keys() <= units.keys():
        raise Refusal("Choose among your own troops. Generals always go on.", "C10")
    left_off = {}
    for key, count in {**line_up(setup, party), **wanted}.items():
        unit = units[key]
        if not 0 <= count <= unit.count:
            raise Refusal(f"{unit.name} can put 0 to {unit.count} on the table.", "C10")
        left_off[key] = unit.count - count
    check_setup(_leaving_off(setup, left_off))
    return left_off


def as_chosen(setup: Setup, left_off: Mapping[str, int]) -> Setup:
    return _leaving_off(setup, left_off) if isinstance(setup, SiegeSetup) else setup


def _leaving_off(setup: SiegeSetup, chosen: Mapping[str, int]) -> SiegeSetup:
    merged = {**setup.left_off, **chosen}
    return replace(setup, left_off={key: count for key, count in merged.items() if count})
