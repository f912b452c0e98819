"""Somebody's deadlines and games, as an iCalendar feed."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.db.models import Count, Max, Q
from django.utils import timezone
from icalendar import Calendar, Component, Event, Timezone, TimezoneStandard, vDuration

from campaign.accounts.models import User
from campaign.delivery.lines import one_line
from campaign.models import Campaign, Engagement, Notice
from games.links import link
from games.models import Game, Seat
from rules.campaign.state import Phase

GAME_LASTS = timedelta(hours=3)
GAMES_STAY = timedelta(days=90)
REFRESH = timedelta(hours=1)
# A deadline is never set or moved without one of these, so they are its history.
_DEADLINE_NEWS = (Notice.Kind.TURN, Notice.Kind.CLOCK, Notice.Kind.RULING)


def feed(user: User) -> bytes:
    """It holds public facts alone, since its address ends up on other people's servers."""
    calendar = Calendar()
    calendar.add("prodid", "-//Praetorium//Deadlines and games//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Praetorium")
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    events: list[Component] = [*_deadlines(user), *_games(user)]
    # RFC 5545 wants at least one component, and a time zone is one that no calendar shows.
    for component in events or [_utc()]:
        calendar.add_component(component)
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    zone, always = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    always.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001  # it must be a local time
    always.add("tzoffsetfrom", timedelta(0))
    always.add("tzoffsetto", timedelta(0))
    zone.add_component(always)
    return zone


def _deadlines(user: User) -> Iterator[Event]:
    for campaign in Campaign.objects.running().filter(members__user=user).order_by("deadline"):
        if campaign.deadline is None:
            continue
        what = "orders" if campaign.phase == Phase.ORDERS else "results"
        event = _event(
            f"{campaign.uid}-{campaign.turn}-{what}",
            f"{campaign}: {what} for turn {campaign.turn} are due",
            campaign.deadline,
            campaign.get_absolute_url(),
        )
        news = campaign.notices.filter(public=True, kind__in=_DEADLINE_NEWS).aggregate(
            count=Count("pk"), latest=Max("at")
        )
        _revised(event, news["count"], news["latest"] or campaign.created_at)
        event.add("transp", "TRANSPARENT")  # a deadline does not make anybody busy
        yield event


def _games(user: User) -> Iterator[Event]:
    seats = Seat.objects.filter(user=user).exclude(role=Seat.Role.REFEREE)
    called_off = Q(engagement__stage=Engagement.Stage.VOID)
    games = Game.objects.filter(
        pk__in=seats.values("game"), agreed_date__gte=timezone.now() - GAMES_STAY
    )
    for game in games.exclude(called_off).defer("setup_json", "state_json").order_by("agreed_date"):
        assert game.agreed_date is not None
        if game.agreed_date > timezone.now() and not game.is_open:
            continue  # settled some other way, so there is nothing to turn up for
        event = _event(
            str(game.pk),
            f"{game}: {game.attacker_name} against {game.defender_name}",
            game.agreed_date,
            game.parent_url or game.get_absolute_url(),
            game.parent_label,
        )
        _revised(event, game.revision, game.changed_at)
        event.add("dtend", game.agreed_date.astimezone(UTC) + GAME_LASTS)
        yield event


def _event(key: str, summary: str, start: datetime, path: str, note: str = "") -> Event:
    """The key outlasts a change of date, so that a calendar moves the entry it already has."""
    event = Event()
    event.add("uid", f"{key}@praetorium")
    event.add("dtstart", start.astimezone(UTC))
    event.add("summary", one_line(summary))
    event.add("description", f"{one_line(note)}\n{link(path)}".strip())
    event.add("url", link(path))
    return event


def _revised(event: Event, times: int, last: datetime) -> None:
    """A calendar keeps the entry that it has unless these say that the feed's is newer."""
    event.add("sequence", times)
    event.add("dtstamp", last.astimezone(UTC))
