"""S16: defenders come out of a gate, and throw down what the besiegers have built."""

from dataclasses import replace

from rules.dice import Dice
from rules.game import Waiver
from rules.reasons import Refusal
from rules.results import Party
from rules.siege.actions import Sally, ThrowDown, Work
from rules.siege.events import Sallied, ThrownDown
from rules.siege.movement import group
from rules.siege.pips import pay
from rules.siege.state import Siege, Zone


def is_outside(state: Siege) -> bool:
    """Whether any defenders are at large between the walls and the lines."""
    return any(
        not element.is_within
        for site in state.fortress.ring
        for element in state.at(site, Party.DEFENDER)
    )


def sally(state: Siege, action: Sally, dice: Dice, waiver: Waiver) -> Sallied:
    """At any time, and for no PIPs."""
    gate = action.gate
    if gate not in state.fortress.ring:
        raise Refusal("A sally comes out of a section of the ring.", "S16", field="gate")
    if gate not in state.fortress.gates:
        waiver("A sally comes out of a gateway or gatehouse.", "S16")
    if state.is_held_by(gate, Party.ATTACKER):
        waiver(f"The attackers hold {state.fortress.name(gate)}.", "S16")
    party = group(state, action.elements, Party.DEFENDER)
    if not all(element.is_within for element in party):
        raise Refusal("Only troops inside can sally.", "S16", field="elements")
    return Sallied(placed=tuple(element.to(Zone.FOOT, gate) for element in party))


def throw_down(state: Siege, action: ThrowDown, dice: Dice, waiver: Waiver) -> ThrownDown:
    """One frontage of line, or one section of ramp, for a PIP."""
    site = action.site
    state.fortress.check_site(site)
    frontage = state.works.at(site)
    if not (frontage.line if action.work is Work.LINE else frontage.ramp):
        raise Refusal(f"There is no {action.work} there.", "S16", field="work")
    if site in state.fortress.ring and not is_outside(state):
        waiver("Defenders must sally before they can throw anything down.", "S16")
    if state.at(site, Party.ATTACKER):
        waiver(f"The {action.work} is guarded.", "S16")
    cost = pay(state, Party.DEFENDER, action.command, 1, waiver)
    if action.work is Work.LINE:
        left = replace(frontage, line=False, line_damage=0)
    else:
        left = replace(frontage, ramp=frontage.ramp - 1)
    return ThrownDown(work=action.work, frontages={site: left}, cost=cost)
