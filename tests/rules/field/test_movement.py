import pytest

from rules.field import shooting
from rules.field.actions import (
    Aspect,
    Distance,
    Drill,
    Manoeuvre,
    Move,
    Redress,
    Shoot,
    Terrain,
    Tire,
)
from rules.field.setup import Formation, Wing
from rules.reasons import Refusal, total
from rules.troops import FieldType
from tests.rules.field.table import Table, legate, legion, troops, warband


def alone(kind, grade="C"):
    return Table({"unit": troops(kind, 4, grade)}, {"band": warband()}).put(
        "unit", wing=Wing.CENTRE
    )


def move(**options):
    return Move(units=("unit",), **options)


def drill(kind, **options):
    return Manoeuvre(units=("unit",), drill=kind, **options)


@pytest.mark.parametrize(("kind", "inches"), [("HI", 8), ("LI", 8), ("HC", 12), ("Chariots", 12)])
def test_f10_infantry_march_8_inches_and_cavalry_12(kind, inches):
    assert alone(kind).do(move(march=True))["unit"].advance == inches


def test_f10_a_move_is_the_whole_roll_stopping_4_inches_from_the_enemy():
    assert alone("HI").do(move(extra=1), 3, 4)["unit"].advance == 7
    assert alone("HI").put("band", advance=18).do(move(), 5)["unit"].advance == 24 - 18 - 4


def test_f10_only_cavalry_already_moving_add_a_second_d6():
    alone("MC").refuses(move(extra=2), "F10")
    for kind in ("HI", "Cataphracts"):
        alone(kind).do(move(), 2).next_turn().refuses(move(extra=2), "F10")
    assert alone("MC").do(move(), 2).next_turn().do(move(extra=2), 2, 3, 4)["unit"].advance == 11


def test_f10_units_under_one_leader_share_a_roll_and_move_once():
    ours = {"a": warband(), "b": warband(), "c": troops("HI", command=2), "l": legate()}
    ours["m"] = legate(command=1)
    table = Table(ours, {"band": warband()}).do(Move(units=("a", "b")), 4)
    assert (table["a"].advance, table["b"].advance) == (4, 4)
    assert not table.refuses(Move(units=("a",)), "F10").overridable
    Table(ours, {"band": warband()}).refuses(Move(units=("a", "c")), "F10")


def test_f11_each_six_tires_formed_troops_not_in_column():
    assert alone("HI").do(move(extra=1), 2, 6)["unit"].dps == 1
    assert alone("MC").do(move(), 2).next_turn().do(move(extra=2), 2, 6, 6)["unit"].dps == 2
    assert alone("HI").column("unit").do(move(extra=1), 2, 6)["unit"].dps == 0
    assert alone("LI").do(move(extra=1), 2, 6)["unit"].dps == 0


@pytest.mark.parametrize(
    ("kind", "ground", "dps"),
    [("HI", "rough", 2), ("MI", "rough", 1), ("LI", "rough", 0), ("HC", "obstacle", 1)],
)
def test_f12_bad_going_costs_dps(kind, ground, dps):
    assert alone(kind).do(move(terrain=Terrain(ground)), 3)["unit"].dps == dps


def test_f12_rough_is_usually_closed_to_cavalry_and_obstacles_to_cataphracts():
    assert alone("MC").refuses(move(terrain=Terrain.ROUGH), "F12").overridable
    alone("Cataphracts").refuses(move(terrain=Terrain.OBSTACLE), "F12")


@pytest.mark.parametrize(
    ("kind", "action", "dps"),
    [
        ("HI", drill(Drill.WHEEL, near=True), 1),
        ("HC", drill(Drill.WHEEL, near=True), 1),
        ("MI", drill(Drill.WHEEL, near=True), 0),
        ("HI", drill(Drill.WHEEL), 0),
        ("MC", drill(Drill.ABOUT_FACE), 1),
        ("LC", drill(Drill.ABOUT_FACE), 0),
        ("HI", drill(Drill.ABOUT_FACE, near=True), 0),
        ("MI", drill(Drill.CHANGE_FORMATION, formation=Formation.COLUMN, near=True), 1),
        ("MI", drill(Drill.CHANGE_FORMATION, formation=Formation.COLUMN), 0),
        ("MI", drill(Drill.PASS_LINES, near=True), 1),
        ("MI", drill(Drill.PASS_LINES, near=True, eased=True), 0),
    ],
)
def test_f13_manoeuvres_cost_dps(kind, action, dps):
    assert alone(kind).do(action)["unit"].dps == dps


