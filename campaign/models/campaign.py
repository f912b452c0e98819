"""A campaign, its clock, and what it started from."""

import uuid
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import dateformat

from campaign.schedule import USUAL_ZONE, Schedule
from games import codec
from rules.campaign.state import Phase

PHASES = [(phase.value, phase.value) for phase in Phase]


def spell_time(moment: datetime, zone: ZoneInfo) -> str:
    return dateformat.format(moment.astimezone(zone), "l j F, H:i T")


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def running(self) -> "CampaignQuerySet":
        """Those whose deadlines count."""
        under_way = self.filter(started_at__isnull=False, pause="")
        return under_way.exclude(phase=Phase.FINISHED)


class Campaign(models.Model):
    class Pause(models.TextChoices):
        ORGANISER = "organiser", "The organiser has paused the campaign."
        SILENCE = "silence", "Nobody gave orders, so the campaign waits until somebody does."
        BROKEN = "broken", "The turn could not be resolved, and the campaign has been set aside."
        REWOUND = "rewound", "The campaign has been rewound, and waits for the umpire."

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=100)
    public = models.BooleanField("open to spectators", default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True, blank=True)
    seed = models.CharField(max_length=64, editable=False)
    seed_hash = models.CharField(max_length=64, editable=False)

    # The parts of the position that have no table of their own
    turn = models.PositiveIntegerField(default=1)
    phase = models.CharField(max_length=12, choices=PHASES, default=Phase.ORDERS.value)
    winner = models.CharField(max_length=100, null=True, blank=True)  # noqa: DJ001
    treaties = models.JSONField(default=list, blank=True)
    offers = models.JSONField(default=list, blank=True)
    scheduled = models.JSONField(default=dict, blank=True)
    changed_settings = models.JSONField(null=True, blank=True, help_text="If not the opening’s.")
    next_settings = models.JSONField(null=True, blank=True)
    position = models.UUIDField(default=uuid.uuid4, help_text="New whenever the position changes.")
    epoch = models.PositiveIntegerField(default=0, help_text="Raised by a rewind.")

    # The clock
    schedule_data = models.JSONField()
    time_zone = models.CharField(max_length=64, default=USUAL_ZONE)
    ends_early = models.BooleanField("move on as soon as everybody is ready", default=True)
    deadline = models.DateTimeField(null=True, blank=True, db_index=True)
    resolved_at = models.DateTimeField(null=True, blank=True)
    pause = models.CharField(max_length=10, choices=Pause, blank=True)
    grace_in = models.CharField(
        max_length=40, blank=True, help_text="The phase that was last put back for an outage."
    )

    # For the sweep
    wants_attention = models.BooleanField(default=False)
    leased_until = models.DateTimeField(null=True, blank=True)
    reminded_at = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)

    objects = CampaignQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:map", args=[self.slug])

    @property
    def schedule(self) -> Schedule:
        schedule: Schedule = codec.load(Schedule, self.schedule_data)
        return schedule

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def started(self) -> bool:
        return self.started_at is not None

    @property
    def paused(self) -> bool:
        return bool(self.pause)

    @property
    def finished(self) -> bool:
        return self.phase == Phase.FINISHED

    @property
    def running(self) -> bool:
        return self.started and not (self.paused or self.finished)

    @property
    def moment(self) -> str:
        """Names the present phase. One that is played again after a rewind has another name."""
        return f"{self.epoch}.{self.turn}.{self.phase}"

    @property
    def is_solo(self) -> bool:
        """With one member and no clock, nothing happens unless they are there to see it."""
        return self.schedule_data["kind"] == "none" and self.members.count() == 1

    @property
    def may_end_early(self) -> bool:
        return self.ends_early or self.deadline is None

    @property
    def has_had_grace(self) -> bool:
        return self.grace_in == self.moment

    @property
    def revealed_seed(self) -> str | None:
        """C17: the seed shows nowhere until the end."""
        return self.seed if self.finished else None

    def is_overdue(self, now: datetime) -> bool:
        return self.running and self.deadline is not None and self.deadline <= now

    def club_time(self, moment: datetime) -> str:
        return spell_time(moment, self.zone)


class Opening(models.Model):
    """What a campaign started from. It never changes, and is large, so it has its own table."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="opening")
    version = models.PositiveSmallIntegerField(default=1)
    scenario_json = models.TextField()
    state_json = models.TextField()

    def __str__(self) -> str:
        return f"The opening of {self.campaign}"


class Heartbeat(models.Model):
    """One row: when the sweep last ran. A long silence means that the site was down."""

    at = models.DateTimeField()
    probed_at = models.DateTimeField(null=True, help_text="Written to see that writing works.")

    def __str__(self) -> str:
        return f"Last sweep at {self.at}"


class Outage(models.Model):
    """A silence of the heartbeat. It is kept for a day, since several short ones add up."""

    began = models.DateTimeField()
    ended = models.DateTimeField()

    def __str__(self) -> str:
        return f"Down from {self.began} to {self.ended}"
