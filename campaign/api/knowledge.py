"""What the caller's side knows: the map, its reports, its ledger, standings and rulings."""

from decimal import Decimal

from django.http import Http404
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import CampaignView, described
from campaign.roles import as_player
from campaign.services import history
from campaign.services.rulings import LoggedRuling, rulings_for
from games.api.base import reply
from rules.campaign import reports
from rules.campaign.map import RouteKind
from rules.campaign.prestige import Standing, standings
from rules.campaign.state import Army, Band, Holding, Objective, Offer, Sighting, Treaty
from rules.campaign.view import View
from rules.siege.fortress import Fortress
from rules.siege.works import Works
from rules.troops import Unit


class PlaceSeen(BaseModel):
    key: str
    name: str
    owner: str | None
    lon: float
    lat: float
    port: bool
    income: Decimal
    fortress: Fortress | None
    works: Works = Field(description="Its damage, and any siege works before it.")
    besieger: str | None
    stores: int | None = Field(description="Only for the caller’s own places.")


class RouteSeen(BaseModel, serialize_by_alias=True):
    start: str = Field(serialization_alias="from")
    to: str
    cost: int
    kind: RouteKind


class ArmySeen(BaseModel):
    """The caller's own armies have `units`; others have only a `band`."""

    key: str
    side: str | None
    place: str
    name: str | None = None
    units: tuple[Unit, ...] | None = None
    band: Band | None = None


class SideSeen(BaseModel, from_attributes=True):
    key: str
    name: str
    capital: str
    overlord: str | None


class Realm(BaseModel, from_attributes=True):
    treasury: Decimal
    briefing: str
    recruiting: tuple[Unit, ...]
    objectives: tuple[Objective, ...]


class Seen(BaseModel):
    side: str | None
    places: list[PlaceSeen]
    routes: list[RouteSeen]
    armies: list[ArmySeen] = Field(description="Those in the field.")
    garrisons: list[ArmySeen]
    last_seen: tuple[Sighting, ...]
    sides: list[SideSeen]
    treaties: tuple[Treaty, ...]
    offers: tuple[Offer, ...]
    realm: Realm | None


def _army(army: Army | Sighting) -> ArmySeen:
    if isinstance(army, Sighting):
        return ArmySeen(key=army.army, side=army.side, place=army.place, band=army.band)
    return ArmySeen(
        key=army.key, side=army.side, place=army.place, name=army.name, units=army.units
    )


def _place(view: View, key: str) -> PlaceSeen:
    ground, siege = view.holdings[key], view.sieges.get(key)
    return PlaceSeen(
        **vars(view.map.place[key]),
        owner=ground.owner,
        fortress=ground.fortress,
        works=ground.works,
        besieger=siege.besieger if siege else None,
        stores=ground.stores if isinstance(ground, Holding) else None,
    )


def seen(view: View) -> Seen:
    forces: list[Army | Sighting] = [*view.armies.values(), *view.sightings]
    return Seen(
        side=view.side.key if view.side else None,
        places=[_place(view, key) for key in view.map.place],
        routes=[
            RouteSeen(start=it.start, to=it.end, cost=it.cost, kind=it.kind)
            for it in view.map.routes
        ],
        armies=[_army(each) for each in forces if not each.garrison],
        garrisons=[_army(each) for each in forces if each.garrison],
        last_seen=view.last_seen,
        sides=[SideSeen.model_validate(each) for each in view.sides.values()],
        treaties=view.treaties,
        offers=view.offers,
        realm=Realm.model_validate(view.side) if view.side else None,
    )


class Map(CampaignView):
    @described("campaigns_view", gives=Seen)
    def get(self, request: Request, slug: str) -> Response:
        """What the caller may see. It holds no clock, so it changes only when the map does."""
        return reply(seen(self.roles(slug).view()))


class Report(CampaignView):
    @described("campaigns_report", gives=[reports.Line])
    def get(self, request: Request, slug: str, turn: int) -> Response:
        """What the caller knows of a turn, in sentences."""
        roles = self.roles(slug)
        if not 1 <= turn <= roles.campaign.turn:
            raise Http404
        return reply(history.report_for(roles, turn))


class Ledger(CampaignView):
    @described("campaigns_ledger", gives=[reports.Entry])
    def get(self, request: Request, slug: str) -> Response:
        """Every payment into and out of the side's treasury, oldest first."""
        roles = self.roles(slug)
        return reply(history.ledger_of(roles.campaign, as_player(roles.campaign, roles.user)))


class Standings(CampaignView):
    @described("campaigns_standings", gives=[Standing])
    def get(self, request: Request, slug: str) -> Response:
        """Each side's prestige, itemised, the leader first."""
        return reply(standings(self.roles(slug).view()))


class Rulings(CampaignView):
    @described("campaigns_rulings", gives=[LoggedRuling])
    def get(self, request: Request, slug: str) -> Response:
        """The umpires' rulings that the caller may read, newest first."""
        return reply(rulings_for(self.roles(slug)))