def test_f13_an_about_face_takes_half_a_move_and_re_forming_all_of_it():
    assert alone("HI").do(drill(Drill.ABOUT_FACE)).do(move(march=True))["unit"].advance == 4
    table = alone("HI").unform("unit").do(drill(Drill.REFORM))
    assert table["unit"].formed
    table.refuses(move(), "F10")
    alone("HI").shake("unit").refuses(drill(Drill.REFORM), "F4")


def test_f13_only_a_and_b_infantry_step_sideways_or_back():
    assert alone("HI", "B").do(drill(Drill.STEP)).battle.did("unit").moved
    alone("HI", "C").refuses(drill(Drill.STEP), "F13")
    alone("HC", "A").refuses(drill(Drill.STEP), "F13")


@pytest.mark.parametrize(("before", "after"), [(0, 2), (2, 3), (3, 3), (4, 4)])
def test_f14_dps_from_moving_stop_at_three(before, after):
    for action in (Tire(unit="unit", dps=2), move(march=True, terrain=Terrain.ROUGH)):
        assert alone("HI").put("unit", dps=before).do(action)["unit"].dps == after


@pytest.mark.parametrize(
    ("shooter", "bases", "dps", "target", "inches", "facts", "dice"),
    [
        ("LI", 4, 0, "MI", 4, "", 4),
        ("Bowmen", 4, 0, "MI", 4, "", 8),
        ("Bowmen", 4, 0, "MI", 4.5, "", 4),
        ("LI", 5, 0, "LI", 3, "", 3),
        ("LI", 4, 0, "Cataphracts", 3, "", 2),
        ("LI", 4, 0, "HI", 3, "frontal", 2),
        ("LI", 4, 0, "HI", 3, "", 4),
        ("Bowmen", 4, 1, "HI", 3, "frontal cover", 3),
        ("LC", 2, 4, "MI", 3, "cover", 1),
    ],
)
def test_f15_shooting_dice(shooter, bases, dps, target, inches, facts, dice):
    frontal, cover = "frontal" in facts, "cover" in facts
    volley = shooting.volley(
        FieldType(shooter),
        bases,
        dps,
        FieldType(target),
        inches=inches,
        frontal=frontal,
        cover=cover,
    )
    assert total(volley) == dice


@pytest.mark.parametrize(("shooter", "inches"), [("HI", 1), ("LI", 4.5), ("Bowmen", 9)])
def test_f15_only_light_troops_and_bowmen_shoot_and_only_so_far(shooter, inches):
    with pytest.raises(Refusal, match="F15"):
        shooting.volley(
            FieldType(shooter),
            4,
            0,
            FieldType.MEDIUM_INFANTRY,
            inches=inches,
            frontal=True,
            cover=False,
        )


def test_f15_each_six_is_a_dp_and_a_unit_shoots_once_a_turn():
    table = alone("Bowmen").do(Shoot(unit="unit", target="band"), 3)
    assert table["band"].dps == 3
    table.refuses(Shoot(unit="unit", target="band"), "F15")


def test_f4_f15_a_legion_has_no_flank_to_shoot_at():
    table = Table({"unit": troops("LI")}, {"x": legion()})
    for aspect, dice in ((Aspect.FRONT, 2), (Aspect.FLANK, 2), (Aspect.REAR, 4)):
        shot = Shoot(unit="unit", target="x", aspect=aspect)
        assert total(shooting.dice_for(table["unit"], table["x"], shot)) == dice


@pytest.mark.parametrize(
    ("grade", "within", "beyond"), [("A", 1, 2), ("B", 1, 1), ("C", 0, 1), ("D", 0, 1)]
)
def test_f26_redressing_goes_by_grade_and_distance(grade, within, beyond):
    for distance, shed in ((Distance.WITHIN_4, within), (Distance.BEYOND_4, beyond)):
        table, action = (
            alone("HI", grade).put("unit", dps=3),
            Redress(units=("unit",), distance=distance),
        )
        table.do(action) if shed else table.refuses(action, "F26")
        assert table["unit"].dps == 3 - shed


def test_f26_only_a_stationary_unit_redresses_and_it_then_stays_still():
    redress = Redress(units=("unit",), distance=Distance.BEYOND_8)
    alone("HI").do(Tire(unit="unit")).refuses(redress, "F26")
    alone("HI").put("unit", dps=1).do(redress).refuses(move(), "F26")


def test_f26_a_shaken_unit_rallies_to_four_only_beyond_8_inches():
    table = Table({"unit": legion("A")}, {"band": warband()}).shake("unit")
    table.refuses(Redress(units=("unit",), distance=Distance.BEYOND_4), "F26")
    table.do(Redress(units=("unit",), distance=Distance.BEYOND_8))
    assert (table["unit"].dps, table["unit"].shaken, table["unit"].formed) == (4, False, False)
