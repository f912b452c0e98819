"""S14: distant shooting at troops."""

from dataclasses import replace

from rules.dice import Dice
from rules.game import Waiver
from rules.results import Party
from rules.siege import clash, factors
from rules.siege.actions import Shoot
from rules.siege.events import Shot
from rules.siege.factors import Position, throws_stones
from rules.siege.fortress import KEEP
from rules.siege.movement import reliefs
from rules.siege.options import Matchup, Option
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


def matchup(state: Siege, action: Shoot) -> Matchup:
    shooter = state.element(action.shooter)
    target = state.element(action.target, shooter.party.enemy)
    conditions = action.conditions or replace(
        clash.conditions_between(state, shooter, target),
        shot_back=target.key not in state.shot and reaches(state, target, shooter),
        striker_testudo=False,
    )
    contest = factors.shooting(
        clash.fighter(state, shooter),
        clash.fighter(state, target),
        (_cover(state, shooter), _cover(state, target)),
        conditions,
        state.setup.settings,
    )
    return Matchup(shooter, target, conditions, contest)


def weigh(state: Siege, action: Shoot, waiver: Waiver) -> Option:
    sides = matchup(state, action)
    for element, _ in _shots(sides):
        name = state.unit(element).name
        if not can_shoot(state.unit(element)):
            waiver(f"Only bows, artillery and war wagons shoot at a distance, not {name}.", "S14")
        if element.key in state.shot:
            waiver(f"That element of {name} has shot in this go.", "S14")
    clash.check_testudo(state, sides.striker, sides.target, action.conditions, waiver)
    return clash.option(state, action, sides)


def shoot(state: Siege, action: Shoot, dice: Dice, waiver: Waiver) -> Shot:
    option = weigh(state, action, waiver)
    assert option.matchup
    shooter, target, shots = option.matchup.striker, option.matchup.target, _shots(option.matchup)
    thrown = clash.throw_both(state, option, dice, f"shot/{len(state.shot)}")
    scores, outcome = clash.settle(option.matchup.contest, thrown)
    after = zip((shooter, target), clash.suffer(shooter, target, outcome), strict=True)
    return Shot(
        striker=shooter.key,
        target=target.key,
        throw=scores,
        outcome=outcome,
        placed=tuple(each for was, now in after for each in _displaced(state, was, now)),
        shot_back=option.matchup.conditions.shot_back,
        stoned=tuple(hit.key for by, hit in shots if throws_stones(clash.fighter(state, by))),
    )


def _displaced(state: Siege, was: Element, now: Element) -> list[Element]:
    """S19: shooting never takes the keep. Its holder stays, or is replaced from inside if dead."""
    if not was.holds_keep:
        return [now] if now != was else []
    if now.zone is not Zone.DEAD:
        return []
    return [now, *(each.to(Zone.WALL, KEEP) for each in reliefs(state)[:1])]


def _shots(sides: Matchup) -> list[tuple[Element, Element]]:
    """Who shoots, and at whom."""
    reply = [(sides.target, sides.striker)] if sides.conditions.shot_back else []
    return [(sides.striker, sides.target), *reply]


def _cover(state: Siege, element: Element) -> Position | None:
    if element.party is Party.DEFENDER and element.zone is Zone.WALL and element.site is not None:
        return clash.position_at(state, element.site)
    return None
