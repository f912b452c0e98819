"""Opponents agreeing when to play: one offers dates, and the other picks."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Campaign, Engagement
from campaign.services.arrangements import arranging
from campaign.services.engagements import members_of, players
from campaign.services.notices import Kind, tell
from games import services as games
from games.errors import Stale
from rules.reasons import Refusal
from rules.results import Party

MOST_DATES = 3
_FURTHEST = timedelta(days=365)


def dates_on_offer(engagement: Engagement) -> list[datetime]:
    """Those that have not yet gone by."""
    offered = map(datetime.fromisoformat, engagement.dates_offered)
    return [moment for moment in offered if moment > timezone.now()]


def offer_dates(campaign: Campaign, by: User, key: str, moments: Collection[datetime]) -> None:
    """Replaces any earlier offer. With no opponent to ask, the earliest is agreed at once."""
    dates = sorted({moment.astimezone(UTC) for moment in _checked(moments)})
    with arranging(campaign, by, key) as (engagement, party):
        if not players(engagement, party.enemy, members_of(campaign)):
            _fix(engagement, dates[0])
        elif (engagement.dates_offered_by, dates_on_offer(engagement)) != (party, dates):
            engagement.dates_offered = [moment.isoformat() for moment in dates]
            engagement.dates_offered_by = party
            choice = " or ".join(map(campaign.club_time, dates))
            _tell_others(
                engagement, party, by, f"offered to play the {engagement} on {choice}.", *dates
            )


def accept_date(campaign: Campaign, by: User, key: str, moment: datetime) -> None:
    with arranging(campaign, by, key) as (engagement, party):
        if engagement.dates_offered_by == party.enemy and moment in dates_on_offer(engagement):
            _fix(engagement, moment)
            when = campaign.club_time(moment)
            _tell_others(
                engagement, party, by, f"agreed to play the {engagement} on {when}.", moment
            )
        elif engagement.table.agreed_date != moment:
            raise Stale("Your opponent is not offering that date now.")


def call_off_date(campaign: Campaign, by: User, key: str) -> None:
    """Either party may, and any offer goes with it."""
    with arranging(campaign, by, key) as (engagement, party):
        if engagement.table.agreed_date or engagement.dates_offered:
            _fix(engagement, None)
            _tell_others(engagement, party, by, f"called off the date for the {engagement}.")


def _checked(moments: Collection[datetime]) -> Collection[datetime]:
    now = timezone.now()
    if not 1 <= len(moments) <= MOST_DATES:
        raise Refusal(f"Offer from one date to {MOST_DATES}.", field="dates")
    if min(moments) <= now:
        raise Refusal("One of those dates has already gone by.", field="dates")
    if max(moments) > now + _FURTHEST:
        raise Refusal("One of those dates is over a year away. Check the year.", field="dates")
    return moments


def _fix(engagement: Engagement, moment: datetime | None) -> None:
    games.set_date(engagement.table, moment)
    engagement.dates_offered, engagement.dates_offered_by = [], ""
    if moment:
        # A game that has a date is wanted, however one-sided it is.
        engagement.computer_at = None


def _tell_others(
    engagement: Engagement, party: Party, by: User, deed: str, *dates: datetime
) -> None:
    members = members_of(engagement.campaign)
    playing = (member for each in Party for member in players(engagement, each, members))
    others = [member for member in playing if member.user_id != by.pk]
    text = f"{engagement.table.names[party]} {deed}"
    tell(
        engagement.campaign,
        others,
        Kind.GAME,
        text,
        path=engagement.get_absolute_url(),
        moments=dates,
    )
