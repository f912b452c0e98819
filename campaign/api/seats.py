"""Joining a campaign, and what a member may do with their own seat."""

from typing import Literal

from django.shortcuts import get_object_or_404
from pydantic import BaseModel, Field
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import CampaignView, described
from campaign.api.campaigns import Summary, summary
from campaign.api.engagements import MemberId
from campaign.models import Invitation
from campaign.roles import as_member, roles_in
from campaign.services import departures, invitations, seats
from campaign.services.engagements import members_of
from campaign.throttles import Invitations
from games.api.base import read, reply
from rules.reasons import Refusal


class Member(BaseModel):
    id: int
    name: str
    side: str | None
    organiser: bool
    umpire: bool
    stands_in_until: int | None
    general: str = Field(description="Whom they play, if they have a command of their own.")


class SeatChange(BaseModel):
    kind: Literal["take", "holiday", "back", "hand-over", "leave"]
    side: str = Field("", description="The free side to take.")
    member: MemberId | None = Field(None, description="The successor, or a stand-in.")
    until: int = Field(0, ge=0, le=1000, description="The last turn of a holiday.")


class Join(CampaignView):
    permission_classes = [IsAuthenticated]  # type: ignore[list-item]
    throttle_classes = [Invitations]

    @described("campaigns_join", gives=Summary, problems=(400, 401, 403, 404, 409, 429))
    def post(self, request: Request, token: str) -> Response:
        """Accepts an invitation. The token is the last part of its link."""
        invitation = get_object_or_404(Invitation, token=token)
        invitations.accept(invitation, roles_in(invitation.campaign, request.user).account)
        return summary(invitation.campaign)


class Members(CampaignView):
    @described("campaigns_members", gives=[Member])
    def get(self, request: Request, slug: str) -> Response:
        """Who takes part, and in what role."""
        campaign = self.roles(slug).campaign
        as_member(campaign, request.user)
        return reply(
            [
                Member(
                    id=each.pk,
                    name=str(each),
                    side=each.side_key,
                    organiser=each.organiser,
                    umpire=each.umpire,
                    stands_in_until=each.stands_in_until,
                    general=each.general,
                )
                for each in members_of(campaign)
            ]
        )


class Seat(CampaignView):
    @described("campaigns_change_seat", SeatChange, status=204)
    def post(self, request: Request, slug: str) -> Response:
        """Takes a free side, appoints a stand-in, comes back, hands the seat on, or leaves."""
        roles = self.roles(slug)
        campaign, me = roles.campaign, as_member(roles.campaign, roles.user)
        sent = read(request, SeatChange)
        other = get_object_or_404(campaign.members, pk=sent.member) if sent.member else None
        match sent.kind:
            case "take":
                seats.take_side(campaign, me.user, get_object_or_404(campaign.sides, key=sent.side))
            case "holiday":
                seats.go_on_holiday(campaign, me.user, sent.until, other)
            case "back":
                seats.come_back(campaign, me.user)
            case "hand-over" if other:
                seats.hand_over(campaign, me.user, other)
            case "leave":
                departures.remove_member(campaign, me.user, me)
            case _:
                raise Refusal("Name the member who takes the seat.", field="member")
        return Response(status=204)
