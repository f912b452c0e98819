"""C10: choosing who goes on the table, for a side that has more than it may field."""

from collections.abc import Mapping

from campaign.accounts.models import User
from campaign.models import Campaign
from campaign.services.arrangements import arranging
from campaign.services.engagements import members_of, players
from campaign.services.notices import Kind, tell
from campaign.services.scales import full_setup
from games import services as games
from rules.campaign.line_up import as_chosen, choose
from rules.campaign.scaling import scale_down


def choose_line_up(campaign: Campaign, by: User, key: str, elements: Mapping[str, int]) -> None:
    """`elements` go on the table, by unit key, counted at full size whatever the game's scale."""
    with arranging(campaign, by, key) as (engagement, party):
        before = full_setup(engagement)
        engagement.left_off |= choose(before, party, elements)
        after, table = as_chosen(before, engagement.left_off), engagement.table
        if after != before:
            games.set_out_again(table, scale_down(after, engagement.scale))
            opponents = players(engagement, party.enemy, members_of(campaign))
            text = f"{table.names[party]} changed who goes on the table in the {engagement}."
            tell(campaign, opponents, Kind.GAME, text, path=engagement.get_absolute_url())
