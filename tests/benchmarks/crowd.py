"""A thousand campaigns due in the same second, on PostgreSQL and Redis."""

import time
from datetime import timedelta

from django.db.models import Count
from django.utils import timezone
from tqdm import tqdm

from campaign.models import Campaign, Heartbeat, Record
from campaign.scenarios.files import shipped
from tests.benchmarks import wars

CAMPAIGNS, WORKERS = 1000, 2


def run(site):
    site.serve("--only", "web")
    scenario, players = shipped("gaul-52"), wars.people(2)
    for _ in tqdm(range(CAMPAIGNS), "Founding campaigns", disable=None):
        wars.give_orders(wars.found(scenario, players), players)
    site.redis.stop()  # forgets the tasks that founding has queued
    site.redis.start()
    Campaign.objects.update(wants_attention=False)
    Heartbeat.objects.all().delete()  # or the founding would count as an outage
    for part in ["worker"] * WORKERS + ["beat"]:
        site.start("--only", part).wait_for("is running")
    due = timezone.now() + timedelta(seconds=2)
    Campaign.objects.update(deadline=due)
    while Campaign.objects.filter(resolved_at=None).exists():
        assert not Campaign.objects.exclude(pause="").exists(), site.log[-3000:]
        assert not Campaign.objects.filter(resolved_at=None, deadline__gt=due).exists(), "put back"
        time.sleep(1)
    resolutions = Record.objects.filter(step=Record.Step.ORDERS).values("campaign")
    return {
        "campaigns": CAMPAIGNS,
        "resolved_once": resolutions.annotate(times=Count("pk")).filter(times=1).count(),
        "with_games": Campaign.objects.filter(phase="engagements").count(),
        "seconds": round(
            (Campaign.objects.latest("resolved_at").resolved_at - due).total_seconds()
        ),
    }
