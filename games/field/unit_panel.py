"""What can be entered for the unit whose card was tapped."""

from typing import Any

from django.http import QueryDict

from games.field.agenda import ways_to_redress
from games.field.calculators import volley_of
from rules.dice import AVERAGE_DIE
from rules.field import charges, combat, control, movement, shooting, terrain
from rules.field.actions import Shoot
from rules.field.forming import MOST_LINES
from rules.field.setup import Formation
from rules.field.state import Battle, Body, Status

# A long line is cut to the enemies likeliest to be meant, with the rest a tap away.
_LIKELIEST = 6


def draw(battle: Battle, unit: Body, picked: QueryDict) -> dict[str, Any]:
    did = battle.did(unit.key)
    enemies = terrain.opposite(battle, unit)
    friends = [each for each in battle.line(unit.party) if each is not unit]
    free = unit.status is Status.STANDING and not unit.contact
    may_charge = unit.status is not Status.ROUTING and not (
        unit.contact and unit.contact.continuing
    )
    return {
        "did": did,
        "itself": [unit.key],
        "free": free,
        "may_reform": free and not (unit.formed or unit.shaken or unit.type.is_light),
        "captives": [e for e in battle.staff(unit.party.enemy) if e.present and not e.attached],
        "likely": enemies[:_LIKELIEST],
        "unlikely": enemies[_LIKELIEST:],
        "may_charge": may_charge and bool(enemies),
        "average_die": control.control_die(unit) == AVERAGE_DIE,
        "counts": range(1, unit.bases + 1),
        "supports": [each for each in friends if combat.supports(each, unit)],
        "companions": [
            each
            for each in friends
            if each.command == unit.command
            and each.status is Status.STANDING
            and battle.did(each.key).halves < movement.WHOLE_MOVE
            and not movement.hindrance(battle, each)
        ],
        "second_d6": movement.most_extra_dice(battle, unit) > 1,
        "formations": formations_for(unit),
        "redress": ways_to_redress(unit) if free else [],
        "shot": _shot(battle, unit, enemies, picked) if not did.shot else None,
        "catchable": charges.can_be_caught(battle, unit),
    }


def formations_for(unit: Body) -> list[tuple[str, Formation, int]]:
    """F4: each formation open to the unit, with its name and its number of lines."""
    return [
        (
            f"Legion in {lines}" if formation is Formation.LEGION else formation.capitalize(),
            formation,
            lines,
        )
        for formation in Formation
        if not movement.may_not_form(unit, formation)
        for lines in range(
            1, min(MOST_LINES, unit.bases) + 1 if formation is Formation.LEGION else 2
        )
    ]


def _shot(
    battle: Battle, unit: Body, enemies: list[Body], picked: QueryDict
) -> dict[str, Any] | None:
    """The shot as it is picked so far, with its dice and odds."""
    routers = [each for each in battle.army(unit.party.enemy) if each.status is Status.ROUTING]
    targets = sorted(enemies + routers, key=lambda each: each.contact is not None)
    if unit.type not in shooting.RANGES or not targets:
        return None
    target = next((each for each in targets if each.key == picked.get("target")), targets[0])
    reaches_far = shooting.RANGES[unit.type] > shooting.SHORT_RANGE
    action = Shoot(
        unit=unit.key,
        target=target.key,
        far=reaches_far and "far" in picked,
        frontal="flank" not in picked,
        cover="cover" in picked,
        bases={str(count): count for count in range(1, unit.bases)}.get(picked.get("bases", "")),
    )
    return {
        "action": action,
        "targets": targets,
        "target": target,
        "reaches_far": reaches_far,
        "volley": volley_of(shooting.dice_for(unit, target, action)),
    }
