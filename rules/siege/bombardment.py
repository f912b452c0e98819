"""S9 to S11: artillery and rams against fortifications."""

from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from itertools import product

from rules.dice import D6, Dice
from rules.game import Waiver
from rules.offers import Throw
from rules.reasons import Refusal
from rules.results import Party
from rules.siege.actions import Bombard
from rules.siege.clash import throw_both
from rules.siege.events import Bombarded, Scores
from rules.siege.fortress import KEEP, TEMPORARY_WALL_COST
from rules.siege.movement import check_ditch, check_way_in
from rules.siege.options import Option
from rules.siege.settings import Reading, SiegeSettings
from rules.siege.state import Element, Siege, Step, Zone
from rules.troops import Trait, TroopType, Unit

ATTACK_FACTOR = 4


class Weapon(StrEnum):
    ARTILLERY = "artillery"
    RAM = "ram"


class Target(StrEnum):
    WALL = "wall"
    GATEWAY = "gateway"
    TOWER = "tower"
    GATEHOUSE = "gatehouse"
    KEEP = "keep"
    TEMPORARY_WALL = "temporary-wall"

    @property
    def label(self) -> str:
        return self.replace("-", " ")


def full_factor(target: Target, weapon: Weapon, settings: SiegeSettings) -> int:
    """S9."""
    if target is Target.TEMPORARY_WALL:
        return 2
    if target is Target.KEEP:
        return 7 if weapon is Weapon.ARTILLERY else settings.keep_against_rams
    return 6 if weapon is Weapon.ARTILLERY else 3


def factor(target: Target, weapon: Weapon, damage: int, settings: SiegeSettings) -> int:
    """S11: damage from either weapon lowers both factors, but what stands never shows below 1."""
    return max(1, full_factor(target, weapon, settings) - damage)


def is_hit(attack: int, defence: int, reading: Reading) -> bool:
    """S10."""
    if reading is Reading.BEATEN:
        return defence < attack
    return 2 * defence <= attack if reading is Reading.HALF_OR_LESS else 2 * defence < attack


@lru_cache(maxsize=256)
def chances(defence: int, reading: Reading) -> int:
    """Of a hit, in 36."""
    return sum(is_hit(ATTACK_FACTOR + a, defence + b, reading) for a, b in product(D6, D6))


def weapon_of(unit: Unit) -> Weapon | None:
    if unit.type is TroopType.ARTILLERY:
        return Weapon.ARTILLERY
    return Weapon.RAM if Trait.RAM in unit.traits else None


def target_at(state: Siege, site: int, party: Party = Party.ATTACKER) -> tuple[Target, int] | None:
    """What this side could knock down at a site, and the damage it has taken."""
    frontage = state.works.at(site)
    if party is Party.DEFENDER:
        return (Target.TEMPORARY_WALL, frontage.line_damage) if frontage.line else None
    if frontage.collapsed:
        return (Target.TEMPORARY_WALL, frontage.damage) if frontage.temporary_wall else None
    target = Target.KEEP if site == KEEP else Target(state.fortress.section(site).kind)
    return target, frontage.damage


def factor_at(state: Siege, site: int, weapon: Weapon, party: Party = Party.ATTACKER) -> int | None:
    standing = target_at(state, site, party)
    return factor(standing[0], weapon, standing[1], state.setup.settings) if standing else None


def chances_at(state: Siege, site: int, weapon: Weapon, party: Party = Party.ATTACKER) -> int:
    defence = factor_at(state, site, weapon, party)
    return chances(defence, state.setup.settings.bombardment) if defence else 0


def endangers_friends(state: Siege, site: int) -> bool:
    """S11: a section that falls destroys whoever holds it, even the engine's own side."""
    return state.active is Party.ATTACKER and state.is_held_by(site, Party.ATTACKER)


def weigh(state: Siege, action: Bombard, waiver: Waiver) -> Option:
    """The table's word is taken that artillery is in range, and that a ram touches its wall."""
    engine, weapon, defence = _aim(state, action)
    if engine.party is not state.active:
        waiver("Engines attack fortifications only in their own side’s go.", "S9")
    if engine.key in state.shot or engine.key in state.fought:
        waiver("That engine has already been used in this go.", "S9")
    if weapon is Weapon.RAM:
        if action.site == KEEP:
            check_way_in(state, engine, waiver)
        check_ditch(state, action.site, waiver, TroopType.WAR_WAGONS)
    hits = chances(defence, state.setup.settings.bombardment)
    odds = {"collapse" if defence == 1 else "hit": hits / 36, "no-damage": (36 - hits) / 36}
    return Option(action, (Throw(state.unit(engine).name), Throw("The fortification")), odds)


def factors(state: Siege, action: Bombard) -> tuple[int, int]:
    return ATTACK_FACTOR, _aim(state, action)[2]


def bombard(state: Siege, action: Bombard, dice: Dice, waiver: Waiver) -> Bombarded:
    option, site = weigh(state, action, waiver), action.site
    engine, weapon, defence = _aim(state, action)
    attack, die = throw_both(state, option, dice, f"shot/{len(state.shot)}")
    totals = ATTACK_FACTOR + attack, defence + die
    hit = is_hit(*totals, state.setup.settings.bombardment)
    event = Bombarded(
        step=Step.RAMS if weapon is Weapon.RAM else Step.BOMBARDMENT,
        engine=engine.key,
        site=site,
        throw=Scores(dice=(attack, die), factors=(ATTACK_FACTOR, defence), totals=totals),
        hit=hit,
        fell=hit and defence == 1,
        frontage=state.works.at(site),
        placed=_bring_up(engine, weapon, site),
    )
    return _damage(state, engine.party, event) if hit else event


def _aim(state: Siege, action: Bombard) -> tuple[Element, Weapon, int]:
    """The engine, what kind of weapon it is, and the factor of its target."""
    engine = state.element(action.engine)
    state.fortress.check_site(action.site)
    weapon = weapon_of(state.unit(engine))
    if weapon is None or (weapon is Weapon.RAM and engine.party is Party.DEFENDER):
        raise Refusal("Only artillery and the attacker’s rams can do that.", "S9", field="engine")
    defence = factor_at(state, action.site, weapon, engine.party)
    if defence is None:
        raise Refusal("Nothing is standing there to knock down.", "S11", field="site")
    return engine, weapon, defence


def _bring_up(engine: Element, weapon: Weapon, site: int) -> tuple[Element, ...]:
    if weapon is Weapon.RAM:
        return (engine.to_foot_of(site),)
    return (engine.to(Zone.LINES, site),) if engine.zone is Zone.CAMP and site else ()


def _damage(state: Siege, party: Party, event: Bombarded) -> Bombarded:
    """S11: it falls to the first hit by a weapon against which it stands at 1."""
    was = event.frontage
    if party is Party.DEFENDER:
        damage = 0 if event.fell else was.line_damage + 1
        return replace(event, frontage=replace(was, line=not event.fell, line_damage=damage))
    if not event.fell:
        return replace(event, frontage=replace(was, damage=was.damage + 1))
    holder = state.holder(event.site)
    can_pay = state.reserves[Party.DEFENDER] >= TEMPORARY_WALL_COST
    return replace(
        event,
        frontage=replace(was, damage=0, collapsed=True, temporary_wall=False),
        placed=(*event.placed, holder.to(Zone.DEAD)) if holder else event.placed,
        offer=can_pay and not was.collapsed and event.site != KEEP,
    )
