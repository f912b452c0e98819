"""The members' own accounts in the chronicle."""

from datetime import datetime

from pydantic import BaseModel, Field
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import CampaignView, described
from campaign.models import Commentary
from campaign.roles import Roles, as_member
from campaign.services import commentaries
from games.api.base import read, reply
from games.throttles import Notes

_PROBLEMS = (400, 401, 403, 404, 409, 429)


class NewAccount(BaseModel):
    turn: int
    text: str
    sealed: bool = Field(False, description="Kept from rivals until the campaign ends.")


class Revised(NewAccount):
    sealed: bool = Field(description="Required, so that no account is unsealed by omission.")


class Account(NewAccount):
    id: int
    author: str
    side: str | None
    at: datetime


def _account(row: Commentary) -> Account:
    return Account(
        id=row.pk,
        turn=row.turn,
        text=row.text,
        sealed=row.sealed,
        author=row.author,
        side=row.side.key if row.side else None,
        at=row.at,
    )


def _write(
    request: Request, roles: Roles, shape: type[NewAccount], revising: int | None = None
) -> Account:
    as_member(roles.campaign, roles.user)
    if revising is not None:
        commentaries.own(roles, revising)
    sent = read(request, shape)
    if Notes.refuses(request):
        raise Throttled
    return _account(
        commentaries.write(roles.campaign, roles.account, revising=revising, **dict(sent))
    )


class Accounts(CampaignView):
    @described("campaigns_accounts", gives=[Account])
    def get(self, request: Request, slug: str) -> Response:
        """Those that the caller may read, oldest first."""
        return reply([_account(each) for each in commentaries.readable(self.roles(slug))])

    @described("campaigns_write_account", NewAccount, Account, status=201, problems=_PROBLEMS)
    def post(self, request: Request, slug: str) -> Response:
        """Adds the caller's account of a turn."""
        return reply(_write(request, self.roles(slug), NewAccount), 201)


class OneAccount(CampaignView):
    @described("campaigns_revise_account", Revised, Account, problems=_PROBLEMS)
    def put(self, request: Request, slug: str, number: int) -> Response:
        """Rewrites one of the caller's own. It keeps its photograph."""
        return reply(_write(request, self.roles(slug), Revised, number))

    @described("campaigns_remove_account", status=204)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Removes one of the caller's own. Organisers and umpires can remove any they can read."""
        roles = self.roles(slug)
        commentaries.remove(roles.campaign, roles.account, number)
        return Response(status=204)
