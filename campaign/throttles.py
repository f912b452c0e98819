"""Rate limits, by address, sized for a whole club on one wifi."""

from games.throttles import ByAddress


class Invitations(ByAddress):
    rate = "120/min"


class NewCampaigns(ByAddress):
    rate = "120/hour"


class Imports(ByAddress):
    rate = "30/hour"


class MapReadings(ByAddress):
    rate = "120/hour"
