from campaign.models.campaign import Campaign, Heartbeat, Opening, Outage
from campaign.models.commentaries import Commentary
from campaign.models.engagements import Deputy, Engagement
from campaign.models.letters import Letter
from campaign.models.log import Record, Submission
from campaign.models.members import Invitation, Member, Tenure
from campaign.models.notices import Notice, Preferences, Recipient
from campaign.models.outbox import Channel, Delivery, Device, Postroom
from campaign.models.position import Army, Holding, Side, Siege
from campaign.models.rulings import FormerSeed, Ruling
from campaign.models.scenarios import ClubScenario

__all__ = [
    "Army",
    "Campaign",
    "Channel",
    "ClubScenario",
    "Commentary",
    "Delivery",
    "Deputy",
    "Device",
    "Engagement",
    "FormerSeed",
    "Heartbeat",
    "Holding",
    "Invitation",
    "Letter",
    "Member",
    "Notice",
    "Opening",
    "Outage",
    "Postroom",
    "Preferences",
    "Recipient",
    "Record",
    "Ruling",
    "Side",
    "Siege",
    "Submission",
    "Tenure",
]
