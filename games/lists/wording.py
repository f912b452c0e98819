"""What pages and exports call things."""

import hashlib

from games.lists.limits import tidy_name
from rules.score.profile import Profile
from rules.score.terms import Terms
from rules.troops import (
    Drill,
    FieldGrade,
    FieldType,
    Grade,
    Role,
    Trait,
    TroopType,
    Unit,
)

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
    """As the reader would take it: 8 Reg Bd(S) “Tenth Legion”, or 6 x “3Wb” [warband]."""
    who = ROLE_NAMES[unit.role] if unit.role else unit.count
    if unit.points is not None:
        return f"{who}{'' if unit.role else ' x'} “{tidy_name(unit.name)}” [{unit.type.label}]"
    return f"{who} {unit.dbm_class} “{tidy_name(unit.name)}”"


def legio_class(unit: Unit) -> str:
    is_ours = unit.field_type and unit.points is None
    return f"{unit.field_type} grade {unit.field_grade}" if is_ours else ""


def digest(text: str) -> str:
    """A short mark by which a form remembers what it has shown, whatever the spacing."""
    return hashlib.sha256(ascii(text.split()).encode()).hexdigest()[:12]


def example_for(profile: Profile | None) -> str:
    """A few lines of a list, as its players would write them."""
    terms = Terms(profile)
    if terms.own is None:
        return "C-in-C Reg Cv(O)\n8 Reg Bd(S) Tenth Legion\n4 Irr Ps(O) slingers"
    if terms.by_the_piece:
        return "1 x Cv (Gen)\n6 x 3Wb\n3 x LCh\n2 x Ps"
    return (
        f"{terms.own.command_word.capitalize()} 1\nGeneral 3\n4 Pikemen elite 13 52\n2 Slingers 4 8"
    )
