"""The logger's screen: the plan, what can be done at each section, and the next thing to do."""

from collections.abc import Mapping, Sequence

from django.template.loader import render_to_string

from games.kinds import Table
from games.siege import plan, wording
from games.siege.board import closing, forces, moves, rolls, sections
from games.siege.board.buttons import again_button, chore_button
from games.siege.board.controls import CAMP
from rules.results import Party
from rules.siege import likely
from rules.siege.bombardment import Weapon, weapon_of
from rules.siege.corrections import PIPS
from rules.siege.deployment import OPENING_BOUNDS
from rules.siege.offers import options_at
from rules.siege.options import Option
from rules.siege.routine import routine
from rules.siege.setup import Purpose, SiegeSetup
from rules.siege.state import Siege, Step

Context = Mapping[str, object]

_IN_GENERAL = ("throw-pips", "end-go", "surrender", "give-up")
_ONLY_AT_TIMES = ("may_correct", "again", "breach", "marching", "flight", "detail")


def board(table: Table) -> Context:
    state: Siege = table.state
    is_in_play = state.step not in (Step.HONOURS, Step.FLIGHT, Step.OVER)
    watched = dict.fromkeys(_ONLY_AT_TIMES) | {
        "offered": _in_general([]),
        "pip_counts": (),
        "state": state,
        "plan": plan.draw(state.fortress, state=state),
        "active": table.names[state.active],
        "waiting": table.names[state.active.enemy],
        "pips": forces.pips_left(state) if is_in_play else [],
        "gaps": len(state.gaps) if state.setup.settings.flight_through_gaps else None,
        "sides": [forces.force(state, each, table.names[each]) for each in Party],
    }
    if table.can_act and is_in_play:
        return watched | {**_controls(state, table), **_detail(state, table)}
    last_word = closing.last_word(state) if table.can_act else {}
    return watched | {"sections": sections.to_watch(state), **last_word}


def _controls(state: Siege, table: Table) -> Context:
    """What follows the PIPs is drawn before they are thrown, so that no tap waits for them."""
    ahead = likely.after_the_best_throw(state)
    general = [each for each in options_at(state, None, _IN_GENERAL) if not each.objection]
    chores = routine(ahead, table.recent())
    again = likely.in_turn(ahead, [it.action for each in chores for it in each.options])
    setup, is_opening = state.setup, state.setup.purpose is Purpose.SIEGE
    return {
        "may_correct": True,
        "pip_counts": PIPS,
        "offered": _in_general(general),
        "sections": sections.to_play(state, ahead),
        "payers": [(each.command, each.name) for each in forces.pips_left(ahead)],
        "chores": [chore_button(ahead, each) for each in chores],
        "again": again_button(ahead, again) if again else None,
        "breach": closing.breach(state),
        "owed": sum(state.owed.values()),
        "checklist": _checklist() if is_opening and state.step is Step.DEPLOYMENT else "",
        "warning": _warning(setup) if state.step is Step.DEPLOYMENT else "",
        "opening_ends": is_opening
        and (state.bound, state.active) == (OPENING_BOUNDS, Party.DEFENDER),
    }


def _in_general(options: Sequence[Option]) -> dict[str, Option | None]:
    offered = {str(each.action.kind): each for each in options}
    return {kind.replace("-", "_"): offered.get(kind) for kind in _IN_GENERAL}


def _warning(setup: SiegeSetup) -> str:
    has_artillery = any(weapon_of(unit) is Weapon.ARTILLERY for unit in setup.attackers)
    return wording.artillery_warning(setup.settings) if has_artillery else ""


def _checklist() -> str:
    return render_to_string("games/siege/checklist.html", {"checklist": wording.CHECKLIST})


def _detail(state: Siege, table: Table) -> Context:
    """The variations on one kind of action at one section, which are drawn only when asked for."""
    sites: dict[str, int | None] = {CAMP: None} | {str(site): site for site in state.present}
    place, kind = table.picked.get("site", ""), table.picked.get("do", "")
    if place not in sites or kind not in ("move", "sally", *likely.ROLLS):
        return {}
    site = sites[place]
    is_roll, picked = kind in likely.ROLLS, table.picked
    return {
        "detail": kind,
        "place": place,
        "heading": sections.heading(state, site),
        "roll": rolls.roll(state, picked, site, kind) if is_roll else None,
        "moves": None if is_roll else moves.moves(state, picked, site, sallying=kind == "sally"),
    }
