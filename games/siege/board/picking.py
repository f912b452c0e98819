"""What a phone has selected on the board, read with suspicion, and what it is offered."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.siege.plan import standing
from rules.dice import DiceWanted, TypedDice
from rules.game import enforce
from rules.reasons import Refusal
from rules.siege.actions import Action
from rules.siege.game import SIEGE
from rules.siege.state import Element, Siege

Picked = Mapping[str, Any]


@dataclass(frozen=True)
class Choice:
    """A field of a form that redraws the board when it changes."""

    name: str
    label: str
    options: Sequence[tuple[str, str]]
    value: str


@dataclass(frozen=True)
class Offer:
    """A button. An `objection` is a rule against it, which the table may override."""

    label: str
    action: Action
    objection: Refusal | None = None
    note: str = ""

    @property
    def is_possible(self) -> bool:
        return self.objection is None or self.objection.overridable


def offer(state: Siege, label: str, action: Action, note: str = "") -> Offer:
    """The rules are tried with no dice, so the board never has to know them itself."""
    try:
        SIEGE.decide(state, action, TypedDice(()), enforce)
    except DiceWanted:
        pass
    except Refusal as refusal:
        return Offer(label, action, refusal, note)
    return Offer(label, action, None, note)


def choose(
    picked: Picked, name: str, label: str, options: Sequence[tuple[str, str]], default: str = ""
) -> Choice:
    values = [value for value, _ in options]
    value = next(each for each in (picked.get(name), default, *values) if each in values)
    return Choice(name, label, options, str(value))


def choose_number(picked: Picked, name: str, label: str, numbers: range, default: int) -> Choice:
    return choose(picked, name, label, [(str(n), str(n)) for n in numbers], str(default))


def alike(
    state: Siege, elements: Iterable[Element], used: Sequence[str] = ()
) -> dict[str, list[Element]]:
    """Elements that nobody could tell apart, under the key of the first."""
    groups: dict[tuple[Any, ...], list[Element]] = {}
    for each in elements:
        marks = each.unit, each.zone, each.site, each.recoils, each.opened, each.key in used
        groups.setdefault(marks, []).append(each)
    return {group[0].key: group for group in groups.values()}


def choose_element(
    state: Siege,
    picked: Picked,
    name: str,
    label: str,
    elements: Iterable[Element],
    likeliest: Callable[[Element], Any],
    used: Sequence[str] = (),
) -> Choice | None:
    """One option for each group of like elements, with the likeliest first."""
    groups = alike(state, elements, used).values()
    ranked = sorted(groups, key=lambda group: (group[0].key in used, likeliest(group[0])))
    options = [(group[0].key, _label(state, group, used)) for group in ranked]
    return choose(picked, name, label, options) if options else None


def _label(state: Siege, group: Sequence[Element], used: Sequence[str]) -> str:
    first, unit = group[0], state.unit(group[0])
    count = f" ×{len(group)}" if len(group) > 1 else ""
    notes = [standing(state, first), *["used this go"] * (first.key in used)]
    return f"{unit.name} {unit.type}({unit.grade}){count}, {', '.join(notes)}"
