"""A campaign's engagements as one person may know them, for the pages and the API."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from campaign.models import Engagement, Member
from campaign.roles import Roles
from campaign.services.clock import result_due
from campaign.services.deputies import open_commands
from campaign.services.engagements import members_of, party_played_by, players, referees
from campaign.services.game_dates import dates_on_offer
from campaign.services.results import is_held
from campaign.services.scales import full_setup
from games.models import Game
from games.verdicts import headline
from rules.campaign.line_up import has_a_choice
from rules.results import Party


@dataclass(frozen=True)
class Fixture:
    """Who meets whom, and the result, are public. The troops and the odds are not (C16)."""

    engagement: Engagement
    member: Member | None
    members: list[Member]
    is_guest: bool = False
    """They hold a link to its game, and need not be a member."""

    @property
    def game(self) -> Game:
        return self.engagement.table

    @property
    def parties(self) -> list[tuple[str, Sequence[object]]]:
        """Each with those who played it, or else with those who are to."""
        if credits := self.game.credits.all():
            return [
                (name, [each for each in credits if each.party == party])
                for party, name in self.game.names.items()
            ]
        return [
            (name, players(self.engagement, party, self.members))
            for party, name in self.game.names.items()
        ]

    @property
    def party(self) -> Party | None:
        """The party for which this person plays, as a holder or a deputy."""
        return party_played_by(self.engagement, self.member)

    @property
    def may_open(self) -> bool:
        judges = self.member in referees(self.engagement, self.members)
        takes_part = bool(self.party) or self.is_guest or judges
        return takes_part or self.game.audience == Game.Audience.EVERYONE

    @property
    def may_arrange(self) -> bool:
        side = self.member.side_key if self.member else None
        return self.game.is_open and self.engagement.party_of(side) is not None

    @property
    def may_rescale(self) -> bool:
        return bool(self.party) and self.game.is_open and self.game.status == Game.Status.UNPLAYED

    @property
    def may_choose_line_up(self) -> bool:
        party = self.party
        return bool(party and self.may_rescale and has_a_choice(full_setup(self.engagement), party))

    @property
    def open_commands(self) -> list[Party]:
        """The parties that this person could volunteer for."""
        if not (self.member and self.game.is_open):
            return []
        return open_commands(self.engagement, self.member, self.members)

    @property
    def wants(self) -> str:
        """What the game is waiting for this person to do, besides playing it."""
        row, game, party = self.engagement, self.game, self.party
        if party is None:
            return "A command is free" if self.open_commands else ""
        if game.status == Game.Status.REPORTED:
            own = any(each.party == party and not each.withdrawn for each in game.reports.all())
            return "" if own else "Confirm or dispute"
        if game.is_open and row.dates_offered_by == party.enemy and dates_on_offer(row):
            return "Choose a date"
        if self.may_rescale and row.rules_asked_by == party.enemy:
            return "Agree the rules"
        return "Agree a scale" if self.may_rescale and row.scale_asked_by == party.enemy else ""

    @property
    def held_over(self) -> bool:
        return is_held(self.engagement)

    @property
    def due(self) -> datetime | None:
        return None if self.held_over else result_due(self.engagement)

    @property
    def computer_at(self) -> datetime | None:
        waiting = self.party and self.game.status == Game.Status.UNPLAYED
        return self.engagement.computer_at if waiting else None

    @property
    def verdict(self) -> str:
        result = getattr(self.game, "result", None)
        return headline(self.game.names, result.winner, result.ending) if result else ""


def standing_engagements(roles: Roles) -> QuerySet[Engagement]:
    standing = roles.campaign.engagements.exclude(stage=Engagement.Stage.VOID)
    listed = standing.select_related("game__result").prefetch_related("deputies", "game__reports")
    return listed.defer("game__setup_json", "game__state_json").order_by("-turn", "pk")


def fixtures(roles: Roles, engagements: QuerySet[Engagement] | None = None) -> list[Fixture]:
    members = members_of(roles.campaign)
    chosen = standing_engagements(roles) if engagements is None else engagements
    return [Fixture(engagement, roles.member, members) for engagement in chosen]


def fixtures_since(roles: Roles, turn: int) -> list[Fixture]:
    """With all that are still to be fought."""
    recent = Q(fought_on=None) | Q(fought_on__gte=turn)
    return fixtures(roles, standing_engagements(roles).filter(recent))
