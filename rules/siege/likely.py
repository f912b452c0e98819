"""Which of the offers a player most likely means, so that a page can put those first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from rules.dice import D6, TypedDice
from rules.game import enforce
from rules.results import Party
from rules.siege import offers
from rules.siege.actions import Action, Assault, Bombard, Fight, Move, Shoot, ThrowPips
from rules.siege.bombardment import Weapon, weapon_of
from rules.siege.effects import apply
from rules.siege.factors import keeps_off_walls
from rules.siege.fortress import KEEP
from rules.siege.movement import reliefs
from rules.siege.offers import Group, Proposal
from rules.siege.options import Option
from rules.siege.play import consider, decide
from rules.siege.shooting import reaches
from rules.siege.state import Element, Siege, Zone
from rules.siege.volunteers import by_element, by_unit, is_spent
from rules.troops import TroopType

WORKS = ("fill-ditch", "build-ramp", "build-lines", "build-temporary-wall", "throw-down")
ROLLS = ("assault", "shoot", "bombard", "fight")
_ONWARD = {Zone.CLOSE: Zone.FOOT, Zone.APPROACH: Zone.FOOT, Zone.LINES: Zone.APPROACH}


def ranked(state: Siege, site: int | None, kind: str) -> list[Option]:
    """Every roll of one kind at a section, the likeliest first."""
    options = offers.options_at(state, site, [kind])
    return sorted(options, key=lambda each: _doubts(state, each.action))


def likeliest(state: Siege) -> dict[int | None, list[Option]]:
    """At each section, the likeliest roll of each kind, the works, and the obvious move.

    Only these are weighed, so it is quick. Any of them may have an objection.
    """
    groups = offers.groups_of(state)
    return {site: list(_likeliest_at(state, site, groups)) for site in (None, *state.present)}


def in_turn(state: Siege, actions: Sequence[Action]) -> list[Option]:
    """Those of the actions that can be taken one after another, even if every shot hits."""
    options = []
    for number, action in enumerate(actions, 1):
        if (option := consider(state, action)) and not option.objection:
            options.append(replace(option, action=by_unit(state, by_element(state, action))))
            if number < len(actions):
                state = _after(state, action, (max(D6), min(D6)) if option.dice else ())
    return options


def after_the_best_throw(state: Siege) -> Siege:
    """Before the PIPs, this shows all that the go could bring. At any other time it is `state`."""
    throw = consider(state, ThrowPips())
    return _after(state, throw.action, [max(D6)] * len(throw.dice)) if throw else state


def _after(state: Siege, action: Action, dice: Sequence[int]) -> Siege:
    for event in decide(state, action, TypedDice(dice), enforce):
        state = apply(state, event)
    return state


def _likeliest_at(state: Siege, site: int | None, groups: Sequence[Group]) -> Iterator[Option]:
    if site is not None:
        yield from _weighed(state, islice(_assaults(state, site, groups), 1))
    for kind in "shoot", "bombard", "fight":
        rivals: dict[Weapon | None, list[Proposal]] = {}
        for action, keys in offers.by_troops(state, site, groups, [kind]):
            weapon = weapon_of(state.unit(state.elements[keys[0]])) if kind == "bombard" else None
            rivals.setdefault(weapon, []).append((action, keys))
        for weapon in sorted(rivals, key=str):
            best = min(rivals[weapon], key=lambda each: _doubts(state, each[0]))
            yield from _weighed(state, [best])
    if site is not None:
        yield from _weighed(state, offers.proposals(state, site, (), WORKS))
        yield from _weighed(state, [(move, ()) for move in _obvious_move(state, site)])


def _assaults(state: Siege, site: int, groups: Sequence[Group]) -> Iterator[Proposal]:
    """The likeliest first, so that the rest need never be worked out."""
    able = [each for each in groups if each[0].party is Party.ATTACKER]
    able.sort(key=lambda each: _doubts_of_assault(state, each[0], site))
    return offers.by_troops(state, site, able, ["assault"])


def _weighed(state: Siege, proposals: Iterable[Proposal]) -> Iterator[Option]:
    for action, keys in proposals:
        if option := consider(state, action):
            yield replace(option, alike=keys)


def _obvious_move(state: Siege, site: int) -> list[Move]:
    """Defenders man an empty section, and the attackers nearest to one go on towards it."""
    if state.active is Party.DEFENDER:
        spare = [] if state.holder(site) else reliefs(state)[:1]
        return [Move(elements=(each.key,), zone=Zone.WALL, site=site) for each in spare]
    here = state.at(site, Party.ATTACKER)
    able = [each for each in here if weapon_of(state.unit(each)) is not Weapon.ARTILLERY]
    for zone, onward in _ONWARD.items():
        if there := [each for each in able if each.zone is zone and each.key not in state.moved]:
            command = state.unit(there[0]).command
            keys = tuple(each.key for each in there if state.unit(each).command == command)
            return [Move(elements=keys, zone=onward, site=site)]
    return []


def _doubts(state: Siege, action: Action) -> tuple[bool, ...]:
    """The reasons for thinking that another roll is meant, the weightiest first."""
    elements = state.elements
    match action:
        case Bombard(engine=key, site=site):
            return is_spent(state, elements[key]), elements[key].site != site
        case Assault(attacker=key, site=site):
            return _doubts_of_assault(state, elements[key], site)
        case Shoot(shooter=key, target=aim):
            shooter, target = elements[key], elements[aim]
            return (
                shooter.party is not state.active,
                key in state.shot,
                not reaches(state, shooter, target),
                state.unit(shooter).type.is_engine,
                state.unit(shooter).type is TroopType.WAR_WAGONS,
                shooter.zone is Zone.INSIDE,
                target.zone in (Zone.LINES, Zone.INSIDE),
            )
        case Fight(striker=key, target=aim):
            striker, target = elements[key], elements[aim]
            return (
                striker.holds_keep or target.holds_keep,
                striker.is_within != target.is_within,
                striker.party is not state.active,
                key in state.fought or aim in state.fought,
                state.unit(striker).type.is_engine,
                striker.zone is Zone.WALL,
                striker.site != target.site,
            )
    return ()


def _doubts_of_assault(state: Siege, attacker: Element, site: int) -> tuple[bool, ...]:
    unit = state.unit(attacker)
    is_breach = state.works.at(site).is_breach
    return (
        is_spent(state, attacker),
        unit.type.is_engine if is_breach else keeps_off_walls(unit.type),
        attacker.opened or weapon_of(unit) is Weapon.RAM,
        attacker.site != site,
        attacker.is_within != (site == KEEP),
        unit.type.is_engine and attacker.site != site,
        bool(unit.role),
        attacker.zone is Zone.LINES,
        attacker.site is not None,
    )
