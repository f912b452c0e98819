"""An assault, a bombardment or a move may name a unit, and leave the rules to find the element.

So two orders for "Blades" send in two elements, though the second was given before the first was
carried out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.reasons import Refusal
from rules.siege.actions import Action, Assault, Bombard, Move
from rules.siege.state import Element, Siege, Zone


def by_element(state: Siege, action: Action) -> Action:
    """The action with an element in place of each unit that it names."""
    known = state.elements
    if isinstance(action, Move):
        if not all(map(known.__contains__, action.elements)):
            return replace(action, elements=tuple(_from_reserve(state, action.elements)))
    elif isinstance(action, Bombard):
        if action.engine not in known:
            return replace(action, engine=_readiest(state, action.engine, action.site))
    elif isinstance(action, Assault) and action.attacker not in known:
        return replace(action, attacker=_readiest(state, action.attacker, action.site))
    return action


def by_unit(state: Siege, action: Action) -> Action:
    """The action with units in place of its elements, if that would find just the same ones."""

    def unit(key: str) -> str:
        return state.elements[key].unit if key in state.elements else key

    loose: Action
    match action:
        case Move(elements=keys) if all(_in_reserve(state.elements[key]) for key in keys):
            loose = replace(action, elements=tuple(map(unit, keys)))
        case Bombard():
            loose = replace(action, engine=unit(action.engine))
        case Assault():
            loose = replace(action, attacker=unit(action.attacker))
        case _:
            return action
    return loose if by_element(state, loose) == action else action


def is_spent(state: Siege, element: Element) -> bool:
    """For an assault or a bombardment. An engine is used once in a go, in whichever way (S9)."""
    key = element.key
    return key in state.fought or (key in state.shot and state.unit(element).type.is_engine)


def _in_reserve(element: Element) -> bool:
    return element.site is None and element.zone is not Zone.DEAD


def _readiest(state: Siege, unit: str, site: int) -> str:
    """A fresh one at that section, or else in reserve, or else the one most easily spared."""

    def delay(each: Element) -> tuple[bool, ...]:
        is_away = each.site != site
        return is_spent(state, each), is_away, not _in_reserve(each), each.zone is Zone.WALL

    able = [e for e in state.elements.values() if e.unit == unit and e.zone is not Zone.DEAD]
    return min(able, key=delay).key if able else unit


def _from_reserve(state: Siege, keys: Sequence[str]) -> Iterator[str]:
    spare = [e for e in state.elements.values() if _in_reserve(e) and e.key not in keys]
    spare.sort(key=lambda each: each.key in state.moved)
    for key in keys:
        if key in state.elements or key not in state.units:
            yield key
        elif found := next((each for each in spare if each.unit == key), None):
            spare.remove(found)
            yield found.key
        else:
            name = state.units[key].name
            raise Refusal(f"{name}: there are not so many in reserve.", field="elements")
