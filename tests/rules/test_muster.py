from decimal import Decimal

import pytest

from rules.muster import muster
from rules.reasons import Refusal
from rules.troops import Drill, FieldGrade, FieldType, Grade, Role, Trait, TroopType


@pytest.mark.parametrize(
    ("dbm", "traits", "legio"),
    [
        ("Bd S", [Trait.LEGIONARY], "HI A"),
        ("Bd O", [Trait.LEGIONARY], "HI B"),
        ("Sp I", [], "HI D"),
        ("Wb F", [], "MI C"),
        ("Hd S", [], "MI D"),
        ("Kn X", [], "Cataphracts C"),
        ("Cv S", [], "HC B"),
        ("Cv O", [Trait.CHARIOTS], "Chariots C"),
        ("El O", [], "Cataphracts C"),
        ("Art O", [], "None C"),
    ],
)
def test_a_dbm_class_fills_in_the_legio_class(dbm, traits, legio):
    troop_type, grade = dbm.split()
    unit = muster("u", 4, TroopType(troop_type), Grade(grade), traits=traits)

    assert f"{unit.field_type} {unit.field_grade}" == legio


@pytest.mark.parametrize(
    ("legio", "traits", "dbm"),
    [
        ("HI A", [Trait.LEGIONARY], "Reg Bd(S)"),
        ("HI B", [Trait.LEGIONARY], "Reg Bd(O)"),
        ("MI C", [Trait.TRIBAL], "Irr Wb(O)"),
        ("MI D", [], "Reg Ax(I)"),
        ("Cataphracts B", [], "Reg Kn(X)"),
    ],
)
def test_a_legio_class_fills_in_the_dbm_class(legio, traits, dbm):
    field_type, grade = legio.split()
    unit = muster(
        "u", 4, field_type=FieldType(field_type), field_grade=FieldGrade(grade), traits=traits
    )

    assert unit.dbm_class == dbm


@pytest.mark.parametrize(
    ("drill", "role", "price"),
    [("Reg", "cinc", 28), ("Irr", "sub", 17), ("Reg", "ally", 18), ("Irr", "ally", 12)],
)
def test_a_general_adds_to_the_cost_of_his_element(drill, role, price):
    assert muster("g", 1, TroopType.CAVALRY, drill=Drill(drill), role=Role(role)).price == price


def test_points_are_exact_decimals():
    assert muster("u", 3, TroopType.AUXILIA, Grade.SUPERIOR).ap == Decimal("13.5")


def test_chariots_cost_one_less():
    assert muster("u", 1, TroopType.CAVALRY, traits=[Trait.CHARIOTS]).price == 7


def test_s1_a_ram_costs_twenty_and_a_siege_tower_fourteen():
    ram = muster("ram", 1, TroopType.WAR_WAGONS, Grade.SUPERIOR, traits=[Trait.RAM])
    tower = muster("tower", 1, TroopType.WAR_WAGONS, Grade.SUPERIOR)

    assert (ram.price, tower.price) == (20, 14)


def test_a_class_that_is_not_listed_needs_a_typed_price():
    with pytest.raises(Refusal, match=r"no Irr Wb\(I\)"):
        muster("u", 1, TroopType.WARBAND, Grade.INFERIOR)

    assert muster("u", 2, TroopType.WARBAND, Grade.INFERIOR, price=Decimal(2)).ap == 4
