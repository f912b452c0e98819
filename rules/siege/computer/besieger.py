"""The attacker closes the lines, works at one stretch of wall, storms it, and goes for the keep."""

from collections.abc import Iterator

from rules.results import Party
from rules.siege import assault
from rules.siege.actions import Action, Assault, Bombard, CallOff, GiveUp, ThrowPips
from rules.siege.bombardment import Weapon, chances_at, weapon_of
from rules.siege.computer import advance, engineer
from rules.siege.computer.judgement import (
    Plan,
    good_fight,
    in_reserve,
    is_worthwhile,
    on_the_ring,
    on_the_ring_in,
    rest_of_go,
    volleys,
)
from rules.siege.factors import Approach
from rules.siege.fortress import KEEP
from rules.siege.movement import is_ditched
from rules.siege.setup import Purpose
from rules.siege.state import Element, Siege, Step, Zone
from rules.troops import TroopType

# After so many bounds with nobody killed and no wall hit, the attack has failed.
PATIENCE = 15
# With fewer chances in 36 of a hit than this, a ram does better to fight the wall's defenders.
WORTH_RAMMING = 9
# How many unmanned sections are gone for at once.
FEINTS = 2


def ideas(state: Siege) -> Iterator[Action]:
    if state.step in (Step.DEPLOYMENT, Step.PIPS):
        return filter(None, (_withdrawal(state), ThrowPips()))
    return rest_of_go(state, _AGAINST_A_SALLY if state.setup.purpose is Purpose.SALLY else _PLANS)


def _withdrawal(state: Siege) -> Action | None:
    purpose = state.setup.purpose
    if state.bound - state.last_blow > PATIENCE:
        return GiveUp() if purpose is Purpose.SIEGE else CallOff()
    is_spent = purpose is Purpose.ASSAULT and state.losses and not state.tally.can_bear
    return CallOff() if is_spent and not state.at(KEEP, Party.ATTACKER) else None


def _spend_pips(state: Siege) -> Iterator[Action]:
    if not any(state.pips.values()):
        return
    point, inside = engineer.point_of_attack(state), len(state.at(KEEP, Party.ATTACKER))
    front = (point, *state.fortress.neighbours(point))
    if inside and (work := engineer.ramp(state, KEEP)):
        yield work
    for site in front:
        if move := advance.press_inside(state, site):
            yield move
    # Points are kept for the ramps that matter most: one at the keep, then one at the wall.
    for_ramps = engineer.ramp_price(state, KEEP) + engineer.ramp_price(state, point)
    unhurried = state.setup.bound_limit is None
    if unhurried and (line := engineer.lines(state, for_ramps)):
        yield line
    if inside < advance.ENOUGH_INSIDE:
        yield from _outflank(state, front)
        yield from _approach(state, front)
    if not unhurried and (line := engineer.lines(state, for_ramps)):
        yield line
    if move := advance.artillery(state, point):
        yield move
    if unhurried and (move := advance.picket(state)):
        yield move


def _approach(state: Siege, front: tuple[int, ...]) -> Iterator[Action]:
    """The flanks are attacked too, so that their defenders cannot overlap the centre."""
    kept_back = engineer.ramp_price(state, KEEP)
    wagons = advance.has_wagons(state)
    for site in front:
        if action := engineer.ramp(state, site, kept_back):
            yield action
        engine = advance.wagon_at(state, site) if wagons else None
        if wagons and (move := advance.wagon(state, site, engine)):
            yield move
        if (engine or state.works.at(site).is_breach) and (filling := engineer.fill(state, site)):
            yield filling
        held = state.is_held_by(site, Party.DEFENDER)
        if move := advance.column(
            state, site, held and engineer.wants_ramp(state, site, kept_back)
        ):
            yield move
        kept_back += engineer.ramp_price(state, site)


def _outflank(state: Siege, front: tuple[int, ...]) -> Iterator[Action]:
    """A garrison too small to line its walls is also attacked where it is not."""
    ring, lost = state.fortress.ring, state.losses
    if sum([unit.count - lost.get(unit.key, 0) for unit in state.setup.defenders]) > len(ring):
        return
    bare = [s for s in ring if s not in front and not state.is_held_by(s, Party.DEFENDER)]
    bare.sort(key=lambda site: not state.at(site, Party.ATTACKER))
    for site in bare[:FEINTS]:
        if move := advance.press_inside(state, site) or advance.column(state, site, wait=False):
            yield move


def _bombard(state: Siege) -> Iterator[Action]:
    point = engineer.point_of_attack(state)
    return engineer.bombardments(state, point, point)


