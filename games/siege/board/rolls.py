"""A roll that is about to be made at a section: who, how, each modifier, and the exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from games.siege import wording
from games.siege.board.picking import (
    Choice,
    Offer,
    Picked,
    choose,
    choose_element,
    choose_number,
    offer,
)
from rules.frozen import replace
from rules.reasons import Modifier
from rules.results import Party
from rules.siege import assault, bombardment, clash, melee, shooting
from rules.siege.actions import Assault, Bombard, Fight, Shoot
from rules.siege.bombardment import Weapon
from rules.siege.combat import Contest
from rules.siege.factors import (
    MOST_FROM_DBM,
    MOST_OVERLAPS,
    Approach,
    Conditions,
    Position,
    keeps_off_walls,
)
from rules.siege.fortress import KEEP
from rules.siege.movement import may_hold
from rules.siege.state import Element, Siege, Zone
from rules.troops import Grade, TroopType

_APPROACHES = {
    Approach.LADDER: "Ladder",
    Approach.RAMP: "Ramp",
    Approach.WAR_WAGON: "War wagon",
    Approach.BREACH: "Breach",
}
_CONDITIONS = {
    "striker_testudo": "{striker} in testudo",
    "striker_near_tower": "{striker} by a friendly-held tower",
    "target_testudo": "{target} in testudo",
    "target_near_tower": "{target} by a friendly-held tower",
    "upslope": "{target} upslope",
    "stoned": "{target} shot at by a stone thrower",
}
_OVERLAPS, _OTHERS = range(MOST_OVERLAPS + 1), range(-MOST_FROM_DBM, MOST_FROM_DBM + 1)
_GRADING = {
    Grade.SUPERIOR: "(S) adds 1 if its total is lower",
    Grade.INFERIOR: "(I) takes 1 off unless its total is higher",
}


@dataclass(frozen=True)
class Side:
    name: str
    party: Party
    modifiers: Sequence[Modifier]
    grading: str = ""


@dataclass(frozen=True, kw_only=True)
class Roll:
    """`ticks` and `counts` let the table correct what was read off the plan."""

    choices: Sequence[Choice]
    button: Offer
    way: Choice | None = None
    sides: Sequence[Side] = ()
    odds: Sequence[wording.OddsRow] = ()
    ticks: Sequence[tuple[str, str, bool]] = ()
    counts: Sequence[Choice] = ()
    warning: str = ""
    stakes: str = ""
    again: bool = False  # another engine is waiting to try the same thing


def bombard(state: Siege, picked: Picked, site: int, weapon: Weapon) -> Roll | None:
    party, settings = state.active, state.setup.settings
    engines = [e for e in state.living(party) if bombardment.weapon_of(state.unit(e)) is weapon]
    standing = bombardment.target_at(state, site, party) if site in state.fortress.sites else None
    used = state.shot + state.fought
    fresh = {"engine": picked.get("engine")} if picked.get("engine") not in used else {}
    engine = choose_element(
        state, fresh, "engine", "Engine", engines, lambda e: e.site != site, used
    )
    if engine is None or standing is None:
        return None
    target, damage = standing
    chance = Fraction(bombardment.chances_at(state, site, weapon, party), 36)
    falls = bombardment.factor(target, weapon, damage, settings) == 1
    holder = state.holder(site) if falls and party is Party.ATTACKER else None
    name = state.unit(state.elements[engine.value]).name
    attack = Modifier(bombardment.ATTACK_FACTOR, weapon.capitalize(), "S9")
    wall = target.label.capitalize() if party is Party.ATTACKER else "Siege line"
    return Roll(
        choices=[engine],
        button=offer(state, "Roll", Bombard(engine=engine.value, site=site)),
        sides=[
            Side(name, party, [attack]),
            Side(wall, party.enemy, wording.defence(target, weapon, damage, settings)),
        ],
        odds=[
            ("It collapses" if falls else "A hit", chance, party),
            ("No damage", 1 - chance, None),
        ],
        warning="" if chance else wording.futility("This cannot be hurt", settings.bombardment),
        stakes=f"A collapse destroys {state.unit(holder).name} (S11)." if holder else "",
        again=sum(each.key not in used for each in engines) > 1,
    )


def storm(state: Siege, picked: Picked, site: int) -> Roll | None:
    is_breach = clash.position_at(state, site) is Position.BREACH

    def likeliest(element: Element) -> tuple[bool, ...]:
        unit = state.unit(element)
        barred = unit.type.is_engine if is_breach else keeps_off_walls(unit.type)
        elsewhere = element.site != site
        return barred, element.opened, elsewhere, element.zone is Zone.LINES, unit.type.is_engine

    able = [
        e for e in state.living(Party.ATTACKER) if state.unit(e).type is not TroopType.ARTILLERY
    ]
    spent = tuple(
        each.key for each in able if each.key in state.shot and state.unit(each).type.is_engine
    )
    who = choose_element(
        state, picked, "attacker", "Attacker", able, likeliest, state.fought + spent
    )
    if who is None:
        return None
    against = _defenders(state, picked, site)
    ways = [Approach.BREACH] if is_breach else list(Approach)
    ways = [way for way in ways if way is not Approach.BREACH or state.works.at(site).collapsed]
    best = assault.best_approach(state, state.elements[who.value], site)
    # A way chosen for one attacker says nothing about the next.
    kept = picked if picked.get("way_for") == who.value else {}
    way = choose(kept, "approach", "By", [(each.value, _APPROACHES[each]) for each in ways], best)
    action = Assault(
        attacker=who.value, site=site, approach=Approach(way.value), defender=against.value or None
    )
    attacker, defender = assault.opponents(state, action)
    if defender is None:
        return Roll(
            choices=[who, against], way=way, button=offer(state, "Take it unopposed", action)
        )
    conditions = _adjusted(picked, assault.conditions_for(state, site, attacker, defender))
    action = replace(action, conditions=conditions)
    contest = assault.contest(state, action, attacker, defender)
    overlaps = choose_number({}, "overlaps", "Defender’s overlaps", _OVERLAPS, conditions.overlaps)
    roll = _opposed(state, [who, against], action, conditions, contest, attacker, defender)
    return replace(roll, way=way, counts=[overlaps, *roll.counts], stakes=_stakes(attacker, action))


def _defenders(state: Siege, picked: Picked, site: int) -> Choice:
    able = [
        each
        for each in state.living(Party.DEFENDER)
        if each.site == site or (each.zone is Zone.INSIDE and may_hold(state, each, site))
        if each.is_within
    ]
    listed = choose_element(state, {}, "", "", able, lambda each: each.site != site)
    nobody = [] if state.holder(site) else [("", "Nobody holds it")]
    return choose(picked, "defender", "Defender", [*nobody, *(listed.options if listed else ())])


def _stakes(attacker: Element, action: Assault) -> str:
    flees = action.approach is Approach.LADDER or attacker.recoils
    stakes = ["If the attacker recoils, it flees to the lines (S15)."] * bool(flees)
    stakes += ["If the defender recoils or dies, the city falls (S19)."] * (action.site == KEEP)
    return " ".join(stakes)


def shoot(state: Siege, picked: Picked, site: int) -> Roll | None:
    """The section picked is where the target stands."""
    shooters = {
        party: [each for each in state.living(party) if shooting.can_shoot(state.unit(each))]
        for party in Party
    }
    targets = [each for party in Party if shooters[party.enemy] for each in state.living(party)]
    aim = choose_element(
        state, picked, "target", "Target", targets, lambda e: _nearest_enemy(state, e, site)
    )
    if aim is None:
        return None
    target = state.elements[aim.value]
    who = choose_element(
        state,
        picked,
        "shooter",
        "Shooter",
        shooters[target.party.enemy],
        lambda each: (not shooting.reaches(state, each, target), each.site is None),
        state.shot,
    )
    if who is None:
        return None
    shooter = state.elements[who.value]
    conditions = _adjusted(picked, shooting.conditions_for(state, shooter, target))
    action = Shoot(shooter=shooter.key, target=target.key, conditions=conditions)
    contest = shooting.contest(state, shooter, target, conditions)
    roll = _opposed(state, [who, aim], action, conditions, contest, shooter, target)
    if not shooting.can_shoot(state.unit(target)):
        return roll
    reply = ("shot_back", f"{state.unit(target).name} shooting back", conditions.shot_back)
    return replace(roll, ticks=[reply, *roll.ticks])


def fight(state: Siege, picked: Picked, site: int) -> Roll | None:
    """The section picked is where the fight is."""
    everyone = [
        each
        for party in Party
        for each in state.living(party)
        if not (each.zone is Zone.WALL and each.site == KEEP)
    ]

    def likeliest_target(each: Element) -> tuple[bool, ...]:
        here = each.site == site or (site == KEEP and each.zone is Zone.INSIDE)
        on_guard = each.zone is Zone.WALL and each.party is Party.DEFENDER
        return not here, on_guard, each.party is state.active

    aim = choose_element(
        state, picked, "target", "Against", everyone, likeliest_target, state.fought
    )
    if aim is None:
        return None
    target = state.elements[aim.value]

    def likeliest(each: Element) -> tuple[bool, ...]:
        walled_off = each.is_within != target.is_within
        return (
            walled_off,
            state.unit(each).type.is_engine,
            each.zone is Zone.WALL,
            each.site != site,
        )

    enemies = [each for each in everyone if each.party is not target.party]
    who = choose_element(state, picked, "striker", "Troops", enemies, likeliest, state.fought)
    if who is None:
        return None
    action = Fight(striker=who.value, target=target.key)
    striker, target = melee.opponents(state, action)
    conditions = _adjusted(picked, clash.conditions_between(state, striker, target))
    action = replace(action, conditions=conditions)
    contest = melee.contest(state, action, striker, target)
    roll = _opposed(state, [who, aim], action, conditions, contest, striker, target)
    at_risk = melee.would_burn(state, target, striker) or melee.would_burn(state, striker, target)
    return replace(roll, stakes="If the engine recoils, it is burnt (S16)." if at_risk else "")


def _nearest_enemy(state: Siege, element: Element, site: int) -> tuple[bool, ...]:
    return element.site != site, element.party is state.active, element.zone is Zone.LINES


def _adjusted(picked: Picked, read: Conditions) -> Conditions:
    if "adjusted" not in picked:
        return read
    ranges = {"overlaps": _OVERLAPS, "striker_other": _OTHERS, "target_other": _OTHERS}
    counts = {name: int(choose_number(picked, name, "", ranges[name], 0).value) for name in ranges}
    told: dict[str, Any] = counts | {name: name in picked for name in (*_CONDITIONS, "shot_back")}
    return Conditions(**told)


def _opposed(
    state: Siege,
    choices: Sequence[Choice],
    action: Assault | Shoot | Fight,
    conditions: Conditions,
    contest: Contest,
    striker: Element,
    target: Element,
) -> Roll:
    names = {"striker": state.unit(striker).name, "target": state.unit(target).name}
    grading = [_GRADING.get(grade, "") for grade in contest.grades]
    # "Attacker" would be taken for whoever is striking.
    sides = (
        ("Attacker", "Defender") if striker.party is Party.ATTACKER else ("Defender", "Besieger")
    )
    rows = wording.outcome_rows(contest.chances, *sides, striker.party)
    return Roll(
        choices=choices,
        button=offer(state, "Roll", action),
        sides=[
            Side(names["striker"], striker.party, contest.striker, grading[0]),
            Side(names["target"], target.party, contest.target, grading[1]),
        ],
        odds=rows[:3] if contest.one_sided else rows,
        ticks=[
            (name, label.format(**names), getattr(conditions, name))
            for name, label in _CONDITIONS.items()
        ],
        counts=[
            choose_number({}, f"{role}_other", f"Other DBM factors, {names[role]}", _OTHERS, value)
            for role, value in zip(
                names, (conditions.striker_other, conditions.target_other), strict=True
            )
        ],
    )
