"""Telling people what has become of a game, whoever or whatever brought it about.

Games do not call back, so an engagement remembers what was last passed on of its own.
The campaign is locked.
"""

from campaign.models import Campaign, Engagement, Member, Recipient
from campaign.services.engagements import (
    deciders,
    members_of,
    open_engagements,
    players,
    seat_players,
    yet_to_answer,
)
from campaign.services.notices import Kind, post_to_channel, tell
from campaign.services.rulings import give_notice_of_decision
from games.models import Game, Report
from games.verdicts import headline
from rules.results import Party

Status = Game.Status
_UNANSWERED = (Status.REPORTED, Status.DISPUTED)


def pass_on_all(campaign: Campaign) -> None:
    members = members_of(campaign)
    for engagement in open_engagements(campaign):
        pass_on(engagement, members)


def pass_on(engagement: Engagement, members: list[Member]) -> None:
    table = engagement.table
    if table.revision == engagement.seen_revision:
        return
    last = table.reports.last()
    reports = last.number if last else 0
    if (table.status, reports) != (engagement.seen_status, engagement.seen_reports):
        _tell_of_result(engagement, members, last)
    if table.computer_asked_by not in ("", engagement.seen_request):
        _tell_of_request(engagement, members, Party(table.computer_asked_by))
    engagement.seen_revision, engagement.seen_status = table.revision, table.status
    engagement.seen_reports, engagement.seen_request = reports, table.computer_asked_by
    engagement.save(update_fields=["seen_revision", "seen_status", "seen_reports", "seen_request"])


def _tell_of_result(engagement: Engagement, members: list[Member], last: Report | None) -> None:
    campaign, table, path = engagement.campaign, engagement.table, engagement.get_absolute_url()
    if Status.DISPUTED in (table.status, engagement.seen_status):
        seat_players(engagement, members)
    if engagement.seen_status in _UNANSWERED:
        _retire_questions(engagement)
    # Every player but the author of the last report, who knows of it already.
    playing = (each for party in Party for each in players(engagement, party, members))
    others = [each for each in playing if not last or each.user_id != last.user_id]
    if last and last.withdrawn and engagement.seen_status in _UNANSWERED:
        what = "dispute" if engagement.seen_status == Status.DISPUTED else "result"
        tell(campaign, others, Kind.RESULT, f"The {what} of the {table} is withdrawn.", path=path)
    if table.status == Status.REPORTED:
        text = f"A result has been given for the {table}. Confirm or dispute it."
        tell(campaign, yet_to_answer(engagement, members), Kind.RESULT, text, path=path)
    elif table.status == Status.DISPUTED:
        text = f"The result of the {table} is disputed"
        judges = deciders(engagement, members)
        tell(campaign, judges, Kind.RESULT, f"{text}, and needs your decision.", path=path)
        tell(campaign, others, Kind.RESULT, f"{text}. Compare the two accounts.", path=path)
    elif table.status == Status.SETTLED:
        give_notice_of_decision(engagement)
        result = table.result
        text = f"The {table} is over. {headline(table.names, result.winner, result.ending)}."
        post_to_channel(campaign, Kind.RESULT, text, path=path)


def _retire_questions(engagement: Engagement) -> None:
    """What was asked about an earlier account no longer counts as unread."""
    path = engagement.get_absolute_url()
    asked = engagement.campaign.notices.filter(kind=Kind.RESULT, path=path)
    Recipient.objects.filter(notice__in=asked).update(read=True)


def _tell_of_request(engagement: Engagement, members: list[Member], party: Party) -> None:
    text = f"{engagement.table.names[party]} asked for the computer to play the {engagement}."
    opponents = players(engagement, party.enemy, members)
    tell(engagement.campaign, opponents, Kind.GAME, text, path=engagement.get_absolute_url())
