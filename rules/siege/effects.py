"""Applying an event to the position. Nothing here judges or throws dice."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.siege import events
from rules.siege.actions import Work
from rules.siege.state import Element, Siege, Step, Zone
from rules.siege.works import Frontage

Changes = dict[str, Any]


def apply(state: Siege, event: events.Event) -> Siege:
    return replace(state, **_CHANGES[event.kind](state, event))


def _placing(state: Siege, placed: Sequence[Element]) -> Changes:
    placed = [each for each in placed if each is not state.elements[each.key]]
    if not placed:
        return {}
    elements, present = dict(state.elements), dict(state.present)
    changes: Changes = {"elements": elements, "present": present}
    for element in placed:
        key, was = element.key, elements[element.key].site
        elements[key] = element
        if was != element.site:
            if was is not None:
                present[was] = tuple([other for other in present[was] if other != key])
            if element.site is not None:
                present[element.site] += (key,)
        if element.zone is Zone.DEAD:
            losses = changes.setdefault("losses", dict(state.losses))
            losses[element.unit] = losses.get(element.unit, 0) + 1
            changes["last_blow"] = state.bound
    return changes


def _paying(state: Siege, cost: events.Cost | None) -> Changes:
    changes: Changes = {}
    if cost and cost.pips:
        changes["pips"] = {**state.pips, cost.command: state.pips[cost.command] - cost.pips}
    if cost and cost.owed:
        changes["owed"] = {**state.owed, cost.command: state.owed.get(cost.command, 0) + cost.owed}
    if cost and cost.points:
        left = state.reserves[cost.party] - cost.points
        changes["reserves"] = {**state.reserves, cost.party: left}
    return changes


def _working(state: Siege, frontages: Mapping[int, Frontage]) -> Changes:
    return {"works": state.works.changed(frontages)} if frontages else {}


def _pips_thrown(state: Siege, event: events.PipsThrown) -> Changes:
    return {"pips": event.pips, "owed": event.owed, "step": Step.WORKS}


def _moved(state: Siege, event: events.Moved) -> Changes:
    changes = _placing(state, event.displaced + event.placed) | _paying(state, event.cost)
    if state.step is not Step.DEPLOYMENT:
        changes["moved"] = state.moved + tuple([element.key for element in event.placed])
    return changes


def _built(state: Siege, event: events.Built) -> Changes:
    changes = _working(state, event.frontages) | _paying(state, event.cost)
    sites = tuple(event.frontages)
    match event.work:
        case Work.LINE:
            changes["lines_built"] = state.lines_built + len(sites)
        case Work.RAMP:
            changes["ramped"] = state.ramped + sites
        case Work.FILL:
            changes["filled"] = state.filled + sites
        case Work.TEMPORARY_WALL:
            changes |= {"walled": state.walled + sites, "offer": None}
            changes |= _placing(state, event.placed)
    return changes


def _thrown_down(state: Siege, event: events.ThrownDown) -> Changes:
    return _working(state, event.frontages) | _paying(state, event.cost) | {"step": Step.SALLY}


def _bombarded(state: Siege, event: events.Bombarded) -> Changes:
    changes = _placing(state, event.placed)
    changes |= {"step": event.step, "shot": (*state.shot, event.engine)}
    if event.hit:
        changes |= _working(state, {event.site: event.frontage})
        changes |= {"last_blow": state.bound, "offer": event.site if event.offer else None}
    return changes


def _shot(state: Siege, event: events.Shot) -> Changes:
    shooters = (event.striker, event.target) if event.shot_back else (event.striker,)
    marks = {"shot": state.shot + shooters, "stoned": state.stoned + event.stoned}
    return _placing(state, event.placed) | marks | {"step": Step.SHOOTING}


def _fought(state: Siege, event: events.Fought) -> Changes:
    changes = _placing(state, event.placed) | _working(state, event.frontages)
    marks = {"step": event.step, "fought": (*state.fought, event.striker, event.target)}
    return changes | _paying(state, event.cost) | marks


def _entered(state: Siege, event: events.Entered) -> Changes:
    marks = {"step": Step.ASSAULT, "fought": (*state.fought, event.element.key)}
    return _placing(state, (event.element,)) | _working(state, event.frontages) | marks


def _corrected(state: Siege, event: events.Corrected) -> Changes:
    changes = _placing(state, event.placed) | _working(state, event.frontages)
    if event.placed:
        dead = (e for e in changes.get("elements", state.elements).values() if e.zone is Zone.DEAD)
        changes["losses"] = dict(Counter(each.unit for each in dead))
    if any(site == state.offer and not now.is_breach for site, now in event.frontages.items()):
        changes["offer"] = None
    return changes | {"pips": {**state.pips, **event.pips}}


_NEW_GO = {"step": Step.PIPS, "moved": (), "shot": (), "fought": (), "lines_built": 0}
_NEW_BOUND = _NEW_GO | {"ramped": (), "filled": (), "walled": (), "stoned": ()}


def _go_ended(state: Siege, event: events.GoEnded) -> Changes:
    fresh = _NEW_GO if event.bound == state.bound else _NEW_BOUND
    turn = {"bound": event.bound, "active": event.active, "pips": {}}
    return _placing(state, event.placed) | fresh | turn


_CHANGES: Mapping[str, Callable[[Siege, Any], Changes]] = {
    "pips-thrown": _pips_thrown,
    "moved": _moved,
    "sallied": lambda state, event: _placing(state, event.placed),
    "built": _built,
    "thrown-down": _thrown_down,
    "breach-left": lambda state, event: {"offer": None},
    "bombarded": _bombarded,
    "shot": _shot,
    "fought": _fought,
    "entered": _entered,
    "corrected": _corrected,
    "go-ended": _go_ended,
    "surrendered": lambda state, event: {
        "step": Step.HONOURS,
        "honours": event.dice,
        "offer": None,
    },
    "fell": lambda state, event: {"step": Step.FLIGHT, "offer": None},
    "ended": lambda state, event: {"step": Step.OVER, "result": event.result, "offer": None},
}
