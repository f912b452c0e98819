"""Refusals that no form has caught become a 400 or a 409, on pages and in the API."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults
from rest_framework.response import Response
from rest_framework.views import exception_handler

from campaign.site import unavailable
from games.errors import Stale
from rules.reasons import Refusal


def _status(refusal: Refusal) -> int:
    return 409 if isinstance(refusal, Stale) else 400


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        """PostgreSQL cannot even search for a null character, so none gets as far as a view."""
        if "%00" in request.get_full_path():
            raise BadRequest("The address holds a null character.")

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return unavailable.reply(request, error) if unavailable.is_the_cause(error) else None
        return render(
            request, "campaign/site/refused.html", {"refusal": error}, status=_status(error)
        )


def unreadable(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's own 400, which comes before the API has a say in how it is written."""
    if unavailable.is_the_cause(exception):
        return unavailable.reply(request, exception)
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "The request is too large, or is damaged."}, status=400)
    return defaults.bad_request(request, exception)


def api_exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if not isinstance(error, Refusal):
        return exception_handler(error, context)
    if isinstance(error, Stale):
        return Response({"detail": str(error)}, status=_status(error))
    return Response({error.field or "non_field_errors": [str(error)]}, status=_status(error))
