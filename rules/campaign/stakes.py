"""What hangs on an engagement, from what both of its parties know."""

from collections.abc import Iterator

from rules.campaign.kinds import kind_of
from rules.campaign.kinds.kind import Setup, Stake
from rules.campaign.position import Position
from rules.campaign.state import Engagement


def stakes(position: Position, engagement: Engagement, setup: Setup) -> list[Stake]:
    """The public view is enough. Losses are counted in the bases of `setup`, whatever its scale."""
    fight = kind_of(setup).stakes(position, engagement, setup)
    settings = position.settings
    prestige = (
        f"Each {settings.terms.amount(settings.ap_a_prestige).removeprefix('1 ')} destroyed or "
        f"captured beyond your own losses wins 1 prestige, and each general "
        f"{settings.general_prestige}."
    )
    return [*fight, *_place(position, engagement.place), (prestige, "C15")]


def _place(position: Position, key: str) -> Iterator[Stake]:
    place, settings = position.map.place[key], position.settings
    if place.terrain:
        yield f"The terrain at {place.name} is {place.terrain}.", "C23"
    worth = f"is worth {settings.place_prestige} prestige at the end"
    if settings.income and place.income:
        period = "turn" if settings.income_each_turn else "year"
        worth = f"pays {settings.terms.amount(place.income)} a {period}, and {worth}"
    yield f"{place.name} {worth}.", "C15"
    owner = position.holdings[key].owner
    if owner and settings.tribute and position.sides[owner].capital == key:
        yield "It is a capital: the side that loses it becomes its conqueror’s tributary.", "C15"
