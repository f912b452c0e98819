"""What can be built, thrown down or moved at a section."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from games.files.numbers import plain
from games.siege.board.picking import (
    Choice,
    Offer,
    Picked,
    alike,
    choose_element,
    choose_number,
    offer,
)
from rules.results import Party
from rules.siege import actions
from rules.siege.actions import Work
from rules.siege.engineering import can_start_line, line_cost, work_rate
from rules.siege.fortress import KEEP, RAMP_SECTION_COST, TEMPORARY_WALL_COST
from rules.siege.state import Element, Siege, Zone

MOST_PIPS = 6
LARGEST_GROUP = 12

_DESTINATIONS = {
    Zone.LINES: "To the lines",
    Zone.APPROACH: "To the approach",
    Zone.FOOT: "To the foot of the wall",
    Zone.WALL: "To hold it",
    Zone.INSIDE: "Inside the walls",
    Zone.CAMP: "Back to camp",
    Zone.FIELD: "Back to the field",
}


@dataclass(frozen=True)
class Moves:
    choices: Sequence[Choice]
    allowed: Sequence[Offer]
    barred: Sequence[Offer]


def works(state: Siege, site: int) -> list[Offer]:
    offers = _besiegers_works if state.active is Party.ATTACKER else _garrisons_works
    possible = (each for each in offers(state, site) if each.is_possible)
    return sorted(possible, key=lambda each: bool(each.objection))


def _besiegers_works(state: Siege, site: int) -> Iterator[Offer]:
    rate, ditch = work_rate(state), state.fortress.ditch(site)
    line = f"{'Two' if rate > 1 else 'One'} a PIP, {plain(line_cost(state))} AP each"
    yield offer(state, "Build the siege line", actions.BuildLines(sites=(site,)), line)
    if len(run := _run_of_line(state, site)) > 1:
        label = f"Build {len(run)} frontages of line, round to {run[-1]}"
        yield offer(state, label, actions.BuildLines(sites=run), "All that one command can do")
    if ditch:
        yield offer(state, f"Fill the {ditch.label}", actions.FillDitch(site=site), "1 PIP")
    ramp = f"{'Two sections' if rate > 1 else 'One section'} a PIP, {RAMP_SECTION_COST} AP each"
    verb = "Extend the" if state.works.at(site).ramp else "Start a"
    yield offer(state, f"{verb} ramp", actions.BuildRamp(site=site), ramp)


def _run_of_line(state: Siege, site: int) -> tuple[int, ...]:
    """Clockwise from a site, as far as the PIPs and points go and no line is in the way."""
    ring, rate, cost = list(state.fortress.ring), work_rate(state), line_cost(state)
    if site not in ring or not can_start_line(state, site):
        return ()
    most = max(state.pips.values(), default=0) * rate + -state.lines_built % rate
    most = min(most, int(state.reserves[Party.ATTACKER] // cost)) if cost else most
    clockwise = ring[site - 1 :] + ring[: site - 1]
    return tuple(takewhile(lambda each: not state.works.at(each).line, clockwise[:most]))


def _garrisons_works(state: Siege, site: int) -> Iterator[Offer]:
    wall = actions.BuildTemporaryWall(site=site)
    yield offer(state, "Build a temporary wall", wall, f"1 PIP, {TEMPORARY_WALL_COST} AP")
    line, ramp = (actions.ThrowDown(site=site, work=work) for work in (Work.LINE, Work.RAMP))
    yield offer(state, "Throw down the siege line", line, "1 PIP")
    yield offer(state, "Throw down a section of ramp", ramp, "1 PIP")


def moves(state: Siege, picked: Picked, site: int, *, sallying: bool) -> Moves | None:
    """Either side may be moved at any time, for the plan has to follow the table."""
    first = Party.DEFENDER if sallying else state.active
    is_gate = site in state.fortress.gates
    everyone = state.living(first) + ([] if sallying else state.living(first.enemy))

    def likeliest(each: Element) -> tuple[bool, ...]:
        advancing = each.site == site and each.zone in (Zone.APPROACH, Zone.CLOSE)
        at_large = sallying and not is_gate and not each.is_within
        return each.party is not first, not (advancing or at_large), each.site is not None

    who = choose_element(state, picked, "group", "Troops", everyone, likeliest)
    if who is None:
        return None
    group = alike(state, everyone)[who.value]
    size = choose_number(
        picked, "size", "How many", range(1, min(len(group), LARGEST_GROUP) + 1), 1
    )
    is_paid = group[0].party is state.active and bool(state.pips)
    pips = choose_number(
        picked if is_paid else {}, "pips", "PIPs", range(MOST_PIPS + 1), int(is_paid)
    )
    keys = tuple(each.key for each in group[: int(size.value)])
    buttons = [
        offer(state, label, actions.Move(elements=keys, zone=zone, site=site, pips=int(pips.value)))
        for zone, label in _DESTINATIONS.items()
        if group[0].to(zone, site) != group[0]
    ]
    if site != KEEP and (sallying or is_gate):
        buttons.insert(0, offer(state, "Sally from here", actions.Sally(elements=keys, gate=site)))
    buttons.append(
        offer(state, "Take off as lost", actions.Move(elements=keys, zone=Zone.DEAD, pips=0))
    )
    return Moves(
        choices=[who, size, pips] if is_paid else [who, size],
        allowed=[each for each in buttons if not each.objection],
        barred=[each for each in buttons if each.objection and each.is_possible],
    )
