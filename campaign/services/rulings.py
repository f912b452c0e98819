"""The log of rulings: writing in it, and reading as much of it as somebody may."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Campaign, Engagement, Record, Ruling
from campaign.roles import Roles
from campaign.services.notices import Kind, announce, tell
from games.models import Report, Result, Source
from games.verdicts import headline
from rules.results import Party


@dataclass(frozen=True, kw_only=True)
class LoggedRuling:
    """`sides` names those whose players may read one that is not `public`."""

    kind: Ruling.Kind
    turn: int
    at: datetime
    by: str
    text: str
    reason: str
    public: bool
    sides: tuple[str, ...]
    undone: bool


def log_ruling(
    campaign: Campaign,
    by: User,
    kind: Ruling.Kind,
    text: str,
    reason: str,
    *,
    known_to: Collection[str] | None = None,
    record: Record | None = None,
    event: str = "",
) -> None:
    """With no `known_to`, everybody is told. Nobody is told of an `event` before it happens."""
    campaign.rulings.create(
        kind=kind,
        turn=campaign.turn,
        user=by,
        text=text,
        reason=reason.strip(),
        public=known_to is None,
        sides=list(known_to or ()),
        record=record,
        event=event,
        at=timezone.now(),
    )
    if not event:
        _give_notice(campaign, text, known_to)


def give_notice_of_decision(engagement: Engagement) -> None:
    """If the game's result was decided by a ruling, at the desk or on its own page."""
    result = engagement.table.result
    if result.source == Source.RULED:
        campaign, text = engagement.campaign, _decision(engagement, result)
        _give_notice(campaign, text, _fighting(engagement))
        guests = [each.member for each in engagement.deputies.all()]
        tell(campaign, guests, Kind.RULING, f"A ruling: {text}", path=engagement.get_absolute_url())


def _give_notice(campaign: Campaign, text: str, known_to: Collection[str] | None) -> None:
    path, news = reverse("campaign:rulings", args=[campaign.slug]), f"A ruling: {text}"
    if known_to is None:
        announce(campaign, Kind.RULING, news, path=path)
    else:
        tell(
            campaign, campaign.members.filter(side__key__in=known_to), Kind.RULING, news, path=path
        )


def _decision(engagement: Engagement, given: Report | Result) -> str:
    table, outcome = engagement.table, given.outcome
    return f"The {table} is decided. {headline(table.names, outcome.winner, outcome.ending)}."


def _fighting(engagement: Engagement) -> list[str]:
    return [side for party in Party for side in engagement.sides_of(party)]


def rulings_for(roles: Roles) -> list[LoggedRuling]:
    """Newest first. One that is not for this reader leaves no trace, not even a gap."""
    names = dict(roles.campaign.sides.values_list("key", "name"))
    logged = [*_made_at_the_desk(roles, names), *_decisions(roles, names)]
    return sorted(logged, key=lambda each: each.at)[::-1]


def _made_at_the_desk(roles: Roles, names: dict[str, str]) -> Iterator[LoggedRuling]:
    campaign = roles.campaign
    rulings = campaign.rulings.select_related("user", "record").defer("record__events_json")
    # An event has come about once it is no longer due, unless it was cancelled or undone.
    last_word = {each.event: each for each in rulings if not each.undone}
    for ruling in rulings:
        came_about = (
            last_word.get(ruling.event) is ruling and ruling.event not in campaign.scheduled
        )
        withheld = bool(ruling.event) and not came_about
        concerned = ruling.public or roles.side_key in ruling.sides
        if roles.sees_everything or (concerned and not withheld):
            yield LoggedRuling(
                kind=Ruling.Kind(ruling.kind),
                turn=ruling.turn,
                at=ruling.at,
                by=str(ruling.user),
                text=ruling.text,
                reason=ruling.reason,
                public=ruling.public and not withheld,
                sides=() if withheld else tuple(names[key] for key in ruling.sides),
                undone=ruling.undone,
            )


def _decisions(roles: Roles, names: dict[str, str]) -> Iterator[LoggedRuling]:
    """Read from the games themselves, so that none is missed, wherever it was made."""
    ruled = Report.objects.filter(game__engagement__campaign=roles.campaign, source=Source.RULED)
    large = ("game__setup_json", "game__state_json")
    decisions = ruled.select_related("user", "game__engagement").defer(*large).order_by("pk")
    latest = {given.game_id: given for given in decisions}
    for given in decisions:
        engagement = given.game.engagement
        sides = _fighting(engagement)
        decided_it = roles.member is not None and given.user_id == roles.member.user_id
        if roles.sees_everything or roles.side_key in sides or decided_it:
            yield LoggedRuling(
                kind=Ruling.Kind.RESULT,
                turn=engagement.turn,
                at=given.at,
                by=given.author,
                text=_decision(engagement, given),
                reason=given.reason,
                public=False,
                sides=tuple(names[key] for key in sides),
                undone=engagement.stage == Engagement.Stage.VOID or latest[given.game_id] != given,
            )
