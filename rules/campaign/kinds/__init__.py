"""The kinds of game by which engagements are fought. Each has a module here."""

from rules.campaign.kinds import field, score, siege
from rules.campaign.kinds.kind import CampaignKind, Setup
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Engagement

# The only list of kinds: the site installs the app `games.<key>` for each.
KINDS: list[CampaignKind] = [
    siege.KIND,
    field.KIND,
    score.KIND,
]


def kind_for(settings: CampaignSettings, engagement: Engagement) -> CampaignKind:
    """The last that offers to, so that a new kind can take over from an older one."""
    return [kind for kind in KINDS if kind.fights(settings, engagement)][-1]


def kind_of(setup: Setup) -> CampaignKind:
    """A game stays the kind that it was set out as, whatever the settings now say."""
    return {kind.setup: kind for kind in KINDS}[type(setup)]
