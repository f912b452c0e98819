"""What can be entered for the unit whose card was tapped.

It also has what the table could do by setting a rule aside, for a refusal is where that is offered.
"""

from dataclasses import dataclass

from django.http import QueryDict

from games.field.calculators import ShootingReply, volley_of
from games.field.choices import Choice, commanders, formation_label, open_to, redressing
from rules.dice import AVERAGE_DIE
from rules.field import actions, combat, shooting, terrain
from rules.field.actions import Aspect, Drill
from rules.field.offers import offered
from rules.field.state import Battle, Body, Leader, Phase
from rules.game import waive

# A long line is cut to the enemies likeliest to be meant, with the rest a tap away.
_LIKELIEST = 6
# What the phase is for comes first.
_SECTIONS = {
    Phase.COMMAND: ("control", "charge"),
    Phase.MANOEUVRE: ("shoot", "move", "charge"),
    Phase.CHARGE: ("charge", "move", "shoot"),
    Phase.COMBAT: ("charge", "move"),
    Phase.AFTER_COMBAT: ("move", "charge"),
}
_PACES = ("AvD", "AvD + D6", "AvD + 2 D6")
_DRILLS = {
    Drill.WHEEL: "Wheel",
    Drill.ABOUT_FACE: "About face",
    Drill.PASS_LINES: "Pass lines",
    Drill.STEP: "Step 2″ aside or back",
}


@dataclass(frozen=True)
class Shot:
    """The shot as it is picked so far, with its dice and odds."""

    action: actions.Shoot
    targets: list[Body]
    target: Body
    reaches_far: bool
    counts: range
    volley: ShootingReply


@dataclass(frozen=True)
class Measures:
    unit: Body
    engaged: list[Choice]
    supports: list[Choice]
    ground: list[Choice]


@dataclass(frozen=True, kw_only=True)
class Panel:
    sections: list[str]
    commander: str | None
    tests: list[Choice]
    shot: Shot | None
    fatigue: list[actions.Tire]
    paces: list[Choice]
    companions: list[Body]
    redress: list[Choice]
    reform: actions.Manoeuvre | None
    drills: list[Choice]
    formations: list[Choice]
    likely: list[Body]
    unlikely: list[Body]
    catchers: list[Body]
    loot: list[actions.Loot]
    captives: list[Leader]


def draw(battle: Battle, unit: Body, picked: QueryDict) -> Panel:
    enemies = terrain.opposite(battle, unit)
    charges = {each.targets[0] for each in open_to(battle, actions.Charge, unit, waive)}
    targets = [each for each in enemies if each.key in charges]
    catchers = {each.unit for each in open_to(battle, actions.Catch) if each.target == unit.key}
    manoeuvres = open_to(battle, actions.Manoeuvre, unit, waive) if unit.is_free else []
    captives = [battle.leaders[each.leader] for each in open_to(battle, actions.Capture)]
    return Panel(
        sections=[f"games/field/panel_{name}.html" for name in _SECTIONS[battle.progress.phase]],
        commander=commanders(battle, unit.party).get(unit.command),
        tests=_tests(battle, unit),
        shot=_shot(battle, unit, enemies, picked),
        fatigue=open_to(battle, actions.Tire, unit, waive),
        paces=[
            Choice("March, if beyond 8″" if each.march else _PACES[each.extra], each)
            for each in open_to(battle, actions.Move, unit, waive)
        ],
        companions=[
            each
            for each in battle.line(unit.party)
            if each is not unit and each.command == unit.command and each.is_free
            if any(offered(battle, actions.Move, each))
        ],
        redress=redressing(battle, unit, waive) if unit.is_free else [],
        reform=next((it for it in manoeuvres if it.drill is Drill.REFORM), None),
        drills=[Choice(_DRILLS[it.drill], it) for it in manoeuvres if it.drill in _DRILLS],
        formations=[
            Choice(formation_label(it.formation, it.lines), it) for it in manoeuvres if it.formation
        ],
        likely=targets[:_LIKELIEST],
        unlikely=targets[_LIKELIEST:],
        catchers=[each for each in enemies if each.key in catchers],
        loot=open_to(battle, actions.Loot, unit, waive),
        captives=[each for each in captives if each.party is not unit.party],
    )


def measures(battle: Battle, unit: Body) -> Measures:
    """F19, F20: each button changes one thing about a unit's combat, and keeps the rest."""
    now, found = combat.as_measured(battle, unit), Measures(unit, [], [], [])
    assert now
    for each in open_to(battle, actions.Measure, unit):
        if each.against_ground != now.against_ground:
            found.ground.append(Choice("The enemy has the advantage", each, now.against_ground))
        elif each.support != now.support and (friend := each.support or now.support):
            found.supports.append(Choice(battle.units[friend].name, each, not each.support))
        else:
            found.engaged.append(Choice(str(each.engaged or "By frontage"), each, each == now))
    return found


def _tests(battle: Battle, unit: Body) -> list[Choice]:
    choices = []
    for test in offered(battle, actions.ControlTest, unit):
        die = "the average die" if test.dice[0].faces == AVERAGE_DIE else "a D6"
        label = "Test, +1 for charging" if test.action.charging else f"Test on {die}"
        choices.append(Choice(label, test.action))
    return choices


def _shot(battle: Battle, unit: Body, enemies: list[Body], picked: QueryDict) -> Shot | None:
    shots = open_to(battle, actions.Shoot, unit, waive)
    if not shots:
        return None
    likeliest = {each.key: place for place, each in enumerate(enemies)}
    targets = sorted(
        (battle.units[key] for key in dict.fromkeys(each.target for each in shots)),
        key=lambda each: (each.contact is not None, likeliest.get(each.key, len(enemies))),
    )
    target = next((each for each in targets if each.key == picked.get("target")), targets[0])
    reaches_far = any(each.far for each in shots)
    action = actions.Shoot(
        unit=unit.key,
        target=target.key,
        far=reaches_far and "far" in picked,
        aspect=Aspect.REAR if "behind" in picked else Aspect.FRONT,
        cover="cover" in picked,
        bases={str(count): count for count in range(1, unit.bases)}.get(picked.get("bases", "")),
    )
    volley = volley_of(shooting.dice_for(unit, target, action))
    return Shot(action, targets, target, reaches_far, range(1, unit.bases + 1), volley)
