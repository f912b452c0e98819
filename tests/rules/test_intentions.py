"""Whole games of both kinds against the computer, at a table that overrules some of its orders."""

import random

import pytest

from rules.dice import SeededDice
from rules.field import actions as field
from rules.field import opponent as field_opponent
from rules.field.forming import form_battle
from rules.field.game import BATTLE
from rules.field.settings import FieldSettings
from rules.field.state import Phase
from rules.game import enforce
from rules.reasons import Refusal
from rules.results import Party
from rules.siege import opponent as siege_opponent
from rules.siege.game import SIEGE
from tests.rules.field.table import general, legion, roster, troops, warband
from tests.rules.siege.armies import any_siege

MOST_TAPS = 3000
ROMANS = roster(caesar=general(), tenth=legion(), horse=troops("MC"), slingers=troops("LI"))
GAULS = roster(chief=general(), foot=warband(24), nobles=troops("HC"), bows=troops("Bowmen"))


class Battles:
    rules, intentions = BATTLE, staticmethod(field_opponent.intentions)

    @staticmethod
    def setup(chance):
        flags = {name: chance.random() < 0.5 for name in ("strict_order", "full_movement")}
        return form_battle(ROMANS, GAULS, turn_limit=10, settings=FieldSettings(**flags))

    @staticmethod
    def chapter(battle):
        return battle.progress.turn

    @staticmethod
    def check(before, action, after, party):
        actors = getattr(action, "units", None) or [getattr(action, "unit", None) or action.leader]
        assert {(before.units | before.leaders)[key].party for key in actors} == {party}
        assert not getattr(action, "met", False), "meeting a charge is the player's choice"
        assert after.progress.turn == before.progress.turn
        passed = range(before.progress.phase, after.progress.phase)
        assert not passed or not Battles.player_has_orders(before, party.enemy, passed)

    @staticmethod
    def player_has_orders(battle, player, phases):
        wanted = field_opponent.intentions(battle, player, ()).orders
        kinds = {Phase.COMMAND: field.Inspire | field.Steady, Phase.CHARGE: field.Charge}
        return any(isinstance(it.offer.action, kinds.get(at, ())) for it in wanted for at in phases)

    @staticmethod
    def shared_business(battle):
        progress = battle.progress
        if progress.alarms or (progress.phase is Phase.COMBAT and not progress.alarms):
            action = BATTLE.choose(battle) if progress.alarms else None
            waiting = [key for key, unit in battle.units.items() if unit.contact]
            unfought = [key for key in waiting if not battle.did(key).outcome]
            unfought.sort(key=lambda key: battle.units[key].party is not progress.first)
            if action or unfought:
                return action or field.Fight(unit=unfought[0])
        if progress.first is None:
            return field.Initiative()
        return field.NextPhase() if progress.phase < Phase.COMBAT else field.EndTurn()


class Sieges:
    rules, intentions = SIEGE, staticmethod(siege_opponent.intentions)
    setup = staticmethod(any_siege)

    @staticmethod
    def chapter(state):
        return state.bound

    @staticmethod
    def check(before, action, after, party):
        named = [
            getattr(action, each, None) for each in ("engine", "shooter", "attacker", "striker")
        ]
        actors = [*filter(None, named), *getattr(action, "elements", ())]
        assert all(before.elements[key].party is party for key in actors)
        defenders_own = ("build-temporary-wall", "leave-breach", "march-out", "flee", "surrender")
        assert party is (Party.DEFENDER if action.kind in defenders_own else before.active)

    @staticmethod
    def shared_business(state):
        raise AssertionError("In a siege it is always one side's go.")


def play(game, seed, overruling):
    """The player is another computer, which is never overruled. Returns the orders entered."""
    chance, dice, rules = random.Random(seed), SeededDice(str(seed)), game.rules
    party, declined, entered = list(Party)[seed % 2], {}, []
    state = rules.start(game.setup(chance))
    for _ in range(MOST_TAPS):
        if rules.result(state):
            return entered
        overruled = declined.setdefault(game.chapter(state), [])
        its = game.intentions(state, party, overruled)
        assert its.orders or its.waiting
        assert not any(each.offer.action in overruled for each in its.orders)
        mine = game.intentions(state, party.enemy, ()).orders if its.waiting else ()
        if mine or not its.orders:
            action = mine[0].offer.action if mine else game.shared_business(state)
            state = rules.fold(state, rules.decide(state, action, dice, enforce))
            continue
        doubtful = [each for each in its.orders if not each.formality]
        if doubtful and chance.random() < overruling:
            overruled.append(chance.choice(doubtful).offer.action)
            continue
        for order in its.orders:
            action = order.offer.action
            try:
                after = rules.fold(state, rules.decide(state, action, dice, enforce))
            except Refusal as refusal:
                pytest.fail(f"“{order.says}” was offered with others, but: {refusal}")
            game.check(state, action, after, party)
            state = after
            entered.append(order)
    raise AssertionError("The game never ended.")


@pytest.mark.parametrize("game", [Battles, Sieges])
@pytest.mark.parametrize(("seed", "overruling"), list(enumerate([0, 0, 0.2, 0.2, 0.5, 0.5, 1, 1])))
def test_a_game_against_the_computer_reaches_its_end(game, seed, overruling):
    entered = play(game, seed, overruling)

    assert entered or overruling == 1
    assert all(each.says.endswith(".") for each in entered)
