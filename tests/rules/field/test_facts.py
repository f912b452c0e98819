"""The log says who did what to whom, and the words are made from that."""

from dataclasses import replace

from pydantic import TypeAdapter

from rules.field import facts
from rules.field.actions import Aspect, EndTurn, Morale, Shoot
from rules.field.events import Event
from rules.field.game import BATTLE
from rules.field.settings import Outcome
from rules.field.state import Alarm, Cause, Nerve
from tests.rules.field.table import Table, general, legion, troops, warband


def found(table, kind):
    return [event for event in table.events if isinstance(event, kind)]


def test_a_charge_and_its_combat_record_both_sides_and_the_numbers():
    table = Table({"spears": troops("MI", 4, "B")}, {"band": troops("MI", 6)})
    assert found(table.charge("spears", "band", aspect=Aspect.REAR), facts.Charged) == [
        facts.Charged(unit="spears", targets=("band",), aspect=Aspect.REAR, met=False)
    ]
    ours, theirs = found(table.fight("spears", 4, 0), facts.Fought)
    assert (ours.units, ours.enemies, ours.hits, ours.dice) == (("spears",), ("band",), 4, 4)
    assert (ours.outcome, theirs.outcome, theirs.dps) == (Outcome.VICTORY, Outcome.DEFEAT, 2)
    assert found(table, facts.BasesLost) == [facts.BasesLost(unit="band", bases=1, destroyed=False)]


def test_the_end_of_a_turn_records_how_near_each_army_is_to_breaking():
    table = Table({"foot": legion(), "spears": troops("MI")}, {"band": warband()}).shake("spears")
    assert found(table.do(EndTurn()), facts.TurnEnded) == [
        facts.TurnEnded(turn=1, attacker=Nerve(spent=4, limit=7), defender=Nerve(spent=0, limit=3))
    ]


def test_a_generals_death_records_where_he_fell_and_whom_it_shook():
    table = Table({"bows": troops("Bowmen")}, {"chief": general(), "band": warband()})
    table.put("chief", attached="band").do(Shoot(unit="bows", target="band"), 0, 1, 1)
    assert found(table, facts.LeaderEndangered) == [
        facts.LeaderEndangered(leader="chief", unit="band", die=1, harm=facts.Harm.KILLED)
    ]
    (shock,) = found(table.do(Morale(units=("band",))), facts.Alarmed)
    assert (shock.unit, shock.alarm.who, shock.alarm.cause) == ("band", "chief", Cause.KILLED)
    assert table.told == ["band took 2 DPs: chief was killed. (F25)"]


def test_a_fact_is_worded_with_the_names_of_the_position_that_it_is_shown_in():
    table = Table({"bows": troops("Bowmen")}, {"band": warband()})
    (shot,) = found(table.do(Shoot(unit="bows", target="band"), 1), facts.Shot)
    words = BATTLE.describe(table.put("band", name="Nervii").battle, shot)
    assert words == "bows shot at Nervii with 8 dice: 1 DP. (F15)"


def test_a_stored_sentence_still_shows_and_changes_nothing():
    battle = Table({"foot": legion()}, {"band": warband()}).battle
    told = TypeAdapter(Event).validate_python({"kind": "told", "text": "A ran.", "clause": "F22"})
    assert BATTLE.describe(battle, told) == "A ran. (F22)"
    assert BATTLE.apply(battle, told) == battle


def test_an_alarm_stored_with_only_its_words_is_still_answered():
    table = Table({"foot": legion()}, {"band": warband()})
    stored = {"party": "defender", "reason": "Horse routed", "dps": 2, "at": None, "advance": 0}
    alarm = TypeAdapter(Alarm).validate_python(stored | {"culprit": False})
    table.battle = replace(table.battle, progress=replace(table.battle.progress, alarms=(alarm,)))
    assert table.do(Morale(units=("band",))).told == ["band took 2 DPs: Horse routed. (F25)"]
