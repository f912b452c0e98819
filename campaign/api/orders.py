"""A side's orders."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any

from django.http import Http404
from pydantic import BaseModel, Discriminator, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import CampaignView, described
from campaign.models import Campaign, Submission
from campaign.roles import as_player
from campaign.services import orders as service
from games import codec
from games.api.base import read, reply
from rules.campaign.advice import order_kinds
from rules.campaign.general import plan_orders
from rules.campaign.marches import Destination, destinations
from rules.campaign.orders import Order

OrderList = list[Annotated[Order, Discriminator("kind")]]


class Orders(BaseModel):
    turn: int
    ready: bool = False
    orders: OrderList
    epoch: int | None = Field(None, description="If sent, a rewind since it was read gives 409.")
    receipt: str | None = Field(None, description="Of the revision saved. Ignored if sent.")


class Revision(BaseModel):
    turn: int
    receipt: str
    at: datetime
    source: Submission.Source
    orders: OrderList


class Options(BaseModel):
    kinds: list[str] = Field(description="The kinds of order that the army may be given now.")
    destinations: list[Destination]


def _as_given(orders: Iterable[Order]) -> list[dict[str, Any]]:
    """Without the fields that were left at their defaults, so that what is put is what is got."""
    dump = codec.adapter(Order).dump_python
    return [
        {"kind": each.kind, **dump(each, mode="json", exclude_defaults=True)} for each in orders
    ]


def _standing(campaign: Campaign, ready: bool, submission: Submission | None) -> Response:
    return reply(
        {
            "turn": campaign.turn,
            "ready": ready,
            "orders": _as_given(submission.orders if submission else ()),
            "epoch": campaign.epoch,
            "receipt": submission.receipt if submission else None,
        }
    )


class SideOrders(CampaignView):
    @described("campaigns_orders", gives=Orders)
    def get(self, request: Request, slug: str) -> Response:
        """The orders that the caller's side has saved for this turn."""
        roles = self.roles(slug)
        campaign, side = roles.campaign, as_player(roles.campaign, request.user)
        return _standing(campaign, roles.is_ready, service.current_submission(side, campaign.turn))

    @described("campaigns_save_orders", Orders, Orders)
    def put(self, request: Request, slug: str) -> Response:
        """Replaces all that are the caller's to give. They count, ready or not."""
        roles = self.roles(slug)
        roles.seat()
        sent = read(request, Orders)
        saved = service.save_orders(
            roles.campaign,
            roles.account,
            sent.orders,
            turn=sent.turn,
            epoch=sent.epoch,
            ready=sent.ready,
        )
        return _standing(roles.campaign, sent.ready, saved)


class Revisions(CampaignView):
    @described("campaigns_order_revisions", gives=[Revision])
    def get(self, request: Request, slug: str) -> Response:
        """Every revision of the side's orders, oldest first. A turn's last is the one that ran."""
        side = as_player(self.roles(slug).campaign, request.user)
        return reply(
            [
                {
                    "turn": it.turn,
                    "receipt": it.receipt,
                    "at": it.at,
                    "source": it.source,
                    "orders": _as_given(it.orders),
                }
                for it in side.submissions.filter(superseded=False)
            ]
        )


class Suggestions(CampaignView):
    @described("campaigns_suggest_orders", gives=Orders)
    def get(self, request: Request, slug: str) -> Response:
        """What the computer would order, from the side's own view. Nothing is saved."""
        roles = self.roles(slug)
        campaign = roles.campaign
        as_player(campaign, roles.user)
        service.check_open(campaign, campaign.turn)
        suggested = _as_given(plan_orders(roles.view()))
        return reply({"turn": campaign.turn, "epoch": campaign.epoch, "orders": suggested})


class ArmyOptions(CampaignView):
    @described("campaigns_army_options", gives=Options)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """What one of the side's armies may do, and where it can get to."""
        roles = self.roles(slug)
        side, view = as_player(roles.campaign, roles.user), roles.view()
        army = view.armies.get(key)
        if army is None or army.side != side.key:
            raise Http404
        reach = list(destinations(view, army).values())
        return reply({"kinds": order_kinds(view, army), "destinations": reach})
