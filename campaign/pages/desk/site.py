"""The admin site itself: who gets in, and what it opens on."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path, reverse

from campaign.models import Campaign
from campaign.pages.desk.alerts import alerts_in


def umpired_by(request: HttpRequest) -> QuerySet[Campaign]:
    """Being a superuser adds none: the players are told who can see their secrets."""
    return Campaign.objects.filter(members__user=request.user.pk or 0, members__umpire=True)


class Desk(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser or umpired_by(request).exists()

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """None of Django's own pages: they would sign in, and find rows, by other rules."""
        return [
            path("", self.admin_view(self.index), name="index"),
            path("login/", self.login, name="login"),
            path("logout/", lambda _: redirect("account_logout"), name="logout"),
            *(
                path(f"{model._meta.app_label}/{model._meta.model_name}/", include(pages.urls))
                for model, pages in self._registry.items()
            ),
        ]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
        if not self.has_permission(request):
            raise PermissionDenied("The desk is for umpires. An organiser can appoint you.")
        return redirect("admin:index")

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        own = umpired_by(request).order_by("-pk")
        trays = [(campaign, alerts_in(campaign)) for campaign in own]
        trays.sort(key=lambda tray: (not any(each.urgent for each in tray[1]), tray[0].finished))
        broken = Campaign.objects.filter(pause=Campaign.Pause.BROKEN).exclude(pk__in=own)
        context = {"trays": trays, "set_aside": broken if request.user.is_superuser else ()}
        return TemplateResponse(request, "campaign/pages/desk/attention.html", context)


desk = Desk()
