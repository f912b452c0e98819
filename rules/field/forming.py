"""Forming a plain roster into an army that is ready to fight (F1, F4, F6)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import cycle

from rules.field.settings import DEFAULT_SETTINGS, FieldSettings
from rules.field.setup import Army, BattleSetup, Draft, Formation, Officer, TableUnit, Wing
from rules.results import Party
from rules.troops import FieldType, Role, Trait, Unit

SMALLEST_UNIT = 2
LARGEST_UNIT = 6
SMALLEST_LEGION = 10
LARGEST_LEGION = 11
MOST_LINES = 3
# Foot beyond this many units start as a second line.
_FRONT_LINE = 12


def form_battle(
    attackers: Iterable[Unit],
    defenders: Iterable[Unit],
    *,
    attacker_name: str = "Attacker",
    defender_name: str = "Defender",
    ground: Party | None = None,
    rough: Iterable[Wing] = (),
    turn_limit: int | None = None,
    settings: FieldSettings = DEFAULT_SETTINGS,
) -> BattleSetup:
    """Any two rosters as a playable battle. Their keys must differ, as results go by them."""
    attacker = form_army(attacker_name, attackers, Party.ATTACKER)
    defender = form_army(defender_name, defenders, Party.DEFENDER)
    return BattleSetup(
        attacker=_told_apart(attacker, defender),
        defender=_told_apart(defender, attacker),
        ground=ground,
        rough=tuple(rough),
        turn_limit=turn_limit,
        settings=settings,
    )


def leaving_off(setup: BattleSetup, left_off: Mapping[str, int]) -> BattleSetup:
    """Both armies formed afresh without so many bases, by unit key. The rosters stay whole."""
    attacker, defender = (
        replace(form_army(army.name, present(army, left_off), party), roster=army.roster)
        for party, army in zip(Party, (setup.attacker, setup.defender), strict=True)
    )
    return replace(
        setup,
        attacker=_told_apart(attacker, defender),
        defender=_told_apart(defender, attacker),
        left_off=dict(left_off),
    )


def present(army: Army, left_off: Mapping[str, int]) -> list[Unit]:
    lines = (replace(unit, count=unit.count - left_off.get(unit.key, 0)) for unit in army.roster)
    return [unit for unit in lines if unit.count > 0]


def on_the_table(setup: BattleSetup, party: Party) -> list[Unit]:
    """Engines stay with the baggage."""
    units = present(setup.army(party), setup.left_off)
    return [unit for unit in units if unit.role or takes_the_field(unit)]


def _told_apart(army: Army, enemy: Army) -> Army:
    """Dice are asked for by name, so a name that both armies use gets its army's as well."""
    taken = {each.name for each in enemy.units} | {each.name for each in enemy.leaders}

    def named(name: str) -> str:
        return f"{name} ({army.name})" if name in taken else name

    return replace(
        army,
        units=tuple(replace(each, name=named(each.name)) for each in army.units),
        leaders=tuple(replace(each, name=named(each.name)) for each in army.leaders),
    )


def form_army(name: str, roster: Iterable[Unit], party: Party) -> Army:
    """Horse on the wings and foot in the centre. Engines and baggage stay behind."""
    roster = tuple(roster)
    leaders = _leaders(roster, party)
    led = {leader.command for leader in leaders}
    troops = {each.key: each for each in roster if takes_the_field(each)}
    units = [
        replace(
            unit,
            key=f"{party[0]}{number}",
            command=unit.command if unit.command in led else leaders[0].command,
        )
        for number, unit in enumerate(_draw_up(_table_units(troops), troops), 1)
    ]
    return Army(name=name, roster=roster, units=tuple(units), leaders=leaders)


def takes_the_field(unit: Unit) -> bool:
    """Whether a roster line becomes bases: generals become leaders instead."""
    return unit.count > 0 and unit.field_type is not None and unit.role is None


def is_legionary(unit: Unit) -> bool:
    return Trait.LEGIONARY in unit.traits and unit.field_type is FieldType.HEAVY_INFANTRY


def largest_size(unit: Unit) -> int:
    return LARGEST_LEGION if is_legionary(unit) else LARGEST_UNIT


