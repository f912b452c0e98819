"""What the board offers is what the rules then accept."""

import json
import re

from django.http import QueryDict

from games import codec
from games.field import choices, melees
from games.field.agenda import Agenda
from games.field.kind import KIND
from games.field.plan import Plan
from games.kinds import Table as Drawn
from rules.field.actions import ControlTest, Correct, EndTurn, NextPhase, Shoot, SwitchMovement
from rules.field.state import Condition, LeaderStatus, Phase, Status
from tests.games.field.test_pages import board
from tests.rules.field.table import Table, general, legate, legion, troops, warband


def drawn(table, picked=""):
    battle = table.battle
    seen = Drawn(setup=battle.setup, state=battle, names={}, picked=QueryDict(picked), can_act=True)
    return KIND.board(seen)


def sheet(table, key, picked=""):
    return next(it for it, _ in drawn(table, picked)["sheets"] if it.unit.key == key)


def steps(table):
    return [step.label for step in drawn(table)["agenda"].steps if not step.expected]


def answers(table, key):
    return {it.label: it.action for it in choices.answers_to_a_charge(table.battle, table[key])}


def test_f16_f17_a_charged_unit_is_offered_only_what_it_may_do():
    ours = {key: troops("HC") for key in ("one", "two", "three")}
    table = Table(ours, {"band": warband(), "horse": troops("MC"), "bows": troops("Bowmen")})
    table.charge("one", "band").charge("two", "horse").charge("three", "bows")
    assert list(answers(table, "band")) == ["Charge back"]
    assert list(answers(table, "horse")) == ["Evade", "Charge back"]
    assert answers(table, "bows") == answers(table, "one") == {}
    table.do(answers(table, "horse")["Evade"].action)
    table.do(answers(table, "band")["Charge back"].action)
    assert table["horse"].contact is None
    assert answers(table, "band") == {}


def test_f19_each_measure_keeps_the_others_and_a_second_tap_takes_it_off():
    table = Table({"band": warband(), "rear": warband(), "horse": troops("MC")}, {"x": legion()})
    table.charge("band", "x")

    def measures():
        return melees.measures(table.battle, table["band"])

    assert list(measures().supports) == ["rear"]
    table.do(measures().supports["rear"].action).do(measures().ground[0].action.action)
    contact = table.do(measures().engaged[3].action.action)["band"].contact
    assert (contact.support, contact.against_ground, contact.engaged) == ("rear", True, 3)
    assert table.do(measures().supports["rear"].action)["band"].contact.support is None


def test_f8_f9_a_unit_with_a_leader_or_a_test_behind_it_is_not_asked_to_test():
    ours = {"chief": general(), "led": legion(), "tested": legion(), "free": legion()}
    table = Table(ours, {"x": legion()}).put("chief", attached="led")
    table.do(ControlTest(units=("tested",)), 3)
    assert list(Agenda(table.battle).testing) == ["unit=free", "unit=x"]
    assert [choice.label for choice in sheet(table, "led").choices] == ["Inspire"]


def test_f10_a_command_that_is_halted_is_not_offered_a_move():
    ours = {"chief": general(), "sub": legate(), "a": legion(), "b": troops("MI", command=2)}
    table = Table(ours, {"x": legion()}).do(SwitchMovement(full=True))
    table.do(ControlTest(units=("b",)), 1).do(NextPhase())
    offered = [(name, unit.key) for name, unit in Agenda(table.battle).commands]
    assert offered == [("chief", "a"), ("Senior officer", "x")]


def test_f18_pursuers_are_reminded_to_charge():
    table = Table({"horse": troops("HC")}, {"x": legion()})
    table.put("horse", status=Status.PURSUING, formed=False).do(NextPhase(to=Phase.CHARGE))
    assert "must charge any new enemy" in board(table.battle)


def test_f7_f27_the_board_names_fallen_leaders_and_an_army_about_to_break():
    table = Table({"chief": general(), "foot": legion()}, {"x": legion()})
    page = board(table.put("chief", status=LeaderStatus.KILLED).shake("foot").battle)
    assert "chief: killed" in page
    assert page.count("Breaks as the turn ends") == 1
    assert "Breaks as the turn ends" not in board(table.do(EndTurn()).battle)


