"""What pages and exports call things."""

import hashlib

from games.lists.limits import tidy_name
from rules.troops import Drill, FieldGrade, FieldType, Grade, Role, Trait, TroopType, Unit

ROLE_NAMES = {
    Role.COMMANDER_IN_CHIEF: "C-in-C",
    Role.SUB_GENERAL: "Sub-general",
    Role.ALLY_GENERAL: "Ally general",
}
TRAIT_NAMES = {
    Trait.LEGIONARY: "Roman legionaries",
    Trait.TRIBAL: "Celtic or Germanic",
    Trait.WEDGE: "May form wedge",
    Trait.CHARIOTS: "In chariots",
    Trait.TESTUDO: "May form testudo",
    Trait.PAVISE: "Pavises",
    Trait.RAM: "Ram",
    Trait.EXCEPTIONAL: "Exceptional leader",
}
CHOICES = {
    "type": {each: f"{each.label.capitalize()} ({each})" for each in TroopType},
    "grade": {each: each.name.capitalize() for each in Grade},
    "drill": {each: each.name.capitalize() for each in Drill},
    "field_type": {each: each.label.capitalize() for each in FieldType},
    "field_grade": dict(
        zip(FieldGrade, ("A, veteran", "B, good", "C, average", "D, poor"), strict=True)
    ),
    "role": ROLE_NAMES,
}


def unit_in_brief(unit: Unit) -> str:
    """As the reader would take it: 8 Reg Bd(S) “Tenth Legion”."""
    who = ROLE_NAMES[unit.role] if unit.role else unit.count
    return f"{who} {unit.dbm_class} “{tidy_name(unit.name)}”"


def legio_class(unit: Unit) -> str:
    return f"{unit.field_type} grade {unit.field_grade}" if unit.field_type else ""


def digest(text: str) -> str:
    """A short mark by which a form remembers what it has shown, whatever the spacing."""
    return hashlib.sha256(ascii(text.split()).encode()).hexdigest()[:12]
