"""C10, C20: a side with more points than its game allows chooses who goes on the table."""

from collections.abc import Mapping

from rules.campaign.kinds import kind_of
from rules.campaign.kinds.kind import PointsLimit, Setup
from rules.campaign.rosters import count_by_key
from rules.campaign.scaling import on_the_table, roster
from rules.reasons import Refusal
from rules.results import Party
from rules.troops import Unit


def has_a_choice(setup: Setup, party: Party) -> bool:
    limit = kind_of(setup).points_limit
    left_off = limit.left_off(setup) if limit else {}
    return any(left_off.get(unit.key) for unit in roster(setup, party))


def limit_on(setup: Setup, party: Party) -> PointsLimit:
    """The limit that makes this party choose. Refuses if there is none."""
    limit = kind_of(setup).points_limit
    if not (limit and has_a_choice(setup, party)):
        raise Refusal("All of your troops go on the table in this game.", "C10")
    return limit


def line_up(setup: Setup, party: Party) -> dict[str, int]:
    """The elements on the table, by unit key. Empty where there is nothing to choose."""
    if not has_a_choice(setup, party):
        return {}
    present = count_by_key(on_the_table(setup, party))
    return {key: present[key] for key in _to_choose_from(setup, party)}


def _to_choose_from(setup: Setup, party: Party) -> dict[str, Unit]:
    everybody = on_the_table(limit_on(setup, party).leaving_off(setup, {}), party)
    return {unit.key: unit for unit in everybody if not unit.role}


def choose(setup: Setup, party: Party, wanted: Mapping[str, int]) -> dict[str, int]:
    """What each unit then leaves off. A unit that is not named stays as it is."""
    limit = limit_on(setup, party)
    units = _to_choose_from(setup, party)
    if not wanted.keys() <= units.keys():
        raise Refusal("Choose among your own troops. Generals always go on.", limit.clause)
    left_off = {}
    for key, count in {**line_up(setup, party), **wanted}.items():
        unit = units[key]
        if not 0 <= count <= unit.count:
            raise Refusal(f"{unit.name} can put 0 to {unit.count} on the table.", limit.clause)
        left_off[key] = unit.count - count
    limit.check(as_chosen(setup, left_off))
    return left_off


def as_chosen(setup: Setup, left_off: Mapping[str, int]) -> Setup:
    limit = kind_of(setup).points_limit
    if limit is None or not left_off:
        return setup
    merged = {**limit.left_off(setup), **left_off}
    return limit.leaving_off(setup, {key: count for key, count in merged.items() if count})
