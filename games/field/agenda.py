"""What the logger puts in front of the players next, in the order of play (F5)."""

from typing import Any

from games.field.calculators import favoured
from rules.field import after_combat, charges, combat, disorder, leaders, pools, shooting, terrain
from rules.field.actions import Charge, Distance, Redress
from rules.field.combat import Melee
from rules.field.state import AfterMove, Battle, Body, Phase, Status
from rules.results import Party


def draw(battle: Battle) -> dict[str, Any]:
    progress = battle.progress
    if progress.result or progress.first is None:
        return {}
    if progress.alarms:
        return {"alarm": _alarm(battle)}
    units = [unit for party in battle.parties for unit in battle.army(party) if unit.on_table]
    idle = [unit for unit in units if unit.status is Status.STANDING and not unit.contact]
    waiting = [each for each in combat.melees(battle) if not battle.did(each.first[0].key).outcome]
    agenda: dict[str, Any] = {
        "melees": [_melee(battle, melee) for melee in waiting],
        "moves": [_move(battle, unit, move) for unit, move in after_combat.due_moves(battle)],
        "runners": [each for unit in units if (each := _runner(battle, unit))],
        "next_phase": Phase(progress.phase + 1) if progress.phase < Phase.COMBAT else None,
    }
    if progress.phase is Phase.COMMAND:
        agenda["leaders"] = _leaders(battle)
        agenda["tests"] = [each for unit in units if (each := _test(battle, unit))]
    elif progress.phase is Phase.MANOEUVRE:
        agenda["shooters"] = [
            unit for unit in idle if unit.type in shooting.RANGES and not battle.did(unit.key).shot
        ]
        agenda["redressing"] = [
            (unit, ways)
            for unit in idle
            if not battle.did(unit.key).moved
            and not battle.did(unit.key).redressed
            and (ways := ways_to_redress(unit))
        ]
    return agenda


def ways_to_redress(unit: Body) -> list[tuple[str, Redress]]:
    """F26: only the distances that make a difference to this unit, each with its button's words."""
    ways, shed_nearer = [], 0
    for distance in Distance:
        if (shed := disorder.redressing(unit, distance)) > shed_nearer:
            effect = "Rally" if unit.shaken else f"−{shed} DP"
            anywhere = shed == disorder.redressing(unit, Distance.BEYOND_8)
            plain = distance is Distance.WITHIN_4 and anywhere
            words = effect if plain else f"{effect}, {distance}″"
            ways.append((words, Redress(units=(unit.key,), distance=distance)))
            shed_nearer = shed
    return ways


def _alarm(battle: Battle) -> dict[str, Any]:
    alarm = battle.progress.alarms[0]
    likely = terrain.within_earshot(battle, alarm)
    friends = [(unit, unit.key in likely) for unit in battle.line(alarm.party) if alarm.hits(unit)]
    return {"cause": alarm, "friends": friends, "more": len(battle.progress.alarms) - 1}


def _leaders(battle: Battle) -> list[dict[str, Any]]:
    return [
        {
            "leader": leader,
            "unit": battle.units[leader.attached] if leader.attached else None,
            "left": leaders.actions_left(battle, leader),
            "friends": battle.line(party),
        }
        for party in battle.parties
        for leader in battle.staff(party)
        if leader.present
    ]


def _test(battle: Battle, unit: Body) -> dict[str, Any] | None:
    """F9: a test that would stop a unit, or one that its leader may yet change."""
    did = battle.did(unit.key)
    if did.test is None:
        return None if unit.status is Status.STANDING else {"unit": unit, "tested": [unit.key]}
    may_sway = battle.leaders_with(unit.key) and not did.swayed
    return {"unit": unit, "total": did.test} if may_sway else None


def _melee(battle: Battle, melee: Melee) -> dict[str, Any]:
    first, second = melee
    ours, theirs = (
        combat.side_pools(battle, first, second),
        combat.side_pools(battle, second, first),
    )
    party = first[0].party
    sides = [
        [_fighter(battle, *each, second) for each in zip(first, ours, strict=True)],
        [_fighter(battle, *each, first) for each in zip(second, theirs, strict=True)],
    ]
    return {
        "first": first[0],
        # The attacker is on the left, as in the lines of cards.
        "sides": sides if party is Party.ATTACKER else sides[::-1],
        "names": " v ".join(" and ".join(unit.name for unit in side) for side in melee),
        "odds": [
            (outcome.label, chance, favoured(outcome, party))
            for outcome, chance in pools.chances(ours, theirs).items()
        ],
    }


def _fighter(battle: Battle, unit: Body, pool: pools.Pool, enemies: list[Body]) -> dict[str, Any]:
    met = [e.key for e in enemies if charges.is_charging(e) and charges.may_meet(battle, unit, e)]
    return {
        "unit": unit,
        "pool": pool,
        "may_evade": charges.just_charged(unit) and charges.may_evade(unit),
        "charge_back": Charge(unit=unit.key, targets=(met[0],)) if met else None,
    }


def _move(battle: Battle, unit: Body, move: AfterMove) -> dict[str, Any]:
    did = battle.did(unit.key)
    return {
        "unit": unit,
        "outcome": did.outcome,
        "move": move,
        "may_relieve": after_combat.may_relieve(battle, unit),
        "may_halt": did.may_halt and move is AfterMove.PURSUE,
        "may_be_blocked": move in after_combat.GIVING_GROUND,
    }


def _runner(battle: Battle, unit: Body) -> dict[str, Any] | None:
    """F17, F22: a router or an evader, and who may catch it."""
    catchable = charges.can_be_caught(battle, unit)
    if unit.status is not Status.ROUTING and not (
        catchable and battle.progress.phase < Phase.COMBAT
    ):
        return None
    return {"unit": unit, "chasers": charges.chasers(battle, unit) if catchable else []}
