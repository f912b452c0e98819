"""The rules' offers as buttons, for the parts of the board that share them."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.field import actions, charges, combat, disorder
from rules.field.actions import Action, Distance
from rules.field.offers import Kind, offered
from rules.field.setup import Formation
from rules.field.state import Battle, Body, Leader
from rules.game import Waiver, enforce, waive
from rules.offers import Offer
from rules.results import Party


class Choice(NamedTuple):
    label: str
    action: Action
    chosen: bool = False


def open_to(
    battle: Battle, kind: type[Kind], who: Body | Leader | None = None, forbid: Waiver = enforce
) -> list[Kind]:
    return [each.action for each in offered(battle, kind, who, forbid)]


def first(offers: Iterator[Offer[Kind]]) -> Kind | None:
    return next((each.action for each in offers), None)


def commanders(battle: Battle, party: Party) -> dict[int, str]:
    """The name that each command goes by: its senior leader's."""
    names = {each.command: each.name for each in reversed(battle.staff(party))}
    return dict(sorted(names.items()))


def formation_label(formation: Formation, lines: int) -> str:
    return f"Legion in {lines}" if formation is Formation.LEGION else formation.capitalize()


def rides(battle: Battle, leader: Leader) -> list[Choice]:
    alone = "Detach" if leader.attached else "Ride up to 12″"
    return [
        Choice(f"Join {battle.units[ride.to].name}" if ride.to else alone, ride)
        for ride in open_to(battle, actions.MoveLeader, leader, waive)
    ]


def redressing(battle: Battle, unit: Body, forbid: Waiver = enforce) -> list[Choice]:
    choices = []
    for action in open_to(battle, actions.Redress, unit, forbid):
        shed = disorder.redressing(unit, action.distance)
        effect = "Rally" if unit.shaken else f"−{shed} DP"
        anywhere = shed == disorder.redressing(unit, Distance.BEYOND_8)
        plain = action.distance is Distance.WITHIN_4 and anywhere
        choices.append(Choice(effect if plain else f"{effect}, {action.distance}″", action))
    return choices


def answers_to_a_charge(battle: Battle, unit: Body) -> list[Choice]:
    if not charges.just_charged(unit):
        return []
    chargers = {(each.key,) for each in combat.opponents(battle, unit) if charges.is_charging(each)}
    back = [each for each in open_to(battle, actions.Charge, unit) if each.targets in chargers]
    evade = [Choice("Evade", each) for each in open_to(battle, actions.Evade, unit)]
    return evade + [Choice("Charge back", each) for each in back[:1]]
