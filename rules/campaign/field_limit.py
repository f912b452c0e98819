"""C20: the field holds only so many. Those for whom there is no room lead the pursuit."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil

from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Engagement, EngagementKind
from rules.field.forming import SMALLEST_UNIT, takes_the_field
from rules.results import Party
from rules.troops import Unit, army_points


def field_points(units: Sequence[Unit]) -> Decimal:
    """Engines stay with the baggage, and take up no room."""
    return army_points(unit for unit in units if unit.role or takes_the_field(unit))


def room_for(settings: CampaignSettings, own: Sequence[Unit], enemy: Sequence[Unit]) -> int:
    """In AP. Generals always go on, and never crowd out more than half of it."""
    room = army_points(enemy) * settings.field_limit_percent / 100
    generals = army_points(unit for unit in own if unit.role)
    dearest = max((unit.price for unit in own if takes_the_field(unit)), default=0)
    return max(int(room), ceil(generals + max(room / 2, dearest)))


def crowded_party(settings: CampaignSettings, engagement: Engagement) -> Party | None:
    """The party to a battle that has more troops than it may bring, if either has."""
    if not settings.field_limit or engagement.kind is not EngagementKind.BATTLE:
        return None
    for party in Party:
        own, enemy = engagement.force(party).units, engagement.force(party.enemy).units
        if field_points(own) > room_for(settings, own, enemy):
            return party
    return None


def held_back(units: Sequence[Unit], room: int) -> dict[str, int]:
    """Unless its side chooses otherwise, every unit leaves off a like share. By unit key."""
    troops = [unit for unit in units if takes_the_field(unit)]
    left = room - army_points(unit for unit in units if unit.role)
    share = left / army_points(troops)
    going = {unit.key: int(unit.count * share) for unit in troops}
    going = {key: count if count >= SMALLEST_UNIT else 0 for key, count in going.items()}
    left -= sum(unit.price * going[unit.key] for unit in troops)
    # What room is over fills up the best units.
    for unit in sorted(troops, key=lambda it: (not going[it.key], it.field_grade, it.key)):
        more = unit.count - going[unit.key]
        more = min(more, int(left // unit.price)) if unit.price else more
        going[unit.key] += more
        left -= more * unit.price
    return {it.key: it.count - going[it.key] for it in troops if going[it.key] < it.count}
