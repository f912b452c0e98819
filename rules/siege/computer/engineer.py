"""The besieger's works and bombardment, in a game or in a campaign's blockade."""

from collections.abc import Iterator
from decimal import Decimal

from rules.results import Party
from rules.siege.actions import Bombard, BuildLines, BuildRamp, FillDitch
from rules.siege.bombardment import Weapon, chances_at
from rules.siege.deployment import progress
from rules.siege.engineering import can_start_line, line_cost, ramp_to_go, work_rate
from rules.siege.fortress import KEEP, RAMP_SECTION_COST
from rules.siege.movement import is_ditched
from rules.siege.pips import FREE
from rules.siege.state import Siege
from rules.troops import TroopType


def point_of_attack(state: Siege) -> int:
    """Where most has been done, which in a game taken over from players may be anywhere."""
    best = state.weak_point
    most = progress(state.works.at(best))
    for site, frontage in state.works.frontages.items():
        if (done := progress(frontage)) > most and site != KEEP:
            best, most = site, done
    return best


def ramp_price(state: Siege, site: int) -> Decimal:
    """What it would cost to finish the ramp that a site still needs."""
    if (site == KEEP and not state.fortress.keep) or state.works.at(site).collapsed:
        return FREE
    return RAMP_SECTION_COST * ramp_to_go(state, site)


def wants_ramp(state: Siege, site: int, kept_back: Decimal = FREE) -> bool:
    return 0 < ramp_price(state, site) <= state.reserves[Party.ATTACKER] - kept_back


def fill(state: Siege, site: int) -> FillDitch | None:
    return FillDitch(site=site) if is_ditched(state, site) else None


def ramp(state: Siege, site: int, kept_back: Decimal = FREE) -> BuildRamp | FillDitch | None:
    """Never a ramp that there are not the points to finish."""
    if site in state.ramped or site in state.filled or not wants_ramp(state, site, kept_back):
        return None
    return fill(state, site) or BuildRamp(site=site)


def lines(state: Siege, kept_back: Decimal = FREE) -> BuildLines | None:
    """As much line as the command with most PIPs can build, working round the ring."""
    fortress, cost = state.fortress, line_cost(state)
    spare = state.reserves[Party.ATTACKER] - kept_back
    if cost > max(spare, FREE):
        return None
    gaps = state.works.gaps(fortress)
    site = next((gap for gap in gaps if can_start_line(state, gap)), None)
    if site is None:
        return None
    most = max(state.pips.values()) * work_rate(state)
    most = min(most, int(spare // cost)) if cost else most
    sites = [site]
    while len(sites) < most:
        ends = (*fortress.neighbours(sites[-1]), *fortress.neighbours(site))
        onward = next((each for each in ends if each in gaps and each not in sites), None)
        if onward is None:
            break
        sites.append(onward)
    return BuildLines(sites=tuple(sites))


def bombard(state: Siege, site: int, facing: int) -> Bombard | None:
    return next(bombardments(state, site, facing), None)


def bombardments(state: Siege, site: int, facing: int) -> Iterator[Bombard]:
    """Shots at a site by artillery at or beside `facing`, unless they are futile or hit friends."""
    used, artillery = state.shot + state.fought, TroopType.ARTILLERY
    for each in (facing, *state.fortress.neighbours(facing)):
        for engine in state.at(each, Party.ATTACKER):
            if state.unit(engine).type is artillery and engine.key not in used:
                futile = not chances_at(state, site, Weapon.ARTILLERY)
                if futile or state.is_held_by(site, Party.ATTACKER):
                    return
                yield Bombard(engine=engine.key, site=site)
