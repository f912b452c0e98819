"""A campaign's clock."""

from datetime import datetime

from django.core.exceptions import PermissionDenied
from pydantic import AwareDatetime, BaseModel, Field
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts.models import User
from campaign.api.base import CampaignView, described
from campaign.models import Campaign
from campaign.roles import as_organiser, campaigns_for
from campaign.services import clock
from campaign.services.campaigns import start_solo
from campaign.services.scenarios import scenario_by_ref
from campaign.throttles import NewCampaigns
from games.api.base import read, reply
from rules.campaign.state import Phase


class Summary(BaseModel, from_attributes=True):
    slug: str
    name: str
    turn: int
    phase: Phase
    deadline: datetime | None
    paused: bool
    resolved_at: datetime | None = Field(description="When the last phase was resolved.")
    started: bool
    epoch: int = Field(description="Raised each time an umpire rewinds the campaign.")
    winner: str | None
    seed_hash: str
    revealed_seed: str | None = Field(description="Shown once the campaign is over.")


class NewDeadline(BaseModel):
    deadline: AwareDatetime


class SoloStart(BaseModel):
    scenario: str = Field(description="A shipped scenario, such as gaul-52.")
    side: str = Field(description="The key of the side to play.")


class Paused(BaseModel):
    paused: bool


def summary(campaign: Campaign) -> Response:
    return reply(Summary.model_validate(campaign))


class Campaigns(CampaignView):
    @described("campaigns_list", gives=[Summary])
    def get(self, request: Request) -> Response:
        """The campaigns that the caller may look at."""
        listed = campaigns_for(request.user).order_by("pk")
        return reply([Summary.model_validate(each) for each in listed])


class Solo(CampaignView):
    @described("campaigns_start_solo", SoloStart, Summary, status=201)
    def post(self, request: Request) -> Response:
        """Starts a campaign with no deadlines, in which the computer plays every other side."""
        player = request.user
        if not isinstance(player, User):
            raise PermissionDenied("Sign in to do that.")
        sent = read(request, SoloStart)
        scenario = scenario_by_ref(player, sent.scenario)
        if NewCampaigns.refuses(request):
            raise Throttled
        return reply(Summary.model_validate(start_solo(player, scenario, sent.side)), 201)


class OneCampaign(CampaignView):
    @described("campaigns_read", gives=Summary)
    def get(self, request: Request, slug: str) -> Response:
        """The turn, the phase and the deadline."""
        return summary(self.roles(slug).campaign)


class Deadline(CampaignView):
    @described("campaigns_move_deadline", NewDeadline, Summary)
    def put(self, request: Request, slug: str) -> Response:
        """The organiser sets the present deadline to any future moment."""
        roles = self.roles(slug)
        as_organiser(roles.campaign, roles.user)
        clock.move_deadline(roles.campaign, roles.account, read(request, NewDeadline).deadline)
        return summary(roles.campaign)


class Pause(CampaignView):
    @described("campaigns_pause", Paused, Summary)
    def put(self, request: Request, slug: str) -> Response:
        """The organiser pauses the campaign, or resumes it."""
        roles = self.roles(slug)
        as_organiser(roles.campaign, roles.user)
        change = clock.pause if read(request, Paused).paused else clock.resume
        change(roles.campaign, roles.account)
        return summary(roles.campaign)
