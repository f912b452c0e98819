"""Asking Celery to look at a campaign."""

from functools import partial

from celery import current_app
from django.db import transaction

from campaign.models import Campaign


def queue(campaign: Campaign) -> None:
    """The task names the phase that it is for, so a late or repeated one does nothing."""
    phase = [str(campaign.uid), campaign.epoch, campaign.turn, campaign.phase]
    current_app.send_task("campaign.tasks.attend", phase, retry=False)


def call_for_attention(campaign: Campaign) -> None:
    """A locked campaign may be able to move on. If this task is lost, the sweep sees the flag."""
    campaign.wants_attention = True
    transaction.on_commit(partial(queue, campaign), robust=True)
