from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.services import sweep


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        checks = {"database": True, "sweep": sweep.is_alive()}
    except Error:
        checks = {"database": False, "sweep": False}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)
