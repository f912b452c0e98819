"""The calculators give the logger's answer, for any combat or shot that the table describes."""

import random
from collections import Counter
from dataclasses import asdict

import pytest

from games.field.calculators import COMBAT, SHOOTING
from rules.field.actions import Aspect, Charge, Fight, Measure, NextPhase, Shoot
from rules.field.formations import ranks_of
from rules.field.movement import formations_open_to
from rules.field.offers import offer
from rules.field.setup import Formation
from rules.field.state import Phase, Status
from rules.troops import FieldType
from tests.rules.field.table import Table, general, legion, troops, warband


def any_troops(rng):
    plain = troops(rng.choice(list(FieldType)), rng.randint(2, 6), rng.choice("ABCD"))
    return rng.choice([plain, plain, warband(6, rng.choice("BCD")), legion(rng.choice("ABC"))])


def any_table(rng, a, b, **settings):
    """Two units in any order and disorder, each perhaps with a general."""
    table = Table({"a": a, "a-chief": general()}, {"b": b, "b-chief": general()}, settings=settings)
    for key in "ab":
        formation, lines = rng.choice(formations_open_to(table[key]))
        ranks = ranks_of(table[key].bases, formation, lines)
        formed = formation is not Formation.UNFORMED and rng.random() < 0.7
        table.put(key, formation=formation, ranks=ranks, formed=formed, dps=rng.randint(0, 7))
        if table[key].dps >= table[key].shaken_at:
            table.shake(key)
        elif not formed and rng.random() < 0.2:
            table.put(key, status=Status.PURSUING)
        table.put(f"{key}-chief", attached=key if rng.random() < 0.3 else None)
    return table


def as_seen(table, key, charge):
    """What a player would tell the calculator, from the figures on the table."""
    unit = table[key]
    struck = charge.aspect if key == "b" else None
    return {
        "type": unit.type,
        "grade": unit.grade,
        "formation": unit.formation if unit.formed else "unformed",
        "lines": 1 if unit.formation is Formation.COLUMN else len(unit.ranks),
        "engaged": unit.contact.engaged,
        "dps": unit.dps,
        "tribal": "first-charge" if unit.tribal else None,
        "charging": key == "a" or charge.met,
        "pursuing": unit.status is Status.PURSUING,
        "flanked": struck is Aspect.FLANK,
        "rear": struck is Aspect.REAR,
        "leader": table[f"{key}-chief"].attached == key,
        "against_ground": unit.contact.against_ground,
    }


def test_f19_f20_f24_the_combat_calculator_gives_the_loggers_dice_and_odds():
    rng, met = random.Random(1), Counter()
    for _ in range(500):
        house_rule = {"front_line_supports": rng.random() < 0.3}
        table = any_table(rng, any_troops(rng), any_troops(rng), **house_rule)
        aspect = rng.choice(list(Aspect))
        charge = Charge(unit="a", targets=("b",), aspect=aspect, met=rng.random() < 0.2)
        if not offer(table.do(NextPhase(to=Phase.CHARGE)).battle, charge):
            continue
        table.do(charge).do(NextPhase())
        for key in "ab":
            engaged = rng.randint(1, table[key].bases)
            table.do(Measure(unit=key, engaged=engaged, against_ground=rng.random() < 0.1))
        seen = {key: as_seen(table, key, charge) for key in "ab"}
        reply = COMBAT.answer(COMBAT.question.model_validate(seen | house_rule))
        fight = offer(table.battle, Fight(unit="a"))
        logged = [(throw.count, throw.hits_on) for throw in fight.dice[:2]]
        assert [(side.dice, side.hits_on) for side in (reply.a, reply.b)] == logged, seen
        assert asdict(reply.odds) == pytest.approx(fight.odds), seen
        target = table["b"]
        met["legion's rear"] += target.has_no_flank and aspect is Aspect.REAR
        met["no first charge"] += target.tribal and not charge.met
        met["unformed lines"] += not (target.formed or target.shaken) and target.dps >= 5
    assert min(met.values()) > 0, met


def test_f15_the_shooting_calculator_gives_the_loggers_dice_and_odds():
    rng = random.Random(2)
    for _ in range(200):
        shooter = troops(rng.choice(["LI", "LC", "Bowmen"]), rng.randint(2, 6))
        table = any_table(rng, shooter, any_troops(rng)).put("a", status=Status.STANDING)
        unit, target = table["a"], table["b"]
        far = unit.type is FieldType.BOWMEN and rng.random() < 0.5
        aspect, cover = rng.choice(list(Aspect)), rng.random() < 0.3
        frontal = aspect is Aspect.FRONT or (aspect is Aspect.FLANK and target.has_no_flank)
        seen = {
            "shooter": {"type": unit.type, "bases": unit.bases, "dps": unit.dps},
            "target": {"type": target.type, "frontal": frontal, "cover": cover},
            "range": rng.uniform(4.1, 8) if far else rng.uniform(0, 4),
        }
        reply = SHOOTING.answer(SHOOTING.question.model_validate(seen))
        action = Shoot(unit="a", target="b", far=far, aspect=aspect, cover=cover)
        shot = offer(table.do(NextPhase()).battle, action)
        assert (reply.dice, reply.hits_on) == (shot.dice[0].count, shot.dice[0].hits_on), seen
        assert reply.chances == pytest.approx(tuple(shot.odds.values())), seen
