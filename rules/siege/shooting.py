"""S14: distant shooting at troops."""

from dataclasses import replace

from rules.dice import Dice
from rules.game import Waiver
from rules.results import Party
from rules.siege import clash, factors
from rules.siege.actions import Shoot
from rules.siege.combat import Contest
from rules.siege.events import Shot
from rules.siege.factors import Conditions, Position, throws_stones
from rules.siege.state import Element, Siege, Zone
from rules.troops import Trait, TroopType, Unit

_SHOOTERS = (TroopType.BOWS, TroopType.ARTILLERY, TroopType.WAR_WAGONS)
_AT_THE_WALL = {Zone.WALL, Zone.FOOT}


def can_shoot(unit: Unit) -> bool:
    return unit.type in _SHOOTERS and Trait.RAM not in unit.traits


def reaches(state: Siege, shooter: Element, target: Element) -> bool:
    """The computer's ranges: artillery covers the frontages facing it, and bows the wall."""
    if not (shooter.site and target.site and can_shoot(state.unit(shooter))):
        return False
    if target.site != shooter.site and target.site not in state.fortress.neighbours(shooter.site):
        return False
    at_the_wall = {shooter.zone, target.zone} == _AT_THE_WALL
    return at_the_wall or state.unit(shooter).type is TroopType.ARTILLERY


def opponents(state: Siege, action: Shoot) -> tuple[Element, Element]:
    shooter = state.element(action.shooter)
    return shooter, state.element(action.target, shooter.party.enemy)


def conditions_for(state: Siege, shooter: Element, target: Element) -> Conditions:
    shot_back = target.key not in state.shot and reaches(state, target, shooter)
    conditions = clash.conditions_between(state, shooter, target)
    return replace(conditions, shot_back=shot_back, striker_testudo=False)


def contest(state: Siege, shooter: Element, target: Element, conditions: Conditions) -> Contest:
    return factors.shooting(
        clash.fighter(state, shooter),
        clash.fighter(state, target),
        (_cover(state, shooter), _cover(state, target)),
        conditions,
        state.setup.settings,
    )


def shoot(state: Siege, action: Shoot, dice: Dice, waiver: Waiver) -> Shot:
    shooter, target = opponents(state, action)
    conditions = action.conditions or conditions_for(state, shooter, target)
    shots = [(shooter, target), (target, shooter)] if conditions.shot_back else [(shooter, target)]
    for element, _ in shots:
        name = state.unit(element).name
        if not can_shoot(state.unit(element)):
            waiver(f"Only bows, artillery and war wagons shoot at a distance, not {name}.", "S14")
        if element.key in state.shot:
            waiver(f"That element of {name} has shot in this go.", "S14")
    clash.check_testudo(state, shooter, target, action.conditions, waiver)
    odds = contest(state, shooter, target, conditions)
    throw, outcome = clash.roll(state, odds, shooter, target, dice, f"shot/{len(state.shot)}")
    after = clash.suffer(shooter, target, outcome)
    return Shot(
        striker=shooter.key,
        target=target.key,
        throw=throw,
        outcome=outcome,
        placed=tuple([each for each in after if each is not shooter and each is not target]),
        shot_back=conditions.shot_back,
        stoned=tuple([hit.key for by, hit in shots if throws_stones(clash.fighter(state, by))]),
    )


def _cover(state: Siege, element: Element) -> Position | None:
    if element.party is Party.DEFENDER and element.zone is Zone.WALL and element.site is not None:
        return clash.position_at(state, element.site)
    return None
