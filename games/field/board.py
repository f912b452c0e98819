"""What the battle's board shows: the plan, what is to be done next, and a sheet for each unit."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.http import QueryDict

from games.field import redeploying
from games.field.agenda import Agenda
from games.field.choices import Choice
from games.field.plan import Plan
from games.field.unit_sheet import UnitSheet, marchers
from games.kinds import Table
from rules.field import combat, corrections, ending
from rules.field.actions import Correct, NextPhase
from rules.field.offers import foresee, offer, past_empty_phases
from rules.field.setup import Wing
from rules.field.state import Battle, Body, Leader, Nerve, Phase
from rules.results import Party

_LIKELIEST_ENEMIES = 3


class Army(NamedTuple):
    """`apart` are its leaders who are not with a unit, whether on the table or lost."""

    party: Party
    name: str
    nerve: Nerve
    apart: list[Leader]

    @property
    def to_spare(self) -> int:
        return self.nerve.limit - self.nerve.spent


class Corrections(NamedTuple):
    """Each row is a heading, the field that it sets, its values and the one now logged."""

    key: str
    name: str
    rows: tuple[tuple[str, str, Sequence[object], object], ...]
    places: tuple[Choice, ...]


def draw(table: Table) -> dict[str, Any]:
    battle = past_empty_phases(table.state) if table.can_act else table.state
    plan, agenda = Plan(battle), Agenda(battle, table.computer)
    is_combat = battle.progress.phase is Phase.COMBAT
    board = {
        "battle": battle,
        "progress": battle.progress,
        "first": battle.name(battle.progress.first) if battle.progress.first else "",
        "armies": [_army(battle, party) for party in Party],
        "plan": plan,
        "agenda": agenda,
        "sheets": [],
        "deploying": None,
        "fighting": agenda.melees[0].keys if is_combat and agenda.melees else (),
    }
    if not table.can_act or battle.progress.alarms:
        return board
    if not battle.deploying:
        sheets = _sheets(plan, agenda, table.picked)
        return board | {"sheets": [(sheet, _corrections(sheet)) for sheet in sheets]}
    if unit := battle.units.get(table.picked.get("unit", "")):
        return board | {"deploying": unit, "deployment": redeploying.choices(battle, unit)}
    return board


def moment(battle: Battle) -> str:
    """The rules refuse a tap from an earlier phase, but would take any answer for any alarm."""
    alarms = battle.progress.alarms
    return f"{battle.progress.turn} {alarms[0].reason if alarms else ''}"[:200]


def _army(battle: Battle, party: Party) -> Army:
    apart = [each for each in battle.staff(party) if not each.attached]
    apart.sort(key=lambda each: each.present)
    return Army(party, battle.name(party), ending.nerve(battle, party), apart)


def _sheets(plan: Plan, agenda: Agenda, picked: QueryDict) -> Iterator[UnitSheet]:
    battle = ahead = plan.battle
    if battle.progress.phase < Phase.CHARGE and offer(battle, NextPhase()):
        ahead = foresee(battle, NextPhase())
    melees = {key: melee for melee in agenda.melees for key in melee.keys}
    marching = marchers(battle) if battle.progress.full_movement else []
    for key, unit in battle.units.items():
        its_own = picked if picked.get("unit") == key else QueryDict()
        yield UnitSheet(battle, ahead, plan, unit, its_own, melees.get(key), marching)


def _corrections(sheet: UnitSheet) -> Corrections:
    unit = sheet.unit
    dps = "DPs", "dps", range(unit.shaken_at + 1), unit.dps
    bases = "Bases", "bases", range(unit.strength, -1, -1), unit.bases
    state = "State", "state", tuple(corrections.conditions_for(unit)), unit.condition
    rows = (*[dps] * unit.on_table, bases, *[state] * bool(unit.bases))
    places = (*_shifts(sheet.battle, unit), *_enemies(sheet)) if unit.on_table else ()
    return Corrections(unit.key, unit.name, rows, places)


def _shifts(battle: Battle, unit: Body) -> Iterator[Choice]:
    """Past its neighbour, or from the end of its wing to the next."""
    line, wings = battle.setup.army(unit.party).units, list(Wing)
    place, wing = corrections.place_of(battle, unit)
    for label, step in redeploying.directions(unit.party):
        if 1 <= place + step <= len(line) and line[place + step - 1].wing is wing:
            yield Choice(label, Correct(unit=unit.key, place=place + step))
        elif 0 <= (beyond := wings.index(wing) + step) < len(wings):
            yield Choice(label, Correct(unit=unit.key, wing=wings[beyond]))


def _enemies(sheet: UnitSheet) -> Iterator[Choice]:
    unit, now = sheet.unit, combat.opponents(sheet.battle, sheet.unit)
    if now:
        yield Choice("Out of combat", Correct(unit=unit.key, fighting=()))
    others = (it for it in sheet.enemies if it not in now and corrections.may_fight(unit, it))
    for enemy in islice(others, None if sheet.full else _LIKELIEST_ENEMIES):
        yield Choice(f"Fighting {enemy.name}", Correct(unit=unit.key, fighting=(enemy.key,)))
