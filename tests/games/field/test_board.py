"""What the board offers is what the rules then accept."""

import html
import re

from django.http import QueryDict

from games.field import choices, unit_panel
from games.field.agenda import Agenda
from rules.field.actions import ControlTest, EndTurn, NextPhase, SwitchMovement
from rules.field.state import LeaderStatus, Phase, Status
from tests.games.field.test_pages import board
from tests.rules.field.table import Table, general, legate, legion, troops, warband


def answers(table, key):
    return {it.label: it.action for it in choices.answers_to_a_charge(table.battle, table[key])}


def test_f16_f17_a_charged_unit_is_offered_only_what_it_may_do():
    ours = {key: troops("HC") for key in ("one", "two", "three")}
    table = Table(ours, {"band": warband(), "horse": troops("MC"), "bows": troops("Bowmen")})
    table.charge("one", "band").charge("two", "horse").charge("three", "bows")
    assert list(answers(table, "band")) == ["Charge back"]
    assert list(answers(table, "horse")) == ["Evade", "Charge back"]
    assert answers(table, "bows") == answers(table, "one") == {}
    table.do(answers(table, "horse")["Evade"]).do(answers(table, "band")["Charge back"])
    assert table["horse"].contact is None
    assert answers(table, "band") == {}


def test_f19_each_measure_keeps_the_others_and_a_second_tap_takes_it_off():
    table = Table({"band": warband(), "rear": warband(), "horse": troops("MC")}, {"x": legion()})
    table.charge("band", "x")

    def measures():
        return unit_panel.measures(table.battle, table["band"])

    assert [name for name, _, _ in measures().supports] == ["rear"]
    table.do(measures().supports[0][1]).do(measures().ground[0][1]).do(measures().engaged[3][1])
    contact = table["band"].contact
    assert (contact.support, contact.against_ground, contact.engaged) == ("rear", True, 3)
    assert table.do(measures().supports[0][1])["band"].contact.support is None


def test_f8_f9_a_unit_with_a_leader_or_a_test_behind_it_is_not_asked_to_test():
    ours = {"chief": general(), "led": legion(), "tested": legion(), "free": legion()}
    table = Table(ours, {"x": legion()}).put("chief", attached="led")
    table.do(ControlTest(units=("tested",)), 3)
    (_, untested), _ = Agenda(table.battle).untested
    assert [unit.key for unit in untested] == ["free"]
    assert not unit_panel.draw(table.battle, table["led"], QueryDict()).tests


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


def test_f5_no_button_closes_a_phase_unasked():
    ours = {"foot": legion(), "bows": troops("Bowmen")}
    table = Table(ours, {"band": warband(), "horse": troops("MC")}).charge("foot", "band")
    table.fight("foot", 1, 1).next_turn()

    def buttons():
        page = html.unescape(board(table.battle, "unit=bows"))
        return set(re.findall(r'"kind": "(shoot|tire|charge|fight)"', page))

    assert buttons() == set()
    table.do(NextPhase())
    assert buttons() == {"shoot", "tire"}
    table.do(NextPhase())
    assert buttons() == {"shoot", "tire", "charge"}
    table.do(NextPhase())
    assert "fight" in buttons()
