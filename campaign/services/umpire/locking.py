from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from campaign.accounts.models import User
from campaign.models import Campaign
from campaign.roles import as_umpire
from campaign.services.locking import changing
from games.errors import Stale
from rules.reasons import Refusal

LONGEST_REASON = 1000


@contextmanager
def making_a_ruling(
    campaign: Campaign, by: User, reason: str, position: UUID | None
) -> Iterator[None]:
    """Locks the campaign for a ruling, made on the `position` that the umpire was looking at."""
    with changing(campaign):
        as_umpire(campaign, by)
        if not reason.strip():
            raise Refusal("Give the players a reason.", field="reason")
        if len(reason) > LONGEST_REASON:
            raise Refusal(f"A reason has {LONGEST_REASON} letters at most.", field="reason")
        if position not in (None, campaign.position):
            raise Stale(
                "The campaign has changed since this page was opened, so nothing was done. "
                "Open the page again to see how things stand."
            )
        yield
