"""What one person must do next, and by when."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Max, Q
from django.urls import reverse
from django.utils import timezone

from campaign import store
from campaign.models import Engagement, Member, Notice
from campaign.models import Side as Seat
from campaign.roles import Roles
from campaign.services.attendance import Attendance, is_last_to_be_ready, roll_call
from campaign.services.engagements import (
    deciders,
    fighters,
    members_of,
    open_engagements,
    party_played_by,
)
from campaign.services.results import is_held
from campaign.services.seats import free_sides, may_join_any
from games.models import Game, Report
from rules.campaign.state import Phase
from rules.results import Party
from rules.words import mid_sentence

Status = Game.Status

# For each step: what is said of it, and its button.
_STEPS = {
    "fight": ("Against {enemy}.", "Fight it"),
    "asked": ("You have asked for the computer. It plays if your opponent agrees.", "See the game"),
    "held": ("Held over to next turn.", "See the game"),
    "reported": ("Your report awaits your opponent’s answer.", "See the game"),
    "confirm": ("Your opponent has reported a result.", "Confirm or dispute it"),
    "disputed": ("The result is disputed, and awaits a decision.", "See the dispute"),
    "decide": ("The players disagree about the result.", "Decide it"),
    "settled": ("Fought. The result goes on the map when the turn ends.", "See the result"),
}
_HEADINGS = {
    "confirm": "Answer a report",
    "decide": "Decide a dispute",
    "fight": "You have a game to fight",
}


@dataclass(frozen=True)
class Call:
    """A game in which this person has a part. `step` is what it now wants of them."""

    engagement: Engagement
    step: str
    enemy: str = ""

    @property
    def is_pressing(self) -> bool:
        return self.step in ("fight", "confirm", "decide")

    @property
    def words(self) -> str:
        return _STEPS[self.step][0].format(enemy=mid_sentence(self.enemy))

    @property
    def button(self) -> str:
        return _STEPS[self.step][1]

    @property
    def url(self) -> str:
        if self.step == "decide":
            return reverse("games:result", args=[self.engagement.game_id])
        return self.engagement.get_absolute_url()


class NextStep:
    def __init__(self, roles: Roles) -> None:
        self.roles, self.campaign = roles, roles.campaign

    @cached_property
    def members(self) -> list[Member]:
        return members_of(self.campaign)

    @cached_property
    def other_players(self) -> list[Seat]:
        """The sides that people hold, this person's aside. Only `ready` is not a secret."""
        return [it.side for it in self.roll.values() if it.holders and it.side != self.roles.side]

    @property
    def owing(self) -> list[str]:
        return [mid_sentence(seat.name) for seat in self.other_players if not seat.ready]

    @cached_property
    def is_solo(self) -> bool:
        """Nobody else is waited for, so Ready ends the turn."""
        campaign = self.campaign
        if self.roles.side is None or (campaign.deadline and not campaign.ends_early):
            return False
        return sum(len(each.holders) for each in self.roll.values()) == 1

    @property
    def may_take_a_side(self) -> bool:
        member = self.roles.member
        return bool(member and (free_sides(member) or may_join_any(member)))

    @property
    def shows_readiness(self) -> bool:
        return self.stage in ("ready", "watching") and self.roles.member is not None

    @property
    def games_heading(self) -> str:
        steps = {call.step for call in self.calls}
        return next(
            (_HEADINGS[step] for step in _HEADINGS if step in steps), "Games are being fought"
        )

    @cached_property
    def calls(self) -> list[Call]:
        member = self.roles.member
        if member is None or not store.load(self.campaign).engagements:
            return []
        reports = Report.objects.filter(game__engagement__campaign=self.campaign, withdrawn=False)
        reported = set(reports.filter(game__sealed=False).values_list("game", "party"))
        calls = []
        for engagement in open_engagements(self.campaign):
            disputed = engagement.table.status == Status.DISPUTED
            if party := party_played_by(engagement, member):
                if member not in fighters(engagement, party, self.members):
                    continue
                step = _step(engagement, party, (engagement.game_id, party) in reported)
                calls.append(Call(engagement, step, engagement.table.names[party.enemy]))
            elif disputed and member in deciders(engagement, self.members):
                calls.append(Call(engagement, "decide"))
        return calls

    @property
    def is_stood_in(self) -> bool:
        """C18: the computer will give this side's orders, unless one of its players does."""
        side = self.roles.side
        return side is not None and self.roll[side.key].stood_in

    @cached_property
    def roll(self) -> dict[str, Attendance]:
        return roll_call(self.campaign, store.load(self.campaign), named=False)

    @cached_property
    def ends_the_turn(self) -> bool:
        """Everybody else is ready, so this person's Ready closes the orders at once."""
        member = self.roles.member
        if member is None or self.stage not in ("orders", "stood-in"):
            return False
        return is_last_to_be_ready(self.campaign, self.roll, member)

    @cached_property
    def stage(self) -> str:
        campaign, side = self.campaign, self.roles.side
        if not campaign.started:
            return "not-started"
        if campaign.finished:
            return "finished"
        if campaign.is_overdue(timezone.now()):
            return "resolving"
        if campaign.phase == Phase.ENGAGEMENTS:
            return "games"
        if side is None:
            return "watching"
        if self.roles.is_ready:
            return "ready"
        return "stood-in" if self.is_stood_in else "orders"

    @property
    def is_pressing(self) -> bool:
        return self.stage == "orders" or any(each.is_pressing for each in self.calls)

    @property
    def is_waiting(self) -> bool:
        """The turn could move on at any moment, so the page asks more often."""
        return self.stage in ("ready", "resolving", "games") and not self.is_pressing

    @property
    def moment(self) -> str:
        return self.campaign.moment

    @cached_property
    def pulse(self) -> str:
        """Changes when this person's page is out of date, and never with a rival's secrets."""
        campaign, own = self.campaign, self.roll.get(self.roles.side_key or "")
        rulings = campaign.notices.filter(kind=Notice.Kind.RULING)
        told = rulings.filter(Q(public=True) | Q(recipients__user=self.roles.user.pk or 0))
        facts = (
            (self.moment, campaign.pause, campaign.deadline),
            (self.stage, self.ends_the_turn, self.roles.side_key),
            own and (own.side.plan, [(each.army, each.ready) for each in own.holders]),
            own and own.submission and own.submission.number,
            [each.side.ready for each in self.roll.values()],
            told.aggregate(Max("pk")),
            [
                (it.engagement.key, it.step, it.engagement.table.computer_asked_by)
                for it in self.calls
            ],
        )
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def _step(engagement: Engagement, party: Party, has_reported: bool) -> str:
    table = engagement.table
    if table.status == Status.REPORTED:
        return "reported" if has_reported else "confirm"
    if not table.is_open:
        return "disputed" if table.status == Status.DISPUTED else "settled"
    if is_held(engagement):
        return "held"
    return "asked" if table.computer_asked_by == party else "fight"
