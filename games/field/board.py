"""What the battle's board shows: the turn, what is to be done next, and the two lines."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import TypedDict

from django.http import QueryDict

from games.field import redeploying, unit_panel
from games.field.agenda import Agenda
from games.field.choices import Choice, answers_to_a_charge, first, rides
from games.kinds import Table
from rules.field import charges, combat, control, ending, pools
from rules.field.actions import Tire
from rules.field.control import Conduct
from rules.field.offers import offered
from rules.field.setup import Formation, Wing
from rules.field.state import Battle, Body, Leader, Nerve, Phase, Progress, Status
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
    answers: list[Choice]
    fatigue: Tire | None


@dataclass(frozen=True)
class Wings:
    """The attacker's wing from its right, beside the defender's wing that it faces.

    Each row is a pair of cards, and whether one of them is selected.
    """

    names: tuple[Wing, Wing]
    rough: bool
    rows: list[tuple[tuple[Card | None, Card | None], bool]]


class Board(TypedDict):
    battle: Battle
    progress: Progress
    phases: list[Phase]
    first: str
    armies: list[tuple[Party, str, Nerve]]
    fallen: list[Leader]
    wings: list[Wings]
    agenda: Agenda
    selected: Body | None
    deployment: list[tuple[str, list[Choice]]]
    panel: unit_panel.Panel | None
    measures: unit_panel.Measures | None
    moving: Leader | None
    rides: list[Choice]


def draw(table: Table) -> Board:
    battle: Battle = table.state
    progress = battle.progress
    picked = table.picked if table.can_act and not progress.alarms else QueryDict()
    selected = battle.units.get(picked.get("unit", ""))
    selected = selected if selected and selected.on_table else None
    measured = selected or battle.units.get(picked.get("measure", ""))
    moving = battle.leaders.get(picked.get("leader", ""))
    return Board(
        battle=battle,
        progress=progress,
        phases=list(Phase),
        first=battle.name(progress.first) if progress.first else "",
        armies=[(party, battle.name(party), ending.nerve(battle, party)) for party in Party],
        fallen=[each for party in Party for each in battle.staff(party) if not each.present],
        wings=[_wing(battle, wing, selected) for wing in Wing],
        agenda=Agenda(battle),
        selected=selected,
        deployment=redeploying.choices(battle, selected) if selected and battle.deploying else [],
        panel=unit_panel.draw(battle, selected, picked) if selected else None,
        measures=unit_panel.measures(battle, measured) if measured and measured.contact else None,
        moving=moving,
        rides=rides(battle, moving) if moving else [],
    )


def _wing(battle: Battle, wing: Wing, selected: Body | None) -> Wings:
    def cards(party: Party, own_wing: Wing) -> list[Card]:
        placed = battle.setup.army(party).units
        return [_card(battle, battle.units[each.key]) for each in placed if each.wing is own_wing]

    pairs = zip_longest(cards(Party.ATTACKER, wing), reversed(cards(Party.DEFENDER, wing.facing)))
    rows = [(pair, any(card and card.unit is selected for card in pair)) for pair in pairs]
    return Wings((wing, wing.facing), wing in battle.setup.rough, rows)


def _card(battle: Battle, unit: Body) -> Card:
    moving = battle.progress.phase is Phase.MANOEUVRE and not unit.contact
    charging = battle.progress.phase is Phase.CHARGE
    formed = unit.formation if unit.formed else Formation.UNFORMED
    return Card(
        unit=unit,
        ranks=[range(rank) for rank in unit.ranks],
        pebbles=[place < unit.dps for place in range(max(unit.shaken_at, unit.dps))],
        formation="" if unit.type.is_light else formed,
        leaders=battle.leaders_with(unit.key),
        marks=_marks(battle, unit),
        opponents=combat.opponents(battle, unit),
        answers=answers_to_a_charge(battle, unit) if charging else [],
        fatigue=first(offered(battle, Tire, unit)) if moving else None,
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
