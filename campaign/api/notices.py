"""The caller's inbox, across all their campaigns."""

from datetime import datetime
from typing import cast

from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from pydantic import BaseModel, Field
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import models
from campaign.accounts.models import User
from campaign.api.base import described
from campaign.services import inbox
from games.api.base import reply
from games.links import link

MOST_LISTED = 200


class Notice(BaseModel):
    campaign: str = Field(description="Its slug.")
    kind: models.Notice.Kind
    turn: int
    text: str
    link: str
    at: datetime
    read: bool


def _notice(copy: models.Recipient, reader: User) -> Notice:
    notice = copy.notice
    return Notice(
        campaign=notice.campaign.slug,
        kind=models.Notice.Kind(notice.kind),
        turn=notice.turn,
        text=notice.worded_for(reader),
        link=link(notice.path),
        at=notice.at,
        read=copy.read,
    )


@method_decorator(never_cache, "dispatch")
class Inbox(APIView):
    permission_classes = [IsAuthenticated]

    @described("notices_list", gives=[Notice], problems=(401,))
    def get(self, request: Request) -> Response:
        """The latest 200, newest first. Fetching them marks none as read."""
        reader = cast(User, request.user)
        return reply([_notice(each, reader) for each in inbox.notices_for(reader)[:MOST_LISTED]])


class AllRead(APIView):
    permission_classes = [IsAuthenticated]

    @described("notices_mark_read", status=204, problems=(401,))
    def post(self, request: Request) -> Response:
        """Marks every notice as read."""
        inbox.mark_read(cast(User, request.user))
        return Response(status=204)