def troop_class(unit: Unit) -> tuple[object, ...]:
    """Roster lines may share a table unit only if this is the same for both."""
    return unit.field_type, unit.field_grade, is_legionary(unit), Trait.TRIBAL in unit.traits


def _leaders(roster: Sequence[Unit], party: Party) -> tuple[Officer, ...]:
    generals = [each for each in roster if each.role and each.count > 0]
    generals.sort(key=lambda each: each.role is not Role.COMMANDER_IN_CHIEF)
    return tuple(
        Officer(
            key=f"{party[0]}-leader-{number}",
            name=each.name,
            unit=each.key,
            command=each.command,
            general=number == 1,
            exceptional=Trait.EXCEPTIONAL in each.traits,
        )
        for number, each in enumerate(generals, 1)
    ) or (Officer(key=f"{party[0]}-leader-1", name="Senior officer"),)


def _sizes(unit: Unit) -> list[int]:
    """F1: whole legions and a detachment, or as few units of even size as will do."""
    if not is_legionary(unit):
        return split_evenly(unit.count, -(-unit.count // LARGEST_UNIT))
    legions, spare = divmod(unit.count, SMALLEST_LEGION)
    if spare <= legions:
        return split_evenly(unit.count, legions)
    return [SMALLEST_LEGION] * legions + [spare]


def split_evenly(bases: int, parts: int) -> list[int]:
    size, larger = divmod(bases, parts)
    return [size + 1] * larger + [size] * (parts - larger)


def _table_units(troops: dict[str, Unit]) -> list[TableUnit]:
    units: list[TableUnit] = []
    for line in sorted(troops.values(), key=lambda each: each.count < SMALLEST_UNIT):
        if line.count < SMALLEST_UNIT and _join(line, units, troops):
            continue
        sizes = _sizes(line)
        for number, bases in enumerate(sizes, 1):
            name = f"{line.name} {number}" if len(sizes) > 1 else line.name
            units.append(_table_unit(line, name, bases))
    return units


def _table_unit(line: Unit, name: str, bases: int) -> TableUnit:
    formation, lines = Formation.LINE, 1
    if line.field_type and line.field_type.is_light:
        formation = Formation.UNFORMED
    elif is_legionary(line) and bases > LARGEST_UNIT:
        formation, lines = Formation.LEGION, MOST_LINES
    return TableUnit(
        key="",
        name=name,
        drafts=(Draft(unit=line.key, bases=bases),),
        command=line.command,
        formation=formation,
        lines=lines,
    )


def _join(remnant: Unit, units: list[TableUnit], troops: dict[str, Unit]) -> bool:
    """A lone base joins a unit of its class that has room; failing that it stands alone."""
    for index, unit in enumerate(units):
        same = troop_class(troops[unit.drafts[0].unit]) == troop_class(remnant)
        if same and unit.command == remnant.command and unit.bases < largest_size(remnant):
            draft = Draft(unit=remnant.key, bases=remnant.count)
            units[index] = replace(unit, drafts=(*unit.drafts, draft))
            return True
    return False


def _draw_up(units: list[TableUnit], troops: dict[str, Unit]) -> list[TableUnit]:
    """Right to left. The best troops are placed first, so the worst are the reserve."""

    def line(unit: TableUnit) -> Unit:
        return troops[unit.drafts[0].unit]

    def mounted(unit: TableUnit) -> bool:
        field_type = line(unit).field_type
        return field_type is not None and field_type.is_cavalry

    ranked = sorted(units, key=lambda unit: (line(unit).field_grade, -unit.bases))
    foot = [
        replace(unit, reserve=place >= _FRONT_LINE)
        for place, unit in enumerate(unit for unit in ranked if not mounted(unit))
    ]
    # Light and formed horse are dealt out apart, so that more of one never unbalances the other.
    order = (Wing.RIGHT, Wing.LEFT) if foot else (Wing.CENTRE, Wing.RIGHT, Wing.LEFT)
    wings = {Formation.UNFORMED: cycle(order), Formation.LINE: cycle(order)}
    horse = [replace(unit, wing=next(wings[unit.formation])) for unit in ranked if mounted(unit)]
    return sorted(foot + horse, key=lambda unit: (list(Wing).index(unit.wing), unit.command))
