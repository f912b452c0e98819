"""What every model's pages at the desk have in common.

Django's admin lists, searches, sorts and pages the rows. Its add, change and delete views are not
routed at all, since they write to tables directly: each change is a form that calls a service.
"""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from campaign import store
from campaign.accounts.time_zones import show_times_in
from campaign.models import Campaign, Side
from campaign.pages.desk.forms.ruling import RulingForm
from campaign.pages.desk.site import umpired_by
from campaign.pages.shared.access import show
from campaign.roles import Roles, roles_in
from games.errors import refusals_on

Page = Callable[[HttpRequest, Roles, Any], HttpResponse]


class Listing(admin.ModelAdmin[Any]):
    title: ClassVar[str]
    when_empty: ClassVar[str] = "There are none."
    pages: ClassVar[Mapping[str, Any]]
    """By the last part of its address, each page about one row. The list links to "change"."""

    actions = None
    change_list_template = "campaign/pages/desk/listing.html"
    show_facets = admin.ShowFacets.NEVER

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column named in the address, a seed or a password too."""
        return lookup in (CampaignFilter.parameter_name, SideFilter.parameter_name)

    def get_urls(self) -> list[URLPattern]:
        stem, guarded = f"{self.opts.app_label}_{self.opts.model_name}", self.admin_site.admin_view
        return [
            path("", guarded(self.changelist_view), name=f"{stem}_changelist"),
            *(
                path(f"<int:pk>/{name}/", guarded(self.row_view), {"page": page}, f"{stem}_{name}")
                for name, page in self.pages.items()
            ),
        ]

    def row_view(self, request: HttpRequest, pk: int, page: Any) -> HttpResponse:
        row = self.get_object(request, str(pk))
        if row is None:
            raise Http404
        return self.open(request, row, page)

    def open(self, request: HttpRequest, row: Any, page: Any) -> HttpResponse:
        response: HttpResponse = page(request, row)
        return response


def chosen_campaign(request: HttpRequest) -> Campaign | None:
    """The one that a list has been narrowed to, or else the umpire's only one."""
    own = {campaign.slug: campaign for campaign in umpired_by(request)}
    only = next(iter(own)) if len(own) == 1 else ""
    return own.get(request.GET.get(CampaignFilter.parameter_name, only))


class CampaignFilter(admin.SimpleListFilter):
    title = "campaign"
    parameter_name: str = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(umpired_by(request).values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(campaign=chosen_campaign(request)) if self.value() else queryset


class SideFilter(admin.SimpleListFilter):
    title = "side"
    parameter_name: str = "side"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        sides = Side.objects.filter(campaign=chosen_campaign(request))
        return list(sides.values_list("key", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() not in dict(self.lookup_choices):
            return queryset
        column = "owner" if hasattr(queryset.model, "owner") else "side"
        return queryset.filter(**{f"{column}__key": self.value()})


class UmpiresListing(Listing):
    """Rows of the campaigns that this person umpires. No other row can be listed or opened."""

    list_filter: ClassVar[Any] = [CampaignFilter]
    list_select_related: ClassVar[Any] = ["campaign"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(campaign__in=umpired_by(request))

    def get_list_display(self, request: HttpRequest) -> Any:
        return [*self.list_display, *([] if chosen_campaign(request) else ["campaign"])]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"campaign": chosen_campaign(request)})

    def open(self, request: HttpRequest, row: Any, page: Page) -> HttpResponse:
        campaign = row if isinstance(row, Campaign) else row.campaign
        show_times_in(request, otherwise=campaign.time_zone)
        return page(request, roles_in(campaign, request.user), row)

    @admin.display(description="Place", ordering="place")
    def place_name(self, row: Any) -> str:
        return store.opening(row.campaign).map.name(row.place)


def ruling_page(kind: type[RulingForm]) -> Page:
    """Shows the form, or makes its ruling. One that is refused comes back as it was typed."""

    def page(request: HttpRequest, roles: Roles, row: Any) -> HttpResponse:
        form = kind(request, roles, row)
        if form.is_valid():
            with refusals_on(form):
                form.rule()
                messages.success(request, form.done)
                return redirect(form.onward)
        return show(request, roles, form.page, {"form": form}, 400 if form.errors else 200)

    return page
