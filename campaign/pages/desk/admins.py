"""The lists at the desk, and the pages that each row leads to."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.accounts.models import User
from campaign.models import Army, Campaign, Engagement, Holding, Side, Siege
from campaign.pages.desk import accounts, overview
from campaign.pages.desk.base import (
    CampaignFilter,
    Listing,
    SideFilter,
    UmpiresListing,
    ruling_page,
)
from campaign.pages.desk.forms import armies, events, orders, places, results, sides, turns
from campaign.pages.desk.site import desk, umpired_by
from games import codec
from games.files.numbers import plain
from games.verdicts import headline
from rules.troops import Unit, army_points

__all__ = ["desk"]


@admin.register(Campaign, site=desk)
class CampaignAdmin(UmpiresListing):
    title, when_empty = "Campaigns", "You umpire no campaign. An organiser can appoint you."
    list_display = ["name", "turn", "phase"]
    list_filter, list_select_related = [], False
    pages = {
        "change": overview.overview,
        "map": overview.whole_map,
        "preview": overview.preview,
        "resolve": ruling_page(turns.ResolveForm),
        "resume": ruling_page(turns.ResumeForm),
        "rewind": ruling_page(turns.RewindForm),
        "add-army": ruling_page(armies.NewArmyForm),
        "add-event": ruling_page(events.EventForm),
        "cancel-event": ruling_page(events.CancelEventForm),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return umpired_by(request)

    def get_list_display(self, request: HttpRequest) -> Any:
        return self.list_display


@admin.register(Army, site=desk)
class ArmyAdmin(UmpiresListing):
    title = "Armies"
    list_display = ["name", "side", "place_name", "points"]
    list_filter = [CampaignFilter, SideFilter]
    list_select_related = ["campaign", "side"]
    empty_value_display = "Neutral"
    ordering = ["campaign", "garrison", "side", "name"]
    search_fields = ["name", "place"]
    pages = {"change": ruling_page(armies.ArmyForm), "disband": ruling_page(armies.DisbandForm)}

    @admin.display(description="AP")
    def points(self, row: Army) -> str:
        return str(plain(army_points(codec.load(tuple[Unit, ...], row.units))))


@admin.register(Holding, site=desk)
class PlaceAdmin(UmpiresListing):
    title = "Places"
    list_display = ["place_name", "owner", "walls"]
    list_filter = [CampaignFilter, SideFilter]
    list_select_related = ["campaign", "owner"]
    empty_value_display = "Neutral"
    ordering = ["campaign", "place"]
    search_fields = ["place"]
    pages = {"change": ruling_page(places.PlaceForm), "walls": ruling_page(places.WallsForm)}

    @admin.display(description="Fortress")
    def walls(self, row: Holding) -> str:
        return f"{len(row.fortress['sections'])} sections" if row.fortress else "None"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Holding], search_term: str
    ) -> tuple[QuerySet[Holding], bool]:
        """A place's name is on the map, and its row has only a key."""
        if wanted := search_term.strip().casefold():
            found = [row.pk for row in queryset if wanted in self.place_name(row).casefold()]
            queryset = queryset.filter(pk__in=found)
        return queryset, False


@admin.register(Side, site=desk)
class SideAdmin(UmpiresListing):
    title = "Sides"
    list_display = ["name", "money", "prestige"]
    pages = {
        "change": ruling_page(sides.SideForm),
        "orders": ruling_page(orders.OrdersForm),
        "order": ruling_page(orders.DetailedOrderForm),
    }

    @admin.display(description="Treasury", ordering="treasury")
    def money(self, row: Side) -> str:
        return f"{plain(row.treasury)} AP"

    @admin.display(description="Prestige won")
    def prestige(self, row: Side) -> int:
        return sum(award["prestige"] for award in row.awards)


@admin.register(Siege, site=desk)
class SiegeAdmin(UmpiresListing):
    title, when_empty = "Sieges", "No fortress is under siege."
    list_display = ["place_name", "besieger", "since", "losses"]
    list_select_related = ["campaign", "besieger"]
    pages = {"change": ruling_page(places.SiegeForm), "end": ruling_page(places.EndSiegeForm)}

    @admin.display(ordering="began")
    def since(self, row: Siege) -> str:
        return f"Turn {row.began}"

    def losses(self, row: Siege) -> str:
        return f"{row.tally['lost']} of {row.tally['strength']}"


@admin.register(Engagement, site=desk)
class ResultAdmin(UmpiresListing):
    title, when_empty = "Results", "No armies have met yet."
    list_display = ["name", "turn", "verdict"]
    list_select_related = ["campaign", "game__result"]
    ordering = ["-turn", "pk"]
    search_fields = ["game__title"]
    pages = {
        "change": ruling_page(results.UpholdForm),
        "figures": ruling_page(results.FiguresForm),
        "call-off": ruling_page(results.CallOffForm),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Engagement]:
        return super().get_queryset(request).exclude(stage=Engagement.Stage.VOID)

    @admin.display(description="Game", ordering="game__title")
    def name(self, row: Engagement) -> str:
        return row.table.title

    @admin.display(description="Result")
    def verdict(self, row: Engagement) -> str:
        if result := getattr(row.table, "result", None):
            return headline(row.table.names, result.winner, result.ending)
        return row.table.get_status_display()


@admin.register(User, site=desk)
class AccountAdmin(Listing):
    title = "Accounts"
    list_display = ["username", "name", "standing"]
    empty_value_display = "–"
    ordering = ["-is_active", "username"]
    search_fields = ["username", "name"]
    pages = {"change": accounts.manage, "erase": accounts.erase}

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        # Only erased and imported people, who are there for the history, have a space in theirs.
        people = User.objects.exclude(username__contains=" ")
        return people if request.user.is_superuser else people.none()

    def standing(self, row: User) -> str:
        if not row.is_active:
            return "Locked out"
        return "Runs the site" if row.is_superuser else "Member"
