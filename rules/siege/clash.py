"""What assaults, fights and shooting share: the plan's evidence, the roll, and S15's results."""

from dataclasses import replace

from rules.dice import Dice
from rules.game import Waiver
from rules.offers import Throw
from rules.results import Party
from rules.siege.actions import Action
from rules.siege.combat import Contest, Outcome, Pair
from rules.siege.events import Cost, Scores
from rules.siege.factors import Conditions, Fighter, Position, can_form_testudo, keeps_off_walls
from rules.siege.fortress import KEEP, SectionKind
from rules.siege.options import Matchup, Option
from rules.siege.setup import Purpose
from rules.siege.state import Element, Siege, Zone
from rules.troops import Grade, Trait, TroopType, Unit

RECOILS_TO_FLEE = 2
_AT_THE_WALL = (Zone.WALL, Zone.FOOT)


def fighter(state: Siege, element: Element) -> Fighter:
    """C9: on the walls, a campaign garrison's mounted and pikes serve as Ax(I)."""
    unit = state.unit(element)
    garrison = state.setup.purpose is not Purpose.SIEGE and element.party is Party.DEFENDER
    if garrison and element.zone is Zone.WALL and keeps_off_walls(unit.type):
        return Fighter(type=TroopType.AUXILIA, grade=Grade.INFERIOR, general=bool(unit.role))
    return Fighter(
        type=unit.type,
        grade=unit.grade,
        general=bool(unit.role),
        ram=Trait.RAM in unit.traits,
        pavise=Trait.PAVISE in unit.traits,
    )


def position_at(state: Siege, site: int) -> Position:
    frontage = state.works.at(site)
    if frontage.collapsed:
        return Position.TEMPORARY_WALL if frontage.temporary_wall else Position.BREACH
    if site == KEEP:
        return Position.KEEP
    is_gatehouse = state.fortress.section(site).kind is SectionKind.GATEHOUSE
    return Position.GATEHOUSE if is_gatehouse else Position.WALL


def is_near_tower(state: Siege, element: Element) -> bool:
    """S14: on or at the foot of a section that is, or is next to, a tower held by friends."""
    site = element.site
    if not site or element.zone not in _AT_THE_WALL:
        return False
    for each in state.fortress.towers_by(site):
        if not state.works.at(each).collapsed:
            holder = element if each == site and element.zone is Zone.WALL else state.holder(each)
            if holder and holder.party is element.party:
                return True
    return False


def in_testudo(state: Siege, element: Element) -> bool:
    """Those allowed it are taken to use it under the walls, and not elsewhere."""
    under_walls = element.party is Party.ATTACKER and element.zone is not Zone.WALL
    return under_walls and _allowed_testudo(state.unit(element))


def _allowed_testudo(unit: Unit) -> bool:
    return Trait.TESTUDO in unit.traits and can_form_testudo(unit.type)


def conditions_between(state: Siege, striker: Element, target: Element) -> Conditions:
    on_a_section = target.party is Party.DEFENDER and target.zone is Zone.WALL and target.site
    return Conditions(
        striker_testudo=in_testudo(state, striker),
        target_testudo=in_testudo(state, target),
        striker_near_tower=is_near_tower(state, striker),
        target_near_tower=is_near_tower(state, target),
        upslope=bool(
            on_a_section and not striker.is_within and state.fortress.section(on_a_section).upslope
        ),
        stoned=target.key in state.stoned,
    )


def check_testudo(
    state: Siege, striker: Element, target: Element, conditions: Conditions | None, waiver: Waiver
) -> None:
    if conditions is None:
        return
    for element, uses in (striker, conditions.striker_testudo), (target, conditions.target_testudo):
        if uses and not _allowed_testudo(state.unit(element)):
            waiver(f"The army list does not allow testudo for {state.unit(element).name}.", "S14")


def check_fresh(state: Siege, waiver: Waiver, *elements: Element) -> None:
    for element in elements:
        if element.key in state.fought:
            waiver(f"That element of {state.unit(element).name} has fought in this go.", "S15")


def option(state: Siege, action: Action, matchup: Matchup, cost: Cost | None = None) -> Option:
    """A die for each side, asked for by its name."""
    throws = tuple(Throw(state.unit(each).name) for each in (matchup.striker, matchup.target))
    odds = {outcome.value: in_36 / 36 for outcome, in_36 in matchup.contest.chances.items()}
    return Option(action, throws, odds, matchup=matchup, cost=cost)


def throw_both(state: Siege, option: Option, dice: Dice, purpose: str) -> Pair:
    striker, target = option.dice
    return (
        dice.d6(f"{state.moment}/{purpose}/striker", striker.label),
        dice.d6(f"{state.moment}/{purpose}/target", target.label),
    )


def settle(contest: Contest, thrown: Pair) -> tuple[Scores, Outcome]:
    totals, outcome = contest.settle(thrown)
    return Scores(dice=thrown, factors=contest.factors, totals=totals), outcome


def recoil(element: Element, *, from_ladder: bool = False) -> Element:
    """S15: an attacker flees to its lines on its second recoil, or its first from a ladder."""
    if element.party is Party.DEFENDER:
        return element.to(Zone.INSIDE) if element.zone is Zone.WALL else element
    if from_ladder or element.recoils + 1 >= RECOILS_TO_FLEE:
        fled = element.to(Zone.LINES, element.site) if element.site else element.to(Zone.CAMP)
        return replace(fled, recoils=0)
    back = element.to(Zone.FOOT, element.site) if element.zone is Zone.WALL else element
    return replace(back, recoils=element.recoils + 1, opened=False)


def suffer(
    striker: Element, target: Element, outcome: Outcome, *, from_ladder: bool = False
) -> tuple[Element, Element]:
    """Both elements as the outcome leaves them."""
    match outcome:
        case Outcome.TARGET_DESTROYED:
            return striker, target.to(Zone.DEAD)
        case Outcome.TARGET_RECOILS:
            return striker, recoil(target)
        case Outcome.STRIKER_RECOILS:
            return recoil(striker, from_ladder=from_ladder), target
        case Outcome.STRIKER_DESTROYED:
            return striker.to(Zone.DEAD), target
    return striker, target
