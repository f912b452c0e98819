"""A card for each side: who sits there, the commands still free, and the links that offer them."""

from dataclasses import dataclass
from typing import Any

from campaign.models import Invitation, Member, Side
from campaign.roles import Roles
from campaign.scenarios.format import ArmyEntry
from campaign.services.commands import open_parts
from campaign.services.engagements import members_of
from campaign.services.seats import free_sides, may_join_any
from games.models import Credit, Source
from rules.campaign.levels import Level


@dataclass(frozen=True)
class SideCard:
    side: Side
    holders: list[tuple[Member, int | None]]
    """Each with the turn of their last game."""
    parts: list[ArmyEntry]
    invitations: list[tuple[Invitation, str]]
    may_take: bool
    may_take_a_part: bool


def seating(roles: Roles) -> dict[str, Any]:
    campaign, member = roles.campaign, roles.member
    members, free = members_of(campaign), free_sides(member) if member else []
    links = list(campaign.invitations.open()) if roles.is_organiser else []
    played = Credit.objects.filter(game__engagement__campaign=campaign, game__void=False)
    turns = played.exclude(game__result__source=Source.COMPUTED).order_by("game__engagement__turn")
    last_games = dict(turns.values_list("user", "game__engagement__turn"))

    def card(side: Side) -> SideCard:
        holders = [each for each in members if each.side == side]
        parts = open_parts(campaign, side, holders)
        named = {part.key: part.general for part in parts}
        return SideCard(
            side=side,
            holders=[(each, last_games.get(each.user_id)) for each in holders],
            parts=parts,
            invitations=[
                (it, named.get(it.army) or side.name) for it in links if it.side_id == side.pk
            ],
            may_take=side in free,
            may_take_a_part=side in free or bool(member and may_join_any(member)),
        )

    return {
        "cards": [card(side) for side in campaign.sides.defer(*Side.BULKY)],
        "unseated": [each for each in members if not each.side],
        "is_alone": len(members) == 1,
        "invitation": next((each for each in links if each.side_id is None), None),
        "levels": list(Level),
    }
