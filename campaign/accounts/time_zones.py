"""Times are shown in the reader's own zone, or else in the campaign's or the club's."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.utils import timezone


@cache
def zone_choices() -> list[tuple[str, str]]:
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(places)]]


def show_times_in(request: HttpRequest, otherwise: str) -> None:
    timezone.activate(getattr(request.user, "time_zone", "") or otherwise)
