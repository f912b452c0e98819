"""A roll that is about to be made at a section: who makes it, the likeliest first, and how."""

from dataclasses import replace

from games.siege import wording
from games.siege.board.controls import Button, Choice, Picked, choose, choose_element
from games.siege.board.odds import Roll, Side, opposed
from rules.reasons import Modifier
from rules.results import Party
from rules.siege import bombardment, melee, shooting
from rules.siege.actions import Assault, Bombard, Fight, Shoot
from rules.siege.bombardment import Weapon
from rules.siege.factors import Approach, keeps_off_walls
from rules.siege.fortress import KEEP
from rules.siege.movement import may_hold
from rules.siege.offers import options_at
from rules.siege.play import consider
from rules.siege.state import Element, Siege, Zone

_APPROACHES = {
    Approach.LADDER: "Ladder",
    Approach.RAMP: "Ramp",
    Approach.WAR_WAGON: "War wagon",
    Approach.BREACH: "Breach",
}


def _able(state: Siege, site: int, kind: str) -> list[Element]:
    """Whoever could do this here, if only by overriding a rule."""
    keys = {key for option in options_at(state, site, [kind]) for key in option.alike}
    return [each for each in state.elements.values() if each.key in keys]


def bombard(state: Siege, picked: Picked, site: int, weapon: Weapon) -> Roll | None:
    party, settings = state.active, state.setup.settings
    able = _able(state, site, "bombard")
    engines = [each for each in able if bombardment.weapon_of(state.unit(each)) is weapon]
    used = state.shot + state.fought
    fresh = {"engine": picked.get("engine")} if picked.get("engine") not in used else {}
    engine = choose_element(
        state, fresh, "engine", "Engine", engines, lambda e: e.site != site, used
    )
    option = consider(state, Bombard(engine=engine.value, site=site)) if engine else None
    if not (engine and option and (standing := bombardment.target_at(state, site, party))):
        return None
    target, damage = standing
    chance, falls = 1 - option.odds["no-damage"], "collapse" in option.odds
    holder = state.holder(site) if falls and party is Party.ATTACKER else None
    name = state.unit(state.elements[engine.value]).name
    attack = Modifier(bombardment.ATTACK_FACTOR, weapon.capitalize(), "S9")
    wall = target.label.capitalize() if party is Party.ATTACKER else "Siege line"
    return Roll(
        choices=[engine],
        button=Button("Roll", option),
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
    is_breach = state.works.at(site).is_breach

    def likeliest(element: Element) -> tuple[bool, ...]:
        unit = state.unit(element)
        barred = unit.type.is_engine if is_breach else keeps_off_walls(unit.type)
        elsewhere = element.site != site
        return barred, element.opened, elsewhere, element.zone is Zone.LINES, unit.type.is_engine

    able = _able(state, site, "assault")
    spent = tuple(
        each.key for each in able if each.key in state.shot and state.unit(each).type.is_engine
    )
    who = choose_element(
        state, picked, "attacker", "Attacker", able, likeliest, state.fought + spent
    )
    if who is None:
        return None
    against = _defenders(state, picked, site)
    ways = [
        each.action.approach
        for each in options_at(state, site, ["assault"])
        if isinstance(each.action, Assault) and who.value in each.alike
    ]
    listed = [(each.value, label) for each, label in _APPROACHES.items() if each in ways]
    # A way chosen for one attacker says nothing about the next.
    kept = picked if picked.get("way_for") == who.value else {}
    way = choose(kept, "approach", "By", listed, ways[0])
    action = Assault(
        attacker=who.value, site=site, approach=Approach(way.value), defender=against.value or None
    )
    if (roll := opposed(state, picked, [who, against], action)) is None:
        return None
    matchup = roll.button.option.matchup
    return replace(roll, way=way, stakes=_stakes(matchup.striker, action) if matchup else "")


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
    roll = opposed(state, picked, [who, aim], Shoot(shooter=who.value, target=target.key))
    matchup = roll.button.option.matchup if roll else None
    if not (roll and matchup and shooting.can_shoot(state.unit(target))):
        return roll
    reply = ("shot_back", f"{state.unit(target).name} shooting back", matchup.conditions.shot_back)
    return replace(roll, ticks=[reply, *roll.ticks])


def fight(state: Siege, picked: Picked, site: int) -> Roll | None:
    """The section picked is where the fight is."""
    everyone = [each for party in Party for each in state.living(party) if not each.holds_keep]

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
    roll = opposed(state, picked, [who, aim], Fight(striker=who.value, target=target.key))
    if not (roll and (matchup := roll.button.option.matchup)):
        return None
    striker = matchup.striker
    at_risk = melee.would_burn(state, target, striker) or melee.would_burn(state, striker, target)
    return replace(roll, stakes="If the engine recoils, it is burnt (S16)." if at_risk else "")


def _nearest_enemy(state: Siege, element: Element, site: int) -> tuple[bool, ...]:
    return element.site != site, element.party is state.active, element.zone is Zone.LINES
