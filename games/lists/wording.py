"""What pages and exports call things."""

from rules.troops import Role, Trait, Unit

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


def unit_in_brief(unit: Unit) -> str:
    """As the reader would take it: 8 Reg Bd(S) “Tenth Legion”."""
    return f"{ROLE_NAMES[unit.role] if unit.role else unit.count} {unit.dbm_class} “{unit.name}”"


def legio_class(unit: Unit) -> str:
    return f"{unit.field_type} grade {unit.field_grade}" if unit.field_type else ""
