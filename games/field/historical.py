"""Two battles ready to play.

The totals are the ancient authors'. The scale, the grades and the division into units are ours.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.field.forming import form_army
from rules.field.setup import Army, BattleSetup, Wing
from rules.muster import muster
from rules.results import Party
from rules.troops import FieldGrade, FieldType, Role, Trait

_RIGHT, _CENTRE, _LEFT = Wing
_LEGION = (Trait.LEGIONARY,)
_CELTS = (Trait.TRIBAL,)


class _General(NamedTuple):
    name: str
    traits: tuple[Trait, ...] = ()


class _Troops(NamedTuple):
    """`command` counts along the army's generals, from 1."""

    wing: Wing
    command: int
    name: str
    bases: int
    type: str
    grade: str
    traits: tuple[Trait, ...] = ()


@dataclass(frozen=True, kw_only=True)
class HistoricalBattle:
    title: str
    briefing: str
    source: str
    setup: BattleSetup


def _army(name: str, party: Party, generals: list[_General], troops: list[_Troops]) -> Army:
    """`troops` run from right to left."""
    staff = [
        muster(
            f"{party}-general-{command}",
            1,
            name=general.name,
            field_type=FieldType.MEDIUM_CAVALRY,
            role=Role.COMMANDER_IN_CHIEF if command == 1 else Role.SUB_GENERAL,
            command=command,
            traits=general.traits,
        )
        for command, general in enumerate(generals, 1)
    ]
    lines = {f"{party}-{place}": line for place, line in enumerate(troops, 1)}
    roster = [
        muster(
            key,
            line.bases,
            name=line.name,
            field_type=FieldType(line.type),
            field_grade=FieldGrade(line.grade),
            command=line.command,
            traits=line.traits,
        )
        for key, line in lines.items()
    ]
    army = form_army(name, staff + roster, party)
    units = [
        replace(unit, wing=line.wing, reserve=False)
        for key, line in lines.items()
        for unit in army.units
        if unit.drafts[0].unit == key
    ]
    return replace(army, units=tuple(units))


_PHARSALUS = HistoricalBattle(
    title="Pharsalus, 48 BC",
    briefing="Caesar’s 80 veteran cohorts and 1,000 horse face Pompey’s 110 cohorts, with 7,000 "
    "horse and all his archers massed on the open flank. A base of legionaries is two cohorts.",
    source="Caesar, Civil War 3.4, 3.84 and 3.88–89",
    setup=BattleSetup(
        attacker=_army(
            "Caesar",
            Party.ATTACKER,
            [_General("Caesar", (Trait.EXCEPTIONAL,)), _General("Calvinus"), _General("Antony")],
            [
                _Troops(_RIGHT, 1, "Gallic and German horse", 3, "HC", "B"),
                _Troops(_RIGHT, 1, "Fourth line", 6, "HI", "A", _LEGION),
                _Troops(_CENTRE, 1, "Tenth Legion", 10, "HI", "A", _LEGION),
                _Troops(_CENTRE, 2, "Centre legions", 10, "HI", "A", _LEGION),
                _Troops(_CENTRE, 2, "New cohorts", 4, "HI", "B", _LEGION),
                _Troops(_LEFT, 3, "Eighth and Ninth", 10, "HI", "A", _LEGION),
            ],
        ),
        defender=_army(
            "Pompey",
            Party.DEFENDER,
            [_General("Pompey"), _General("Scipio"), _General("Labienus")],
            [
                _Troops(_RIGHT, 2, "Cilician legion", 11, "HI", "C", _LEGION),
                _Troops(_CENTRE, 2, "Syrian legions", 11, "HI", "C", _LEGION),
                _Troops(_CENTRE, 2, "Levied cohorts", 22, "HI", "D", _LEGION),
                _Troops(_CENTRE, 1, "First and Third", 11, "HI", "B", _LEGION),
                _Troops(_LEFT, 3, "Archers", 6, "LI", "C"),
                _Troops(_LEFT, 3, "Slingers", 3, "LI", "C"),
                _Troops(_LEFT, 3, "Allied horse", 12, "MC", "D"),
                _Troops(_LEFT, 3, "Eastern horse", 6, "LC", "D"),
            ],
        ),
    ),
)

_WATLING_STREET = HistoricalBattle(
    title="Watling Street, AD 60",
    briefing="Suetonius has about 10,000 men: the Fourteenth, veterans of the Twentieth, and "
    "auxiliaries. He has the better ground and woods on both flanks. Boudica has the numbers.",
    source="Tacitus, Annals 14.34–37",
    setup=BattleSetup(
        attacker=_army(
            "Boudica",
            Party.ATTACKER,
            [_General("Boudica"), _General("Trinovantian chief")],
            [
                _Troops(_RIGHT, 1, "Icenian chariots", 4, "Chariots", "C", _CELTS),
                _Troops(_RIGHT, 1, "Slingers", 4, "LI", "C"),
                _Troops(_CENTRE, 1, "Iceni", 18, "MI", "C", _CELTS),
                _Troops(_CENTRE, 1, "Royal household", 4, "MI", "B", (*_CELTS, Trait.WEDGE)),
                _Troops(_CENTRE, 2, "Trinovantes", 12, "MI", "C", _CELTS),
                _Troops(_CENTRE, 2, "Farmers", 12, "MI", "D"),
                _Troops(_LEFT, 2, "Pony riders", 4, "LC", "C"),
            ],
        ),
        defender=_army(
            "Suetonius",
            Party.DEFENDER,
            [_General("Suetonius"), _General("Legate")],
            [
                _Troops(_RIGHT, 2, "Right ala", 2, "HC", "B"),
                _Troops(_CENTRE, 2, "Batavians", 4, "MI", "B"),
                _Troops(_CENTRE, 1, "Fourteenth Legion", 10, "HI", "A", _LEGION),
                _Troops(_CENTRE, 1, "Veterans of the Twentieth", 4, "HI", "A", _LEGION),
                _Troops(_CENTRE, 2, "Auxiliary cohorts", 4, "MI", "C"),
                _Troops(_LEFT, 2, "Left ala", 2, "HC", "B"),
            ],
        ),
        ground=Party.DEFENDER,
        rough=(_RIGHT, _LEFT),
    ),
)

BATTLES = {"pharsalus": _PHARSALUS, "watling-street": _WATLING_STREET}
