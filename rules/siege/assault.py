"""S12 to S15: an attack on a section, its breach, or the keep."""

from dataclasses import replace

from rules.dice import Dice
from rules.game import Waiver
from rules.reasons import Refusal
from rules.results import Party
from rules.siege import clash, factors
from rules.siege.actions import Assault
from rules.siege.combat import STRIKER_WINS
from rules.siege.engineering import ramp_to_go
from rules.siege.events import Entered, Fought
from rules.siege.factors import PERMANENT, Approach, Position
from rules.siege.fortress import KEEP
from rules.siege.movement import check_ditch, check_may_hold, check_way_in
from rules.siege.options import Matchup, Option
from rules.siege.state import Element, Siege, Step, Zone
from rules.troops import Grade, TroopType


def open_wagon(state: Siege, site: int) -> Element | None:
    """S12: a war wagon here that has made its enemy recoil or flee."""
    return next((each for each in state.at(site, Party.ATTACKER) if each.opened), None)


def best_approach(state: Siege, attacker: Element, site: int) -> Approach:
    position, troop_type = clash.position_at(state, site), state.unit(attacker).type
    if position is Position.BREACH:
        return Approach.BREACH
    if troop_type is TroopType.WAR_WAGONS:
        return Approach.WAR_WAGON
    if ramp_to_go(state, site) <= 0:
        return Approach.RAMP
    if troop_type is not TroopType.WARBAND and open_wagon(state, site):
        return Approach.WAR_WAGON
    return Approach.LADDER


def overlaps_at(state: Siege, site: int) -> int:
    """S14: defenders on the standing sections either side, with no enemy of their own."""
    return sum(
        clash.position_at(state, each) in PERMANENT
        and state.is_held_by(each, Party.DEFENDER)
        and not any(enemy.zone is Zone.FOOT for enemy in state.at(each, Party.ATTACKER))
        for each in state.fortress.neighbours(site)
    )


def opponents(state: Siege, action: Assault) -> tuple[Element, Element | None]:
    """The attacker at the foot of the section, and the defender on it if there is one."""
    site = action.site
    state.fortress.check_site(site)
    attacker = state.element(action.attacker, Party.ATTACKER).to_foot_of(site)
    defender = state.holder(site)
    if defender and defender.party is Party.ATTACKER:
        raise Refusal(f"The attackers already hold {state.fortress.name(site)}.", field="site")
    if action.defender:
        defender = state.element(action.defender, Party.DEFENDER).to(Zone.WALL, site)
        if defender.unit in state.setup.field_army:
            raise Refusal("The field army stays outside the walls.", "S2", field="defender")
    return attacker, defender


def matchup(state: Siege, action: Assault, attacker: Element, defender: Element) -> Matchup:
    conditions = action.conditions or replace(
        clash.conditions_between(state, attacker, defender),
        overlaps=overlaps_at(state, action.site),
    )
    wagon = open_wagon(state, action.site) if action.approach is Approach.WAR_WAGON else None
    contest = factors.assault(
        clash.fighter(state, attacker),
        clash.fighter(state, defender),
        clash.position_at(state, action.site),
        action.approach,
        conditions,
        state.setup.settings,
        state.unit(wagon).grade if wagon else Grade.SUPERIOR,
    )
    return Matchup(attacker, defender, conditions, contest)


def weigh(state: Siege, action: Assault, waiver: Waiver) -> Option:
    """An assault that nobody opposes needs no dice."""
    attacker, defender = opponents(state, action)
    _check_way(state, action, waiver)
    clash.check_fresh(state, waiver, attacker)
    if defender is None:
        return Option(action)
    clash.check_fresh(state, waiver, defender)
    clash.check_testudo(state, attacker, defender, action.conditions, waiver)
    if defender != state.holder(action.site):
        check_may_hold(state, defender, action.site, waiver)
    return clash.option(state, action, matchup(state, action, attacker, defender))


def assault(state: Siege, action: Assault, dice: Dice, waiver: Waiver) -> Fought | Entered:
    site, approach, option = action.site, action.approach, weigh(state, action, waiver)
    frontage = state.works.at(site)
    frontages = {site: replace(frontage, assaulted=True)} if frontage.collapsed else {}
    if (sides := option.matchup) is None:
        winner = _gain(state, state.elements[action.attacker].to_foot_of(site), site)
        return Entered(element=winner, site=site, approach=approach, frontages=frontages)
    holder = state.holder(site)
    relieved = [holder.to(Zone.INSIDE)] if holder and holder != sides.target else []
    thrown = clash.throw_both(state, option, dice, f"fight/{len(state.fought)}")
    scores, outcome = clash.settle(sides.contest, thrown)
    striker, target = clash.suffer(
        sides.striker, sides.target, outcome, from_ladder=approach is Approach.LADDER
    )
    if outcome in STRIKER_WINS:
        striker = _gain(state, striker, site)
    return Fought(
        step=Step.ASSAULT,
        striker=striker.key,
        target=target.key,
        throw=scores,
        outcome=outcome,
        placed=(*relieved, target, striker),
        site=site,
        approach=approach,
        frontages=frontages,
    )


def _check_way(state: Siege, action: Assault, waiver: Waiver) -> None:
    site, approach, attacker = action.site, action.approach, state.elements[action.attacker]
    troop_type = state.unit(attacker).type
    factors.check_approach(troop_type, clash.position_at(state, site), approach, waiver)
    if approach is Approach.RAMP and ramp_to_go(state, site) > 0:
        waiver(f"No finished ramp reaches {state.fortress.name(site)}.", "S12")
    is_wagon = troop_type is TroopType.WAR_WAGONS
    if approach is Approach.WAR_WAGON and not is_wagon and not open_wagon(state, site):
        waiver("No war wagon here has made its enemy recoil or flee.", "S12")
    if is_wagon and attacker.key in state.shot:
        waiver("That engine has already been used in this go.", "S9")
    if site == KEEP:
        check_way_in(state, attacker, waiver)
    else:
        check_ditch(state, site, waiver, troop_type)


def _gain(state: Siege, attacker: Element, site: int) -> Element:
    """S15: the winner gains the section, but a war wagon stays outside and opens the way."""
    if state.unit(attacker).type is TroopType.WAR_WAGONS:
        return replace(attacker, opened=True)
    return attacker.to(Zone.WALL, site)
