"""When a campaign's deadlines fall (C3).

Deadlines are found on the club's own calendar and never added to one another, so the usual hour
survives both a clock change and an extension. A time that a clock change skips falls an hour
later; one that it repeats means the first of the two.
"""

import calendar
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

# With less notice than this, orders are for the meeting after.
LEAST_NOTICE_OF_ORDERS = timedelta(hours=12)

USUAL_ZONE = "Europe/London"


def _moment(day: date, hour: time, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, hour, zone).astimezone(UTC)


@dataclass(frozen=True)
class WeeklyHour:
    weekday: int  # Monday is 0
    hour: time

    def __str__(self) -> str:
        return f"{calendar.day_name[self.weekday]}s {self.hour:%H:%M}"

    def first_after(self, moment: datetime, zone: ZoneInfo) -> datetime:
        today = moment.astimezone(zone).date()
        day = today + timedelta(days=(self.weekday - today.weekday()) % 7)
        if _moment(day, self.hour, zone) <= moment:
            day += timedelta(weeks=1)
        return _moment(day, self.hour, zone)

    def since(self, earlier: "WeeklyHour") -> timedelta:
        """The usual wait from `earlier` until this hour."""
        here, there = (
            datetime.combine(date.min + timedelta(each.weekday), each.hour)
            for each in (self, earlier)
        )
        return (here - there) % timedelta(weeks=1) or timedelta(weeks=1)


@dataclass(frozen=True, kw_only=True)
class Weekly:
    """A phase that opens out of step gets at least half its usual length, or runs a week more."""

    kind: Literal["weekly"] = "weekly"
    orders: WeeklyHour = WeeklyHour(calendar.SUNDAY, time(20))
    results: WeeklyHour = WeeklyHour(calendar.THURSDAY, time(23))

    def __str__(self) -> str:
        return f"Orders close {self.orders}, results {self.results}"

    def orders_close(self, opened: datetime, zone: ZoneInfo) -> datetime | None:
        return self.orders.first_after(opened + self.orders.since(self.results) / 2, zone)

    def results_close(self, opened: datetime, zone: ZoneInfo) -> datetime | None:
        return self.results.first_after(opened + self.results.since(self.orders) / 2, zone)


@dataclass(frozen=True, kw_only=True)
class Meetings:
    """Orders close some days before a meeting, and results the day after it.

    When the dates run out there is no deadline until the organiser adds more.
    """

    kind: Literal["meetings"] = "meetings"
    dates: tuple[date, ...]
    days_before: int = 3
    orders_hour: time = time(20)
    results_hour: time = time(23)

    def __str__(self) -> str:
        days = {0: "on the day of", 1: "the day before"}.get(
            self.days_before, f"{self.days_before} days before"
        )
        return (
            f"Orders close at {self.orders_hour:%H:%M} {days} each meeting, "
            f"results at {self.results_hour:%H:%M} the day after"
        )

    def orders_close(self, opened: datetime, zone: ZoneInfo) -> datetime | None:
        closes = (
            _moment(day - timedelta(self.days_before), self.orders_hour, zone) for day in self.dates
        )
        return min((at for at in closes if at >= opened + LEAST_NOTICE_OF_ORDERS), default=None)

    def results_close(self, opened: datetime, zone: ZoneInfo) -> datetime | None:
        meeting = min(
            (day for day in self.dates if opened <= self._last_call(day, zone)), default=None
        )
        return _moment(meeting + timedelta(1), self.results_hour, zone) if meeting else None

    def _last_call(self, day: date, zone: ZoneInfo) -> datetime:
        """Games that are drawn any later than this are too late for that day's meeting."""
        orders_close = _moment(day - timedelta(self.days_before), self.orders_hour, zone)
        return max(_moment(day, time(12), zone), orders_close + timedelta(hours=1))


@dataclass(frozen=True, kw_only=True)
class Unscheduled:
    """For play at one sitting: a phase ends when all are ready, or at a deadline set by hand."""

    kind: Literal["none"] = "none"

    def __str__(self) -> str:
        return "No deadlines: the turn moves on when everybody is ready"

    def orders_close(self, opened: datetime, zone: ZoneInfo) -> datetime | None:
        return None

    def results_close(self, opened: datetime, zone: ZoneInfo) -> datetime | None:
        return None


Schedule = Weekly | Meetings | Unscheduled
