"""Moving any troops to a section, or out of its gate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.siege.board.buttons import Button, button
from games.siege.board.controls import Choice, Picked, choose, choose_number, troops
from rules.results import Party
from rules.siege.corrections import PIPS
from rules.siege.offers import alike, moves_of
from rules.siege.state import Element, Siege, Zone
from rules.siege.volunteers import by_unit

LARGEST_GROUP = 12

_CORRECTION = "correction"
_DESTINATIONS = {
    None: "Sally from here",
    Zone.CAMP: "Back to camp",
    Zone.LINES: "To the lines",
    Zone.APPROACH: "To the approach",
    Zone.CLOSE: "Close to the wall",
    Zone.FOOT: "To the foot of the wall",
    Zone.WALL: "To hold it",
    Zone.INSIDE: "Inside the walls",
    Zone.FIELD: "Back to the field",
    Zone.DEAD: "Take off as lost",
}


@dataclass(frozen=True)
class Moves:
    choices: Sequence[Choice]
    allowed: Sequence[Button]
    barred: Sequence[Button]


def moves(state: Siege, picked: Picked, site: int | None, *, sallying: bool) -> Moves:
    """Either side may be moved at any time, for the plan has to follow the table."""
    first = Party.DEFENDER if sallying else state.active
    is_correction = picked.get("cost") == _CORRECTION

    def likeliest(group: Sequence[Element]) -> tuple[bool, ...]:
        each = group[0]
        advancing = each.site == site and each.zone in (Zone.APPROACH, Zone.CLOSE)
        return each.zone is Zone.DEAD, each.party is not first, not advancing, each.site is not None

    everyone = (e for e in state.elements.values() if is_correction or e.zone is not Zone.DEAD)
    groups = {g[0].key: [e.key for e in g] for g in sorted(alike(everyone), key=likeliest)}
    who = choose(picked, "group", "Troops", [(k, troops(state, g)) for k, g in groups.items()])
    most = min(len(groups[who.value]), LARGEST_GROUP)
    size = choose_number(picked, "size", "How many", range(1, most + 1), 1)
    is_paid = state.elements[who.value].party is state.active and bool(state.pips)
    prices = [(str(n), str(n)) for n in (PIPS if is_paid else [0])]
    cost = choose(picked, "cost", "PIPs", [*prices, (_CORRECTION, "None: a correction")], "1")
    keys = tuple(groups[who.value][: int(size.value)])
    buttons = []
    for option in moves_of(state, keys, site, None if is_correction else int(cost.value)):
        label = _DESTINATIONS[getattr(option.action, "zone", None)]
        buttons.append(
            button(state, [replace(option, action=by_unit(state, option.action))], label)
        )
    return Moves(
        choices=[who, size, cost],
        allowed=[each for each in buttons if not each.is_barred],
        barred=[each for each in buttons if each.is_barred],
    )
