"""Games know nothing of campaigns, so what a campaign's game owes to its campaign is done here."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaign.accounts.models import User
from campaign.accounts.time_zones import show_times_in
from campaign.models import Campaign
from campaign.services.attendance import note_deed_at_table

# These are most of a club night's requests, and what they draw has no times in it.
_TIMELESS = ("games:live", "games:tap")


class CampaignGameMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> None:
        assert request.resolver_match
        if (game_id := kwargs.get("game_id")) and request.resolver_match.view_name not in _TIMELESS:
            parent = Campaign.objects.filter(engagements__game=game_id)
            for zone in parent.values_list("time_zone", flat=True):
                show_times_in(request, otherwise=zone)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        game_id = request.resolver_match.kwargs.get("game_id") if request.resolver_match else None
        acted = request.method == "POST" and response.status_code < 400
        if game_id and acted and isinstance(request.user, User):
            note_deed_at_table(game_id, request.user)
        return response
