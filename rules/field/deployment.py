"""The opening position, and re-forming an army before the first turn (F1, F4)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rules.field import ending, formations
from rules.field.actions import Deploy
from rules.field.events import Deployed
from rules.field.forming import (
    MOST_LINES,
    SMALLEST_UNIT,
    is_legionary,
    largest_size,
    present,
    takes_the_field,
    troop_class,
)
from rules.field.play import Play
from rules.field.setup import Army, BattleSetup, Formation, TableUnit
from rules.field.state import Battle, Body, Leader, Progress
from rules.game import Waiver, enforce
from rules.reasons import Refusal
from rules.results import Party
from rules.troops import FieldType, Trait, Unit
from rules.words import so_many

RESERVE_DEPTH = 6


def start(setup: BattleSetup) -> Battle:
    if setup.turn_limit is not None and setup.turn_limit < 1:
        raise Refusal("A turn limit must be 1 or more.", "F27", field="turn_limit")
    for party in Party:
        _check(setup.army(party), setup.left_off, enforce)
    battle = _set_out(setup)
    if setup.attacker.units and setup.defender.units:
        return battle
    return replace(battle, progress=replace(battle.progress, result=ending.verdict(battle)))


def deploy(play: Play, action: Deploy) -> None:
    if not play.now.deploying:
        raise Refusal("The battle has begun, so the armies stay as they were deployed.", "F5")
    setup = play.now.setup
    army = replace(setup.army(action.party), units=action.units, leaders=action.leaders)
    _check(army, setup.left_off, play.forbid)
    _check_same_leaders(setup.army(action.party), army)
    attacking = action.party is Party.ATTACKER
    battle = _set_out(replace(setup, attacker=army) if attacking else replace(setup, defender=army))
    play.events.append(
        Deployed(setup=battle.setup, units=battle.units, leaders=battle.leaders, party=action.party)
    )


def _set_out(setup: BattleSetup) -> Battle:
    armies = (setup.attacker, setup.defender)
    if _repeats([each.key for army in armies for each in army.roster]) or _repeats(
        [each.key for army in armies for each in army.units]
        + [each.key for army in armies for each in army.leaders]
    ):
        raise Refusal("Two units or leaders have the same key.", field="units")
    units, leaders = {}, {}
    for party, army in zip(Party, armies, strict=True):
        roster = {each.key: each for each in army.roster}
        for unit in army.units:
            units[unit.key] = _body(unit, roster[unit.drafts[0].unit], party)
        for each in army.leaders:
            leaders[each.key] = Leader(
                key=each.key,
                name=each.name,
                party=party,
                command=each.command,
                general=each.general,
                exceptional=each.exceptional,
                attached=each.attached,
            )
    settings = setup.settings
    progress = Progress(distance=settings.starting_distance, full_movement=settings.full_movement)
    return Battle(setup=setup, units=units, leaders=leaders, doings={}, progress=progress)


def _repeats(keys: list[str]) -> bool:
    return len(set(keys)) < len(keys)


def _body(unit: TableUnit, troops: Unit, party: Party) -> Body:
    assert troops.field_type is not None
    return Body(
        key=unit.key,
        name=unit.name,
        party=party,
        type=troops.field_type,
        grade=troops.field_grade,
        legionary=is_legionary(troops),
        # Ruling: the chariots of this period are Celtic, marked or not.
        tribal=Trait.TRIBAL in troops.traits or troops.field_type is FieldType.CHARIOTS,
        may_wedge=Trait.WEDGE in troops.traits,
        command=unit.command,
        strength=unit.bases,
        formation=unit.formation,
        formed=unit.formation is not Formation.UNFORMED,
        ranks=formations.ranks_of(unit.bases, unit.formation, unit.lines),
        wing=unit.wing,
        advance=-RESERVE_DEPTH if unit.reserve else 0,
    )


def _check(army: Army, left_off: Mapping[str, int], forbid: Waiver) -> None:
    troops = {each.key: each for each in present(army, left_off) if takes_the_field(each)}
    placed: Counter[str] = Counter()
    for unit in army.units:
        if not unit.drafts or any(d.unit not in troops or d.bases < 1 for d in unit.drafts):
            raise Refusal(f"{unit.name} must be made of bases from the roster.", field="units")
        _check_unit(unit, [troops[draft.unit] for draft in unit.drafts], forbid)
        for draft in unit.drafts:
            placed[draft.unit] += draft.bases
    for key, line in troops.items():
        if placed[key] != line.count:
            reason = (
                f"The roster gives {line.name} {so_many(line.count, 'base')}, "
                f"but {placed[key]} {'is' if placed[key] == 1 else 'are'} deployed."
            )
            raise Refusal(reason, field="units")
    generals = {each.key for each in army.roster if each.role}
    keys = {unit.key for unit in army.units}
    for leader in army.leaders:
        if leader.unit not in {None, *generals} or leader.attached not in {None, *keys}:
            raise Refusal(f"{leader.name} must belong with this army.", field="leaders")


def _check_unit(unit: TableUnit, lines: list[Unit], forbid: Waiver) -> None:
    troops = lines[0]
    assert troops.field_type is not None
    if any(troop_class(line) != troop_class(troops) for line in lines[1:]):
        raise Refusal(f"{unit.name} may not mix troops of different types or grades.", "F1")
    if not 1 <= unit.lines <= MOST_LINES:
        raise Refusal(f"{unit.name} must have 1 to {MOST_LINES} lines.", "F4", field="lines")
    if unit.bases > largest_size(troops):
        forbid(f"{unit.name} may have {largest_size(troops)} bases at most.", "F1")
    if unit.bases < SMALLEST_UNIT <= troops.count:
        forbid(f"{unit.name} must have at least {SMALLEST_UNIT} bases.", "F1")
    if objection := formations.objection(
        troops.field_type,
        unit.formation,
        legionary=is_legionary(troops),
        may_wedge=Trait.WEDGE in troops.traits,
    ):
        forbid(f"{unit.name}: {objection}", "F4")


def _check_same_leaders(before: Army, after: Army) -> None:
    """Leaders may change their commands and their places, but not who they are."""
    if [replace(each, command=0, attached=None) for each in before.leaders] != [
        replace(each, command=0, attached=None) for each in after.leaders
    ]:
        raise Refusal("An army deploys with the leaders that it came with.", "F6", field="leaders")