def _batter(state: Siege) -> Iterator[Action]:
    if not advance.has_wagons(state):
        return
    for ram in on_the_ring_in(state, Party.ATTACKER, Zone.FOOT):
        if ram.site and weapon_of(state.unit(ram)) is Weapon.RAM:
            promising = chances_at(state, ram.site, Weapon.RAM) >= WORTH_RAMMING
            friends_on_it = state.is_held_by(ram.site, Party.ATTACKER)
            if promising and not friends_on_it and _is_ready(state, ram, ram.site):
                yield Bombard(engine=ram.key, site=ram.site)


def _is_ready(state: Siege, element: Element, site: int) -> bool:
    unit = state.unit(element)
    if element.key in state.fought or site in state.filled:
        return False
    if unit.type is TroopType.WAR_WAGONS:
        return element.key not in state.shot and not is_ditched(state, site)
    return advance.storms(state, unit, site)


def _storm(state: Siege) -> Iterator[Action]:
    if inside := state.at(KEEP, Party.ATTACKER):
        yield from _storm_the_keep(state, inside)
        if len(inside) >= advance.ENOUGH_INSIDE:
            return
    # Whoever at the foot of a section has the best way up it goes first.
    waiting = on_the_ring_in(state, Party.ATTACKER, Zone.FOOT)
    ready = [each for each in waiting if each.site and _is_ready(state, each, each.site)]
    for element in sorted(ready, key=lambda each: each.opened or _climbs_by_ladder(state, each)):
        if element.site and (action := _assault(state, element, element.site)):
            yield action


def _climbs_by_ladder(state: Siege, element: Element) -> bool:
    return assault.best_approach(state, element, element.site or KEEP) is Approach.LADDER


def _assault(state: Siege, element: Element, site: int) -> Assault | None:
    holder = state.holder(site)
    if holder and (holder.party is Party.ATTACKER or holder.key in state.fought):
        return None
    if not _is_ready(state, element, site) or (element.opened and not holder):
        return None
    approach = assault.best_approach(state, element, site)
    action = Assault(attacker=element.key, site=site, approach=approach)
    if holder is None:
        return action
    if approach is Approach.LADDER and engineer.wants_ramp(state, site) and site == KEEP:
        return None
    # One win at the keep ends the siege, which is worth many of the losses that can be borne.
    worth = max(1, state.tally.can_bear // 2) if site == KEEP else 1
    contest = assault.matchup(state, action, element, holder).contest
    return action if is_worthwhile(contest, worth) else None


def _storm_the_keep(state: Siege, inside: list[Element]) -> Iterator[Action]:
    """With no keep, or none that can be stormed, the place must be cleared street by street."""
    fresh = [each for each in inside if each.key not in state.fought]
    if state.fortress.keep:
        climber = next((each for each in fresh if advance.climbs(state.unit(each))), None)
        if climber and (action := _assault(state, climber, KEEP)):
            yield action
        holder = state.holder(KEEP)
        if engineer.wants_ramp(state, KEEP) or (holder and holder.key in state.fought):
            return
    if not fresh:
        return
    for target in state.living(Party.DEFENDER):
        if target.is_within and target.site != KEEP and target.key not in state.fought:
            if fight := good_fight(state, fresh[0], target):
                yield fight
            return


def _repel(state: Siege) -> Iterator[Action]:
    """Sallying defenders are set on by whoever is there, or by fresh troops from the camp."""
    for target in on_the_ring(state, Party.DEFENDER):
        if target.zone is Zone.WALL or not target.site or target.key in state.fought:
            continue
        for guard in state.at(target.site, Party.ATTACKER):
            can_reach = not guard.is_within and not state.unit(guard).type.is_engine
            if can_reach and (fight := good_fight(state, guard, target)):
                yield fight
        troops = in_reserve(state, Party.ATTACKER, lambda u: not (u.role or u.type.is_engine))
        if (fresh := next(troops, None)) and (fight := good_fight(state, fresh, target, pips=1)):
            yield fight


_PLANS: tuple[tuple[Step, Plan], ...] = (
    (Step.WORKS, _spend_pips),
    (Step.BOMBARDMENT, _bombard),
    (Step.RAMS, _batter),
    (Step.SHOOTING, volleys),
    (Step.ASSAULT, _storm),
    (Step.SALLY, _repel),
)
_AGAINST_A_SALLY: tuple[tuple[Step, Plan], ...] = ((Step.SHOOTING, volleys), (Step.SALLY, _repel))
