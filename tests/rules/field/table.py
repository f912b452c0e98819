"""A small table to try rules on. Units are named as keyword arguments, and keyed by that name."""

from dataclasses import replace
from decimal import Decimal

import pytest

from rules.dice import TypedDice
from rules.field import actions
from rules.field.forming import form_battle
from rules.field.game import BATTLE
from rules.field.settings import FieldSettings
from rules.field.setup import Formation
from rules.game import enforce, waive
from rules.muster import muster
from rules.reasons import Refusal
from rules.results import Party
from rules.troops import FieldGrade, FieldType, Role, Trait


def troops(field_type, bases=4, grade="C", *traits, **more):
    return lambda key: muster(
        key,
        bases,
        name=key,
        field_type=FieldType(field_type),
        field_grade=FieldGrade(grade),
        traits=map(Trait, traits),
        price=Decimal(1),
        **more,
    )


def legion(grade="B", bases=10):
    return troops("HI", bases, grade, "legionary")


def warband(bases=6, grade="C"):
    return troops("MI", bases, grade, "tribal", "wedge")


def general(*traits):
    return troops("MC", 1, "B", *traits, role=Role.COMMANDER_IN_CHIEF)


def legate(command=2):
    return troops("MC", 1, "B", role=Role.SUB_GENERAL, command=command)


def roster(**units):
    return [make(key) for key, make in units.items()]


def _keyed_by_name(army):
    return replace(
        army,
        units=tuple(replace(unit, key=unit.name) for unit in army.units),
        leaders=tuple(replace(each, key=each.unit or each.key) for each in army.leaders),
    )


class Table:
    """`ours` is the attacker and, unless `first` says otherwise, has the initiative."""

    def __init__(self, ours, theirs, first=Party.ATTACKER, settings=None, **options):
        settings = FieldSettings(**settings or {})
        setup = form_battle(roster(**ours), roster(**theirs), settings=settings, **options)
        attacker, defender = _keyed_by_name(setup.attacker), _keyed_by_name(setup.defender)
        self.battle = BATTLE.start(replace(setup, attacker=attacker, defender=defender))
        self.told = []
        if first:
            self.do(actions.Initiative(first=first))

    def __getitem__(self, key):
        return self.battle.units.get(key) or self.battle.leaders[key]

    def do(self, action, *dice, override=False):
        typed = TypedDice(dice)
        events = BATTLE.decide(self.battle, action, typed, waive if override else enforce)
        assert typed.unused == []
        self.events = events
        self.told = [words for event in events if (words := BATTLE.describe(self.battle, event))]
        self.battle = BATTLE.fold(self.battle, events)
        return self

    def refuses(self, action, clause, *dice):
        with pytest.raises(Refusal) as refused:
            self.do(action, *dice)
        assert refused.value.clause == clause, str(refused.value)
        return refused.value

    def put(self, key, **changes):
        """Sets up a position directly."""
        where = "units" if key in self.battle.units else "leaders"
        changed = {**getattr(self.battle, where), key: replace(self[key], **changes)}
        self.battle = replace(self.battle, **{where: changed})
        return self

    def shake(self, key):
        return self.put(key, dps=self[key].shaken_at, shaken=True, formed=False)

    def unform(self, key):
        return self.put(key, formed=False)

    def column(self, key):
        return self.put(key, formation=Formation.COLUMN, ranks=(1,) * self[key].bases)

    def charge(self, unit, *targets, **options):
        return self.do(actions.Charge(unit=unit, targets=targets, **options))

    def fight(self, unit, *dice):
        return self.do(actions.Fight(unit=unit), *dice)

    def calm(self):
        """Nobody is within 4" of anything that has happened."""
        while self.battle.progress.alarms:
            self.do(actions.Morale())
        return self

    def next_turn(self):
        turn = self.battle.progress.turn
        while self.battle.progress.turn == turn:
            self.calm().do(actions.EndTurn())
        return self.do(actions.Initiative(first=Party.ATTACKER))

    def due(self, key):
        return self.battle.did(key).due

    @property
    def alarms(self):
        return [(alarm.reason, alarm.dps) for alarm in self.battle.progress.alarms]

    @property
    def result(self):
        return BATTLE.result(self.battle)
