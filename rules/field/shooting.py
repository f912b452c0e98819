"""Shooting (F15)."""

from fractions import Fraction
from functools import lru_cache

from rules import odds
from rules.field import disorder, facts, formations, leaders, terrain
from rules.field.actions import Aspect, Shoot
from rules.field.play import Play, check_order, named_unit
from rules.field.state import Battle, Body, LastShot, Status
from rules.game import Waiver
from rules.offers import Throw
from rules.reasons import Modifier, Refusal, total
from rules.troops import FieldType
from rules.words import so_many

RANGES = {FieldType.LIGHT_INFANTRY: 4, FieldType.LIGHT_CAVALRY: 4, FieldType.BOWMEN: 8}
SHORT_RANGE = 4
HITS_ON = 6
_HARD_TO_HURT = (FieldType.LIGHT_INFANTRY, FieldType.CATAPHRACTS)


@lru_cache(maxsize=1024)
def volley(
    shooter: FieldType,
    bases: int,
    dps: int,
    target: FieldType,
    *,
    inches: float,
    frontal: bool,
    cover: bool,
) -> tuple[Modifier, ...]:
    """The dice of one unit's shooting, itemised. Ruling: halve once only, rounding up."""
    if shooter not in RANGES:
        raise Refusal("Only light troops and bowmen shoot.", "F15", field="shooter")
    if inches > RANGES[shooter]:
        reach = f"{shooter.label.capitalize()} reach {RANGES[shooter]}″."
        raise Refusal(reach, "F15", field="range")
    dice = [Modifier(bases, f"{so_many(bases, 'base')} shooting", "F15")]
    if shooter is FieldType.BOWMEN and inches <= SHORT_RANGE:
        dice.append(Modifier(bases, "Bowmen within 4″", "F15"))
    if protection := _protection(target, frontal, cover):
        dice.append(Modifier(-(total(dice) // 2), f"Halved against {protection}", "F15"))
    if dps:
        dice.append(Modifier(-dps, so_many(dps, "DP"), "F15"))
    if (short := 1 - total(dice)) > 0:
        dice.append(Modifier(short, "At least one die", "F15"))
    return tuple(dice)


def _protection(target: FieldType, frontal: bool, cover: bool) -> str:
    if target in _HARD_TO_HURT:
        return target.label
    if frontal and target is FieldType.HEAVY_INFANTRY:
        return "heavy infantry from the front"
    return "cover" if cover else ""


def chances(dice: int) -> list[Fraction]:
    """Of no DPs, one, two and so on."""
    return odds.chances(odds.pool(dice, HITS_ON))


def dice_for(unit: Body, target: Body, action: Shoot) -> tuple[Modifier, ...]:
    bases = unit.bases if action.bases is None else action.bases
    if not 1 <= bases <= unit.bases:
        reason = f"{unit.name} can shoot with 1 to {so_many(unit.bases, 'base')}."
        raise Refusal(reason, "F15", field="bases")
    frontal = not formations.outflanked(target, action.aspect)
    inches = SHORT_RANGE * 2 if action.far else SHORT_RANGE
    return volley(
        unit.type, bases, unit.dps, target.type, inches=inches, frontal=frontal, cover=action.cover
    )


def as_before(unit: Body, target: str) -> Shoot:
    """At the range of its last shot, and with the same cover and aspect."""
    if (last := unit.last_shot) is None:
        return Shoot(unit=unit.key, target=target)
    aspect = Aspect.REAR if last.behind else Aspect.FRONT
    return Shoot(unit=unit.key, target=target, far=last.far, aspect=aspect, cover=last.cover)


def throws(battle: Battle, action: Shoot, forbid: Waiver) -> tuple[Throw, ...]:
    """Checks a shot, and gives its volley and then the risk to each leader with the target."""
    unit, target = named_unit(battle, action.unit), named_unit(battle, action.target)
    check_order(battle, unit.party, forbid)
    if target.party is unit.party:
        raise Refusal(f"Friends such as {target.name} cannot be shot at.", field="target")
    dice = total(dice_for(unit, target, action))
    if battle.did(unit.key).shot:
        raise Refusal(f"{unit.name} already shot this turn.", "F15")
    if unit.status is not Status.STANDING:
        forbid(f"{unit.name} cannot shoot while {unit.status}.", "F15")
    if unit.contact or target.contact:
        forbid("There is no clear shot into or out of a combat.", "F15")
    shot = Throw(f"{unit.name} shooting at {target.name}", dice, hits_on=HITS_ON)
    return shot, *map(leaders.risk_throw, battle.leaders_with(target.key))


def shoot(play: Play, action: Shoot) -> None:
    shot = throws(play.now, action, play.forbid)[0]
    unit, target = play.unit(action.unit), play.unit(action.target)
    play.give_go(unit.party)
    hits = play.hits(f"shoot/{unit.key}", shot)
    play.note(unit.key, shot=True)
    last = LastShot(
        turn=play.now.progress.turn,
        target=target.key,
        far=action.far,
        behind=formations.outflanked(target, action.aspect),
        cover=action.cover,
    )
    play.change(unit.key, last_shot=last)
    terrain.bring_within(play, unit, target, terrain.NEAR if action.far else terrain.CLOSE)
    play.record(facts.Shot(unit=unit.key, target=target.key, dice=shot.count, hits=hits))
    for leader in play.now.leaders_with(target.key):
        leaders.risk(play, leader, unit.key)
    if hits:
        disorder.disorder(play, target.key, hits)
