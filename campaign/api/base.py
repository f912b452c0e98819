from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.models import Campaign
from campaign.roles import Roles, as_spectator
from games.api import schema

described = partial(schema.described, prefix="Campaign", problems=(400, 401, 403, 404, 409))


@method_decorator(never_cache, "dispatch")
class CampaignView(APIView):
    """Open to anybody, since a campaign may allow spectators: the roles decide."""

    permission_classes = [AllowAny]

    def roles(self, slug: str) -> Roles:
        return as_spectator(get_object_or_404(Campaign, slug=slug), self.request.user)

    def handle_exception(self, exc: Any) -> Response:
        if isinstance(exc, PermissionDenied) and not self.request.user.is_authenticated:
            exc = NotAuthenticated()
        return super().handle_exception(exc)
