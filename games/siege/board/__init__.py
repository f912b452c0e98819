"""The logger's screen: the plan, the step of the bound, and what can be done at one section."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from games.kinds import Table
from games.siege import plan, wording
from games.siege.board import closing, forces, orders, rolls
from games.siege.board.controls import Button, Choice, Picked
from games.siege.board.odds import Roll
from rules.results import Party
from rules.siege.bombardment import Weapon, weapon_of
from rules.siege.deployment import OPENING_BOUNDS
from rules.siege.fortress import KEEP
from rules.siege.offers import options_at
from rules.siege.pips import commands, name_of
from rules.siege.setup import Purpose
from rules.siege.shooting import can_shoot
from rules.siege.state import Siege, Step

# For each step: its tab, and what to do while no section is picked.
STEPS = {
    Step.WORKS: ("Works", "Tap a section to build or move there."),
    Step.BOMBARDMENT: ("Bombard", "Tap what the artillery shoots at."),
    Step.RAMS: ("Rams", "Tap the section that a ram is touching."),
    Step.SHOOTING: ("Shoot", "Tap the section where the target stands."),
    Step.ASSAULT: ("Assault", "Tap the section or keep under attack."),
    Step.SALLY: ("Sally", "Tap a gate, or where troops meet outside."),
}


_ON_BUTTONS = ("throw-pips", "end-go", "surrender", "give-up", "call-off")


@dataclass(frozen=True, kw_only=True)
class Panel:
    """The section that is picked, and what can be done there at this step."""

    heading: str
    facts: Sequence[str]
    troops: Sequence[tuple[Party, str]]
    roll: Roll | None = None
    works: Sequence[Button] = ()
    moves: orders.Moves | None = None
    moves_open: bool = False


@dataclass(frozen=True, kw_only=True)
class Board:
    state: Siege
    plan: plan.Plan
    site: int | None
    step: Step
    link: str
    tabs: Sequence[tuple[Step, str]]
    active: str
    is_opening: bool
    pips: Sequence[forces.Pips]
    owed: int
    limit: int
    gaps: int | None  # None in a game that allows no flight
    sides: Sequence[forces.Force]
    panel: Panel | None
    # The rest is only for somebody who can act.
    offered: Collection[str] = ()
    prompt: str = ""
    onward: tuple[Step, str] | None = None
    checklist: Sequence[str] = ()
    warning: str = ""
    breach: str = ""
    payers: Sequence[tuple[int, str]] = ()
    holders: Choice | None = None
    marching: Sequence[closing.Command] = ()
    flight: closing.Flight | None = None


def board(table: Table) -> Mapping[str, object]:
    """The template has each field of the `Board` under its own name."""
    return vars(_draw(table))


def _draw(table: Table) -> Board:
    state: Siege = table.state
    site, steps = _site(state, table.picked), _steps(state)
    step = _step(state, table.picked, steps)
    watched = Board(
        state=state,
        plan=plan.draw(state.fortress, state=state),
        site=site,
        step=step,
        link=f"?step={step}&site=",
        tabs=[(each, STEPS[each][0]) for each in steps] if step in steps else [],
        active=table.names[state.active],
        is_opening=state.setup.purpose is Purpose.SIEGE and state.bound <= OPENING_BOUNDS,
        pips=forces.pips_left(state),
        owed=sum(state.owed.values()),
        limit=state.tally.strength // 3 + 1,
        gaps=len(state.gaps) if state.setup.settings.flight_through_gaps else None,
        sides=[forces.force(state, each, table.names[each]) for each in Party],
        panel=None if site is None else _section(state, site),
    )
    return _with_controls(watched, table.picked) if table.can_act else watched


def _with_controls(board: Board, picked: Picked) -> Board:
    state, step = board.state, board.step
    general = options_at(state, None, _ON_BUTTONS)
    board = replace(board, offered={each.action.kind for each in general if not each.objection})
    if step is Step.HONOURS:
        return replace(board, marching=closing.marching_out(state))
    if step is Step.FLIGHT:
        return replace(board, flight=closing.flight(state))
    if state.offer is not None:
        payers = [(n, name_of(state, Party.DEFENDER, n)) for n in commands(state, Party.DEFENDER)]
        breach, holders = state.fortress.name(state.offer), orders.holders(state, state.offer)
        return replace(board, breach=breach, site=state.offer, payers=payers, holders=holders)
    if board.tabs:
        later = board.tabs[board.tabs.index((step, STEPS[step][0])) + 1 :]
        board = replace(board, prompt=STEPS[step][1], onward=next(iter(later), None))
    if step is Step.DEPLOYMENT:
        board = _with_deployment(board)
    if board.panel and board.site is not None:
        return replace(board, panel=_with_actions(board.panel, state, picked, step, board.site))
    return board


def _site(state: Siege, picked: Picked) -> int | None:
    return {str(site): site for site in state.present}.get(picked.get("site", ""))


def _steps(state: Siege) -> list[Step]:
    """Those for which anybody has the troops."""
    own = {weapon_of(state.unit(each)) for each in state.living(state.active)}
    has = {
        Step.BOMBARDMENT: Weapon.ARTILLERY in own,
        Step.RAMS: Weapon.RAM in own and state.active is Party.ATTACKER,
        Step.SHOOTING: any(map(can_shoot, state.units.values())),
    }
    return [step for step in STEPS if has.get(step, True)]


def _step(state: Siege, picked: Picked, steps: list[Step]) -> Step:
    if state.step not in STEPS or state.offer is not None:
        return state.step
    wanted = (picked.get("step"), state.step, Step.WORKS)
    return next(Step(each) for each in wanted if each in steps)


def _with_deployment(board: Board) -> Board:
    setup = board.state.setup
    has_artillery = any(weapon_of(unit) is Weapon.ARTILLERY for unit in setup.attackers)
    return replace(
        board,
        checklist=wording.CHECKLIST if setup.purpose is Purpose.SIEGE else (),
        warning=wording.artillery_warning(setup.settings) if has_artillery else "",
    )


def _section(state: Siege, site: int) -> Panel:
    return Panel(
        heading=plan.title(state.fortress, site),
        facts=list(plan.facts(state.fortress, site, state.works.at(site))),
        troops=plan.troops_at(state, site),
    )


def _with_actions(panel: Panel, state: Siege, picked: Picked, step: Step, site: int) -> Panel:
    if step is Step.PIPS:  # S16: a sally need not wait for the throw
        is_gate = site in state.fortress.gates
        sally = orders.moves(state, picked, site, sallying=True) if is_gate else None
        return replace(panel, moves=sally, moves_open=True)
    panel = replace(panel, roll=_roll(state, picked, step, site))
    if step is Step.WORKS or (step is Step.SALLY and state.active is Party.DEFENDER):
        panel = replace(panel, works=orders.works(state, site))
    if step not in (Step.DEPLOYMENT, Step.WORKS, Step.SALLY):
        return panel
    return replace(
        panel,
        moves=orders.moves(state, picked, site, sallying=step is Step.SALLY),
        moves_open="group" in picked or not (panel.works or panel.roll),
    )


def _roll(state: Siege, picked: Picked, step: Step, site: int) -> Roll | None:
    match step:
        case Step.BOMBARDMENT:
            return rolls.bombard(state, picked, site, Weapon.ARTILLERY)
        case Step.RAMS:
            return rolls.bombard(state, picked, site, Weapon.RAM)
        case Step.SHOOTING:
            return rolls.shoot(state, picked, site)
        case Step.ASSAULT if site in state.fortress.sites:
            taken = state.is_held_by(site, Party.ATTACKER)
            return rolls.fight(state, picked, site) if taken else rolls.storm(state, picked, site)
        case Step.ASSAULT | Step.SALLY:
            could_meet = state.at(site, Party.ATTACKER) or _is_at_large(state, site)
            return rolls.fight(state, picked, site) if could_meet else None
    return None


def _is_at_large(state: Siege, site: int) -> bool:
    """Whether defenders are outside at this section, or could come to it from the field."""
    outside = any(not each.is_within for each in state.at(site, Party.DEFENDER))
    return site != KEEP and (outside or bool(state.setup.field_army))
