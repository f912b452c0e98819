"""The board's fields and buttons. What a phone has selected is read with suspicion."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.siege.offers import alike
from rules.siege.options import Option
from rules.siege.places import standing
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
class Button:
    label: str
    option: Option
    note: str = ""


def choose(
    picked: Picked, name: str, label: str, options: Sequence[tuple[str, str]], default: str = ""
) -> Choice:
    values = [value for value, _ in options]
    value = next(each for each in (picked.get(name), default, *values) if each in values)
    return Choice(name, label, options, str(value))


def choose_number(picked: Picked, name: str, label: str, numbers: range, default: int) -> Choice:
    return choose(picked, name, label, [(str(n), str(n)) for n in numbers], str(default))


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
    groups = alike(elements, used)
    ranked = sorted(groups, key=lambda group: (group[0].key in used, likeliest(group[0])))
    options = [(group[0].key, _label(state, group, used)) for group in ranked]
    return choose(picked, name, label, options) if options else None


def _label(state: Siege, group: Sequence[Element], used: Sequence[str]) -> str:
    first, unit = group[0], state.unit(group[0])
    count = f" ×{len(group)}" if len(group) > 1 else ""
    notes = [standing(state, first), *["used this go"] * (first.key in used)]
    return f"{unit.name} {unit.type}({unit.grade}){count}, {', '.join(notes)}"
