"""Agreeing to play a game with fewer figures, and bringing its result back to the map's scale."""

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Engagement
from campaign.services.arrangements import arranging
from campaign.services.engagements import members_of, players
from campaign.services.notices import Kind, tell
from games import services as games
from games.errors import Stale
from games.models import Game
from rules.campaign.kinds.kind import Setup
from rules.campaign.line_up import as_chosen
from rules.campaign.scaling import FULL_SIZE, Outcome, scale_back, scale_down
from rules.campaign.tables import set_out_like
from rules.results import Party


def full_setup(engagement: Engagement) -> Setup:
    """An open engagement's game as it would be with a base for every element."""
    state = store.load(engagement.campaign)
    setup = set_out_like(state, state.engagements[engagement.key], engagement.table.setup)
    return as_chosen(setup, engagement.left_off)


def on_the_map(engagement: Engagement, result: Outcome) -> Outcome:
    """A game's result counts bases on the table; this counts the armies' own elements."""
    if engagement.scale == FULL_SIZE:
        return result
    armies = {party: engagement.units_of(party) for party in Party}
    return scale_back(armies, engagement.table.setup, result)


def ask_for_scale(campaign: Campaign, by: User, key: str, percent: int) -> None:
    """It is played at this scale once both parties have asked for it. The computer always agrees.

    Asking for the scale already in force takes back a request, or turns one down.
    """
    with arranging(campaign, by, key) as (engagement, party):
        table = engagement.table
        if percent != engagement.scale and table.status != Game.Status.UNPLAYED:
            raise Stale("The game has begun, so its scale can no longer change.")
        setup = scale_down(full_setup(engagement), percent)
        asked, asked_by = engagement.scale_asked, engagement.scale_asked_by
        if (asked, asked_by) == (percent, party):
            return
        opponents = players(engagement, party.enemy, members_of(campaign))
        engagement.scale_asked, engagement.scale_asked_by = None, ""
        if percent == engagement.scale:
            if not asked:
                return
            verb = "chose to keep"
        elif asked == percent or not opponents:
            games.set_out_again(table, setup)
            engagement.scale, verb = percent, "agreed to play"
        else:
            engagement.scale_asked, engagement.scale_asked_by = percent, party
            verb = "asked to play"
        size = "full size" if percent == FULL_SIZE else f"{percent}% of full size"
        text = f"{table.names[party]} {verb} the {engagement} at {size}."
        tell(campaign, opponents, Kind.GAME, text, path=engagement.get_absolute_url())
