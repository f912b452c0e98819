"""C7: seeing that every engagement gets a result, whoever turns up. The campaign is locked."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaign.models import Campaign, Engagement, Member
from campaign.services.attendance import absent_sides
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
from campaign.services.scales import on_the_map
from games import services as games
from games.models import Game
from games.verdicts import headline
from rules.campaign.state import State
from rules.results import Party, Result

Status = Game.Status
DISPUTE_EXTENSION = timedelta(hours=48)


def is_held(engagement: Engagement) -> bool:
    """Held over by agreement, which lasts for the one turn."""
    held_now = engagement.held_over and engagement.turn == engagement.campaign.turn
    return held_now and engagement.table.status != Status.SETTLED


def _is_awaited(engagement: Engagement) -> bool:
    return engagement.table.status != Status.SETTLED and not is_held(engagement)


def all_in(campaign: Campaign) -> bool:
    return not any(map(_is_awaited, open_engagements(campaign).prefetch_related(None)))


def waits_for_players(campaign: Campaign, state: State) -> bool:
    """The phase is skipped when the computer has played every game there was."""
    return bool(state.engagements) and not all_in(campaign)


def follow_games(campaign: Campaign, state: State) -> None:
    """Answers for the computer's sides, and tells people what their games now want of them."""
    if not state.engagements:
        return
    members = members_of(campaign)
    away = absent_sides(members, state)
    for engagement in open_engagements(campaign):
        _answer_for_the_absent(engagement, members, away)
        if engagement.table.status != engagement.seen_status:
            _pass_on(engagement, members)
        engagement.seen_revision = engagement.table.revision
        engagement.seen_status = engagement.table.status
        engagement.save(update_fields=["seen_revision", "seen_status", "computer_at"])


def _answer_for_the_absent(engagement: Engagement, members: list[Member], away: set[str]) -> None:
    table = engagement.table
    unheld = [party for party in Party if not players(engagement, party, members)]
    present = {
        party
        for party in Party
        for member in players(engagement, party, members)
        if member.side_key not in away & set(engagement.sides_of(party))
    }
    one_sided = engagement.computer_at is not None and engagement.computer_at <= timezone.now()
    if one_sided:
        engagement.computer_at = None
    if table.status == Status.REPORTED and unheld:
        games.accept_report(table)
    elif table.is_open and not is_held(engagement):
        unwanted = table.status == Status.UNPLAYED and (one_sided or not present)
        agreed = bool(table.computer_asked_by) and present <= {table.computer_asked_by}
        if unwanted or agreed:
            games.play_out(table)


def _pass_on(engagement: Engagement, members: list[Member]) -> None:
    campaign, table = engagement.campaign, engagement.table
    path = table.get_absolute_url()
    if Status.DISPUTED in (table.status, engagement.seen_status):
        seat_players(engagement, members)
    if table.status == Status.REPORTED:
        text = f"A result has been given for the {table}. Confirm or dispute it."
        answering = yet_to_answer(engagement, members)
        tell(campaign, answering, Kind.RESULT, text, path=engagement.get_absolute_url())
    elif table.status == Status.DISPUTED:
        text = f"The result of the {table} is disputed, and needs your decision."
        tell(campaign, deciders(engagement, members), Kind.RESULT, text, path=path)
    elif table.status == Status.SETTLED and engagement.seen_status:
        give_notice_of_decision(engagement)
        outcome = table.result.outcome
        text = f"The {table} is over. {headline(table.names, outcome.winner, outcome.ending)}."
        post_to_channel(campaign, Kind.RESULT, text, path=engagement.get_absolute_url())


def time_to_answer(campaign: Campaign, state: State, now: datetime) -> datetime | None:
    """At the deadline: how much longer a fresh report or a dispute must be waited for, if at all.

    Each wait is granted once, so withdrawing and reporting again cannot stall the campaign.
    Games that nobody has finished get no more time.
    """
    waits = []
    for engagement in filter(_is_awaited, open_engagements(campaign)):
        table = engagement.table
        if table.status == Status.DISPUTED:
            wait = engagement.decide_by = engagement.decide_by or now + DISPUTE_EXTENSION
        elif table.status == Status.REPORTED and table.reported_at:
            answer_by = table.reported_at + timedelta(hours=state.settings.hours_to_answer)
            wait = engagement.answer_by = engagement.answer_by or answer_by
        else:
            wait = now
        engagement.save()
        if wait > now:
            waits.append(wait)
        else:
            games.play_out(table)
    return max(waits, default=None)


def collect(campaign: Campaign) -> dict[str, Result]:
    """Settles and seals every game that is not held over, and gives the results by key."""
    outcomes = {}
    for engagement in open_engagements(campaign):
        if is_held(engagement):
            continue
        outcomes[engagement.key] = on_the_map(engagement, games.play_out(engagement.table))
        games.seal(engagement.table)
        engagement.stage, engagement.fought_on = Engagement.Stage.FOUGHT, campaign.turn
        engagement.save()
    return outcomes
