"""The last thing a lost city's defender does: saying who marches out, or who was cut off."""

from typing import Any

from rules.results import Party
from rules.siege import honours
from rules.siege.aftermath import garrison
from rules.siege.flight import can_flee
from rules.siege.pips import name_of
from rules.siege.state import Siege
from rules.troops import elements
from rules.words import and_list


def terms(state: Siege) -> dict[str, Any]:
    left = garrison(state.setup, state.losses)
    usual = honours.pick(left, state.honours, {})
    return {
        "marching": [
            {
                "name": name_of(state, Party.DEFENDER, command),
                "die": state.honours[command],
                "places": honours.allowance(elements(units), state.honours[command]),
                "units": [(unit, usual.get(unit.key, 0)) for unit in units],
            }
            for command, units in honours.commands(left).items()
        ]
    }


def rout(state: Siege) -> dict[str, Any]:
    left = garrison(state.setup, state.losses)
    return {
        "runners": [unit for unit in left if can_flee(unit.type)],
        "stranded": and_list([unit.name for unit in left if not can_flee(unit.type)]),
        "gap_numbers": and_list([str(site) for site in state.gaps]),
    }
