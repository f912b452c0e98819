"""Battles in the field, by Legio VI (C7, C8)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign.draft import Draft
from rules.campaign.kinds.kind import CampaignKind, Stake
from rules.campaign.position import Position, besieging_party, force_name, lines_are_closed
from rules.campaign.state import Engagement, EngagementKind, State
from rules.campaign.thinning import thinned
from rules.field.forming import form_army, form_battle, takes_the_field
from rules.field.game import BATTLE
from rules.field.setup import BattleSetup
from rules.results import Party
from rules.troops import Unit


def _set_out(state: State, engagement: Engagement) -> BattleSetup:
    draft = Draft(state)
    behind_lines = lines_are_closed(draft, engagement.place)
    return form_battle(
        engagement.attacker.units,
        engagement.defender.units,
        attacker_name=force_name(draft, engagement.attacker),
        defender_name=force_name(draft, engagement.defender),
        ground=besieging_party(draft, engagement) if behind_lines else None,
        settings=state.settings.battle,
    )


def _on_the_table(setup: BattleSetup, party: Party) -> list[Unit]:
    """Engines stay with the baggage."""
    return [unit for unit in setup.army(party).roster if unit.role or takes_the_field(unit)]


def _scale_down(setup: BattleSetup, percent: int) -> BattleSetup:
    attacker, defender = (
        form_army(setup.army(party).name, thinned(setup.army(party).roster, percent), party)
        for party in Party
    )
    return replace(setup, attacker=attacker, defender=defender)


def _stakes(position: Position, engagement: Engagement, setup: BattleSetup) -> Iterator[Stake]:
    yield from stakes_of_the_field(position, engagement)
    if setup.ground:
        yield f"Closed lines give {setup.army(setup.ground).name} the advantage of ground.", "C10"
    yield from stakes_of_defeat(position)


def stakes_of_the_field(position: Position, engagement: Engagement) -> Iterator[Stake]:
    """What the winner of a battle gains, whatever rules it is fought by."""
    place = position.map.name(engagement.place)
    if besieging_party(position, engagement):
        yield f"If the besiegers lose, they abandon the siege of {place} and its works.", "C10"
    elif position.holdings[engagement.place].fortress:
        yield f"An enemy who holds the field can lay siege to {place}.", "C9"
    else:
        yield f"{place} has no walls, and falls to an enemy who holds the field.", "C8"


def stakes_of_defeat(position: Position) -> Iterator[Stake]:
    """What the loser of a battle suffers, whatever rules it is fought by."""
    yield "The loser retreats or, with nowhere to go, surrenders.", "C8"
    yield "After a draw, the later arrival withdraws.", "C8"
    share = position.settings.routed_return_one_in
    returning = (
        "All of those routed return" if share == 1 else f"One routed base in {share} returns"
    )
    yield f"Destroyed bases are gone for good. {returning}.", "C8"


KIND = CampaignKind(
    key="field",
    rules=BATTLE,
    setup=BattleSetup,
    fights=lambda settings, engagement: engagement.kind is EngagementKind.BATTLE,
    house_rules=lambda settings: settings.battle,
    set_out=_set_out,
    on_the_table=_on_the_table,
    scale_down=_scale_down,
    stakes=_stakes,
)
