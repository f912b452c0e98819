"""The rules' offers as buttons, for the parts of the board that share them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from games.kinds import Deed
from rules.field import actions, charges, combat
from rules.field.actions import Action
from rules.field.offers import offered
from rules.field.setup import Formation
from rules.field.state import Battle, Body, Leader
from rules.game import Waiver, enforce
from rules.offers import Offer
from rules.results import Party

Aims = Mapping[str, list[Deed]]
"""What a tap on each counter would do, by the query of its link."""


class Choice(NamedTuple):
    label: str
    action: Action | Offer[Action]
    chosen: bool = False


@lru_cache(1000)
def at(key: str) -> str:
    return f"unit={quote(key)}"


def labelled(
    battle: Battle,
    who: Body | Leader,
    labels: Mapping[type[Action], str],
    forbid: Waiver = enforce,
) -> list[Choice]:
    """A button for each of these kinds of action that is open to a unit or a leader."""
    return [
        Choice(label, each)
        for kind, label in labels.items()
        for each in offered(battle, kind, who, forbid)
    ]


def names(units: Iterable[Body]) -> str:
    return " and ".join(unit.name for unit in units)


def commanders(battle: Battle, party: Party) -> dict[int, str]:
    """The name that each command goes by: its senior leader's."""
    senior = {each.command: each.name for each in reversed(battle.staff(party))}
    return dict(sorted(senior.items()))


def formation_label(formation: Formation, lines: int) -> str:
    return f"Legion in {lines}" if formation is Formation.LEGION else formation.capitalize()


def answers_to_a_charge(battle: Battle, unit: Body, forbid: Waiver = enforce) -> list[Choice]:
    if not charges.just_charged(unit):
        return []
    chargers = {(each.key,) for each in combat.opponents(battle, unit) if charges.is_charging(each)}
    back = [
        Choice("Charge back", each)
        for each in offered(battle, actions.Charge, unit, forbid)
        if each.action.targets in chargers
    ]
    return labelled(battle, unit, {actions.Evade: "Evade"}, forbid) + back[:1]
