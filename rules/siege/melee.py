"""Close combat with no wall between: the opening bounds (S2), sallies (S16) and the streets."""

from rules.dice import Dice
from rules.game import Waiver
from rules.reasons import Refusal
from rules.results import Party
from rules.siege import clash, factors
from rules.siege.actions import Fight
from rules.siege.combat import STRIKER_LOSES, STRIKER_WINS
from rules.siege.events import Fought
from rules.siege.movement import may_hold
from rules.siege.options import Matchup, Option
from rules.siege.pips import pay
from rules.siege.state import Element, Siege, Step, Zone


def opponents(state: Siege, action: Fight) -> tuple[Element, Element]:
    """Outside the walls the striker comes to its target; within them it leaves any post it held."""
    striker = state.element(action.striker)
    target = state.element(action.target, striker.party.enemy)
    if target.holds_keep:
        raise Refusal("The keep is taken by assault.", "S12", field="target")
    if striker.holds_keep:
        raise Refusal("The keep’s holder stays in it. Relieve it first.", "S19")
    if striker.is_within:
        return striker, target
    if target.site and not target.is_within:
        return striker.to(target.zone, target.site), target
    return striker, target


def matchup(state: Siege, action: Fight) -> Matchup:
    striker, target = opponents(state, action)
    conditions = action.conditions or clash.conditions_between(state, striker, target)
    fighters = clash.fighter(state, striker), clash.fighter(state, target)
    contest = factors.melee(*fighters, conditions, state.setup.settings)
    return Matchup(striker, target, conditions, contest)


def weigh(state: Siege, action: Fight, waiver: Waiver) -> Option:
    striker, target = opponents(state, action)
    if striker.is_within != target.is_within:
        if striker.party is Party.DEFENDER and striker.is_within:
            waiver("Defenders must sally before they can fight outside.", "S16")
        else:
            waiver("There is a wall between them, which takes an assault.", "S12")
    clash.check_fresh(state, waiver, striker, target)
    clash.check_testudo(state, striker, target, action.conditions, waiver)
    command = state.unit(striker).command
    cost = pay(state, striker.party, command, action.pips, waiver) if action.pips else None
    return clash.option(state, action, matchup(state, action), cost)


def fight(state: Siege, action: Fight, dice: Dice, waiver: Waiver) -> Fought:
    option = weigh(state, action, waiver)
    assert option.matchup
    striker, target = option.matchup.striker, option.matchup.target
    thrown = clash.throw_both(state, option, dice, f"fight/{len(state.fought)}")
    scores, outcome = clash.settle(option.matchup.contest, thrown)
    one, other = clash.suffer(striker, target, outcome)
    if outcome in STRIKER_WINS:
        one, other = _follow_up(state, striker, target), _burn(state, other, striker)
    elif outcome in STRIKER_LOSES:
        one = _burn(state, one, target)
    return Fought(
        step=Step.ASSAULT if striker.is_within and target.is_within else Step.SALLY,
        striker=striker.key,
        target=target.key,
        throw=scores,
        outcome=outcome,
        placed=(other, one),
        cost=option.cost,
    )


def _follow_up(state: Siege, winner: Element, loser: Element) -> Element:
    """Whoever drives an enemy off a section from within takes its place."""
    on_a_section = loser.site if loser.zone is Zone.WALL else None
    if on_a_section and winner.is_within and may_hold(state, winner, on_a_section):
        return winner.to(Zone.WALL, on_a_section)
    return winner


def would_burn(state: Siege, loser: Element, winner: Element) -> bool:
    """S16: defenders who have come out burn the engines they beat."""
    has_sallied = winner.party is Party.DEFENDER and not winner.is_within
    return has_sallied and state.unit(loser).type.is_engine


def _burn(state: Siege, loser: Element, winner: Element) -> Element:
    return loser.to(Zone.DEAD) if would_burn(state, loser, winner) else loser
