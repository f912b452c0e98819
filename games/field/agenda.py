"""What the logger puts in front of the players next, in the order of play (F5)."""

from typing import Any

from games.field.calculators import favoured
from rules.field import (
    after_combat,
    charges,
    combat,
    disorder,
    leaders,
    movement,
    pools,
    shooting,
    terrain,
)
from rules.field.actions import Charge, Distance, Evade, Redress
from rules.field.combat import Melee
from rules.field.settings import DEFAULT_SETTINGS
from rules.field.state import FALL_BACK, AfterMove, Battle, Body, Phase, Status
from rules.results import Party

_MOVES = {
    AfterMove.ROUT: "rout a full move",
    AfterMove.RETIRE: "retire a full move, unformed",
    AfterMove.FALL_BACK: f"fall back {FALL_BACK}″",
    AfterMove.PURSUE: "pursue a full move, unformed",
}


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
        "pursuers": _pursuers(battle, units),
        "moves": [_move(battle, unit, move) for unit, move in after_combat.due_moves(battle)],
        "moves_are_ours": battle.setup.settings.after_combat == DEFAULT_SETTINGS.after_combat,
        "runners": [each for unit in units if (each := _runner(battle, unit))],
        "next_phase": Phase(progress.phase + 1) if progress.phase < Phase.COMBAT else None,
    }
    if progress.phase is Phase.COMMAND:
        agenda["leaders"] = _leaders(battle)
        agenda["tests"] = [each for unit in units if (each := _test(battle, unit))]
        agenda["untested"] = [
            (battle.name(party), [unit for unit in idle if _may_need_test(battle, unit, party)])
            for party in battle.parties
        ]
    elif progress.phase is Phase.MANOEUVRE:
        agenda["commands"] = _commands(battle) if progress.full_movement else []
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


def answers_to_a_charge(battle: Battle, unit: Body) -> list[tuple[str, Evade | Charge]]:
    """F16, F17: what a unit that has just been charged may do about it."""
    if not (unit.contact and charges.just_charged(unit)):
        return []
    answers: list[tuple[str, Evade | Charge]] = []
    if charges.may_evade(unit):
        answers.append(("Evade", Evade(unit=unit.key)))
    for enemy in opponents(battle, unit):
        if charges.is_charging(enemy) and charges.may_meet(battle, unit, enemy):
            return [*answers, ("Charge back", Charge(unit=unit.key, targets=(enemy.key,)))]
    return answers


def opponents(battle: Battle, unit: Body) -> list[Body]:
    melee = unit.contact and unit.contact.melee
    enemies = battle.army(unit.party.enemy)
    return [each for each in enemies if each.contact and each.contact.melee == melee]


def free_to_move(battle: Battle, party: Party, command: int) -> list[Body]:
    return [
        unit
        for unit in battle.line(party)
        if unit.command == command
        and unit.status is Status.STANDING
        and battle.did(unit.key).halves < movement.WHOLE_MOVE
        and not movement.hindrance(battle, unit)
    ]


def commanders(battle: Battle, party: Party) -> dict[int, str]:
    """The name that each command goes by: its senior leader's."""
    names = {each.command: each.name for each in reversed(battle.staff(party))}
    return dict(sorted(names.items()))


def _commands(battle: Battle) -> list[tuple[str, Body]]:
    """F10: each command that has yet to move, and the unit on its right."""
    return [
        (name, units[0])
        for party in battle.parties
        for command, name in commanders(battle, party).items()
        if (units := free_to_move(battle, party, command))
    ]


def _may_need_test(battle: Battle, unit: Body, party: Party) -> bool:
    tested = battle.did(unit.key).test is not None
    return unit.party is party and not tested and not battle.leaders_with(unit.key)


def _pursuers(battle: Battle, units: list[Body]) -> list[Body]:
    """F18: those who must move on this turn, and charge whatever they meet."""
    if battle.progress.phase not in (Phase.MANOEUVRE, Phase.CHARGE):
        return []
    return [unit for unit in units if unit.status is Status.PURSUING and not unit.contact]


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
        [_fighter(battle, *each) for each in zip(first, ours, strict=True)],
        [_fighter(battle, *each) for each in zip(second, theirs, strict=True)],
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


def _fighter(battle: Battle, unit: Body, pool: pools.Pool) -> dict[str, Any]:
    return {"unit": unit, "pool": pool, "answers": answers_to_a_charge(battle, unit)}


def _move(battle: Battle, unit: Body, move: AfterMove) -> dict[str, Any]:
    did = battle.did(unit.key)
    return {
        "unit": unit,
        "outcome": did.outcome,
        "move": _MOVES.get(move, move),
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
