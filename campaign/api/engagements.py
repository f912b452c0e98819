"""The games on the map. Each is played, reported and confirmed through `games/ID/`."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from pydantic import AwareDatetime, BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import CampaignView, described
from campaign.roles import as_member
from campaign.services import arrangements, deputies, game_dates, line_ups, scales
from campaign.services.fixtures import Fixture, fixtures
from games.api.base import read, reply
from games.models import Game
from rules.campaign.line_up import line_up
from rules.campaign.state import EngagementKind
from rules.reasons import Refusal
from rules.results import Party

MemberId = Annotated[int, Field(ge=1, le=2**62)]


class TablePlans(BaseModel):
    scale: int = Field(description="The percentage of each army that the game is played with.")
    scale_asked: int | None
    scale_asked_by: Party | None
    dates_offered: list[datetime]
    dates_offered_by: Party | None
    commands: dict[int, str] = Field(description="What a deputy of the caller’s can be given.")
    commands_offered: list[int]
    line_up: dict[str, int] = Field(description="Elements on the table, while some can be changed.")


class Engagement(BaseModel):
    key: str
    kind: EngagementKind
    place: str
    turn: int
    title: str
    attacker: list[str] = Field(description="Side keys; empty for neutrals.")
    defender: list[str]
    party: Party | None = Field(description="The one for which the caller plays.")
    game: UUID | None = Field(description="For those who may open it.")
    status: Game.Status
    verdict: str
    held_over: bool
    computer_at: datetime | None
    agreed_date: datetime | None
    open_commands: list[Party] = Field(description="Those for which the caller could volunteer.")
    table: TablePlans | None = Field(description="For those who fight it.")


class Arrangement(BaseModel):
    kind: Literal[
        "hold-over",
        "object",
        "volunteer",
        "deputy",
        "dismiss",
        "offer-command",
        "withdraw-command",
        "offer-dates",
        "accept-date",
        "call-off-date",
        "scale",
        "line-up",
    ]
    member: MemberId | None = Field(None, description="The deputy to appoint or dismiss.")
    command: int = Field(0, description="The one to give or offer; 0 is the whole army.")
    party: Party | None = Field(None, description="The one to volunteer for.")
    dates: list[AwareDatetime] = Field([], description="Those to offer, or the one to accept.")
    scale: int | None = Field(None, description="The percentage to ask for, or to agree to.")
    line_up: dict[str, int] = Field({}, description="Elements to put on the table, by unit key.")


def _plans(fixture: Fixture, party: Party) -> TablePlans:
    row = fixture.engagement
    return TablePlans(
        scale=row.scale,
        scale_asked=row.scale_asked,
        scale_asked_by=Party(row.scale_asked_by) if row.scale_asked_by else None,
        dates_offered=game_dates.dates_on_offer(row),
        dates_offered_by=Party(row.dates_offered_by) if row.dates_offered_by else None,
        commands=deputies.commands_of(row, party),
        commands_offered=deputies.on_offer(row, party),
        line_up=line_up(scales.full_setup(row), party) if fixture.may_choose_line_up else {},
    )


def _engagement(fixture: Fixture) -> Engagement:
    row = fixture.engagement
    return Engagement(
        key=row.key,
        kind=EngagementKind(row.kind),
        place=row.place,
        turn=row.turn,
        title=fixture.game.title,
        attacker=row.sides_of(Party.ATTACKER),
        defender=row.sides_of(Party.DEFENDER),
        party=fixture.party,
        game=fixture.game.pk if fixture.may_open else None,
        status=Game.Status(fixture.game.status),
        verdict=fixture.verdict,
        held_over=fixture.held_over,
        computer_at=fixture.computer_at,
        agreed_date=fixture.game.agreed_date,
        open_commands=fixture.open_commands,
        table=_plans(fixture, fixture.party) if fixture.party else None,
    )


class Engagements(CampaignView):
    @described("campaigns_engagements", gives=[Engagement])
    def get(self, request: Request, slug: str) -> Response:
        """Battles, assaults and sallies, the latest first."""
        return reply([_engagement(each) for each in fixtures(self.roles(slug))])


class Arrangements(CampaignView):
    @described("campaigns_arrange", Arrangement, status=204)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Sees to a date, scale, line-up or deputy; holds over; or objects to the computer."""
        roles = self.roles(slug)
        campaign = roles.campaign
        as_member(campaign, roles.user)
        sent = read(request, Arrangement)
        deputy = get_object_or_404(campaign.members, pk=sent.member) if sent.member else None
        by = roles.account
        match sent:
            case Arrangement(kind="offer-dates"):
                game_dates.offer_dates(campaign, by, key, sent.dates)
            case Arrangement(kind="accept-date", dates=[date]):
                game_dates.accept_date(campaign, by, key, date)
            case Arrangement(kind="accept-date"):
                raise Refusal("Give the one date that you accept.", field="dates")
            case Arrangement(kind="call-off-date"):
                game_dates.call_off_date(campaign, by, key)
            case Arrangement(kind="scale"):
                scales.ask_for_scale(campaign, by, key, sent.scale or 0)
            case Arrangement(kind="line-up"):
                line_ups.choose_line_up(campaign, by, key, sent.line_up)
            case _:
                arrangements.arrange(
                    campaign, by, key, sent.kind, deputy, command=sent.command, party=sent.party
                )
        return Response(status=204)
