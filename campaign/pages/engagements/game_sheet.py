"""What those who fight a game are shown of it: the orders of battle, the stakes and the losses.

All of it is secret from anybody else (C16), so a caller first checks `Fixture.may_open`.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from campaign import store
from campaign.models import Engagement
from campaign.services.scales import on_the_map
from games.verdicts import FATES
from rules.campaign import game
from rules.campaign.kinds.kind import Setup, Stake
from rules.campaign.scaling import on_the_table
from rules.campaign.stakes import stakes
from rules.results import Party, Result
from rules.troops import Unit, army_points, elements


@dataclass(frozen=True)
class Command:
    """Each unit at full size, with the number of its bases that go on the table, and its class."""

    number: int
    guests: Sequence[str]
    units: Sequence[tuple[Unit, int, str]]


@dataclass(frozen=True)
class OrderOfBattle:
    party: Party
    name: str
    commands: Sequence[Command]
    elements: int
    bases: int
    strength: str


def orders_of_battle(engagement: Engagement, setup: Setup) -> list[OrderOfBattle]:
    return [_order_of_battle(engagement, setup, party) for party in Party]


def _order_of_battle(engagement: Engagement, setup: Setup, party: Party) -> OrderOfBattle:
    units = sorted(engagement.units_of(party), key=lambda unit: (unit.command, not unit.role))
    bases = Counter({unit.key: unit.count for unit in on_the_table(setup, party)})
    deputies = [each for each in engagement.deputies.all() if each.party == party]
    troop_class = engagement.table.game_kind.troop_class
    commands = [
        Command(
            number,
            [str(each) for each in deputies if each.command == number],
            [(unit, bases[unit.key], troop_class(unit)) for unit in troops],
        )
        for number, troops in groupby(units, key=lambda unit: unit.command)
    ]
    name = engagement.table.names[party]
    strength = store.opening(engagement.campaign).settings.terms.amount(army_points(units))
    return OrderOfBattle(party, name, commands, elements(units), bases.total(), strength)


def at_stake(engagement: Engagement) -> list[Stake]:
    """From the public view, since one sheet lies on the table between both players."""
    if engagement.stage != Engagement.Stage.OPEN:
        return []
    public = game.view(store.load(engagement.campaign), None)
    fight = public.engagements.get(engagement.key)
    return stakes(public, fight, engagement.table.setup) if fight else []


@dataclass(frozen=True)
class Toll:
    """One party's losses in its own elements, with only the units that suffered."""

    name: str
    strength: int
    units: Sequence[tuple[Unit, str]]
    total: str


def tolls(engagement: Engagement, result: Result) -> list[Toll]:
    fates = {
        fate.unit: Counter({words: getattr(fate, name) for name, words in FATES.items()})
        for fate in on_the_map(engagement, result).fates
    }
    listed = []
    for party, name in engagement.table.names.items():
        army = engagement.units_of(party)
        hurt = [(unit, fates[unit.key]) for unit in army if unit.key in fates]
        total = sum((fate for _, fate in hurt), Counter[str]())
        units = [(unit, _in_words(fate)) for unit, fate in hurt]
        listed.append(Toll(name, elements(army), units, _in_words(total)))
    return listed


def _in_words(fates: Counter[str]) -> str:
    told = (f"{fates[each]} {each.lower()}" for each in FATES.values() if fates[each])
    return ", ".join(told) or "no losses"
