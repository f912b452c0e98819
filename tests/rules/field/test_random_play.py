"""Whatever is entered, in whatever order, the battle stays sound and the computer can finish it."""

import dataclasses
import random
import re
import typing
from collections import Counter
from enum import Enum

import pytest
from pydantic import TypeAdapter

from rules.dice import RecordingDice, SeededDice
from rules.field import actions, combat
from rules.field.facts import Corrected
from rules.field.forming import form_battle
from rules.field.game import BATTLE
from rules.field.settings import FieldSettings
from rules.field.setup import Wing
from rules.field.state import Battle, Status
from rules.game import enforce, waive
from rules.reasons import Refusal
from rules.results import Party
from rules.troops import FieldType
from tests.rules.field.table import general, legate, legion, roster, troops, warband

NOT_DRAWN = (actions.Deploy, actions.Concede, actions.Draw)
KINDS = [each for each in typing.get_args(actions.Action) if each not in NOT_DRAWN]


def random_army(rng, side):
    units = {f"{side}-general": general(), f"{side}-legate": legate()} if rng.random() < 0.8 else {}
    for number in range(rng.randint(1, 5)):
        plain = troops(rng.choice(list(FieldType)), rng.randint(1, 9), rng.choice("ABCD"))
        units[f"{side}{number}"] = rng.choice([plain, plain, warband(), legion(rng.choice("ABC"))])
    return roster(**units)


def random_battle(rng):
    return BATTLE.start(
        form_battle(
            random_army(rng, "x"),
            random_army(rng, "y"),
            ground=rng.choice([None, *Party]),
            rough=rng.sample(list(Wing), rng.randint(0, 2)),
            settings=FieldSettings(strict_order=rng.random() < 0.3),
        )
    )


def random_value(rng, battle, name, shape):
    if type(None) in typing.get_args(shape):
        return rng.choice([None, random_value(rng, battle, name, typing.get_args(shape)[0])])
    if typing.get_origin(shape) is tuple:
        return tuple(rng.choices(sorted(battle.units), k=rng.choice([0, 1, 1, 1, 2])))
    if shape is str:
        return rng.choice(sorted(battle.leaders if name == "leader" else battle.units))
    if issubclass(shape, Enum):
        return rng.choice(list(shape))
    return rng.random() < 0.3 if shape is bool else rng.randint(0, 3)


def random_action(rng, battle):
    kind = rng.choice(KINDS)
    fields = [each for each in dataclasses.fields(kind) if each.name != "kind"]
    return kind(**{each.name: random_value(rng, battle, each.name, each.type) for each in fields})


def check_sound(battle, before, corrected):
    for unit in battle.units.values():
        assert 0 <= unit.bases <= (unit.strength if corrected else before.units[unit.key].bases)
        assert (unit.bases == 0) == (unit.status is Status.DESTROYED)
        assert unit.dps >= 0
        assert unit.shaken or unit.dps < unit.shaken_at or not unit.bases
        assert not (unit.formed and (unit.shaken or unit.status is Status.PURSUING))
        assert unit.shaken or unit.status not in (Status.ROUTING, Status.FLED)
        assert not unit.contact or (unit.on_table and unit.status is not Status.ROUTING)
    assert all(melee.first and melee.second for melee in combat.melees(battle))
    for leader in battle.leaders.values():
        assert leader.attached is None or battle.units[leader.attached].on_table


@pytest.mark.parametrize("seed", range(40))
def test_random_play_never_jams_or_breaks_an_invariant(seed):
    rng, dice = random.Random(seed), RecordingDice(str(seed))
    battle = random_battle(rng)
    waiver = waive if seed % 4 == 0 else enforce
    while BATTLE.result(battle) is None:
        # The computer's choice must be legal from every position that the table can reach.
        action = BATTLE.choose(battle)
        BATTLE.decide(battle, action, SeededDice("trial"), enforce)
        events = None
        for _ in range(3 if battle.progress.turn < 8 else 0):
            thrown = len(dice.rolls)
            try:
                events = BATTLE.decide(battle, random_action(rng, battle), dice, waiver)
                break
            except Refusal:
                del dice.rolls[thrown:]
        before = battle
        battle = BATTLE.fold(battle, events or BATTLE.decide(battle, action, dice, enforce))
        check_sound(battle, before, any(isinstance(it, Corrected) for it in events or ()))
    result = BATTLE.result(battle)
    assert BATTLE.report(battle.setup, result, dice) == result
    generals = {each.unit for party in Party for each in battle.setup.army(party).leaders}
    destroyed = sum(fate.destroyed for fate in result.fates if fate.unit not in generals)
    assert destroyed == sum(unit.strength - unit.bases for unit in battle.units.values())
    assert max(Counter(roll.purpose for roll in dice.rolls).values(), default=1) == 1


def test_a_stored_position_plays_on_the_same_even_if_its_mappings_are_reordered():
    start = random_battle(random.Random(5))
    positions = [battle for _, _, battle in BATTLE.steps(start, SeededDice("stored"))]
    middle, adapter = positions[len(positions) // 2], TypeAdapter(Battle)
    data = adapter.dump_python(middle, mode="json")
    for name in ("units", "leaders", "doings"):
        data[name] = dict(reversed(data[name].items()))
    restored = adapter.validate_python(data)
    assert BATTLE.play_out(restored, SeededDice("stored")) == BATTLE.result(positions[-1])


class SwappedDice(SeededDice):
    """Gives each army the dice that it had when it was listed the other way round."""

    def roll(self, purpose, *rest, **named):
        swaps = {"/attacker": "/defender", "/defender": "/attacker", "/a": "/d", "/d": "/a"}
        swapped = re.sub(r"/attacker|/defender|/[ad](?=[\d-])", lambda m: swaps[m[0]], purpose)
        return super().roll(swapped, *rest, **named)


@pytest.mark.parametrize("seed", range(12))
def test_the_computer_plays_the_same_battle_whichever_army_is_listed_first(seed):
    rng = random.Random(seed)
    one, other = random_army(rng, "x"), random_army(rng, "y")
    first = BATTLE.play_out(BATTLE.start(form_battle(one, other)), SeededDice(str(seed)))
    second = BATTLE.play_out(BATTLE.start(form_battle(other, one)), SwappedDice(str(seed)))
    assert first.winner is (second.winner and second.winner.enemy)
    assert set(first.fates) == set(second.fates)
