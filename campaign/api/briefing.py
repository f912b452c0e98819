"""What a campaign is about, and the rules that it is played by."""

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import CampaignView, described
from campaign.scenarios.rulebook import rulebook
from campaign.services.origins import scenario_of
from games.api.base import reply


class Setting(BaseModel):
    heading: str
    title: str
    value: str
    usual: str
    house_rule: bool


class Brief(BaseModel):
    introduction: str
    credits: tuple[str, ...]
    settings: list[Setting] = Field(description="In words, as the house rules page gives them.")


class Briefing(CampaignView):
    @described("campaigns_briefing", gives=Brief)
    def get(self, request: Request, slug: str) -> Response:
        """What everybody may know. A side's own briefing and objectives are in `view/`."""
        roles = self.roles(slug)
        scenario = scenario_of(roles.campaign)
        settings = [
            Setting(heading=heading, house_rule=each.differs, **vars(each))
            for heading, group in rulebook(roles.view().settings).items()
            for each in group
        ]
        return reply(
            Brief(introduction=scenario.introduction, credits=scenario.credits, settings=settings)
        )
