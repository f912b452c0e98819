"""What can be done now, section by section.

This only proposes. Each proposal is weighed by the rule that would decide it, so no condition is
stated twice. Like elements are proposed once, and a move is of all of them, for one PIP. A smaller
group, another price, payer or defender, and conditions read from the table are variations that
`play.consider` weighs in the same way. Ranges and distances are the table's affair.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from rules.game import enforce
from rules.reasons import Refusal
from rules.results import Party
from rules.siege import actions
from rules.siege.actions import Action, Work
from rules.siege.assault import best_approach
from rules.siege.bombardment import weapon_of
from rules.siege.clash import position_at
from rules.siege.engineering import run_of_line, work_rate
from rules.siege.factors import approaches, can_assault
from rules.siege.fortress import KEEP
from rules.siege.movement import may_hold
from rules.siege.options import Option
from rules.siege.play import KINDS, consider, is_the_moment, weigh
from rules.siege.setup import Purpose
from rules.siege.shooting import can_shoot
from rules.siege.state import AT_A_FRONTAGE, Element, Siege, Step, Zone

Keys = tuple[str, ...]
Group = tuple[Element, Keys]  # the first of some like elements, and the keys of them all
Proposal = tuple[Action, Keys]


def offers(state: Siege) -> list[Option]:
    return [option for options in by_site(state).values() for option in options]


def by_site(state: Siege, kinds: Collection[str] = KINDS) -> dict[int | None, list[Option]]:
    """The offers at each section, and at KEEP for the keep and streets. None has the rest.

    A full siege has a thousand or two, so a page does well to name the `kinds` that it draws.
    """
    groups = groups_of(state)
    return {
        site: [
            option
            for action, keys in proposals(state, site, groups, kinds)
            if (option := _if_allowed(state, action, keys))
        ]
        for site in (None, *state.present)
    }


def options_at(state: Siege, site: int | None, kinds: Collection[str] = KINDS) -> list[Option]:
    """One entry of `by_site`, together with what the table could do there by overriding a rule."""
    return [
        replace(option, alike=keys)
        for action, keys in proposals(state, site, groups_of(state), kinds)
        if (option := consider(state, action))
    ]


def moves_of(state: Siege, keys: Keys, site: int | None, pips: int | None) -> list[Option]:
    """Where a group could go from a section, for so many PIPs or else as a correction."""
    first = state.elements[keys[0]]
    orders: list[Action] = [
        actions.Correct(elements=keys, zone=zone, site=site)
        if pips is None
        else actions.Move(elements=keys, zone=zone, site=site, pips=pips * (zone is not Zone.DEAD))
        for zone in Zone
        if first.to(zone, site) != first
    ]
    if site and pips is not None:
        orders.insert(0, actions.Sally(elements=keys, gate=site))
    return [option for order in orders if (option := consider(state, order))]


def could_defend(state: Siege, site: int) -> list[Element]:
    """Whoever an assault may name as its defender: the holder first, and then those inside."""
    holder = state.holder(site)
    inside = (each for each in state.living(Party.DEFENDER) if each.zone is Zone.INSIDE)
    able = alike((each for each in inside if may_hold(state, each, site)), state.fought)
    return [*filter(None, [holder]), *(group[0] for group in able)]


def alike(elements: Iterable[Element], used: Sequence[str] = ()) -> list[list[Element]]:
    """Elements that nobody could tell apart, but for whether they are among the `used`."""
    groups: dict[object, list[Element]] = {}
    for each in elements:
        marks = each.unit, each.zone, each.site, each.recoils, each.opened, each.key in used
        groups.setdefault(marks, []).append(each)
    return list(groups.values())


def groups_of(state: Siege) -> list[Group]:
    living = (each for each in state.elements.values() if each.zone is not Zone.DEAD)
    return [
        (group[0], tuple(each.key for each in group))
        for fought_alike in alike(living, state.fought)
        for shot_alike in alike(fought_alike, state.shot)
        for group in alike(shot_alike, state.moved)
    ]


def _if_allowed(state: Siege, action: Action, keys: Keys) -> Option | None:
    try:
        return replace(weigh(state, action, enforce), alike=keys)
    except Refusal:
        return None


def proposals(
    state: Siege, site: int | None, groups: Sequence[Group], kinds: Collection[str]
) -> Iterator[Proposal]:
    for action in _in_general(state) if site is None else _works(state, site):
        if action.kind in kinds:
            yield action, ()
    yield from by_troops(state, site, groups, kinds)


def by_troops(
    state: Siege, site: int | None, groups: Sequence[Group], kinds: Collection[str]
) -> Iterator[Proposal]:
    for kind, propose in _BY_TROOPS.items():
        if kind in kinds and is_the_moment(state, kind):
            yield from propose(state, site, groups)


def _in_general(state: Siege) -> Iterator[Action]:
    """In a campaign the siege is lifted on the map, so its attackers can only call off a game."""
    yield from (actions.ThrowPips(), actions.EndGo(), actions.LeaveBreach())
    yield from (actions.MarchOut(), actions.Flee(cut_off={}), actions.Flee())
    yield from (actions.Surrender(), actions.CallOff())
    if state.setup.purpose is Purpose.SIEGE:
        yield actions.GiveUp()


def _works(state: Siege, site: int) -> Iterator[Action]:
    """Those of the side whose go it is, or the temporary wall that is offered at a collapse."""
    if state.active is Party.DEFENDER or state.offer is not None:
        yield actions.BuildTemporaryWall(site=site)
        yield actions.BuildTemporaryWall(site=site, manned=False)
        yield actions.ThrowDown(site=site, work=Work.LINE)
        yield actions.ThrowDown(site=site, work=Work.RAMP)
        return
    yield actions.BuildRamp(site=site)
    yield actions.FillDitch(site=site)
    run = run_of_line(state, site) or (site,)
    for sites in dict.fromkeys([run[:1], run[: work_rate(state)], run]):
        yield actions.BuildLines(sites=sites)


def _moves(state: Siege, site: int | None, groups: Sequence[Group]) -> Iterator[Proposal]:
    """Both sides deploy for nothing. After that it is the side with the PIPs that moves."""
    pips = 0 if state.step is Step.DEPLOYMENT else 1
    zones: Sequence[Zone] = AT_A_FRONTAGE
    if not site:
        zones = (Zone.WALL, Zone.INSIDE) if site == KEEP else (Zone.CAMP, Zone.FIELD)
    for (first, keys), zone in product(groups, zones):
        to = site if zone in AT_A_FRONTAGE else None
        is_there = zone is first.zone and to in (None, first.site)
        if not is_there and (first.party is state.active or not pips):
            movers = keys[:1] if zone is Zone.WALL else keys
            yield actions.Move(elements=movers, zone=zone, site=to, pips=pips), keys


def _sallies(state: Siege, site: int | None, groups: Sequence[Group]) -> Iterator[Proposal]:
    if site and site in state.fortress.gates:
        for first, keys in groups:
            if first.party is Party.DEFENDER:
                yield actions.Sally(elements=keys, gate=site), keys


def _manned_walls(state: Siege, site: int | None, groups: Sequence[Group]) -> Iterator[Proposal]:
    if site and state.works.at(site).is_breach:
        for first, keys in groups:
            if first.party is Party.DEFENDER and first.zone is Zone.INSIDE:
                yield actions.BuildTemporaryWall(site=site, holder=first.key), keys


def _bombardments(state: Siege, site: int | None, groups: Sequence[Group]) -> Iterator[Proposal]:
    for first, keys in groups:
        if site is not None and first.party is state.active and weapon_of(state.unit(first)):
            yield actions.Bombard(engine=first.key, site=site), keys


def _assaults(state: Siege, site: int | None, groups: Sequence[Group]) -> Iterator[Proposal]:
    """Each group's best way in comes first."""
    if site is None or site not in state.fortress.sites:
        return
    ways = approaches(position_at(state, site))
    for first, keys in groups:
        if first.party is Party.ATTACKER and can_assault(state.unit(first).type):
            best = best_approach(state, first, site)
            for way in (best, *(each for each in ways if each is not best)):
                yield actions.Assault(attacker=first.key, site=site, approach=way), keys


def _shots(state: Siege, site: int | None, groups: Sequence[Group]) -> Iterator[Proposal]:
    for target, (first, keys) in _enemies(site, groups):
        if can_shoot(state.unit(first)):
            yield actions.Shoot(shooter=first.key, target=target.key), keys


def _fights(state: Siege, site: int | None, groups: Sequence[Group]) -> Iterator[Proposal]:
    for target, (first, keys) in _enemies(site, groups):
        yield actions.Fight(striker=first.key, target=target.key), keys


def _enemies(site: int | None, groups: Sequence[Group]) -> Iterator[tuple[Element, Group]]:
    """A shot or a fight belongs to the place where its target stands."""
    for target, _ in groups:
        if site == (KEEP if target.zone is Zone.INSIDE else target.site):
            yield from ((target, each) for each in groups if each[0].party is not target.party)


_BY_TROOPS = {
    "move": _moves,
    "sally": _sallies,
    "build-temporary-wall": _manned_walls,
    "bombard": _bombardments,
    "assault": _assaults,
    "shoot": _shots,
    "fight": _fights,
}
