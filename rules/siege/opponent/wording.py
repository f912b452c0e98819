"""The computer's orders, as instructions to whoever moves its figures."""

from collections import Counter

from rules.siege import actions
from rules.siege.actions import Action, Work
from rules.siege.narration import BY
from rules.siege.state import Element, Siege, Zone
from rules.words import and_list

_PLACES = {
    Zone.CAMP: "the camp",
    Zone.LINES: "the lines facing {}",
    Zone.APPROACH: "the approach to {}",
    Zone.CLOSE: "close range of {}",
    Zone.FOOT: "the foot of {}",
    Zone.WALL: "{}",
    Zone.INSIDE: "the streets",
    Zone.FIELD: "the field army",
}
_PLAIN = {
    "throw-pips": "Throw its PIPs.",
    "end-go": "End its go.",
    "leave-breach": "Leave the breach open.",
    "surrender": "The garrison surrenders.",
    "march-out": "March out with the honours of war.",
    "flee": "Flee through the gaps in your lines.",
    "call-off": "Call off the fighting, with the siege undecided.",
    "give-up": "The besiegers give up the siege.",
}


def say(state: Siege, action: Action) -> str:
    name = state.fortress.name
    match action:
        case actions.Move(elements=keys, zone=zone, site=site):
            start = _where(state, state.elements[keys[0]])
            return f"Move {_troops(state, *keys)} from {start} to {_place(state, zone, site)}."
        case actions.Sally(elements=keys, gate=gate):
            return f"Sally out of {name(gate)} with {_troops(state, *keys)}."
        case actions.Bombard(engine=engine, site=site):
            return f"Batter {name(site)} with {_one(state, engine)}."
        case actions.Shoot(shooter=shooter, target=target):
            return f"Shoot with {_one(state, shooter)} at {_one(state, target)}."
        case actions.Assault(attacker=attacker, site=site, approach=approach):
            return f"Assault {name(site)} {BY[approach]} with {_troops(state, attacker)}."
        case actions.Fight(striker=striker, target=target):
            return f"Attack {_one(state, target)} with {_one(state, striker)}."
    return _works(state, action)


def _works(state: Siege, action: Action) -> str:
    name = state.fortress.name
    match action:
        case actions.BuildLines(sites=sites):
            return f"Build siege lines facing {and_list([name(site) for site in sorted(sites)])}."
        case actions.BuildRamp(site=site):
            return f"Add a section of ramp at {name(site)}."
        case actions.FillDitch(site=site):
            return f"Fill the ditch before {name(site)}."
        case actions.BuildTemporaryWall(site=site, manned=manned):
            return f"Build a temporary wall at {name(site)}{', and man it' * manned}."
        case actions.ThrowDown(site=site, work=work):
            what = "the line facing" if work is Work.LINE else "a section of the ramp at"
            return f"Throw down {what} {name(site)}."
    return _PLAIN[action.kind]


def _troops(state: Siege, *keys: str) -> str:
    names = Counter(state.unit(state.elements[key]).name for key in keys)
    return and_list([f"{count} × {name}" for name, count in names.items()])


def _one(state: Siege, key: str) -> str:
    element = state.elements[key]
    return f"{state.unit(element).name} ({_where(state, element).removeprefix('the ')})"


def _where(state: Siege, element: Element) -> str:
    return _place(state, element.zone, element.site)


def _place(state: Siege, zone: Zone, site: int | None) -> str:
    return _PLACES[zone].format("" if site is None else state.fortress.name(site))
