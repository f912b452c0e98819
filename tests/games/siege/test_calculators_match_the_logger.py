"""Each calculator gives the answer that a logged siege gives in the same position."""

import random
from dataclasses import replace
from itertools import product

import pytest

from games.siege.calculators import endings, rolls
from rules.game import enforce, waive
from rules.reasons import Refusal
from rules.siege import actions
from rules.siege.bombardment import Target, Weapon
from rules.siege.combat import Outcome
from rules.siege.factors import Approach, Conditions, Position
from rules.siege.fortress import KEEP
from rules.siege.play import weigh
from rules.siege.settings import Reading
from rules.siege.state import Zone
from rules.siege.works import Frontage, Works
from rules.troops import Grade, Trait, TroopType
from tests.rules.siege.armies import CINC, SUB, Table, ring, unit

FIGHTERS = [each for each in TroopType if each.fights]
# The sections of `small_siege`, for what the calculators call a target or a position.
SITES = {"wall": 3, "gatehouse": 1, "tower": 5, "gateway": 7, "keep": KEEP}
RUINS = {
    "breach": Frontage(collapsed=True),
    "temporary-wall": Frontage(collapsed=True, temporary_wall=True),
}


def troops(key, count, troop_type, grade="O", **more):
    """At a price of its own, since the list has none for some of these."""
    return unit(key, count, troop_type, grade, price=1, **more)


def ground(what, **marks):
    """The site to attack, and works with a second breach by which the keep can be reached."""
    site = SITES.get(what, 3)
    frontage = replace(RUINS.get(what, Frontage()), **marks)
    return site, Works(frontages={8: RUINS["breach"], site: frontage})


def put(table, key, **changes):
    element = replace(table.state.elements[key], **changes)
    table.state = replace(table.state, elements={**table.state.elements, key: element})


def or_refused(answer):
    try:
        return answer()
    except Refusal:
        return "refused"


@pytest.mark.parametrize(("weapon", "reading"), list(product(Weapon, Reading)))
def test_the_factor_and_chance_of_a_bombardment_are_the_loggers(weapon, reading):
    for target, damage in product(Target, range(6)):
        if target is Target.TEMPORARY_WALL and damage > 1:
            continue
        site, works = ground(target, damage=damage)
        table = Table(works=works, bombardment=reading, keep_against_rams=5).throw()
        action = actions.Bombard(engine="ram#1" if weapon is Weapon.RAM else "onagers#1", site=site)
        odds = weigh(table.state, action, waive).odds
        logged = table.do(action, 1, 1, override=True).throw.factors[1]
        reply = rolls.bombard(
            rolls.Bombardment(
                weapon=weapon, target=target, damage=damage, reading=reading, keep_against_rams=5
            )
        )
        assert reply.factor == logged
        assert reply.chance == odds["collapse" if reply.collapses_if_hit else "hit"]


def any_assault(chance):
    def side(*flags):
        return {
            "type": chance.choice([*FIGHTERS, *[TroopType.BLADES] * 8]),
            "grade": chance.choice([Grade.SUPERIOR, Grade.ORDINARY, Grade.INFERIOR, Grade.FAST]),
            **{flag: chance.random() < 0.25 for flag in ("general", "near_tower", *flags)},
        }

    attacker = side("testudo")
    if attacker["type"] is TroopType.WAR_WAGONS and chance.random() < 0.5:
        attacker |= {"ram": True, "grade": Grade.SUPERIOR}
    return rolls.Assault(
        attacker=attacker,
        defender=side("testudo", "upslope", "shot_by_stone_thrower"),
        position=chance.choice(list(Position)),
        approach=chance.choice(list(Approach)),
        overlaps=chance.randint(0, 2),
        grading=chance.random() < 0.7,
    )


