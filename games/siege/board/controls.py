"""The board's fields. What a phone has selected is read with suspicion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.siege.places import standing
from rules.siege.state import Siege

Picked = Mapping[str, Any]

CAMP = "camp"  # it is picked like a section, and stands for everywhere away from the fortress


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    options: Sequence[tuple[str, str]]
    value: str


def choose(
    picked: Picked, name: str, label: str, options: Sequence[tuple[str, str]], default: str = ""
) -> Choice:
    values = [value for value, _ in options]
    value = next(each for each in (picked.get(name), default, *values) if each in values)
    return Choice(name, label, options, str(value))


def choose_number(picked: Picked, name: str, label: str, numbers: range, default: int) -> Choice:
    return choose(picked, name, label, [(str(n), str(n)) for n in numbers], str(default))


def troops(state: Siege, keys: Sequence[str]) -> str:
    """Like elements, and where they are."""
    first = state.elements[keys[0]]
    unit, count = state.unit(first), f" ×{len(keys)}" if len(keys) > 1 else ""
    done = {"has shot": state.shot, "has fought": state.fought, "has moved": state.moved}
    notes = [standing(state, first), *(note for note, who in done.items() if first.key in who)]
    return f"{unit.name} {unit.type}({unit.grade}){count}, {', '.join(notes)}"
