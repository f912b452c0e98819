"""What an export holds, table by table, and what it leaves out.

The columns are written out so that a new one can neither change the format nor leak into it
unnoticed. A test fails until it is named here, one way or the other.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign import models
from campaign.models import Campaign

FORMAT = "praetorium-campaign"
VERSION = 1


@dataclass(frozen=True)
class Table:
    """A column that points to a side holds its key; to a person, their username; and to any
    other row, its number in its own table, counting from 1."""

    name: str
    model: Any
    columns: str
    left_out: str = ""
    campaign: str = "campaign"  # the way from a row to its campaign
    added: str = ""
    """Those of its columns that 0.1.0 did not write, and that then keep their defaults."""

    @property
    def fields(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in self.columns.split()]

    def rows(self, campaign: Campaign) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.objects.filter(**{self.campaign: campaign.pk})
        return rows.order_by("pk")


CAMPAIGN = Table(
    "campaign",
    Campaign,
    "slug name public started_at seed_hash epoch schedule_data time_zone ends_early deadline "
    "resolved_at pause",
    # The seed is written apart, and only once it is out. The rest are the position, or this site's.
    left_out="seed turn phase winner treaties offers scheduled changed_settings next_settings "
    "uid created_at position wants_attention leased_until reminded_at failures grace_in",
    campaign="pk",
)
OPENING = Table("opening", models.Opening, "version scenario_json state_json")
SIDES = Table(
    "sides",
    models.Side,
    "key ready missed_turns away_until level plan",
    added="level plan",
    # All but the last are in the position.
    left_out="name colour emblem capital overlord subdued_on briefing treasury awards recruiting "
    "objectives sightings excused_on",
)
RECORDS = Table("records", models.Record, "turn step version events_json rolls at superseded")
ENGAGEMENTS = Table(
    "engagements",
    models.Engagement,
    "stage key kind place turn attacker defender fought_on hold_asked_by held_over computer_at "
    "answer_by decide_by seen_status dates_offered dates_offered_by scale scale_asked "
    "scale_asked_by left_off commands_offered rules_asked rules_asked_by",
    added="rules_asked rules_asked_by",
    # Its game is written whole, under "games".
    left_out="game seen_revision seen_reports seen_request held_from",
)
_COMMAND = "general army leads ready ordered_on missed_turns"
LETTERS = Table("letters", models.Letter, "sender recipient author turn text at")

# In the order in which they are read, so each comes after those that it points to.
HISTORY = (
    RECORDS,
    ENGAGEMENTS,
    Table(
        "members",
        models.Member,
        f"user organiser umpire side stands_in_until {_COMMAND}",
        added=_COMMAND,
    ),
    Table("tenures", models.Tenure, "user side first_turn last_turn missed_turns"),
    Table(
        "deputies",
        models.Deputy,
        "engagement member party command",
        campaign="engagement__campaign",
    ),
    Table(
        "orders",
        models.Submission,
        "side turn number version orders_json source user at superseded",
        campaign="side__campaign",
    ),
    Table("rulings", models.Ruling, "kind turn user text reason public sides record event at"),
    Table("former_seeds", models.FormerSeed, "seed_hash seed records"),
    Table("commentaries", models.Commentary, "side user turn text photograph sealed at"),
    LETTERS,
    # A notice's link is to a page of this site.
    Table("notices", models.Notice, "kind turn person text public at", left_out="path moments"),
    # Old news is not to fill an inbox again, so an import counts it all as read.
    Table("recipients", models.Recipient, "notice user", "read", campaign="notice__campaign"),
)
TABLES = (CAMPAIGN, OPENING, SIDES, *HISTORY)

LEFT_OUT = {
    models.Army: "in the position",
    models.Holding: "in the position",
    models.Siege: "in the position",
    models.Invitation: "a credential",
    models.Channel: "a credential",
    models.Delivery: "belongs to the site",
    models.Device: "belongs to the account",
    models.Postroom: "belongs to the site",
    models.Preferences: "belongs to the account",
    models.Heartbeat: "belongs to the site",
    models.Outage: "belongs to the site",
    models.ClubScenario: "belongs to its author; the campaign has its own copy in the opening",
}