def logged_assault(asked):
    """With a finished ramp, and a tower that has opened the way, so that any way may be tried."""

    def listed(key, side, *traits):
        role = CINC if side.general else None
        return troops(key, 1, side.type, side.grade, role=role, traits=(Trait.TESTUDO, *traits))

    attacker, defender = asked.attacker, asked.defender
    site, works = ground(asked.position, ramp=3)
    stormers = listed("stormers", attacker, *[Trait.RAM] * attacker.ram)
    table = Table(
        attackers=(stormers, troops("tower", 1, "WWg", "S")),
        defenders=(listed("holders", defender),),
        works=works,
        grading=asked.grading,
    )
    table.do(actions.Move(elements=("holders#1",), zone=Zone.INSIDE))
    table.do(actions.Move(elements=("stormers#1", "tower#1"), zone=Zone.INSIDE))
    if site != KEEP:
        table.do(actions.Move(elements=("tower#1",), zone=Zone.FOOT, site=site))
    put(table, "tower#1", opened=True)
    conditions = Conditions(
        striker_testudo=attacker.testudo,
        target_testudo=defender.testudo,
        striker_near_tower=attacker.near_tower,
        target_near_tower=defender.near_tower,
        upslope=defender.upslope,
        stoned=defender.shot_by_stone_thrower,
        overlaps=asked.overlaps,
    )
    action = actions.Assault(
        attacker="stormers#1",
        defender="holders#1",
        site=site,
        approach=asked.approach,
        conditions=conditions,
    )
    state = table.throw().state

    def answer():
        offer = weigh(state, action, enforce)
        return offer.matchup.contest.factors, [offer.odds[each] for each in Outcome]

    return or_refused(answer)


def calculated_assault(asked):
    def answer():
        reply = rolls.assault(asked)
        return (reply.attacker_factor, reply.defender_factor), list(vars(reply.odds).values())

    return or_refused(answer)


@pytest.mark.parametrize("seed", range(4))
def test_an_assault_has_the_loggers_factors_and_odds_or_both_refuse_it(seed):
    chance = random.Random(seed)
    questions = [any_assault(chance) for _ in range(150)]
    for asked in questions:
        assert calculated_assault(asked) == logged_assault(asked), asked
    assert sum(calculated_assault(asked) != "refused" for asked in questions) > 20


def any_army(chance):
    return [troops(f"u{n}", chance.randint(1, 6), chance.choice(FIGHTERS)) for n in range(4)]


@pytest.mark.parametrize("seed", range(20))
def test_the_siege_is_abandoned_at_the_same_loss_as_in_the_logger(seed):
    chance = random.Random(seed)
    army = any_army(chance)
    table = Table(attackers=tuple(army))
    keys = [key for key in table.state.elements if key.startswith("u")]
    for key in chance.sample(keys, len(keys)):
        table.do(actions.Move(elements=(key,), zone=Zone.DEAD), override=True)
        lost = table.state.losses
        rows = [{"type": u.type, "count": u.count, "lost": lost.get(u.key, 0)} for u in army]
        reply = endings.abandon(endings.Abandonment(troops=rows))
        assert reply.abandoned == bool(table.state.result)
        if reply.abandoned:
            break


@pytest.mark.parametrize("seed", range(20))
def test_as_many_march_out_as_in_the_logger(seed):
    chance = random.Random(seed)
    commands = [{"elements": chance.randint(2, 8), "die": chance.randint(1, 6)} for _ in range(3)]
    garrison = []
    for n, each in enumerate(commands, 1):
        garrison += [
            troops(f"{n}-general", 1, "Bd", role=SUB, command=n),
            troops(f"{n}-men", each["elements"] - 1, chance.choice(FIGHTERS), command=n),
        ]
    table = Table(defenders=tuple(garrison))
    table.do(actions.Surrender(), *(each["die"] for each in commands))
    fates = table.do(actions.MarchOut()).result.fates
    reply = endings.grant_honours(endings.Honours(commands=commands))
    out = [sum(fate.marched_out for fate in fates if fate.unit[0] == n) for n in "123"]
    assert (list(reply.march_out), reply.prisoners) == (out, sum(fate.captured for fate in fates))


@pytest.mark.parametrize("seed", range(20))
def test_as_many_get_away_as_in_the_logger(seed):
    chance = random.Random(seed)
    army, gaps = any_army(chance), chance.randint(0, 2)
    table = Table(
        fortress=ring("wwww"),
        attackers=(troops("consul", 1, "Cv", role=CINC),),
        defenders=(troops("chief", 1, "Wb", role=CINC), *army),
        works=Works(frontages={site: Frontage(line=site > gaps) for site in range(1, 5)}),
        flight_through_gaps=True,
    )
    cut_off = {each.key: chance.randint(0, each.count) for each in army}
    table.do(actions.Move(elements=("chief#1",), zone=Zone.DEAD), override=True)
    if not table.state.result:
        table.do(actions.Flee(cut_off=cut_off))
    fates = table.state.result.fates
    rows = [{"type": u.type, "count": u.count, "cut_off": cut_off[u.key]} for u in army]
    reply = endings.flee(endings.Flight(gaps=gaps, troops=rows))
    assert reply.escaped == sum(fate.fled for fate in fates)
    assert reply.lost == sum(fate.captured for fate in fates)
