"""C24: a club changes a rule in mid-campaign, and it holds from the next turn on."""

from rules.campaign.draft import Draft
from rules.campaign.effects import PlanRules
from rules.campaign.events import Event, Happening
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Phase, State
from rules.reasons import Refusal

FIXED = "profile", "routes_alike", "days_a_point", "km_a_point", "commanders"
"""The map, the armies' points and the seats were made by these."""


def change_rules(state: State, settings: CampaignSettings, words: str) -> tuple[Event, ...]:
    """`words` say what is different. It takes the place of any change that is still to come."""
    if state.phase is Phase.FINISHED:
        raise Refusal("The campaign is over, so its rules can no longer change.", "C24")
    for name in FIXED:
        if getattr(settings, name) != getattr(state.settings, name):
            raise Refusal("That was settled when the campaign began.", "C24", field=name)
    if settings.last_turn < state.turn:
        raise Refusal(f"It is turn {state.turn} already.", "C24", field="last_turn")
    draft = Draft(state)
    planned = PlanRules(settings=None if settings == state.settings else settings)
    draft.announce(Happening.RULES_CHANGED, planned, count=state.turn + 1, detail=words)
    return tuple(draft.events)
