"""Battles in the field, by Legio VI (C7, C8)."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from rules.campaign.draft import Draft
from rules.campaign.field_limit import crowded_party, field_points, held_back, room_for
from rules.campaign.kinds.kind import CampaignKind, PointsLimit, Stake
from rules.campaign.position import Position, besieging_party, force_name, lines_are_closed
from rules.campaign.state import Engagement, EngagementKind, State
from rules.campaign.thinning import thinned, thinned_apart
from rules.field.forming import form_army, form_battle, leaving_off
from rules.field.game import BATTLE
from rules.field.setup import BattleSetup
from rules.reasons import Refusal
from rules.results import Party
from rules.troops import army_points
from rules.words import mid_sentence


def _set_out(state: State, engagement: Engagement) -> BattleSetup:
    draft = Draft(state)
    behind_lines = lines_are_closed(draft, engagement.place)
    setup = form_battle(
        engagement.attacker.units,
        engagement.defender.units,
        attacker_name=force_name(draft, engagement.attacker),
        defender_name=force_name(draft, engagement.defender),
        ground=besieging_party(draft, engagement) if behind_lines else None,
        settings=state.settings.battle,
    )
    crowded = crowded_party(state.settings, engagement)
    if crowded is None:
        return setup
    own, enemy = engagement.force(crowded).units, engagement.force(crowded.enemy).units
    room = room_for(state.settings, own, enemy)
    return leaving_off(replace(setup, room=room), held_back(own, room))


def _spent(setup: BattleSetup, party: Party) -> Decimal:
    return army_points(BATTLE.on_the_table(setup, party))


def _crowded(setup: BattleSetup) -> Party:
    """Of a battle with a limit on its room, which binds only the stronger army."""
    return max(Party, key=lambda party: field_points(setup.army(party).roster))


def _check_line_up(setup: BattleSetup) -> None:
    party = _crowded(setup)
    if not setup.army(party).units:
        raise Refusal("Put some troops on the table.", "C20")
    if setup.room and (spent := _spent(setup, party)) > setup.room:
        raise Refusal(f"That comes to {spent:f} AP, and the field holds {setup.room}.", "C20")


def _scale_down(setup: BattleSetup, percent: int) -> BattleSetup:
    if setup.left_off:
        rosters = {}
        left_off: dict[str, int] = {}
        for party in Party:
            army = setup.army(party)
            roster, off = thinned_apart(army.roster, setup.left_off, percent)
            rosters[party] = replace(army, roster=roster)
            left_off |= off
        attacker, defender = rosters.values()
        return leaving_off(replace(setup, attacker=attacker, defender=defender), left_off)
    attacker, defender = (
        form_army(setup.army(party).name, thinned(setup.army(party).roster, percent), party)
        for party in Party
    )
    return replace(setup, attacker=attacker, defender=defender)


def _stakes(position: Position, engagement: Engagement, setup: BattleSetup) -> Iterator[Stake]:
    yield from stakes_of_the_field(position, engagement)
    if setup.ground:
        yield f"Closed lines give {setup.army(setup.ground).name} the advantage of ground.", "C10"
    if setup.room:
        yield from stakes_of_room(position, setup.army(_crowded(setup)).name, setup.room)
    yield from stakes_of_defeat(position)


def stakes_of_room(position: Position, army: str, room: int) -> Iterator[Stake]:
    name, most = mid_sentence(army), position.settings.terms.amount(room)
    yield f"The field holds only {most} of {name}. The rest share the outcome.", "C20"
    yield f"If the day goes to {name}, they pursue, and no routed enemy comes back.", "C20"


def stakes_of_the_field(position: Position, engagement: Engagement) -> Iterator[Stake]:
    """What the winner of a battle gains, whatever rules it is fought by."""
    place = position.map.name(engagement.place)
    if besieging_party(position, engagement):
        yield f"If the besiegers lose, they abandon the siege of {place} and its works.", "C10"
    elif position.holdings[engagement.place].fortress:
        yield f"An enemy who holds the field can lay siege to {place}.", "C9"
    else:
        yield f"{place} has no walls, and falls to an enemy who holds the field.", "C8"


def stakes_of_defeat(position: Position, piece: str = "base") -> Iterator[Stake]:
    """What the loser of a battle suffers, whatever rules it is fought by."""
    yield "The loser retreats or, with nowhere to go, surrenders.", "C8"
    yield "After a draw, the later arrival withdraws.", "C8"
    share = position.settings.routed_return_one_in
    returning = (
        "All of those routed return" if share == 1 else f"One routed {piece} in {share} returns"
    )
    yield f"Destroyed {piece}s are gone for good. {returning}.", "C8"


KIND = CampaignKind(
    key="field",
    rules=BATTLE,
    setup=BattleSetup,
    fights=lambda settings, engagement: engagement.kind is EngagementKind.BATTLE,
    house_rules=lambda settings: None if settings.profile else settings.battle,
    played_by=lambda settings, setup: replace(settings, profile=None),
    set_out=_set_out,
    scale_down=_scale_down,
    stakes=_stakes,
    points_limit=PointsLimit(
        clause="C20",
        allowed=lambda setup: setup.room,
        spent=_spent,
        left_off=lambda setup: setup.left_off,
        leaving_off=leaving_off,
        check=_check_line_up,
    ),
)
