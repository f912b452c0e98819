"""What can be entered for the unit whose card was tapped."""

from typing import Any

from django.http import QueryDict

from games.field.agenda import commanders, free_to_move, ways_to_redress
from games.field.calculators import volley_of
from rules.dice import AVERAGE_DIE
from rules.field import charges, combat, control, movement, pools, shooting, terrain
from rules.field.actions import Aspect, Measure, Shoot
from rules.field.forming import MOST_LINES
from rules.field.setup import Formation
from rules.field.state import Battle, Body, Phase, Status
from rules.frozen import replace

# A long line is cut to the enemies likeliest to be meant, with the rest a tap away.
_LIKELIEST = 6
# What the phase is for comes first. The rest can still be entered, if need be by overriding.
_SECTIONS = {
    Phase.COMMAND: ("control",),
    Phase.MANOEUVRE: ("shoot", "move"),
    Phase.CHARGE: ("charge", "move", "shoot"),
    Phase.COMBAT: ("charge", "move"),
    Phase.AFTER_COMBAT: ("move", "charge"),
}


def draw(battle: Battle, unit: Body, picked: QueryDict) -> dict[str, Any]:
    did = battle.did(unit.key)
    enemies = terrain.opposite(battle, unit)
    free = unit.status is Status.STANDING and not unit.contact
    may_charge = unit.status is not Status.ROUTING and not (
        unit.contact and unit.contact.continuing
    )
    return {
        "sections": [f"games/field/panel_{name}.html" for name in _SECTIONS[battle.progress.phase]],
        "commander": commanders(battle, unit.party).get(unit.command),
        "may_test": did.test is None
        and (unit.status is not Status.STANDING or not battle.leaders_with(unit.key)),
        "itself": [unit.key],
        "free": free,
        "may_reform": free and not (unit.formed or unit.shaken or unit.type.is_light),
        "captives": [e for e in battle.staff(unit.party.enemy) if e.present and not e.attached],
        "likely": enemies[:_LIKELIEST],
        "unlikely": enemies[_LIKELIEST:],
        "may_charge": may_charge and bool(enemies),
        "average_die": control.control_die(unit) == AVERAGE_DIE,
        "counts": range(1, unit.bases + 1),
        "companions": [
            each for each in free_to_move(battle, unit.party, unit.command) if each is not unit
        ],
        "second_d6": movement.most_extra_dice(battle, unit) > 1,
        "formations": formations_for(unit),
        "redress": ways_to_redress(unit) if free else [],
        "shot": _shot(battle, unit, enemies, picked) if not did.shot else None,
        "catchable": charges.can_be_caught(battle, unit),
    }


def measures(battle: Battle, unit: Body) -> dict[str, Any]:
    """F19, F20: each button changes one thing about a unit's combat, and keeps the rest."""
    contact = unit.contact
    assert contact
    behind = combat.supporter(battle, unit)
    now = Measure(
        unit=unit.key,
        engaged=contact.engaged and min(contact.engaged, unit.bases),
        support=behind.key if behind else None,
        against_ground=contact.against_ground,
    )
    return {
        "unit": unit,
        "engaged": [
            (count or "By frontage", replace(now, engaged=count), count == now.engaged)
            for count in (None, *range(1, min(unit.bases, pools.MOST_ENGAGED) + 1))
        ],
        "supports": [
            (each.name, replace(now, support=None if each is behind else each.key), each is behind)
            for each in battle.line(unit.party)
            if combat.supports(each, unit)
        ],
        "ground": replace(now, against_ground=not now.against_ground),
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
        aspect=Aspect.REAR if "behind" in picked else Aspect.FRONT,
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