def test_f5_a_tap_on_a_target_goes_at_most_one_phase_on_and_says_so():
    table = Table({"foot": legion(), "bows": troops("Bowmen")}, {"band": warband()})

    def aims():
        return bool(sheet(table, "bows").shooting_at), bool(sheet(table, "foot").charging_at)

    assert aims() == (True, False)
    assert "to shoot, which ends Command" in board(table.battle)
    assert "to charge, which ends Manoeuvre" in board(table.do(NextPhase()).battle)
    assert aims() == (True, True)
    table.do(NextPhase())
    assert aims() == (False, True)


def test_f5_the_main_button_passes_over_phases_with_nothing_in_them():
    table = Table({"foot": legion()}, {"band": warband()})
    assert steps(table) == [
        "Next: Manoeuvre",
        "Next: Charge",
        "End the turn",
        "Roll for initiative",
    ]
    assert steps(table.charge("foot", "band").fight("foot", 1, 1))[0] == "End the turn"
    # Four bases, grade B, two rear lines, formed HI and a DP, against six bases with a DP.
    assert steps(table.next_turn()) == ["Next: Combat", "Fight: 7 dice v 5"]


def test_f15_last_turns_target_and_range_are_the_default():
    table = Table({"bows": troops("Bowmen")}, {key: warband() for key in ("a", "b", "c")})
    shot = Shoot(unit="bows", target="c", far=True)
    table.do(shot, 0).next_turn().do(NextPhase())
    ((_, _, (again,)),) = drawn(table)["agenda"].volleys
    assert again.offer.action == sheet(table, "bows").shots[0][1].offer.action == shot
    assert sheet(table, "bows").shooting_at["unit=a"][0].offer.dice[0].count == 4
    closer = sheet(table, "bows", "unit=bows&far=false&cover=false")
    assert closer.shooting_at["unit=a"][0].offer.dice[0].count == 8


def test_what_only_a_rule_forbids_is_on_the_full_sheet():
    table = Table({"bows": troops("Bowmen")}, {"band": warband()}).do(NextPhase(to=Phase.CHARGE))
    assert not sheet(table, "bows").charges
    full = sheet(table, "bows", "unit=bows&more=1")
    assert full.charges
    assert full.shots


def test_the_lines_face_each_other_and_an_arrow_joins_those_who_fight():
    table = Table({"a": warband(), "b": warband()}, {"x": warband(), "y": warband()})
    plan = Plan(table.charge("x", "a").battle)
    assert [[each.unit.key for each in row] for row in plan.rows] == [["a", "y"], ["b", "x"]]
    assert [each[:4] for each in plan.arrows()] == [("charge", "defender", "25.00%", "75.00%")]
    assert [each.kind for each in Plan(table.fight("a", 1, 1).battle).arrows()] == ["fight"]


def test_every_correction_on_a_sheet_is_one_that_the_rules_take():
    ours = {"foot": legion(), "slings": troops("LI"), "lost": troops("MC"), "gone": troops("MC")}
    table = Table(ours, {"band": warband(), "runs": warband()}).charge("foot", "band")
    table.do(Correct(unit="lost", bases=0)).do(Correct(unit="gone", state=Condition.FLED))
    start, made = table.do(Correct(unit="runs", state=Condition.ROUTING)).battle, set()
    for each, corrections in drawn(table)["sheets"]:
        typed = [
            codec.parse(Correct, {"unit": each.unit.key, field: value}, strict=False)
            for _, field, values, now in corrections.rows
            for value in values
            if value != now
        ]
        for action in typed + [choice.action for choice in corrections.places]:
            table.battle = start
            made.add(table.do(action).told[0])
    assert "lost on the table: 4 bases, not 0; formed, not destroyed." in made
    assert "slings on the table: fighting band." in made


def test_every_aim_carries_a_real_action_to_a_counter_that_is_drawn():
    ours = {"chief": general(), "foot": legion(), "bows": troops("Bowmen")}
    page, kinds = board(Table(ours, {"a b": warband()}).battle), set()
    for text in re.findall(r"data-aims='([^']+)'", page):
        for query, (step,) in json.loads(text).items():
            assert f'href="?{query}"' in page
            kinds.add(codec.parse(KIND.action, step["action"]).kind)
    assert kinds == {"move-leader", "control-test", "shoot"}
