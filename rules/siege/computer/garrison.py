"""The defender mans what is threatened, shoots, strikes back, and gives up a hopeless place."""

from collections.abc import Callable, Iterator
from itertools import islice

from rules.results import Party
from rules.siege.actions import (
    Action,
    BuildTemporaryWall,
    CallOff,
    LeaveBreach,
    Move,
    Sally,
    Surrender,
    ThrowDown,
    ThrowPips,
    Work,
)
from rules.siege.bombardment import Target, Weapon, chances, full_factor, weapon_of
from rules.siege.computer.judgement import (
    Plan,
    can_move,
    good_fight,
    in_reserve,
    on_the_ring,
    on_the_ring_in,
    one_command,
    rest_of_go,
    volleys,
)
from rules.siege.deployment import may_stand_on_walls
from rules.siege.fortress import KEEP, TEMPORARY_WALL_COST
from rules.siege.setup import Purpose
from rules.siege.state import WITHIN, Element, Siege, Step, Zone
from rules.troops import Unit

SALLY_PARTY = 3
SALLY_BOUNDS = 4
# So many attackers in the streets of a place with no keep cannot be put out again.
STREETS_LOST = 5
EVENS = 18  # in 36


def answer_offer(state: Siege, site: int) -> Action:
    can_pay = state.reserves[Party.DEFENDER] >= TEMPORARY_WALL_COST
    too_late = state.works.at(site).assaulted or site in state.walled
    if too_late or not can_pay:
        return LeaveBreach()
    return BuildTemporaryWall(site=site, manned=_is_worth_manning(state, site))


def _is_worth_manning(state: Siege, site: int) -> bool:
    """Not if artillery is likely to bring it down on its holder before anybody can assault it."""
    if any(map(_is_closing, state.at(site, Party.ATTACKER))):
        return True
    settings = state.setup.settings
    wall = full_factor(Target.TEMPORARY_WALL, Weapon.ARTILLERY, settings)
    weapons = {weapon_of(state.unit(each)) for each in state.living(Party.ATTACKER)}
    return Weapon.ARTILLERY not in weapons or chances(wall, settings.bombardment) < EVENS


def ideas(state: Siege) -> Iterator[Action]:
    if state.step not in (Step.DEPLOYMENT, Step.PIPS):
        yield from rest_of_go(state, _PLANS)
        return
    if is_hopeless(state):
        yield Surrender()
    if state.setup.purpose is Purpose.SALLY and state.bound > SALLY_BOUNDS:
        yield CallOff()
    yield ThrowPips()


def is_hopeless(state: Siege) -> bool:
    """The enemy is inside in strength, and there is no wearing him down before the end."""
    inside = len(state.at(KEEP, Party.ATTACKER))
    if not inside:
        return False
    keep = state.fortress.keep
    if keep and (state.works.at(KEEP).ramp < state.fortress.ramp_length or state.ways_out):
        return False  # the keep may hold yet, or more will get away by flight than on terms
    if (can_bear := state.tally.can_bear) < 2:
        return False
    left = len(state.living(Party.DEFENDER))
    return can_bear >= left // 3 if keep else inside >= min(STREETS_LOST, left)


def _man_the_walls(state: Siege) -> Iterator[Action]:
    if not any(state.pips.values()):
        return
    threatened = {each.site for each in on_the_ring(state, Party.ATTACKER) if _is_closing(each)}
    for site in state.fortress.sites:
        if (site == KEEP or site in threatened) and state.holder(site) is None:
            relief = next(in_reserve(state, Party.DEFENDER, _fit_for(state, site)), None)
            if relief := relief or _from_a_quiet_section(state, threatened):
                yield Move(elements=(relief.key,), zone=Zone.WALL, site=site)


def _is_closing(attacker: Element) -> bool:
    return attacker.zone is not Zone.LINES


def _fit_for(state: Siege, site: int) -> Callable[[Unit], bool]:
    return lambda unit: (
        may_stand_on_walls(state.setup, Party.DEFENDER, unit) and (site == KEEP or not unit.role)
    )


