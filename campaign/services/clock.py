"""C3: the schedule, the deadline, and pausing."""

from datetime import datetime

from django.db.models import Max
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Campaign, Engagement
from campaign.roles import as_organiser
from campaign.schedule import Schedule
from campaign.services.attention import call_for_attention
from campaign.services.locking import changing, check_under_way
from campaign.services.notices import Kind, announce
from games import codec
from rules.campaign.state import Phase
from rules.reasons import Refusal

# Leaves room to show the moment in any time zone.
LAST_YEAR = 9000


def scheduled_deadline(campaign: Campaign, now: datetime) -> datetime | None:
    """When the present phase would close, were it to open now."""
    if campaign.finished:
        return None
    if campaign.phase == Phase.ORDERS:
        return campaign.schedule.orders_close(now, campaign.zone)
    return _results_close(campaign, now)


def _results_close(campaign: Campaign, opened: datetime) -> datetime | None:
    """C7: never the date that a game was held over from."""
    held = campaign.engagements.open().filter(turn__lt=campaign.turn)
    held_from = held.aggregate(latest=Max("held_from"))["latest"]
    return campaign.schedule.results_close(max(opened, held_from or opened), campaign.zone)


def next_deadline(campaign: Campaign, now: datetime) -> datetime | None:
    """For a phase that opens as another closes, while the campaign still has the old deadline.

    After an early end, the new turn gets the following date. It never skips more than one, or an
    evening of quick turns would put the deadline months away.
    """
    deadline, old = scheduled_deadline(campaign, now), campaign.deadline
    if campaign.phase == Phase.ORDERS and deadline and old and deadline <= old:
        return scheduled_deadline(campaign, deadline)
    return deadline


def result_due(engagement: Engagement) -> datetime | None:
    """A game that has been held over is due with the next turn's results, not with its orders."""
    campaign = engagement.campaign
    if campaign.phase == Phase.ORDERS and campaign.deadline:
        return _results_close(campaign, campaign.deadline)
    return campaign.deadline


def what_is_due(campaign: Campaign) -> str:
    what = "Orders" if campaign.phase == Phase.ORDERS else "Results"
    if campaign.deadline is None:
        return f"{what} for turn {campaign.turn} have no deadline."
    return f"{what} for turn {campaign.turn} are due by {campaign.club_time(campaign.deadline)}."


def move_deadline(campaign: Campaign, by: User, deadline: datetime) -> None:
    """Sets this phase's deadline, sooner or later. The next one follows the schedule again."""
    with changing(campaign):
        as_organiser(campaign, by)
        check_under_way(campaign)
        if deadline <= timezone.now():
            raise Refusal("The deadline must be in the future.", field="deadline")
        if deadline.year > LAST_YEAR:
            raise Refusal(f"The deadline must be before the year {LAST_YEAR}.", field="deadline")
        if deadline != campaign.deadline:
            campaign.deadline = deadline
            announce(
                campaign, Kind.CLOCK, f"moved the deadline. {what_is_due(campaign)}", person=by
            )


def set_schedule(
    campaign: Campaign, by: User, schedule: Schedule, time_zone: str, *, ends_early: bool
) -> None:
    """A changed schedule also sets the deadline of the present phase."""
    with changing(campaign):
        as_organiser(campaign, by)
        changed = (schedule, time_zone) != (campaign.schedule, campaign.time_zone)
        campaign.schedule_data, campaign.time_zone = codec.dump(Schedule, schedule), time_zone
        campaign.ends_early = ends_early
        if changed and campaign.started and not campaign.finished:
            campaign.deadline = scheduled_deadline(campaign, timezone.now())
            announce(
                campaign, Kind.CLOCK, f"changed the schedule. {what_is_due(campaign)}", person=by
            )
        call_for_attention(campaign)


def pause(campaign: Campaign, by: User) -> None:
    with changing(campaign):
        as_organiser(campaign, by)
        check_under_way(campaign)
        stop_clock(campaign, Campaign.Pause.ORGANISER)


def resume(campaign: Campaign, by: User) -> None:
    with changing(campaign):
        as_organiser(campaign, by)
        check_under_way(campaign)
        restart_clock(campaign)


def stop_clock(campaign: Campaign, why: Campaign.Pause) -> None:
    if campaign.pause != why:
        campaign.pause = why
        announce(campaign, Kind.CLOCK, str(why.label))


def restart_clock(campaign: Campaign) -> None:
    if not campaign.paused:
        return
    now = timezone.now()
    campaign.pause, campaign.failures = "", 0
    if campaign.deadline is None or campaign.deadline <= now:
        campaign.deadline = scheduled_deadline(campaign, now)
    announce(campaign, Kind.CLOCK, f"The campaign goes on. {what_is_due(campaign)}")
    call_for_attention(campaign)
