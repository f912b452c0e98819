"""What both of the computer's sides ask of a position."""

from collections.abc import Callable, Iterator, Sequence

from rules.results import Party
from rules.siege import melee, shooting
from rules.siege.actions import Action, EndGo, Fight, Shoot
from rules.siege.combat import Contest, Outcome
from rules.siege.state import Element, Siege, Step, Zone
from rules.troops import Unit

Plan = Callable[[Siege], Iterator[Action]]
"""Its ideas, best first. Those after the first are for when the table has overruled it."""

_ORDER = {step: rank for rank, step in enumerate(Step)}


def rest_of_go(state: Siege, plans: Sequence[tuple[Step, Plan]]) -> Iterator[Action]:
    """Whatever is worth doing at the step that the go has reached, or a later one."""
    reached = _ORDER[state.step]
    for step, plan in plans:
        if _ORDER[step] >= reached:
            yield from plan(state)
    yield EndGo()


def is_worthwhile(contest: Contest, worth: int = 1) -> bool:
    """Likelier to win the fight than to die in it, where a win is `worth` so many lives."""
    chances = contest.chances
    wins = chances[Outcome.TARGET_DESTROYED] + chances[Outcome.TARGET_RECOILS]
    return worth * wins > chances[Outcome.STRIKER_DESTROYED]


def can_move(state: Siege, element: Element) -> bool:
    return state.pips.get(state.unit(element).command, 0) > 0 and element.key not in state.moved


def in_reserve(state: Siege, party: Party, suits: Callable[[Unit], bool]) -> Iterator[Element]:
    """Unused elements in camp, or in the streets, whose command has a PIP: the best first."""
    units = {
        unit.key
        for unit in state.setup.roster(party)
        if state.pips.get(state.units[unit.key].command) and suits(unit)
    }
    if units:
        zone = Zone.CAMP if party is Party.ATTACKER else Zone.INSIDE
        used = state.moved + state.fought
        for element in state.elements.values():
            if element.unit in units and element.zone is zone and element.key not in used:
                yield element


def one_command(state: Siege, elements: Sequence[Element]) -> tuple[str, ...]:
    """The keys of those who can move as a group with the first."""
    command = state.unit(elements[0]).command
    return tuple([each.key for each in elements if state.unit(each).command == command])


def on_the_ring(state: Siege, party: Party) -> list[Element]:
    everyone, present = state.elements, state.present
    return [
        element
        for site in state.fortress.ring
        for key in present[site]
        if (element := everyone[key]).party is party
    ]


def on_the_ring_in(state: Siege, party: Party, zone: Zone) -> list[Element]:
    return [element for element in on_the_ring(state, party) if element.zone is zone]


def good_fight(state: Siege, striker: Element, target: Element, pips: int = 0) -> Fight | None:
    if striker.key in state.fought or target.key in state.fought:
        return None
    action = Fight(striker=striker.key, target=target.key, pips=pips)
    return action if is_worthwhile(melee.matchup(state, action).contest) else None


def volleys(state: Siege) -> Iterator[Shoot]:
    """The shots that the active side has left and that are not likely to turn out badly."""
    party = state.active
    shooters = {unit.key for unit in state.setup.roster(party) if shooting.can_shoot(unit)}
    if not shooters:
        return
    for shooter in on_the_ring(state, party):
        if shooter.unit not in shooters or shooter.key in state.shot or not shooter.site:
            continue
        if shooter.opened or (party is Party.ATTACKER and shooter.zone is Zone.FOOT):
            continue  # it has a wall to fight for
        for site in (shooter.site, *state.fortress.neighbours(shooter.site)):
            for target in state.at(site, party.enemy):
                if shooting.reaches(state, shooter, target):
                    shot = Shoot(shooter=shooter.key, target=target.key)
                    contest = shooting.matchup(state, shot).contest
                    if contest.one_sided or is_worthwhile(contest):
                        yield shot
