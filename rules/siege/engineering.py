"""S5 to S8: siege lines, ramps, filling ditches, and temporary walls."""

from dataclasses import replace
from decimal import Decimal
from itertools import takewhile
from math import ceil

from rules.dice import Dice
from rules.game import Waiver
from rules.reasons import Refusal
from rules.results import Party
from rules.siege.actions import (
    BuildLines,
    BuildRamp,
    BuildTemporaryWall,
    FillDitch,
    LeaveBreach,
    Work,
)
from rules.siege.deployment import may_stand_on_walls
from rules.siege.events import BreachLeft, Built, Cost
from rules.siege.fortress import KEEP, RAMP_SECTION_COST, TEMPORARY_WALL_COST
from rules.siege.movement import check_ditch, has_way_in, is_ditched, reliefs
from rules.siege.pips import FREE, afford, commands, pay
from rules.siege.state import Element, Siege, Zone
from rules.troops import Trait


def work_rate(state: Siege) -> int:
    """S5, S6: an army with Roman legionaries builds twice as much for a PIP."""
    return 2 if any(Trait.LEGIONARY in unit.traits for unit in state.setup.attackers) else 1


def line_cost(state: Siege) -> Decimal:
    return TEMPORARY_WALL_COST if state.setup.settings.lines_cost_points else FREE


def can_start_line(state: Siege, site: int) -> bool:
    """S5: next to a friendly element, or carrying on from a line already built."""
    return any(
        state.works.at(each).line or state.at(each, Party.ATTACKER)
        for each in (site, *state.fortress.neighbours(site))
    )


