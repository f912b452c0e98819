"""C19: a garrison that is outmatched, with no help in sight, is settled on the map."""

from rules.campaign.draft import Draft, strength
from rules.campaign.map import spread
from rules.campaign.position import may_be_summoned, speed
from rules.campaign.settings import Sieges
from rules.campaign.sieges import besiegers
from rules.campaign.sight import in_sight, lookouts
from rules.campaign.state import Army, Engagement, EngagementKind, State


def is_summoned(draft: Draft, place: str) -> bool:
    """Of a place under siege."""
    if not may_be_summoned(draft, place):
        return False
    siege = draft.sieges[place]
    odds = draft.settings.summons_odds
    if strength(besiegers(draft, siege)) < odds * strength(draft.inside(place)):
        return False
    seen = in_sight(draft, siege.besieger, lookouts(draft))
    armies = (army for near in seen for army in draft.in_the_open(near))
    return not any(_could_relieve(draft, army, place) for army in armies)


def _could_relieve(draft: Draft, army: Army, place: str) -> bool:
    owner = draft.holdings[place].owner
    if army.garrison or army.side is None or not draft.politics.friendly(army.side, owner):
        return False
    if army.place in draft.map.adjacent[place]:
        return True
    ways = spread(draft.map.land, [army.place])
    return any(reached == place and cost <= speed(draft, army) for cost, reached, _ in ways)


def is_a_forlorn_defence(state: State, engagement: Engagement) -> bool:
    """An assault on a garrison that was summoned, and held out."""
    is_new_assault = engagement.kind is EngagementKind.ASSAULT and engagement.turn == state.turn
    return is_new_assault and is_summoned(Draft(state), engagement.place)


def is_asked_for(state: State, engagement: Engagement) -> bool:
    """Whether a player on either side wants even a forlorn defence set out as a game."""
    keys = *engagement.attacker.armies, *engagement.defender.armies
    return any(state.armies[key].wants_game for key in keys if key in state.armies)


def is_played_at_once(state: State, engagement: Engagement) -> bool:
    if state.settings.sieges is Sieges.COMPUTER and engagement.kind is not EngagementKind.BATTLE:
        return True
    return is_a_forlorn_defence(state, engagement) and not is_asked_for(state, engagement)
