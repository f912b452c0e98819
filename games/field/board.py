"""What the battle's board shows: the turn, what is to be done next, and the two lines."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from games.field import agenda, redeploying, unit_panel
from games.kinds import Table
from rules.field import charges, combat, control, ending, pools
from rules.field.actions import Charge, Evade
from rules.field.control import Conduct
from rules.field.setup import Formation, Wing
from rules.field.state import Battle, Body, Leader, Phase, Status
from rules.results import Party


@dataclass(frozen=True)
class Card:
    """`marks` are words for its badges, each with a tone. `pebbles` are true for each DP."""

    unit: Body
    ranks: list[range]
    pebbles: list[bool]
    formation: str
    leaders: list[Leader]
    marks: list[tuple[str, str]]
    opponents: list[Body]
    answers: list[tuple[str, Evade | Charge]]


def draw(table: Table) -> dict[str, Any]:
    battle: Battle = table.state
    progress = battle.progress
    selected = battle.units.get(table.picked.get("unit", ""))
    if selected and (progress.alarms or not selected.on_table or not table.can_act):
        selected = None
    context = {
        "battle": battle,
        "progress": progress,
        "phases": list(Phase),
        "first": battle.name(progress.first) if progress.first else "",
        "armies": [(party, battle.name(party), ending.nerve(battle, party)) for party in Party],
        "fallen": [each for party in Party for each in battle.staff(party) if not each.present],
        "wings": [_wing(battle, wing, selected) for wing in Wing],
        "selected": selected,
        "moving": battle.leaders.get(table.picked.get("leader", "")),
        "quick_dps": progress.phase is Phase.MANOEUVRE and not progress.full_movement,
        **agenda.draw(battle),
    }
    if selected and battle.deploying:
        context["deployment"] = redeploying.choices(battle, selected)
    elif selected:
        context["panel"] = unit_panel.draw(battle, selected, table.picked)
    measured = selected or battle.units.get(table.picked.get("measure", ""))
    if measured and measured.contact and table.can_act:
        context["measures"] = unit_panel.measures(battle, measured)
    return context


def _wing(battle: Battle, wing: Wing, selected: Body | None) -> dict[str, Any]:
    """The attacker's wing from its right, beside the defender's wing that it faces."""

    def cards(party: Party, own_wing: Wing) -> list[Card]:
        placed = battle.setup.army(party).units
        return [_card(battle, battle.units[each.key]) for each in placed if each.wing is own_wing]

    pairs = zip_longest(cards(Party.ATTACKER, wing), reversed(cards(Party.DEFENDER, wing.facing)))
    rows = [(pair, any(card and card.unit is selected for card in pair)) for pair in pairs]
    return {"names": (wing, wing.facing), "rough": wing in battle.setup.rough, "rows": rows}


def _card(battle: Battle, unit: Body) -> Card:
    charging = battle.progress.phase is Phase.CHARGE
    formed = unit.formation if unit.formed else Formation.UNFORMED
    return Card(
        unit=unit,
        ranks=[range(rank) for rank in unit.ranks],
        pebbles=[place < unit.dps for place in range(max(unit.shaken_at, unit.dps))],
        formation="" if unit.type.is_light else formed,
        leaders=battle.leaders_with(unit.key),
        marks=_marks(battle, unit),
        opponents=agenda.opponents(battle, unit) if unit.contact else [],
        answers=agenda.answers_to_a_charge(battle, unit) if charging else [],
    )


def _marks(battle: Battle, unit: Body) -> list[tuple[str, str]]:
    if not unit.on_table:
        return [(unit.status, "")]
    did = battle.did(unit.key)
    standing = unit.status is Status.STANDING
    fiery = unit.tribal and pools.may_be_fiery(unit.type, unit.grade)
    marks = (
        (not standing, unit.status, "error" if unit.shaken else "warning"),
        (unit.shaken and standing, "shaken", "error"),
        (charges.is_charging(unit), "charging", "warning"),
        (unit.contact and unit.contact.flanked, "outflanked", "error"),
        (combat.supporter(battle, unit), "supported", "success"),
        (did.steadied or control.is_halted(battle, unit), "halted", ""),
        (standing and control.conduct(battle, unit) is Conduct.REPEAT, "repeats last move", ""),
        (did.inspired, f"inspired +{did.inspired}", "success"),
        (did.shot, "has shot", ""),
        (did.moved and battle.progress.phase is Phase.MANOEUVRE, "has moved", ""),
        (fiery and not unit.has_charged, "first charge", "success"),
        (battle.deploying and unit.advance < 0, "reserve", ""),
    )
    return [(words, tone) for applies, words, tone in marks if applies]