def _from_a_quiet_section(state: Siege, threatened: set[int | None]) -> Element | None:
    for element in on_the_ring(state, Party.DEFENDER):
        is_idle = element.zone is Zone.WALL and element.site not in threatened
        able = may_stand_on_walls(state.setup, Party.DEFENDER, state.unit(element))
        if is_idle and able and can_move(state, element):
            return element
    return None


def _fights(unit: Unit) -> bool:
    return not (unit.role or unit.type.is_engine)


def _strike_back(state: Siege) -> Iterator[Action]:
    on_walls = on_the_ring_in(state, Party.ATTACKER, Zone.WALL)
    targets = [e for e in on_walls + state.at(KEEP, Party.ATTACKER) if e.key not in state.fought]
    striker = next(in_reserve(state, Party.DEFENDER, _fights), None) if targets else None
    if striker and (fight := good_fight(state, striker, targets[0], pips=1)):
        yield fight


def _raid(state: Siege) -> Iterator[Action]:
    """Out of the nearest gate to burn an engine or pull down a work, and back in again."""
    raiders = [each for each in on_the_ring(state, Party.DEFENDER) if each.zone not in WITHIN]
    for raider in raiders:
        if action := _wreck(state, raider):
            yield action
    if move := _raiders_move(state, raiders):
        yield move


def _raiders_move(state: Siege, raiders: list[Element]) -> Action | None:
    free = [each for each in raiders if can_move(state, each) and each.key not in state.fought]
    if not free and (raiders or state.at(KEEP, Party.ATTACKER)):
        return None
    prize = _prize(state)
    if free:
        if prize and prize != free[0].site:
            return Move(elements=one_command(state, free), zone=Zone.LINES, site=prize)
        garrison = [each for each in free if each.unit not in state.setup.field_army]
        return Move(elements=one_command(state, garrison), zone=Zone.INSIDE) if garrison else None
    return _sally(state, prize) if prize else None


def _wreck(state: Siege, raider: Element) -> Action | None:
    site = raider.site or KEEP
    enemies = [each for each in state.at(site, Party.ATTACKER) if not each.is_within]
    for enemy in sorted(enemies, key=lambda each: not state.unit(each).type.is_engine):
        if fight := good_fight(state, raider, enemy):
            return fight
    frontage = state.works.at(site)
    if state.at(site, Party.ATTACKER) or not any(state.pips.values()):
        return None
    if frontage.ramp:
        return ThrowDown(site=site, work=Work.RAMP)
    return ThrowDown(site=site, work=Work.LINE) if frontage.line else None


def _prize(state: Siege) -> int | None:
    """Where engines or a ramp stand unguarded; in a sally, a frontage of line will do."""
    lines = []
    for site in state.fortress.ring:
        frontage = state.works.at(site)
        if len(state.present[site]) < 2 and not (frontage.ramp or frontage.line):
            continue
        enemies = state.at(site, Party.ATTACKER)
        if all(state.unit(each).type.is_engine for each in enemies):
            if enemies or frontage.ramp:
                return site
            lines += [site] * frontage.line
    return lines[0] if lines and state.setup.purpose is Purpose.SALLY else None


def _sally(state: Siege, prize: int) -> Sally | None:
    size = len(state.fortress.sections)
    gates = [gate for gate in state.fortress.gates if not state.at(gate, Party.ATTACKER)]
    party = list(islice(in_reserve(state, Party.DEFENDER, _fights), SALLY_PARTY))
    if not (gates and party):
        return None
    gate = min(gates, key=lambda gate: min((gate - prize) % size, (prize - gate) % size))
    within_a_bound = min((gate - prize) % size, (prize - gate) % size) <= 2
    if within_a_bound or state.setup.purpose is Purpose.SALLY:
        return Sally(elements=one_command(state, party), gate=gate)
    return None


_PLANS: tuple[tuple[Step, Plan], ...] = (
    (Step.WORKS, _man_the_walls),
    (Step.SHOOTING, volleys),
    (Step.ASSAULT, _strike_back),
    (Step.SALLY, _raid),
)
