"""When the disk is full, or the database is locked or away: a 503 that keeps what was typed."""

import errno
import logging
import sys

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults

logger = logging.getLogger(__name__)

RETRY_SECONDS = 30
_WHY = "The site cannot use its disk or its database just now, so that was not done."


def is_the_cause(error: BaseException | None) -> bool:
    """Also when another error was raised in its place, as Django does on saving a session."""
    if error is None:
        return False
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG)
    is_ours = is_full or isinstance(error, OperationalError | InterfaceError)
    return is_ours or is_the_cause(error.__context__)


def reply(request: HttpRequest, error: BaseException | None) -> HttpResponse:
    """Drawn without the request's context, which would ask the database who is signed in."""
    logger.error("Could not answer %s %s: %s", request.method, request.path, error)
    response: HttpResponse
    if request.path.startswith("/api/") or request.content_type == "application/json":
        response = JsonResponse({"detail": f"{_WHY} Try again soon."}, status=503)
    else:
        page = render_to_string("503.html", {"why": _WHY, **_form_to_send_again(request)})
        response = HttpResponse(page, status=503)
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def _form_to_send_again(request: HttpRequest) -> dict[str, object]:
    """Never a password, and a browser cannot be handed a file back."""
    try:
        sent, has_files = request.POST, bool(request.FILES)
    except OSError:  # there was no room for an upload
        sent, has_files = QueryDict(), True
    fields = [(name, value) for name, values in sent.lists() for value in values]
    is_from_here = settings.CSRF_COOKIE_NAME in request.COOKIES and "csrfmiddlewaretoken" in sent
    if has_files or not is_from_here or any("password" in name for name, _ in fields):
        return {"must_go_back": request.method == "POST"}
    prose = [value for _, value in fields if " " in value and not value.startswith("{")]
    return {"fields": fields, "prose": prose}


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's 500, for what goes wrong outside a view."""
    error = sys.exception()
    return reply(request, error) if is_the_cause(error) else defaults.server_error(request)
