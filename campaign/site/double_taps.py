"""A form sent twice acts once."""

import hashlib
import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError

REMEMBERED_SECONDS = 60


class DoubleTapMiddleware:
    """Answers a browser that repeats its last accepted form with the same redirect as before.

    Django masks the CSRF token afresh for every page, so the same form filled in again on
    purpose never looks like a repeat.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self.locks_guard = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        form = _fingerprint(request) if browser else None
        if form is None:
            return self.get_response(request)
        key = f"last-form:{_digest(browser)}"
        with self.locks_guard:
            lock = self.locks.setdefault(key, threading.Lock())
        with lock:
            response: HttpResponse
            last_form, response = cache.get(key, (None, None))
            if last_form != form:
                cache.delete(key)
                response = self.get_response(request)
                if response.status_code in (302, 303):
                    cache.set(key, (form, response), REMEMBERED_SECONDS)
            return response


def _fingerprint(request: HttpRequest) -> str | None:
    try:
        if request.method != "POST" or "csrfmiddlewaretoken" not in request.POST:
            return None
    except (MultiPartParserError, SuspiciousOperation):
        return None  # refused further in, with the proper reply
    files = [(each.name, each.size) for _, sent in request.FILES.lists() for each in sent]
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return _digest((session, request.get_full_path(), list(request.POST.lists()), files))


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
