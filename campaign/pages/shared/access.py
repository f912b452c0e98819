"""What every page of a campaign begins and ends with."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control

from campaign.accounts.requests import Visitor
from campaign.accounts.time_zones import show_times_in
from campaign.models import Campaign
from campaign.roles import Roles, as_spectator, roles_in

Page = Callable[Concatenate[HttpRequest, Roles, ...], HttpResponseBase]


class Undone(Exception):
    """An old link, such as a notice's, names something that an umpire has since taken back."""


def campaign_page(page: Page) -> Callable[..., HttpResponseBase]:
    """Turns the slug in the address into the caller's `Roles`, if they may look at all."""
    return _admitting(as_spectator, page)


def guests_page(page: Page) -> Callable[..., HttpResponseBase]:
    """For a page that may open to people outside the campaign, and so judges that for itself."""
    return _admitting(roles_in, page)


def _admitting(
    admit: Callable[[Campaign, Visitor], Roles], page: Page
) -> Callable[..., HttpResponseBase]:
    @wraps(page)
    def view(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        campaign = get_object_or_404(Campaign, slug=slug)
        show_times_in(request, otherwise=campaign.time_zone)
        try:
            response = page(request, admit(campaign, request.user), **arguments)
        except Undone as undone:
            messages.info(request, str(undone))
            return redirect(campaign)
        except PermissionDenied:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())
        # A club's laptop is shared, and the next player must not find this page with Back.
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_store=True)
        return response

    return view


def show(
    request: HttpRequest, roles: Roles, template: str, context: Mapping[str, Any], status: int = 200
) -> HttpResponse:
    return render(
        request, template, {"campaign": roles.campaign, "roles": roles, **context}, status=status
    )
