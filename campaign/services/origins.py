"""The scenario that a campaign began from."""

import json
from functools import lru_cache
from uuid import UUID

from campaign.models import Campaign, Opening
from campaign.scenarios.files import from_stored
from campaign.scenarios.format import Scenario


def scenario_of(campaign: Campaign) -> Scenario:
    """It holds every side's secrets: show only its introduction, credits and picture."""
    return _scenario(campaign.uid)


@lru_cache(16)
def _scenario(uid: UUID) -> Scenario:
    text = Opening.objects.values_list("scenario_json", flat=True).get(campaign__uid=uid)
    return from_stored(json.loads(text))
