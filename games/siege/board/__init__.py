"""The logger's screen: the plan, the step of the bound, and what can be done at one section."""

from collections.abc import Mapping
from typing import Any

from games.files.numbers import plain
from games.kinds import Table
from games.siege import plan, wording
from games.siege.board import closing, orders, rolls
from games.siege.board.picking import Picked
from rules.results import Party
from rules.siege.bombardment import Weapon, weapon_of
from rules.siege.deployment import OPENING_BOUNDS
from rules.siege.fortress import KEEP
from rules.siege.pips import commands, name_of
from rules.siege.setup import Purpose
from rules.siege.shooting import can_shoot
from rules.siege.state import Siege, Step, Zone

# For each step: its tab, and what to do while no section is picked.
STEPS = {
    Step.WORKS: ("Works", "Tap a section to build or move there."),
    Step.BOMBARDMENT: ("Bombard", "Tap what the artillery shoots at."),
    Step.RAMS: ("Rams", "Tap the section that a ram is touching."),
    Step.SHOOTING: ("Shoot", "Tap the section where the target stands."),
    Step.ASSAULT: ("Assault", "Tap the section or keep under attack."),
    Step.SALLY: ("Sally", "Tap a gate, or where troops meet outside."),
}


def board(table: Table) -> Mapping[str, Any]:
    state: Siege = table.state
    site = _site(state, table.picked)
    steps = _steps(state)
    step = _step(state, table.picked, steps)
    context = {
        "state": state,
        "plan": plan.draw(state.fortress, state=state),
        "site": site,
        "step": step,
        "link": f"?step={step}&site=",
        "tabs": [(each, STEPS[each][0]) for each in steps] if step in steps else [],
        **_standing(state, table.names),
    }
    if site is not None:
        context |= _section(state, site)
    if not table.can_act:
        return context
    if state.step is Step.HONOURS:
        return context | closing.terms(state)
    if state.step is Step.FLIGHT:
        return context | closing.rout(state)
    if state.offer is not None:
        return context | {"breach": state.fortress.name(state.offer), "site": state.offer}
    if step in steps:
        onward = [(each, STEPS[each][0]) for each in steps[steps.index(step) + 1 :]]
        context |= {"prompt": STEPS[step][1], "onward": next(iter(onward), None)}
    if step is Step.DEPLOYMENT:
        context |= _deployment(state)
    return context if site is None else context | _panel(state, table.picked, step, site)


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


def _standing(state: Siege, names: Mapping[Party, str]) -> dict[str, Any]:
    party, tally = state.active, state.tally
    opening = state.setup.purpose is Purpose.SIEGE and state.bound <= OPENING_BOUNDS
    return {
        "active": names[party],
        "is_opening": opening,
        "pips": [
            (command, name_of(state, party, command), left, range(left))
            for command, left in state.pips.items()
        ],
        "owed": sum(state.owed.values()),
        "tally": tally,
        "limit": tally.strength // 3 + 1,
        "gaps": len(state.gaps),
        "sides": [_side(state, each, names[each]) for each in Party],
        "payers": [(c, name_of(state, Party.DEFENDER, c)) for c in commands(state, Party.DEFENDER)],
    }


def _side(state: Siege, party: Party, name: str) -> dict[str, Any]:
    off, living = state.setup.left_off, state.living(party)
    return {
        "party": party,
        "name": name,
        "reserve": plain(state.reserves[party]),
        "in_camp": sum(each.zone is Zone.CAMP for each in living),
        "in_field": sum(each.zone is Zone.FIELD for each in living),
        "units": [
            (unit, unit.count - lost - off.get(unit.key, 0), lost, off.get(unit.key, 0))
            for unit in state.setup.roster(party)
            for lost in [state.losses.get(unit.key, 0)]
        ],
    }


def _deployment(state: Siege) -> dict[str, Any]:
    has_artillery = any(weapon_of(unit) is Weapon.ARTILLERY for unit in state.setup.attackers)
    return {
        "checklist": wording.CHECKLIST if state.setup.purpose is Purpose.SIEGE else (),
        "warning": wording.artillery_warning(state.setup.settings) if has_artillery else "",
    }


def _section(state: Siege, site: int) -> dict[str, Any]:
    fortress = state.fortress
    return {
        "heading": plan.title(fortress, site),
        "facts": list(plan.facts(fortress, site, state.works.at(site))),
        "troops": plan.troops_at(state, site),
    }


def _panel(state: Siege, picked: Picked, step: Step, site: int) -> dict[str, Any]:
    if step is Step.PIPS:  # S16: a sally need not wait for the throw
        sally = orders.moves(state, picked, site, sallying=True)
        return {"moves": sally, "moves_open": True} if site in state.fortress.gates else {}
    panel: dict[str, Any] = {"roll": _roll(state, picked, step, site)}
    if step is Step.WORKS or (step is Step.SALLY and state.active is Party.DEFENDER):
        panel["works"] = orders.works(state, site)
    if step in (Step.DEPLOYMENT, Step.WORKS, Step.SALLY):
        panel["moves"] = orders.moves(state, picked, site, sallying=step is Step.SALLY)
        panel["moves_open"] = "group" in picked or not (panel.get("works") or panel["roll"])
    return panel


def _roll(state: Siege, picked: Picked, step: Step, site: int) -> rolls.Roll | None:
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
