import pytest

from rules.dice import AVERAGE_DIE, D6
from rules.field import control
from rules.field.actions import (
    Capture,
    Charge,
    ControlTest,
    Distance,
    EndTurn,
    Fight,
    GoSecond,
    Initiative,
    Inspire,
    Move,
    MoveLeader,
    NextPhase,
    Redress,
    Shoot,
    Steady,
    Sway,
    SwitchMovement,
)
from rules.field.control import Conduct
from rules.field.state import LeaderStatus, Phase, Status
from rules.results import Party
from tests.rules.field.table import Table, general, legate, legion, troops, warband


def romans(**options):
    ours = {"caesar": general(), "labienus": legate(), "x": legion(), "aux": troops("MI")}
    return Table(ours, {"band": warband(), "other": warband(), "slings": troops("LI")}, **options)


def test_f5_ties_are_rolled_again_and_the_winner_may_go_second():
    table = romans(first=None).do(Initiative(), 3, 3, 2, 5)
    assert table.battle.progress.first is Party.DEFENDER
    assert table.do(GoSecond()).battle.progress.first is Party.ATTACKER
    table.refuses(GoSecond(), "F5")


def test_f5_the_five_phases_run_in_order_and_none_comes_back():
    table = romans(first=None)
    table.refuses(NextPhase(), "F5")
    table.do(Initiative(first=Party.ATTACKER))
    assert [table.do(NextPhase()).battle.progress.phase for _ in range(4)] == list(Phase)[1:]
    assert table.refuses(MoveLeader(leader="caesar"), "F5").overridable
    assert table.do(EndTurn()).battle.progress.turn == 2


def test_f5_empty_phases_need_no_entry_but_a_combat_must_be_fought():
    table = romans().charge("x", "band")
    assert table.battle.progress.phase is Phase.CHARGE
    table.refuses(EndTurn(), "F5")


def test_f5_a_club_can_be_held_to_first_player_first_and_right_to_left():
    table = romans(settings={"strict_order": True}).charge("x", "band").charge("other", "aux")
    table.refuses(Fight(unit="aux"), "F5")
    table = romans(settings={"strict_order": True}).charge("other", "aux")
    table.refuses(Charge(unit="x", targets=("band",)), "F5")


def test_f6_a_general_has_two_actions_a_leader_one_and_the_exceptional_an_extra():
    table = Table({"g": general("exceptional"), "x": legion()}, {"h": general(), "b": warband()})
    assert (table["g"].actions, table["h"].actions, romans()["labienus"].actions) == (3, 2, 1)
    table.do(MoveLeader(leader="h", to="b")).do(MoveLeader(leader="h"))
    table.refuses(MoveLeader(leader="h", to="b"), "F6")


def test_f6_a_steadied_unit_sheds_a_dp_and_stays_halted_but_may_charge():
    table = romans().put("x", dps=2)
    table.refuses(Steady(leader="caesar"), "F6")
    table.do(MoveLeader(leader="caesar", to="x")).do(Steady(leader="caesar"))
    assert table["x"].dps == 1
    table.refuses(Move(units=("x",), march=True), "F6")
    assert table.charge("x", "band")["x"].contact


def test_f6_inspiring_stops_at_two_dice():
    table = romans().put("caesar", attached="x").put("labienus", attached="x")
    table.do(Inspire(leader="caesar")).do(Inspire(leader="caesar"))
    table.refuses(Inspire(leader="labienus"), "F6")
    assert table.battle.did("x").inspired == 2


@pytest.mark.parametrize(
    ("dice", "status", "actions"),
    [
        ((2,), LeaderStatus.PRESENT, 2),
        ((1, 1), LeaderStatus.KILLED, 2),
        ((1, 2), LeaderStatus.PRESENT, 1),
        ((1, 4), LeaderStatus.PRESENT, 1),
        ((1, 5), LeaderStatus.PRESENT, 2),
    ],
)
def test_f7_a_leader_whose_unit_is_shot_at_or_fights_is_at_risk(dice, status, actions):
    shot = romans().put("caesar", attached="x").do(Shoot(unit="slings", target="x"), 0, *dice)
    fought = romans().put("caesar", attached="x").charge("x", "band").fight("x", 1, 1, *dice)
    for table in (shot, fought):
        assert (table["caesar"].status, table["caesar"].actions) == (status, actions)


def test_f7_only_an_unattached_leader_is_captured():
    table = romans().put("caesar", attached="x")
    table.refuses(Capture(leader="caesar"), "F7")
    assert table.do(Capture(leader="labienus"))["labienus"].status is LeaderStatus.CAPTURED


def test_f8_a_unit_with_a_leader_or_abreast_of_his_unit_is_in_control():
    table = romans().put("caesar", attached="x")
    table.refuses(ControlTest(units=("x",)), "F8")
    assert control.in_control(table.battle, table["aux"])
    assert not control.in_control(table.put("aux", advance=-9).battle, table["aux"])
    leaderless = romans().put("caesar", status=LeaderStatus.KILLED)
    assert not control.in_control(leaderless.battle, leaderless["x"])


@pytest.mark.parametrize(
    ("kind", "grade", "die"),
    [("HI", "A", AVERAGE_DIE), ("LI", "B", AVERAGE_DIE), ("LC", "C", AVERAGE_DIE),
     ("LI", "D", D6), ("HI", "B", D6)],
)  # fmt: skip
def test_f3_f9_steady_troops_test_on_the_average_die(kind, grade, die):
    table = Table({"unit": troops(kind, 4, grade)}, {"band": warband()})
    assert control.control_die(table["unit"]) == die
    assert AVERAGE_DIE == (2, 3, 3, 4, 4, 5)


@pytest.mark.parametrize(
    ("die", "charging", "conduct"),
    [(2, False, Conduct.HALT), (2, True, Conduct.FREE), (4, False, Conduct.FREE),
     (5, False, Conduct.REPEAT), (6, True, Conduct.REPEAT)],
)  # fmt: skip
def test_f9_the_total_decides_what_the_unit_does(die, charging, conduct):
    table = romans().do(ControlTest(units=("aux",), charging=charging), die)
    assert control.conduct(table.battle, table["aux"]) is conduct


def test_f9_a_halted_unit_neither_moves_nor_charges():
    table = romans().do(ControlTest(units=("aux",)), 1)
    table.refuses(Move(units=("aux",), march=True), "F9")
    table.refuses(Charge(unit="aux", targets=("band",)), "F9")


def test_f9_repeating_the_last_move_binds_both_ways():
    table = romans().put("aux", dps=1).do(SwitchMovement(full=True))
    table.do(Move(units=("aux",), march=True)).next_turn().do(ControlTest(units=("aux", "x")), 5, 6)
    table.refuses(Redress(units=("aux",), distance=Distance.BEYOND_8), "F9")
    table.refuses(Move(units=("x",), march=True), "F9")


@pytest.mark.parametrize("status", [Status.ROUTING, Status.PURSUING, Status.LOOTING])
def test_f9_f18_a_total_under_5_stops_a_rout_a_pursuit_or_looting(status):
    def after(die):
        table = romans().put("aux", status=status).do(ControlTest(units=("aux",)), die)
        return table.do(NextPhase())["aux"].status

    assert (after(3), after(4)) == (Status.STANDING, status)


def test_f9_an_attached_leader_changes_the_roll_by_one_once():
    table = romans().put("aux", status=Status.PURSUING).put("caesar", attached="aux")
    table.do(ControlTest(units=("aux",)), 4).do(Sway(unit="aux")).refuses(Sway(unit="aux"), "F9")
    assert table.do(NextPhase())["aux"].status is Status.STANDING
