"""C7: seeing that every engagement gets a result, whoever turns up. The campaign is locked."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.utils import timezone

from campaign.models import Campaign, Engagement
from campaign.services.attendance import Attendance, roll_call
from campaign.services.engagements import members_of, open_engagements, players
from campaign.services.game_news import pass_on
from campaign.services.scales import on_the_map
from games import services as games
from games.models import Game
from rules.campaign.state import State
from rules.results import Party, Result

Status = Game.Status
DISPUTE_EXTENSION = timedelta(hours=48)

# By engagement key: what has been worked out before the lock was taken.
Plays = Mapping[str, games.Play]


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


class Turnout:
    """Who is there to play the games."""

    def __init__(self, campaign: Campaign, roll: Mapping[str, Attendance]) -> None:
        self.members = members_of(campaign)
        self.stood_in = {key for key, attendance in roll.items() if attendance.stood_in}

    def _present(self, engagement: Engagement) -> set[Party]:
        return {
            party
            for party in Party
            for member in players(engagement, party, self.members)
            if member.side_key not in self.stood_in & set(engagement.sides_of(party))
        }

    def left_to_the_computer(self, engagement: Engagement) -> Party | None:
        """The party that has nobody to face the other's player across the table."""
        present = self._present(engagement)
        if not present:
            return engagement.table.computer
        return present.pop().enemy if len(present) == 1 else None

    def settles_itself(self, engagement: Engagement) -> bool:
        """A report that nobody could answer stands, and the computer plays what nobody wants to."""
        table = engagement.table
        if table.status == Status.REPORTED:
            return not all(players(engagement, party, self.members) for party in Party)
        if not table.is_open or is_held(engagement):
            return False
        present = self._present(engagement)
        unwanted = table.status == Status.UNPLAYED and (_is_unopposed(engagement) or not present)
        return unwanted or (bool(table.computer_asked_by) and present <= {table.computer_asked_by})


def _is_unopposed(engagement: Engagement) -> bool:
    """It is one-sided, and the time for objecting to the computer is over."""
    return engagement.computer_at is not None and engagement.computer_at <= timezone.now()


def follow_games(campaign: Campaign, state: State, plays: Plays) -> None:
    """Answers for the computer's sides, and tells people what their games now want of them."""
    if not state.engagements:
        return
    turnout = Turnout(campaign, roll_call(campaign, state))
    for engagement in open_engagements(campaign):
        lapsed = _is_unopposed(engagement)
        if turnout.settles_itself(engagement):
            games.play_out(engagement.table, plays.get(engagement.key))
        games.seat_computer(engagement.table, turnout.left_to_the_computer(engagement))
        if lapsed:
            engagement.computer_at = None
            engagement.save(update_fields=["computer_at"])
        pass_on(engagement, turnout.members)


def time_to_answer(
    campaign: Campaign, state: State, now: datetime, plays: Plays
) -> datetime | None:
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
            games.play_out(table, plays.get(engagement.key))
    return max(waits, default=None)


def collect(campaign: Campaign, plays: Plays) -> dict[str, Result]:
    """Settles and seals every game that is not held over, and gives the results by key."""
    outcomes, members = {}, members_of(campaign)
    for engagement in open_engagements(campaign):
        if is_held(engagement):
            engagement.held_from = campaign.deadline
            engagement.save()
            continue
        result = games.play_out(engagement.table, plays.get(engagement.key))
        outcomes[engagement.key] = on_the_map(engagement, result)
        pass_on(engagement, members)
        games.seal(engagement.table)
        engagement.stage, engagement.fought_on = Engagement.Stage.FOUGHT, campaign.turn
        engagement.save()
    return outcomes
