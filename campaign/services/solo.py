"""C7: handing a game to the computer without waiting for the next sweep."""

from campaign.accounts.models import User
from campaign.models import Campaign
from campaign.services.attention import call_for_attention
from campaign.services.locking import changing
from games import services as games
from games.errors import Stale


def leave_to_computer(campaign: Campaign, by: User, key: str, *, epoch: int) -> None:
    """It is played at once if the opponent has asked too, or if nobody holds that side."""
    with changing(campaign):
        engagement = next((each for each in campaign.engagements.open() if each.key == key), None)
        if engagement is None or epoch != campaign.epoch:
            raise Stale("That game is no longer waiting to be fought.")
        games.ask_for_computer(engagement.table, games.Person(by))
        call_for_attention(campaign)