def run_of_line(state: Siege, site: int) -> tuple[int, ...]:
    """Clockwise from a site, as far as one command's PIPs and the points go, up to any line."""
    ring, rate, cost = list(state.fortress.ring), work_rate(state), line_cost(state)
    if site not in ring or not can_start_line(state, site):
        return ()
    most = max(state.pips.values(), default=0) * rate + -state.lines_built % rate
    most = min(most, int(state.reserves[Party.ATTACKER] // cost)) if cost else most
    clockwise = ring[site - 1 :] + ring[: site - 1]
    return tuple(takewhile(lambda each: not state.works.at(each).line, clockwise[:most]))


def build_lines(state: Siege, action: BuildLines, dice: Dice, waiver: Waiver) -> Built:
    """A Roman PIP that has built one frontage still has another in it, until the go ends."""
    if not action.sites:
        raise Refusal("Say which frontages the line covers.", "S5", field="sites")
    built = {}
    for site in action.sites:
        if site not in state.fortress.ring:
            raise Refusal("Siege lines face the sections of the ring.", "S4", field="sites")
        if state.works.at(site).line or site in built:
            raise Refusal(f"There is a line facing {state.fortress.name(site)} already.", "S5")
        carries_on = any(each in built for each in state.fortress.neighbours(site))
        if not (carries_on or can_start_line(state, site)):
            waiver("A siege line starts next to a friendly element, or carries one on.", "S5")
        built[site] = replace(state.works.at(site), line=True, line_damage=0)
    rate, before = work_rate(state), state.lines_built
    pips = ceil((before + len(built)) / rate) - ceil(before / rate)
    cost = pay(state, Party.ATTACKER, action.command, pips, waiver, line_cost(state) * len(built))
    return Built(work=Work.LINE, frontages=built, cost=cost)


def ramp_to_go(state: Siege, site: int) -> int:
    return state.fortress.ramp_length - state.works.at(site).ramp


def build_ramp(state: Siege, action: BuildRamp, dice: Dice, waiver: Waiver) -> Built:
    site = action.site
    state.fortress.check_site(site)
    if ramp_to_go(state, site) <= 0:
        raise Refusal(f"The ramp already reaches {state.fortress.name(site)}.", "S6")
    if site in state.ramped:
        waiver("Only one PIP a bound can go on each ramp.", "S6")
    if is_ditched(state, site):
        waiver("The ditch in the ramp’s way must be filled first.", "S6")
    check_ditch(state, site, waiver)
    if site == KEEP and not has_way_in(state):
        waiver("The attackers must be inside the walls to build against the keep.", "S6")
    affordable = int(state.reserves[Party.ATTACKER] // RAMP_SECTION_COST)
    sections = min(work_rate(state), ramp_to_go(state, site), affordable or work_rate(state))
    cost = pay(state, Party.ATTACKER, action.command, 1, waiver, RAMP_SECTION_COST * sections)
    frontage = state.works.at(site)
    longer = replace(frontage, ramp=frontage.ramp + sections)
    return Built(work=Work.RAMP, frontages={site: longer}, cost=cost)


def fill_ditch(state: Siege, action: FillDitch, dice: Dice, waiver: Waiver) -> Built:
    site = action.site
    state.fortress.check_site(site)
    if not is_ditched(state, site):
        raise Refusal(f"There is no open ditch before {state.fortress.name(site)}.", "S7")
    cost = pay(state, Party.ATTACKER, action.command, 1, waiver)
    filled = replace(state.works.at(site), filled=True)
    return Built(work=Work.FILL, frontages={site: filled}, cost=cost)


def build_temporary_wall(
    state: Siege, action: BuildTemporaryWall, dice: Dice, waiver: Waiver
) -> Built:
    """Taken up at the collapse, it is paid for from the next throw."""
    site = action.site
    if site not in state.fortress.ring or not state.works.at(site).is_breach:
        raise Refusal("A temporary wall goes only behind a collapsed section.", "S8", field="site")
    if state.offer not in (None, site):
        raise Refusal(f"Settle the breach at {state.fortress.name(state.offer or site)} first.")
    frontage = state.works.at(site)
    if frontage.assaulted or state.is_held_by(site, Party.ATTACKER):
        waiver("It is too late for a temporary wall: the breach has been assaulted.", "S8")
    if site in state.walled:
        waiver("Only one PIP a bound can go on each temporary wall.", "S8")
    if state.offer is None:
        cost = pay(state, Party.DEFENDER, action.command, 1, waiver, TEMPORARY_WALL_COST)
    else:
        cost = _on_credit(state, action.command, waiver)
    walled = replace(frontage, temporary_wall=True, damage=0)
    placed = _manning(state, action, waiver)
    return Built(work=Work.TEMPORARY_WALL, frontages={site: walled}, cost=cost, placed=placed)


def _manning(state: Siege, action: BuildTemporaryWall, waiver: Waiver) -> tuple[Element, ...]:
    """Whoever held the breach stays, unless relieved or unable to stand on a wall (S13)."""
    site, holder = action.site, state.holder(action.site)
    if holder and holder.party is Party.ATTACKER:
        return ()
    if not action.manned:
        chosen = None
    elif action.holder:
        chosen = state.element(action.holder, Party.DEFENDER)
        if chosen.zone is not Zone.INSIDE and chosen != holder:
            raise Refusal("A temporary wall is manned from inside.", "S8", field="holder")
        if not may_stand_on_walls(state.setup, Party.DEFENDER, state.unit(chosen)):
            waiver(f"There is no place on a wall for {state.unit(chosen).type.label}.", "S13")
    elif holder and may_stand_on_walls(state.setup, Party.DEFENDER, state.unit(holder)):
        chosen = holder
    else:
        # A general is not risked unasked: he would die if the wall were battered down.
        chosen = next((each for each in reliefs(state) if not state.unit(each).role), None)
    if chosen == holder:
        return ()
    leaving = (holder.to(Zone.INSIDE),) if holder else ()
    return (*leaving, chosen.to(Zone.WALL, site)) if chosen else leaving


def _on_credit(state: Siege, command: int | None, waiver: Waiver) -> Cost:
    able = commands(state, Party.DEFENDER)
    if command is None:
        command = min(able, key=lambda each: state.owed.get(each, 0))
    if command not in able:
        raise Refusal("The defender has no such command.", "S3", field="command")
    points = afford(state, Party.DEFENDER, TEMPORARY_WALL_COST, waiver)
    return Cost(party=Party.DEFENDER, command=command, owed=1, points=points)


def leave_breach(state: Siege, action: LeaveBreach, dice: Dice, waiver: Waiver) -> BreachLeft:
    if state.offer is None:
        raise Refusal("No temporary wall is on offer.", "S8")
    return BreachLeft()
