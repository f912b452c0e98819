from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.models import Heartbeat
from campaign.services import outages

# Longer than a turn holds the lock, and shorter than a monitor waits.
PATIENCE_MS = 3000


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    checks = {"database": False, "sweep": False}
    with suppress(Error):
        checks["sweep"] = outages.is_alive()
        with _impatiently():
            Heartbeat.objects.update(probed_at=timezone.now())
        checks["database"] = True
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


@contextmanager
def _impatiently() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute(f"PRAGMA busy_timeout = {PATIENCE_MS}")
            try:
                yield
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {usual}")
        else:
            with transaction.atomic():
                cursor.execute(f"SET LOCAL lock_timeout = {PATIENCE_MS}")
                yield
