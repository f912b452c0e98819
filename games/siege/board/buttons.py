"""The rules' offers, in the words of a button."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.drawing.figures import percent
from games.files.numbers import plain
from games.kinds import Deed
from rules.offers import Offer
from rules.results import Party
from rules.siege import actions
from rules.siege.actions import Action, Work
from rules.siege.bombardment import Weapon, endangers_friends, weapon_of
from rules.siege.combat import STRIKER_WINS
from rules.siege.narration import BY
from rules.siege.options import Option
from rules.siege.routine import Chore
from rules.siege.state import Siege, Zone
from rules.troops import Unit
from rules.words import so_many


@dataclass(frozen=True)
class Button:
    """It is barred if a rule would have to be overridden, and spent if it has no deeds."""

    label: str
    note: str
    deeds: Sequence[Deed]
    is_barred: bool = False


def button(state: Siege, options: Sequence[Option], label: str = "") -> Button:
    """For one option, or for like ones taken in turn."""
    first, times = options[0], f" ×{len(options)}" if len(options) > 1 else ""
    note = first.objection.reason if first.objection else _note(state, first)
    deeds = [_deed(state, each) for each in options]
    return Button(label or _brief(state, first.action) + times, note, deeds, bool(first.objection))


def chore_button(state: Siege, chore: Chore) -> Button:
    if not (options := chore.options):
        return Button(_in_full(state, chore.action), "Done" if chore.is_done else "Not now", ())
    times = f"{len(options)} × " if len(options) > 1 else ""
    drawn = button(state, options, times + _in_full(state, options[0].action))
    return replace(drawn, note=_odds(options[0]) or drawn.note)


def again_button(state: Siege, options: Sequence[Option]) -> Button:
    briefs = dict.fromkeys(_brief(state, each.action) for each in options)
    return Button("Same again", ", ".join(briefs), [_deed(state, each) for each in options])


def _deed(state: Siege, option: Option) -> Deed:
    about = tuple(f"site-{site}" for site in _sites(option.action))
    return Deed(Offer(option.action, option.dice), _in_full(state, option.action), about)


def _unit(state: Siege, key: str) -> Unit:
    return state.unit(state.elements[key]) if key in state.elements else state.units[key]


def _sites(action: Action) -> Sequence[int]:
    if isinstance(action, actions.BuildLines):
        return action.sites
    return [] if (site := getattr(action, "site", None)) is None else [site]


def _brief(state: Siege, action: Action) -> str:
    """As it is put where the section is known."""
    match action:
        case actions.Assault(approach=approach):
            return f"Assault {BY[approach]}"
        case actions.Bombard(engine=key):
            return "Ram it" if weapon_of(_unit(state, key)) is Weapon.RAM else "Bombard"
        case actions.Shoot(target=key):
            return f"Shoot at {_unit(state, key).name}"
        case actions.Fight(target=key):
            return f"Fight {_unit(state, key).name}"
        case actions.Move(zone=zone):
            return "Man it" if zone is Zone.WALL else "Advance"
    return _work(state, action)


def _work(state: Siege, action: Action) -> str:
    match action:
        case actions.BuildLines(sites=sites):
            return "Build line" if len(sites) == 1 else f"Build {len(sites)} frontages of line"
        case actions.BuildRamp(site=site):
            return "Extend the ramp" if state.works.at(site).ramp else "Start a ramp"
        case actions.FillDitch(site=site) if ditch := state.fortress.ditch(site):
            return f"Fill the {ditch.label}"
        case actions.ThrowDown(work=work):
            return f"Throw down {'the line' if work is Work.LINE else 'some ramp'}"
        case actions.BuildTemporaryWall(manned=manned):
            return "Temporary wall" if manned else "Temporary wall, empty"
    return action.kind.capitalize()


def _in_full(state: Siege, action: Action) -> str:
    where = state.fortress.name(sites[0]) if (sites := _sites(action)) else ""
    match action:
        case actions.Assault(attacker=key, approach=approach):
            return f"{_unit(state, key).name} assault {where} {BY[approach]}"
        case actions.Bombard(engine=key):
            at = "" if state.active is Party.ATTACKER else "the line at "
            return f"{_unit(state, key).name} batter {at}{where}"
        case actions.Shoot(shooter=key, target=aim):
            return f"{_unit(state, key).name} shoot at {_unit(state, aim).name}"
        case actions.Move(elements=keys) | actions.Correct(elements=keys):
            return f"Move {_unit(state, keys[0]).name}{where and f' at {where}'}"
        case actions.BuildLines():
            return f"Build line at {', '.join(map(str, sites))}"
    return f"{_brief(state, action)} at {where}" if where else _brief(state, action)


def _note(state: Siege, option: Option) -> str:
    """Who would do it, and its chance or its cost."""
    who, notes = option.alike[:1], [_odds(option)]
    if isinstance(option.action, actions.Move):
        who = option.action.elements
    elif isinstance(option.action, actions.Bombard):
        who = (option.action.engine,)
        if endangers_friends(state, option.action.site):
            notes.insert(0, "Your own men hold it!")
    if cost := option.cost:
        notes += [so_many(cost.pips, "PIP"), f"{plain(cost.points)} AP" if cost.points else ""]
    if who:
        name = _unit(state, who[0]).name
        notes.append(name if len(who) == 1 else f"{len(who)} elements")
    return " · ".join(filter(None, notes))


def _odds(option: Option) -> str:
    if option.matchup:
        return f"{percent(sum(option.odds[each] for each in STRIKER_WINS))} to win"
    if option.odds:
        return f"{percent(1 - option.odds['no-damage'])} to hit"
    return "Unopposed" if isinstance(option.action, actions.Assault) else ""
