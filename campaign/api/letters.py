"""Letters between sides, and to and from the umpire."""

from datetime import datetime

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign import models
from campaign.api.base import CampaignView, described
from campaign.models.letters import LONGEST_LETTER
from campaign.roles import as_member
from campaign.services.letters import letters_for, send_letter
from games.api.base import read, reply


class NewLetter(BaseModel):
    to: str | None = Field(description="A side’s key, or null for the umpire.")
    text: str = Field(max_length=LONGEST_LETTER)


class Letter(NewLetter, serialize_by_alias=True):
    sender: str | None = Field(serialization_alias="from", description="Null for the umpire.")
    turn: int
    at: datetime


def _letter(letter: models.Letter) -> Letter:
    return Letter(
        sender=letter.sender.key if letter.sender else None,
        to=letter.recipient.key if letter.recipient else None,
        text=letter.text,
        turn=letter.turn,
        at=letter.at,
    )


class Letters(CampaignView):
    @described("campaigns_letters", gives=[Letter])
    def get(self, request: Request, slug: str) -> Response:
        """The letters that the caller may read, newest first."""
        roles = self.roles(slug)
        as_member(roles.campaign, roles.user)
        return reply([_letter(each) for each in letters_for(roles)])

    @described("campaigns_send_letter", NewLetter, Letter, status=201)
    def post(self, request: Request, slug: str) -> Response:
        """Sends a letter from the caller's side, or from the umpire."""
        roles = self.roles(slug)
        as_member(roles.campaign, roles.user)
        sent = read(request, NewLetter)
        return reply(_letter(send_letter(roles.campaign, roles.account, sent.to, sent.text)), 201)
