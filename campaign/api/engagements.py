"""The games on the map. Each is played, reported and confirmed through `games/ID/`."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import CampaignView, described
from campaign.order_of_play import Fixture, fixtures
from campaign.roles import as_member
from campaign.services import arrangements
from games.api.base import read, reply
from games.models import Game
from rules.campaign.state import EngagementKind
from rules.results import Party

MemberId = Annotated[int, Field(ge=1, le=2**62)]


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


class Arrangement(BaseModel):
    kind: Literal["hold-over", "object", "volunteer", "deputy", "dismiss"]
    member: MemberId | None = Field(None, description="The deputy to appoint or dismiss.")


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
    )


class Engagements(CampaignView):
    @described("campaigns_engagements", gives=[Engagement])
    def get(self, request: Request, slug: str) -> Response:
        """Battles, assaults and sallies, the latest first."""
        return reply([_engagement(each) for each in fixtures(self.roles(slug))])


class Arrangements(CampaignView):
    @described("campaigns_arrange", Arrangement, status=204)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Asks to hold a game over, objects to the computer playing it, or sees to a deputy."""
        roles = self.roles(slug)
        campaign = roles.campaign
        as_member(campaign, roles.user)
        sent = read(request, Arrangement)
        deputy = get_object_or_404(campaign.members, pk=sent.member) if sent.member else None
        arrangements.arrange(campaign, roles.account, key, sent.kind, deputy)
        return Response(status=204)
