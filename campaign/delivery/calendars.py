"""Somebody's deadlines and games, as an iCalendar feed."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from icalendar import Calendar, Event, vDuration

from campaign.accounts.models import User
from campaign.delivery.lines import link, one_line
from campaign.models import Campaign, Engagement
from games.models import Game, Seat
from rules.campaign.state import Phase

GAME_LASTS = timedelta(hours=3)
GAMES_STAY = timedelta(days=90)
REFRESH = timedelta(hours=1)


def feed(user: User) -> bytes:
    """It holds public facts alone, since its address ends up on other people's servers."""
    calendar = Calendar()
    calendar.add("prodid", "-//Praetorium//Deadlines and games//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Praetorium")
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    for event in (*_deadlines(user), *_games(user)):
        calendar.add_component(event)
    return bytes(calendar.to_ical())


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
        event.add("dtend", game.agreed_date.astimezone(UTC) + GAME_LASTS)
        yield event


def _event(key: str, summary: str, start: datetime, path: str, note: str = "") -> Event:
    """The key outlasts a change of date, so that a calendar moves the entry it already has."""
    event = Event()
    event.add("uid", f"{key}@praetorium")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start.astimezone(UTC))
    event.add("summary", one_line(summary))
    event.add("description", f"{one_line(note)}\n{link(path)}".strip())
    event.add("url", link(path))
    return event
