"""What can be built, thrown down or moved at a section."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.files.numbers import plain
from games.siege.board.controls import Button, Choice, Picked, choose_element, choose_number
from rules.results import Party
from rules.siege import actions
from rules.siege.actions import Action, Work
from rules.siege.engineering import line_cost, work_rate
from rules.siege.fortress import KEEP, RAMP_SECTION_COST, TEMPORARY_WALL_COST
from rules.siege.offers import alike, options_at
from rules.siege.options import Option
from rules.siege.play import consider
from rules.siege.state import Element, Siege, Zone

MOST_PIPS = 6
LARGEST_GROUP = 12

_WORKS = ("build-lines", "fill-ditch", "build-ramp", "build-temporary-wall", "throw-down")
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
    allowed: Sequence[Button]
    barred: Sequence[Button]


def works(state: Siege, site: int) -> list[Button]:
    options = sorted(options_at(state, site, _WORKS), key=lambda each: bool(each.objection))
    return [_work(state, site, each) for each in options if not _says_who_mans(each.action)]


def _says_who_mans(action: Action) -> bool:
    return isinstance(action, actions.BuildTemporaryWall) and bool(
        action.holder or not action.manned
    )


def holders(state: Siege, site: int) -> Choice | None:
    """Who could man a temporary wall at once, generals last."""
    offers = options_at(state, site, ["build-temporary-wall"])
    able = [state.elements[key] for each in offers if not each.objection for key in each.alike]
    return choose_element(
        state,
        {},
        "holder",
        "Manned by",
        able,
        lambda each: bool(state.unit(each).role),
        state.fought,
    )


def _work(state: Siege, site: int, option: Option) -> Button:
    doubled, ditch = work_rate(state) > 1, state.fortress.ditch(site)
    match option.action:
        case actions.BuildLines(sites=[_]):
            label = "Build the siege line"
            note = f"{'Two' if doubled else 'One'} a PIP, {plain(line_cost(state))} AP each"
        case actions.BuildLines(sites=run):
            label = f"Build {len(run)} frontages of line, round to {run[-1]}"
            note = "All that one command can do"
        case actions.FillDitch() if ditch:
            label, note = f"Fill the {ditch.label}", "1 PIP"
        case actions.BuildRamp():
            label = "Extend the ramp" if state.works.at(site).ramp else "Start a ramp"
            rate = "Two sections" if doubled else "One section"
            note = f"{rate} a PIP, {RAMP_SECTION_COST} AP each"
        case actions.ThrowDown(work=work):
            what = "the siege line" if work is Work.LINE else "a section of ramp"
            label, note = f"Throw down {what}", "1 PIP"
        case _:
            label, note = "Build a temporary wall", f"1 PIP, {TEMPORARY_WALL_COST} AP"
    return Button(label, option, note)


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
    group = next(each for each in alike(everyone) if each[0].key == who.value)
    size = choose_number(
        picked, "size", "How many", range(1, min(len(group), LARGEST_GROUP) + 1), 1
    )
    is_paid = group[0].party is state.active and bool(state.pips)
    pips = choose_number(
        picked if is_paid else {}, "pips", "PIPs", range(MOST_PIPS + 1), int(is_paid)
    )
    keys = tuple(each.key for each in group[: int(size.value)])
    orders: dict[str, Action] = {}
    if site != KEEP and (sallying or is_gate):
        orders["Sally from here"] = actions.Sally(elements=keys, gate=site)
    for zone, label in _DESTINATIONS.items():
        if group[0].to(zone, site) != group[0]:
            orders[label] = actions.Move(elements=keys, zone=zone, site=site, pips=int(pips.value))
    orders["Take off as lost"] = actions.Move(elements=keys, zone=Zone.DEAD, pips=0)
    buttons = [Button(name, it) for name, order in orders.items() if (it := consider(state, order))]
    return Moves(
        choices=[who, size, pips] if is_paid else [who, size],
        allowed=[each for each in buttons if not each.option.objection],
        barred=[each for each in buttons if each.option.objection],
    )
