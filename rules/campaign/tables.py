"""C7 and C10: an engagement as a game to be set out on a table."""

from dataclasses import replace

from rules.campaign.kinds import kind_for, kind_of
from rules.campaign.kinds.kind import Setup
from rules.campaign.kinds.siege import siege_setup
from rules.campaign.position import Position, besieging_party, force_name
from rules.campaign.state import Engagement, State

# Scripts find all of these here.
__all__ = [
    "besieging_party",
    "force_name",
    "is_lopsided",
    "may_hold_over",
    "setup_for",
    "siege_setup",
]


def setup_for(state: State, engagement: Engagement) -> Setup:
    """`engagement.attacker` plays `Party.ATTACKER`, and its `side` commands; so the defender."""
    return kind_for(state.settings, engagement).set_out(state, engagement)


def set_out_like(state: State, engagement: Engagement, played: Setup) -> Setup:
    """By the rules of `played`, which its players may have chosen for this one game (C22)."""
    settings = kind_of(played).played_by(state.settings, played)
    return setup_for(replace(state, settings=settings), engagement)


def is_lopsided(position: State | Position, engagement: Engagement) -> bool:
    """C7: at odds of 3 to 1 or worse the computer plays it, unless a side objects."""
    weaker, stronger = sorted((engagement.attacker.ap, engagement.defender.ap))
    return stronger >= position.settings.computer_odds * weaker


def may_hold_over(position: State | Position, engagement: Engagement) -> bool:
    """C7: for one turn, and not past the last."""
    return engagement.turn == position.turn < position.settings.last_turn
