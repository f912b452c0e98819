"""What hangs on an engagement, from what both of its parties know."""

from collections.abc import Iterator

from rules.campaign.position import Position
from rules.campaign.scaling import Setup
from rules.campaign.state import Engagement
from rules.campaign.tables import besieging_party
from rules.field.setup import BattleSetup
from rules.siege.setup import SiegeSetup
from rules.words import so_many

Stake = tuple[str, str]
"""A sentence and its clause."""


def stakes(position: Position, engagement: Engagement, setup: Setup) -> list[Stake]:
    """The public view is enough. Losses are counted in the bases of `setup`, whatever its scale."""
    if isinstance(setup, BattleSetup):
        fight = _battle(position, engagement, setup)
    else:
        fight = _siege(position, engagement, setup)
    settings = position.settings
    prestige = (
        f"Each {settings.ap_a_prestige} AP destroyed or captured beyond your own losses wins "
        f"1 prestige, and each general {settings.general_prestige}."
    )
    return [*fight, *_place(position, engagement.place), (prestige, "C15")]


def _battle(position: Position, engagement: Engagement, setup: BattleSetup) -> Iterator[Stake]:
    place = position.map.name(engagement.place)
    if besieging_party(position, engagement):
        yield f"If the besiegers lose, they abandon the siege of {place} and its works.", "C10"
    elif position.holdings[engagement.place].fortress:
        yield f"An enemy who holds the field can lay siege to {place}.", "C9"
    else:
        yield f"{place} has no walls, and falls to an enemy who holds the field.", "C8"
    if setup.ground:
        yield f"Closed lines give {setup.army(setup.ground).name} the advantage of ground.", "C10"
    yield "The loser retreats or, with nowhere to go, surrenders.", "C8"
    yield "After a draw, the later arrival withdraws.", "C8"
    share = position.settings.routed_return_one_in
    returning = (
        "All of those routed return" if share == 1 else f"One routed base in {share} returns"
    )
    yield f"Destroyed bases are gone for good. {returning}.", "C8"


def _siege(position: Position, engagement: Engagement, setup: SiegeSetup) -> Iterator[Stake]:
    place, prize = position.map.name(engagement.place), position.settings.fortress_prestige
    yield f"Taking {place}, or outlasting its siege, wins {prize} prestige.", "C15"
    tally = setup.opening_tally
    losses = f"{tally.lost} of {tally.strength}, and give up on losing {tally.can_bear + 1} more"
    yield f"The besiegers have lost {losses}.", "S20"
    gaps = len(setup.works.gaps(setup.fortress)) if setup.settings.flight_through_gaps else 0
    escape = f"may flee through {so_many(gaps, 'gap')} in the lines" if gaps else "have no way out"
    yield f"If it is stormed as things stand, the defenders {escape}.", "S21"
    yield "If it surrenders, a die of elements from each command marches out.", "S18"
    if setup.bound_limit:
        yield f"Undecided after {so_many(setup.bound_limit, 'bound')}, the siege goes on.", "C10"


def _place(position: Position, key: str) -> Iterator[Stake]:
    place, settings = position.map.place[key], position.settings
    worth = f"is worth {settings.place_prestige} prestige at the end"
    if settings.income and place.income:
        period = "turn" if settings.income_each_turn else "year"
        worth = f"pays {place.income.normalize():f} AP a {period}, and {worth}"
    yield f"{place.name} {worth}.", "C15"
    owner = position.holdings[key].owner
    if owner and settings.tribute and position.sides[owner].capital == key:
        yield "It is a capital: the side that loses it becomes its conqueror’s tributary.", "C15"
